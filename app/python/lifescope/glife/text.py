"""Lettering, in a font of Lifescope's own."""

from lifescope import _core

from . import pattern


def make_text(string: str, font: str = "Snakial") -> pattern:
    """In the font "mono" a character is 6 cells wide. Any other font is 24, and made of blocks, so it is still."""
    line = "".join(character if " " <= character <= "~" else "?" for character in string)
    return pattern([number for cell in _core.cells_of_text(line, font.lower() != "mono") for number in cell])
