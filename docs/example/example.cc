#include <lifescope/analysis.h>
#include <lifescope/pattern_file.h>
#include <lifescope/universe.h>

#include <iostream>

int main() {
  // value() ends the program on an error; test ok() first to handle one.
  lifescope::Universe universe = lifescope::Universe::Create().value();
  const lifescope::Snapshot glider = ParsePattern(universe, "bo$2bo$3o!").value().snapshot;
  const lifescope::Snapshot far =
      universe.Advance(glider, lifescope::BigInt::Power(10, 20)).value();
  std::cout << Identify(universe, far).value().name
            << " at x = " << far.Bounds().value_or(lifescope::Rect()).x << "\n";
}
