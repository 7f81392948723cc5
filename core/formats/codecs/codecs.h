#pragma once

// One reader, and for some a writer, for each format. Each lives in the format's own file, and
// formats/registry.cc lists them.

#include "absl/status/statusor.h"
#include "formats/read_context.h"
#include "formats/text/text_writer.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

absl::StatusOr<Snapshot> ReadRle(ReadContext& context);
absl::StatusOr<Snapshot> ReadMacrocell(ReadContext& context);
absl::StatusOr<Snapshot> ReadPlaintext(ReadContext& context);
absl::StatusOr<Snapshot> ReadLife106(ReadContext& context);
absl::StatusOr<Snapshot> ReadMCell(ReadContext& context);
absl::StatusOr<Snapshot> ReadApgcode(ReadContext& context);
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

}  // namespace lifescope
