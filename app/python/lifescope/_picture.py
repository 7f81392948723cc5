from __future__ import annotations

import base64
import os
from dataclasses import dataclass, field
from typing import Literal

from . import _core
from ._errors import InvalidInputError, within
from ._geometry import checked_area
from ._jobs import finish


@dataclass(frozen=True)
class Picture:
    """The bytes of a PNG or a GIF. A notebook shows it."""

    format: Literal["png", "gif"]
    data: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """After a failure, an older file of that name is untouched."""
        if not os.fspath(path).lower().endswith("." + self.format):
            raise InvalidInputError(f"the name must end in .{self.format}")
        finish(_core.save_bytes(os.fspath(path), self.data))

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_html_(self) -> str | None:
        # More notebooks animate a GIF in HTML than know it as a type of its own.
        if self.format != "gif":
            return None
        return f'<img alt="An animated pattern" src="data:image/gif;base64,{base64.b64encode(self.data).decode()}">'


def framing(area: tuple[int, int, int, int] | None, size: tuple[int, int] | None, light: bool) -> _core.Framing:
    if size is not None:
        if not isinstance(size, (tuple, list)) or len(size) != 2:
            raise TypeError("size must be (width, height)")
        most = _core.MAX_PICTURE_SIDE
        size = within("the width", size[0], 1, most), within("the height", size[1], 1, most)
    return None if area is None else checked_area(area, least_side=1), size, bool(light)
