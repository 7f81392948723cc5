#pragma once

// One reader, and for some a writer, for each format. Each lives in the format's own file, and
// formats/registry.cc lists them.

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "formats/read_context.h"
#include "formats/text/text_writer.h"
#include "lifescope/formats.h"
#include "lifescope/geometry.h"
#include "lifescope/pattern_file.h"
#include "lifescope/snapshot.h"

namespace lifescope {

absl::StatusOr<Snapshot> ReadRle(ReadContext& context);
absl::StatusOr<Snapshot> ReadMacrocell(ReadContext& context);
absl::StatusOr<Snapshot> ReadPlaintext(ReadContext& context);
absl::StatusOr<Snapshot> ReadLife106(ReadContext& context);
absl::StatusOr<Snapshot> ReadMCell(ReadContext& context);
absl::StatusOr<Snapshot> ReadApgcode(ReadContext& context);
absl::StatusOr<Snapshot> ReadSoup(ReadContext& context);
// Life 1.05 and a bare list of coordinates are each a part of Xlife's format.
absl::StatusOr<Snapshot> ReadXlife(ReadContext& context);
absl::StatusOr<Snapshot> ReadDblife(ReadContext& context);

// A writer checks the pattern's size before it writes anything.
absl::Status WriteRle(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out);
// Our macrocell files open with these two lines, so that one which was cut anywhere shows it. The
// nodes before any cut would otherwise be a smaller pattern, or none.
inline constexpr std::string_view kOwnMacrocellSignature = "[M2] (Lifescope)";
std::string MacrocellCountLine(const BigInt& population, int level);
absl::Status WriteMacrocell(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out);
absl::Status WritePlaintext(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out);
absl::Status WriteLife106(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out);

// Where a line such as "7k8h@!" puts dblife's cursor. Empty for any other line.
std::optional<Point> DblifeCursor(std::string_view line);

// The part of an apgcode after the underscore, for this phase and orientation. Its length follows
// the bounding box, so the caller must keep that small.
std::string ApgcodeBody(const Snapshot& snapshot);

// Calls `visit` with each cell in a line of a list. The line is one bare pair, as in "3 -4" or
// "3,-4", or any number of pairs in brackets, as in "[(3, -4), (5, 6)]". Anything else is
// InvalidArgument.
absl::Status ForEachListedCell(std::string_view line, absl::FunctionRef<void(const Point&)> visit);

// Whether `line` only names the columns, as "x,y" does.
bool IsColumnHeading(std::string_view line);

// Writes the numbered lines of a macrocell file in the form that has cell states at level 1.
// `snapshot` must not be empty.
absl::Status WriteNodesOfStates(const Snapshot& snapshot, TextWriter& out);

struct Codec {
  Format format;
  absl::StatusOr<Snapshot> (*read)(ReadContext&);
  // Null if the format is never written.
  absl::Status (*write)(const Snapshot&, const PatternInfo&, TextWriter&);
};

const Codec& CodecOf(Format format);

}  // namespace lifescope
