"""All that the running script can see and change."""

from __future__ import annotations

import functools

from .. import _core
from .._geometry import Rect
from .._pattern import Pattern
from .host import Host
from .layers import FIRST_VIEW, Contents, Layer, View


class Session:
    def __init__(self) -> None:
        self.options: dict[str, int] = {}
        self.colours: dict[str, tuple[int, int, int]] = {}
        self.folders: dict[str, str] = {}
        # A rule that came inside a pattern's file can be had again by its name.
        self.rules: dict[str, _core.Rule] = {}
        self.begin(Host())

    def begin(self, host: Host) -> None:
        """Starts from the layers that the host has now."""
        self.host = host
        self.updates_itself = False
        self.layers, place = host.first_layers()
        self.choose(place)

    def choose(self, place: int) -> None:
        self.place = place
        vars(self).pop("contents", None)

    def layer_at(self, place: int) -> Layer:
        layer = self.layers[place]
        if not layer.is_loaded:
            self.host.load(layer)
        return layer

    @property
    def layer(self) -> Layer:
        return self.layer_at(self.place)

    @functools.cached_property
    def contents(self) -> Contents:
        return self.layer.contents

    @property
    def view(self) -> View:
        self.host.refresh_view(self.layer)
        return self.layer.view

    def fit(self, area: Rect | None) -> None:
        """Shows all of `area`, at a zoom that is a whole number, as Golly's are."""
        if area is None:
            return self.layer.look(FIRST_VIEW)
        width = area.width + (area.width + area.height * 4) // 6 * self.contents.rule.is_hexagonal()
        zoom = int(FIRST_VIEW.zoom)
        for cells, pixels in zip((width, area.height), self.host.view_size):
            room = max(pixels * 19 // 20, 1)
            zoom = min(zoom, (room // cells).bit_length() - 1 if room >= cells else -((cells - 1) // room).bit_length())
        self.layer.look(View(area.x + area.width // 2, area.y + area.height // 2, zoom))

    def open(self, pattern: Pattern) -> None:
        self.contents.given_name = ""
        self.contents.restart(pattern._on_grid(), pattern._provenance)
        self.fit(self.contents.bounds)

    def update(self, *, last: bool = False) -> None:
        self.host.update(self.layers, self.layers[self.place], last=last)


# Golly's interface is functions with no object, so there is one for the process.
session = Session()
