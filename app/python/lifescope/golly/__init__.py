"""Golly's interface for Python scripts. docs/scripting.md says where it differs."""

from ._cell_lists import evolve, join, parse, transform
from ._cells import empty, getcell, getcells, getpop, getrect, hash, new, putcells, setcell
from ._control import (getalgo, getbase, getgen, getheight, getrule, getstep, getwidth, numalgos, numstates, reset, run,
                       setalgo, setbase, setgen, setrule, setstep, step)
from ._files import appdir, datadir, getdir, getinfo, getpath, load, open, opendialog, save, savedialog, setdir, store
from ._layers import (addlayer, clone, dellayer, duplicate, getlayer, getname, maxlayers, movelayer, numlayers,
                      setlayer, setname)
from ._selection import (advance, clear, copy, cut, flip, getclip, getclipstr, getselrect, paste, randfill, rotate,
                         select, setclipstr, shrink)
from ._user import (check, doevent, dokey, error, exit, getevent, getkey, getstring, getxy, help, note, os, query, show,
                    sound, stderr, warn)
from ._view import (autoupdate, fit, fitsel, getcolor, getcolors, getcursor, getmag, getoption, getpos, getview,
                    setcolor, setcolors, setcursor, setmag, setoption, setpos, setview, update, visrect)

__all__ = [
    "addlayer", "advance", "appdir", "autoupdate", "check", "clear", "clone", "copy", "cut", "datadir", "dellayer",
    "doevent", "dokey", "duplicate", "empty", "error", "evolve", "exit", "fit", "fitsel", "flip", "getalgo", "getbase",
    "getcell", "getcells", "getclip", "getclipstr", "getcolor", "getcolors", "getcursor", "getdir", "getevent",
    "getgen", "getheight", "getinfo", "getkey", "getlayer", "getmag", "getname", "getoption", "getpath", "getpop",
    "getpos", "getrect", "getrule", "getselrect", "getstep", "getstring", "getview", "getwidth", "getxy", "hash",
    "help", "join", "load", "maxlayers", "movelayer", "new", "note", "numalgos", "numlayers", "numstates", "open",
    "opendialog", "os", "parse", "paste", "putcells", "query", "randfill", "reset", "rotate", "run", "save",
    "savedialog", "select", "setalgo", "setbase", "setcell", "setclipstr", "setcolor", "setcolors", "setcursor",
    "setdir", "setgen", "setlayer", "setmag", "setname", "setoption", "setpos", "setrule", "setstep", "setview", "show",
    "shrink", "sound", "stderr", "step", "store", "transform", "update", "visrect", "warn",
]
