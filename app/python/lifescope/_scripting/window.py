"""How a script reaches the window. It works on its own copy of the tabs, and sends what has changed on `update`."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import _core
from .._errors import Error
from .._geometry import Rect
from .._jobs import finish
from .._pattern import Provenance, text_of_cells
from .._rule import text_of_rule, unpickle_rule
from .channel import Channel
from .host import Host, ScriptExit, Value
from .layers import Contents, Layer, View

_ZOOMS_IN_OCTAVE = 240
_SECONDS_OF_FRAME = 0.02


@dataclass
class _Tab:
    """What the window has of a layer. None is unknown."""

    id: int
    stamp: tuple[Value, ...] = ()  # It changes with the pattern.
    may_be_closed: bool = True
    has_file: bool = False
    restarts: int = 0
    is_detached: bool = False  # From the user's own file and work.
    start: _core.Snapshot | None = None
    last_edit: _core.Snapshot | None = None
    cells: _core.Snapshot | None = None
    details: dict[str, str] | None = None
    selection: Rect | None = None
    step: int = 1


def _stamp_of(listed: dict[str, Any], place: int) -> tuple[Value, ...]:
    return tuple(listed[f"{place}.{fact}"] for fact in ("version", "generation", "title"))


def _details_of(contents: Contents, tab: _Tab) -> dict[str, str]:
    """A tab that has a file is called by that, and any other by the name in its details."""
    name, author, comments, file, _ = contents.provenance
    if not tab.has_file:
        name = contents.given_name or name or (file.name if file else "")
    return {"name": name, "author": author, "comments": "".join(line + "\n" for line in comments)}


class Window(Host):
    def __init__(self, channel: Channel, temporary_folder: str) -> None:
        super().__init__()
        self._channel = channel
        self._ask = channel.ask
        self._temporary_folder = temporary_folder
        self._tabs: dict[Layer, _Tab] = {}
        self._order: list[Layer] = []
        self._shown = 0
        self._view_read_at = 0.0
        self._diverts = False
        self._paths_refused = 0

    def forget_events(self) -> None:
        self._diverts = False
        self._channel.events.clear()

    def first_layers(self) -> tuple[list[Layer], int]:
        listed = self._ask("tab.list")
        # The console keeps its layers from one entry to the next, unless the user has changed them.
        known = {(tab.id, tab.stamp): (layer, tab) for layer, tab in self._tabs.items()}
        self._tabs = {}
        for place in range(listed["count"]):
            number, stamp = listed[f"{place}.tab"], _stamp_of(listed, place)
            layer, tab = known.get((number, stamp)) or (Layer(Contents(_core.EMPTY)), _Tab(number, stamp))
            if tab.cells is None:
                layer.contents.provenance = Provenance(listed[f"{place}.title"])
            layer.is_loaded = layer.view_is_new = tab.is_detached = False
            tab.may_be_closed = not listed[f"{place}.unsaved"]
            self._tabs[layer] = tab
        self._order = list(self._tabs)
        self._shown = listed[f"{listed['current']}.tab"]
        return list(self._order), listed["current"]

    def _show(self, tab: _Tab) -> None:
        if self._shown != tab.id:
            self._ask("tab.show", tab=tab.id)
            self._shown = tab.id

    def load(self, layer: Layer) -> None:
        with self._channel.interruptible(False):
            tab = self._tabs[layer]
            self._show(tab)
            if tab.cells is None:
                self._fetch_pattern(layer, tab)
            contents, seen = layer.contents, self._read_view(layer)
            selection = Rect(*(seen[f"selection.{side}"] for side in Rect._fields))
            contents.selection = tab.selection = selection if selection.width else None
            if seen["step"] != tab.step:
                tab.step = seen["step"]
                contents.base, contents.exponent = (tab.step, 1) if tab.step > 1 else (contents.base, 0)
            layer.is_loaded = True

    def _fetch_pattern(self, layer: Layer, tab: _Tab) -> None:
        found = self._ask("pattern.get")
        cells = _pattern_from(found)
        contents = layer.contents = Contents(cells)
        if found["first_generation"] != found["generation"]:
            contents.start = _pattern_from(self._ask("pattern.get", start=True))
        contents.provenance = Provenance(found["name"], found["author"], tuple(found["comments"].split("\n")[:-1]),
                                         Path(found["path"]) if found["path"] else None)
        tab.restarts, tab.start, tab.last_edit, tab.cells = contents.restarts, contents.start, cells, cells
        tab.has_file = bool(found["path"])
        tab.details = _details_of(contents, tab)

    def _read_view(self, layer: Layer) -> dict[str, Any]:
        seen = self._ask("view.get")
        layer.view = View(seen["x"], seen["y"], seen["zoom"] / _ZOOMS_IN_OCTAVE)
        self.view_size = seen["width"], seen["height"]
        self._view_read_at = time.monotonic()
        return seen

    def refresh_view(self, layer: Layer) -> None:
        if (not layer.view_is_new and time.monotonic() > self._view_read_at + _SECONDS_OF_FRAME
                and self._tabs[layer].id == self._shown):
            self._read_view(layer)

    def update(self, layers: Sequence[Layer], current: Layer, *, last: bool = False) -> None:
        with self._channel.interruptible(False):
            if layers != self._order:
                self._arrange(layers)
            for layer in layers:
                if layer.is_loaded or self._tabs[layer].cells is not None:
                    self._send_pattern(layer, self._tabs[layer])
            for layer in layers if last else [current]:
                if layer.is_loaded:
                    self._send_outlook(layer, self._tabs[layer])
            self._show(self._tabs[current])
            if last:
                listed = self._ask("tab.list")
                for place, layer in enumerate(layers):
                    self._tabs[layer].stamp = _stamp_of(listed, place)

    def _arrange(self, layers: Sequence[Layer]) -> None:
        for layer in layers:
            if layer not in self._tabs:
                self._ask("tab.new")
                listed = self._ask("tab.list")
                self._shown = listed[f"{listed['current']}.tab"]
                self._tabs[layer] = _Tab(self._shown, is_detached=True)
        for layer in self._order:
            if layer not in layers:
                tab = self._tabs.pop(layer)
                if tab.may_be_closed:
                    self._show(tab)
                    self._ask("tab.close", discard=True)
                else:
                    print(f"The tab of {layer.contents.name} stays open, because it has work that is not saved.")
        for place, layer in enumerate(layers):
            self._ask("tab.move", tab=self._tabs[layer].id, place=place)
        self._order = list(layers)

    def _send_pattern(self, layer: Layer, tab: _Tab) -> None:
        """With the start and the last edit, the window can go back in time as it does after its own runs."""
        contents = layer.contents
        cells = contents.cells
        detaches = contents.restarts != tab.restarts and not tab.is_detached
        if detaches:
            tab.is_detached, tab.start, tab.details, tab.selection, layer.view_is_new = True, None, None, None, True
            tab.has_file = False
        is_stale = False
        for kind, ours, theirs in (("start", contents.start, tab.start), ("edit", contents.last_edit, tab.last_edit),
                                   ("run", cells, tab.cells)):
            if (is_stale and ours is not tab.cells) or (not is_stale and ours is not theirs):
                has_rule = tab.cells is not None and not detaches and ours.rule().is_identical(tab.cells.rule())
                self._ask("pattern.set", tab=tab.id, kind=kind, detach=detaches, cells=text_of_cells(ours),
                          rule="" if has_rule else text_of_rule(ours.rule()), generation=ours.generation())
                tab.cells, is_stale, detaches = ours, True, False
        tab.restarts, tab.start, tab.last_edit = contents.restarts, contents.start, contents.last_edit
        if (details := _details_of(contents, tab)) != tab.details:
            self._ask("pattern.set_details", tab=tab.id, **details)
            tab.details = details

    def _send_outlook(self, layer: Layer, tab: _Tab) -> None:
        selection, step = layer.contents.selection, layer.contents.step
        if selection == tab.selection and step == tab.step and not layer.view_is_new:
            return
        self._show(tab)
        if selection != tab.selection:
            self._ask("edit.select", **selection._asdict()) if selection else self._ask("edit.select_none")
        if step != tab.step:
            self._ask("run.set_step", generations=step)
        if layer.view_is_new:
            self._ask("view.set", x=layer.view.x, y=layer.view.y, zoom=round(layer.view.zoom * _ZOOMS_IN_OCTAVE))
        tab.selection, tab.step, layer.view_is_new = selection, step, False

    def run_command(self, name: str, arguments: Mapping[str, Value]) -> dict[str, Value]:
        if name.startswith("script."):
            raise Error(f"there is no command {name!r}")
        return self._ask(name, **arguments)

    def temporary_folder(self) -> str:
        return self._temporary_folder

    def clipboard(self) -> str:
        return str(self._ask("script.get_clipboard")["text"])

    def set_clipboard(self, text: str) -> None:
        self._channel.send("script.set_clipboard", {"text": text})

    def drawing_state(self) -> int:
        return int(self._ask("view.get")["drawing_state"])

    def set_drawing_state(self, state: int) -> None:
        self._channel.send("state.choose", {"state": state})

    def show(self, message: str) -> None:
        self._channel.send("script.show", {"text": message})

    def tell(self, message: str, *, is_warning: bool, can_cancel: bool) -> None:
        self._answer("script.choose", text=message, warning=is_warning, yes="OK",
                     stop="Cancel" if can_cancel else "Stop Script")

    def _answer(self, command: str, **arguments: Value) -> str:
        for answer in self._ask(command, **arguments).values():
            return str(answer)
        raise ScriptExit

    def ask_text(self, prompt: str, default: str, title: str) -> str:
        return self._answer("script.ask_text", prompt=prompt, text=default, title=title)

    def ask_choice(self, question: str, detail: str, choices: Sequence[str]) -> str:
        labels = dict(zip(("yes", "no", "cancel"), choices))
        return self._answer("script.choose", text=f"{question}\n\n{detail}", **labels)

    def ask_path(self, title: str, kind: str, types: str, start: str) -> str:
        # The user must be able to leave a script that insists on a file.
        if self._paths_refused >= 2:
            self.tell("The script asks for a file again.", is_warning=False, can_cancel=False)
        path = self._answer("script.ask_path", title=title, kind=kind, types=types, start=os.path.abspath(start))
        self._paths_refused = 0 if path else self._paths_refused + 1
        return path

    def next_event(self) -> str:
        return self._channel.events.popleft() if self._channel.events else ""

    def divert_events(self, diverted: bool) -> None:
        if diverted != self._diverts:
            self._diverts = diverted
            self._ask("script.divert", on=diverted)
            if not diverted:
                self._channel.events.clear()

    def pass_event(self, event: str) -> None:
        self._ask("script.pass_event", event=event)
        self._view_read_at = 0

    def cell_under_pointer(self) -> str:
        return str(self._ask("script.pointer")["cell"])


def _pattern_from(found: dict[str, Any]) -> _core.Snapshot:
    cells = finish(_core.parse(found["cells"], None, True))[0]
    return cells.with_rule(unpickle_rule(found["rule"])._rule).with_generation(found["generation"])
