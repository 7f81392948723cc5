"""Takes every spaceship in the selection, or else in the pattern, back in time. That spreads out a synthesis."""

import lifescope as ls

tab = ls.current_tab()
generations = int(tab.ask("Take the ships back by how many generations?", "100"))
part = tab.pattern.crop(*tab.selection) if tab.selection else tab.pattern
ships = [one for one in part.objects() if one.identify(max_generations=400, brief=True).kind == "spaceship"]

pattern = tab.pattern
for ship in ships:
    pattern -= ship
for ship in ships:
    pattern |= ship.advance(-generations)
tab.pattern = pattern
tab.fit()
tab.show(f"Ships taken back: {len(ships)}.")
