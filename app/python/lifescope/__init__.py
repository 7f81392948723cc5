"""Conway's Game of Life and its relatives, on an unbounded grid.

>>> import lifescope as ls
>>> robin = ls.library("Sir Robin")
>>> robin.advance(6 * 10**100) == robin.shift(-10**100, -2 * 10**100)
True

x grows to the right and y grows downward. A call that may take long lets other threads run, stops
on Ctrl+C, and most take `progress`: True for a line on standard error, or a function of a Progress.
"""

from . import _core
from ._analysis import Census, Emission, Identity, Matches, ObjectCount, Source
from ._errors import (Error, FileError, InvalidInputError, LifescopeWarning, MissingFileError, OutOfMemoryError,
                      TooLargeError)
from ._geometry import Point, Rect, Symmetry
from ._jobs import Progress
from ._pattern import Pattern
from ._picture import Picture
from ._placements import Placement, Reaction
from ._questions import (Answer, Solution, catalyse, load_answer, solve_parent, solve_periodic, solve_stable,
                         synthesise)
from ._rule import Rule
from ._settings import Resources, configure, release_memory, resources
from ._soups import SoupBatch, SoupFind, SoupId, SoupSearch, load_search, search_soups, soup
from ._sources import from_cells, from_numpy, library, library_names, load, parse
from ._tab import Tab, View, current_tab, enable_golly

__version__: str = _core.VERSION
__all__ = [
    "Answer", "Census", "Emission", "Error", "FileError", "Identity", "InvalidInputError", "LifescopeWarning",
    "Matches", "MissingFileError", "ObjectCount", "OutOfMemoryError", "Pattern", "Picture", "Placement", "Point",
    "Progress", "Reaction", "Rect", "Resources", "Rule", "Solution", "SoupBatch", "SoupFind", "SoupId", "SoupSearch",
    "Source", "Symmetry", "Tab", "TooLargeError", "View", "catalyse", "configure", "current_tab", "enable_golly",
    "from_cells", "from_numpy", "library", "library_names", "load", "load_answer", "load_search", "parse",
    "release_memory", "resources", "search_soups", "solve_parent", "solve_periodic", "solve_stable", "soup",
    "synthesise",
]

# A traceback then gives the name to catch.
for _raised in (Error, *Error.__subclasses__(), MissingFileError, LifescopeWarning):
    _raised.__module__ = __name__
