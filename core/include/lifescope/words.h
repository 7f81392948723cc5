#pragma once

// Every sentence about a result, in English. They are for people: the wording may change, and no
// program should read it back.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lifescope/analysis.h"
#include "lifescope/foresight.h"
#include "lifescope/ports.h"
#include "lifescope/questions.h"
#include "lifescope/simulation.h"
#include "lifescope/soup_search.h"

namespace lifescope {

// As in "c/4 diagonal" and "southeast". North is up. Each is empty for what does not move.
std::string SpeedText(const Motion& motion, const Lattice& lattice);
std::string HeadingText(const Point& displacement, const Lattice& lattice);
std::string SpeedText(const Identity& identity);
std::string HeadingText(const Identity& identity);
std::vector<std::string> HeadingsOf(const Source::Emission& emission);

std::string_view KindText(Verdict::Kind kind);
std::string_view KindText(Source::Kind kind);
std::string_view KindText(Sighting::Kind kind);

// As in "Sir Robin: spaceship, (2,1)c/6 oblique, period 6".
std::string Headline(const Identity& identity);
// As in "Gun, period 30: a glider heading southeast".
std::string Headline(const Source& source);
// As in "Settles at generation 1,103 into 25 objects".
std::string Headline(const Census& census);
// What the figures do not tell about a pattern on a bounded grid, as in "Glider going round the
// grid at c/4 diagonal". It is often empty.
std::string RemarkText(const Identity& identity);
// As in "The search met its limit of work.", or nothing if it met none.
std::string LimitText(const Verdict& verdict);
// A label and a value for each further figure that applies, the apgcode aside.
std::vector<std::pair<std::string, std::string>> Figures(const Identity& identity);

// In mid-sentence: "block", "Kok's galaxy", "period-30 oscillator".
std::string NounFor(const ObjectKind& kind);
// The name, or else as in "16-cell still life".
std::string TitleOf(const ObjectKind& kind);
// The apgcode, or else as in "Oscillator, period 4, 12 cells".
std::string CodeOrDescription(const ObjectKind& kind);

// The same for a find of a soup search, which may be growth or a tag.
std::string TitleOf(const SoupTally::Entry& find);
std::string_view KindText(SoupTally::Category category);

// As in "2 blocks and a glider". Where much of the pattern survives, it has only what changes.
std::string Summary(const Outcome& outcome);
// As in "Deletes the boat; the glider turns northeast". It is the summary if there are no events.
std::string EventsText(const Outcome& outcome);
// As in "Takes the glider at generation 212, and sends it northeast".
std::string Headline(const PartFit& fit);
// As in "at generation 41", and "the ghost survives". Each may be empty.
std::string WhenText(const Outcome& outcome, const std::optional<BigInt>& generation);
std::string Survivors(const Outcome& outcome);

// As in "Found 3 answers". For none, it says what was searched.
std::string Headline(const Answer& answer);
std::string_view OutcomeText(Answer::Outcome outcome);
// As in "Oscillator, period 88", and "6 catalysts".
std::string Headline(const Solution& solution);
std::string DetailsText(const Solution& solution);
std::string_view KindText(Effect::Kind kind);

// As in "generation 64: tiles, because they promise to be faster than Hashlife".
std::string SwitchText(const StepperSwitch& change);

// As in "a loaf" or "2 loaves".
std::string SoMany(const BigInt& count, const std::string& noun);
// As in "1 cell" or "1.2e15 cells".
std::string Counted(const BigInt& count, const std::string& noun);
// As in "a, b and c".
std::string Listed(const std::vector<std::string>& items);
std::string Capitalised(std::string text);

}  // namespace lifescope
