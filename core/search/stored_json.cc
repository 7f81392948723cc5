#include "search/stored_json.h"

#include "base/digests.h"
#include "base/numbers.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text_decoder.h"

namespace lifescope {

std::string SealedText(StoredJson stored) {
  stored["checksum"] = Md5Of(stored.dump());
  return stored.dump(-1, ' ', /*ensure_ascii=*/true) + "\n";
}

bool BreakSeal(StoredJson& stored) {
  const std::string checksum = stored.at("checksum");
  stored.erase("checksum");
  return Md5Of(stored.dump()) == checksum;
}

StoredJson ParseShallow(std::string_view text) {
  const auto is_shallow = [](int depth, StoredJson::parse_event_t, const StoredJson&) {
    return depth < 8;
  };
  return StoredJson::parse(text, is_shallow, /*allow_exceptions=*/false);
}

void StoreRule(const Rule& rule, StoredJson& stored) {
  stored["rule"] = rule.ToString();
  if (!rule.file_text().empty()) stored["rule_file"] = rule.file_text();
}

absl::StatusOr<Rule> RuleOfStored(const StoredJson& stored, const std::stop_token& stop) {
  const std::string name = stored.at("rule");
  RuleOptions options{.stop = stop};
  if (stored.contains("rule_file"))
    options.files = {{name.substr(0, name.find(':')) + ".rule", stored.at("rule_file")}};
  return Rule::Parse(name, options);
}

absl::StatusOr<std::string> StoredText(const std::filesystem::path& path,
                                       const std::stop_token& stop) {
  constexpr size_t kMostBytes = size_t{1} << 30;
  ASSIGN_OR_RETURN(const platform::File file, platform::File::OpenToRead(path));
  std::string text;
  std::string piece(size_t{1} << 16, '\0');
  TextDecoder decoder;
  while (text.size() < kMostBytes) {
    ASSIGN_OR_RETURN(const size_t count, file.Read(piece, stop));
    decoder.Decode({piece.data(), count}, text);  // What is not text is not JSON either.
    // What does not begin as JSON does need not be read to its end.
    if (count == 0 || (text.size() > 4096 && text.find('{') > 4096)) return text;
  }
  return absl::OutOfRangeError("a search's file may have up to " + FormatBytes(kMostBytes));
}

absl::Status WriteStoredText(const std::filesystem::path& path, std::string_view text) {
  const auto write = [&](const platform::ByteSink& sink) { return sink(text); };
  return WithPlace(platform::WriteWholeFile(path, {}, write), PathToUtf8(path));
}

}  // namespace lifescope
