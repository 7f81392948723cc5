"""Shows one of each object that the pattern settles into, beside its count and its name, in a new tab."""

import lifescope as ls
from lifescope import golly as g
from lifescope.glife.text import make_text

tab = ls.current_tab()
census = tab.pattern.census()
if not census.objects:
    g.exit(census.summary)

g.addlayer()
g.setname("Census")
top = 0
for kind in census:
    example = kind.example.at_origin()
    _, _, width, height = example.bounds or (0, 0, 0, 0)
    tab.pattern |= example.shift(-2 * (width // 2) - 8, top)
    g.putcells(make_text(f"{kind.count} x {kind.title}", "mono"), 0, top)
    top += 2 * (max(height, 8) // 2) + 6
g.fit()
g.show(census.summary)
