#include "render/encoders.h"

#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace lifescope {
namespace {

template <typename Rgb>
std::array<Rgb, 256> RgbOf(std::span<const Colour> palette) {
  std::array<Rgb, 256> colours{};
  for (size_t i = 0; i < palette.size(); ++i) {
    colours[i] = {static_cast<uint8_t>(palette[i] >> 16), static_cast<uint8_t>(palette[i] >> 8),
                  static_cast<uint8_t>(palette[i])};
  }
  return colours;
}

// Makes `bytes` an index for each pixel.
void PutIndexes(const IndexedPalette& palette, std::span<const Shade> pixels,
                std::vector<uint8_t>& bytes) {
  bytes.resize(pixels.size());
  std::ranges::transform(pixels, bytes.begin(),
                         [&](Shade shade) { return palette.index_of_shade[shade]; });
}

// Makes `bytes` the red, green and blue of each pixel.
void PutChannels(const Palette& palette, std::span<const Shade> pixels,
                 std::vector<uint8_t>& bytes) {
  bytes.clear();
  for (const Shade shade : pixels) {
    for (const int shift : {16, 8, 0})
      bytes.push_back(static_cast<uint8_t>(palette[shade] >> shift));
  }
}

// Takes bytes from a C library, through which no exception may pass.
class Outlet {
 public:
  explicit Outlet(const ByteSink& sink) : sink_(sink) {}

  void Write(const uint8_t* bytes, size_t count) noexcept {
    constexpr size_t kBufferBytes = size_t{64} << 10;
    if (!status_.ok()) return;
    status_ = CatchingBadAlloc([&] {
      pending_.append(reinterpret_cast<const char*>(bytes), count);
      return pending_.size() < kBufferBytes ? absl::OkStatus() : sink_(std::exchange(pending_, {}));
    });
  }
  const absl::Status& status() const { return status_; }
  absl::Status Finish() { return status_.ok() ? sink_(pending_) : status_; }

 private:
  const ByteSink& sink_;
  std::string pending_;
  absl::Status status_;
};

// libpng reports an error by jumping back to here, so `call` must own nothing. The only error that
// it can meet with our arguments is a lack of memory.
template <typename Call>
absl::Status CallPng(png_structp png, Call call) {
  if (setjmp(png_jmpbuf(png)) != 0) return OutOfMemory();
  call();
  return absl::OkStatus();
}

bool PutLoopForEver(GifFileType* gif) {
  constexpr std::string_view kApplication = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kEndless = {1, 0, 0};
  return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
         EGifPutExtensionBlock(gif, kApplication.size(), kApplication.data()) == GIF_OK &&
         EGifPutExtensionBlock(gif, kEndless.size(), kEndless.data()) == GIF_OK &&
         EGifPutExtensionTrailer(gif) == GIF_OK;
}

bool PutFrameHeader(GifFileType* gif, const Film& film) {
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, film.centiseconds_per_frame,
                                     NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) ==
             GIF_OK &&
         EGifPutImageDesc(gif, 0, 0, film.width, film.height, false, nullptr) == GIF_OK;
}

absl::Status PutFilm(GifFileType* gif, const Film& film, const Outlet& outlet) {
  const auto checked = [&](bool ok) {
    return ok ? outlet.status() : absl::InternalError("cannot encode the GIF");
  };
  const IndexedPalette indexed(film.palette);
  auto colours = RgbOf<GifColorType>(indexed.colours);
  const ColorMapObject map{colours.size(), 8, false, colours.data()};
  EGifSetGifVersion(gif, true);
  RETURN_IF_ERROR(checked(EGifPutScreenDesc(gif, film.width, film.height, 8, 0, &map) == GIF_OK &&
                          PutLoopForEver(gif)));
  std::vector<uint8_t> bytes;
  for (int frame = 0; frame < film.frames; ++frame) {
    RETURN_IF_ERROR(checked(PutFrameHeader(gif, film)));
    RETURN_IF_ERROR(film.next_frame([&](std::span<const Shade> rows) {
      PutIndexes(indexed, rows, bytes);
      return checked(EGifPutLine(gif, bytes.data(), static_cast<int>(bytes.size())) == GIF_OK);
    }));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status EncodePng(const Film& film, const ByteSink& sink) {
  const auto jump_silently = [](png_structp png, png_const_charp) { png_longjmp(png, 1); };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, jump_silently,
                                            [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup destroy = [&] { png_destroy_write_struct(&png, &info); };
  if (info == nullptr) return OutOfMemory();
  Outlet outlet(sink);
  const auto write = [](png_structp writer, png_bytep bytes, size_t count) {
    static_cast<Outlet*>(png_get_io_ptr(writer))->Write(bytes, count);
  };
  png_set_write_fn(png, &outlet, write, [](png_structp) {});
  const IndexedPalette indexed(film.palette);
  const auto colours = RgbOf<png_color>(indexed.colours);
  RETURN_IF_ERROR(CallPng(png, [&] {
    png_set_IHDR(png, info, film.width, film.height, 8,
                 indexed.exact ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed.exact) png_set_PLTE(png, info, colours.data(), colours.size());
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
  }));
  std::vector<uint8_t> bytes;
  RETURN_IF_ERROR(film.next_frame([&](std::span<const Shade> rows) {
    for (size_t start = 0; start < rows.size(); start += film.width) {
      const std::span<const Shade> row = rows.subspan(start, film.width);
      indexed.exact ? PutIndexes(indexed, row, bytes) : PutChannels(film.palette, row, bytes);
      RETURN_IF_ERROR(CallPng(png, [&] { png_write_row(png, bytes.data()); }));
    }
    return outlet.status();
  }));
  RETURN_IF_ERROR(CallPng(png, [&] { png_write_end(png, info); }));
  return outlet.Finish();
}

absl::Status EncodeGif(const Film& film, const ByteSink& sink) {
  Outlet outlet(sink);
  const auto write = [](GifFileType* writer, const GifByteType* bytes, int count) {
    static_cast<Outlet*>(writer->UserData)->Write(bytes, count);
    return count;
  };
  {
    GifFileType* gif = EGifOpen(&outlet, write, nullptr);
    if (gif == nullptr) return OutOfMemory();
    // Closing writes the last byte.
    const absl::Cleanup close = [&] { EGifCloseFile(gif, nullptr); };
    RETURN_IF_ERROR(PutFilm(gif, film, outlet));
  }
  return outlet.Finish();
}

}  // namespace lifescope
