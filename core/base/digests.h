#pragma once

#include <md5.h>
#include <sha2.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace lifescope {

inline std::array<uint8_t, SHA256_DIGEST_LENGTH> Sha256Of(std::string_view bytes) {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA2_CTX context;
  SHA256Init(&context);
  SHA256Update(&context, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  SHA256Final(digest.data(), &context);
  return digest;
}

// In hexadecimal.
inline std::string Md5Of(std::string_view bytes) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> text{};
  return MD5Data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), text.data());
}

}  // namespace lifescope
