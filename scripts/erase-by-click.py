"""Erases each object that is clicked, until Enter is pressed. It needs the window."""

import time

import lifescope as ls
from lifescope import golly as g

tab = ls.current_tab()
g.show("Click an object to erase it. Enter ends this.")
while not (event := g.getevent()).startswith("key return"):
    if event.startswith("click") and " left " in event:
        x, y = map(int, event.split()[1:3])
        tab.pattern -= tab.pattern.object_at(x, y)
        g.update()
    elif event:
        g.doevent(event)
    else:
        time.sleep(0.01)
g.show("")
