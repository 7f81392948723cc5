#include <algorithm>
#include <array>

#include "base/path_text.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"

namespace lifescope {
namespace {

constexpr std::array<FormatTraits, 11> kFormats = {{
    // The last four say whether it holds the rule, the position, the generation and states.
    {Format::kRle, "rle", "RLE", ".rle", true, true, true, true},
    {Format::kMacrocell, "macrocell", "Macrocell", ".mc", true, true, true, true},
    {Format::kPlaintext, "plaintext", "Plaintext", ".cells", false, false, false, false},
    {Format::kLife106, "life106", "Life 1.06", ".lif", true, true, false, false},
    {Format::kLife105, "life105", "Life 1.05", "", true, true, false, false},
    {Format::kMCell, "mcell", "MCell", "", true, false, false, true},
    {Format::kApgcode, "apgcode", "apgcode", "", false, false, false, false},
    {Format::kXlife, "xlife", "Xlife", "", true, true, false, false},
    {Format::kDblife, "dblife", "dblife", "", false, true, false, false},
    {Format::kCoordinates, "coordinates", "Coordinate list", "", false, true, false, false},
    {Format::kSoup, "soup", "Soup address", "", true, true, false, false},
}};

constexpr std::array<Codec, kFormats.size()> kCodecs = {{
    {Format::kRle, ReadRle, WriteRle},
    {Format::kMacrocell, ReadMacrocell, WriteMacrocell},
    {Format::kPlaintext, ReadPlaintext, WritePlaintext},
    {Format::kLife106, ReadLife106, WriteLife106},
    {Format::kLife105, ReadXlife, nullptr},
    {Format::kMCell, ReadMCell, nullptr},
    {Format::kApgcode, ReadApgcode, nullptr},
    {Format::kXlife, ReadXlife, nullptr},
    {Format::kDblife, ReadDblife, nullptr},
    {Format::kCoordinates, ReadXlife, nullptr},
    {Format::kSoup, ReadSoup, nullptr},
}};

}  // namespace

std::span<const FormatTraits> AllFormats() { return kFormats; }

const FormatTraits& TraitsOf(Format format) {
  return *std::ranges::find(kFormats, format, &FormatTraits::format);
}

const Codec& CodecOf(Format format) { return *std::ranges::find(kCodecs, format, &Codec::format); }

absl::StatusOr<FileKind> KindOfFileName(const std::filesystem::path& path) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<FileKind> {
    std::string name = Lowercase(PathToUtf8(path.filename()));
    const bool gzipped = name.ends_with(".gz");
    if (gzipped) name.resize(name.size() - 3);
    if (name.ends_with(".life")) name.pop_back();
    for (const FormatTraits& traits : kFormats) {
      if (!traits.extension.empty() && name.ends_with(traits.extension)) {
        return FileKind{traits.format, gzipped};
      }
    }
    return absl::InvalidArgumentError(
        "the name must end in .rle, .mc, .cells or .lif, perhaps followed by .gz, to choose a "
        "format");
  });
}

}  // namespace lifescope
