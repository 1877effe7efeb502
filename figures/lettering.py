"""Measuring and wrapping text, in the fonts that come with matplotlib so that every machine prints the same."""

from __future__ import annotations

import unicodedata
import warnings
from functools import lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from figures.picture import Box, Picture, Words

FAMILIES = ("DejaVu Sans", "STIXGeneral")
DIGIT_HEIGHT = 0.73  # as a share of the font's size
LEADING = 1.35
STAND_IN = "□"
_MEASURED_AT = 100.0


@lru_cache(maxsize=256)
def font(size: float, bold: bool = False, families: tuple[str, ...] = FAMILIES) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(list(families), "normal", "normal", weight, "normal", size)


@lru_cache(maxsize=4096)
def _unit_width(text: str, bold: bool) -> float:
    return text_to_path.get_text_width_height_descent(text, font(_MEASURED_AT, bold), ismath=False)[0] / _MEASURED_AT


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * _unit_width(text, bold) if text else 0.0


@lru_cache(maxsize=1024)
def outline(text: str, bold: bool) -> Path:
    """The letters' shapes at size 1, starting at the origin."""
    points, codes = text_to_path.get_text_path(font(_MEASURED_AT, bold), text, ismath=False)
    return Path([(x / text_to_path.FONT_SCALE, y / text_to_path.FONT_SCALE) for x, y in points], codes)


def printable(text: str, bold: bool = False) -> str:
    """A user's text as it can be printed. A character that no font has becomes a box, with a warning."""
    text = unicodedata.normalize("NFC", text)
    lines = text.replace("\t", " ").splitlines()
    faces = [get_font(findfont(font(10, bold, (family,)))) for family in FAMILIES]
    missing = [c for c in dict.fromkeys("".join(lines)) if not any(face.get_char_index(ord(c)) for face in faces)]
    for character in missing:
        name = unicodedata.name(character, "unnamed")
        warnings.warn(f"No font has {character!r} (U+{ord(character):04X} {name}); a box is printed.", stacklevel=2)
    return "\n".join(lines).translate(dict.fromkeys(map(ord, missing), STAND_IN))


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at spaces, or inside a word that is wider than that."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if text_width(longer, size, bold) <= width:
                line = longer
                continue
            lines += [line] if line else []
            line = ""
            for character in word:
                if line and text_width(line + character, size, bold) > width:
                    lines.append(line)
                    line = ""
                line += character
        lines.append(line)
    return lines


def text_picture(
    role: str, text: str, size: float, colour: str, *, width: float | None = None, bold: bool = False
) -> Picture:
    """Centred lines of text, wrapped if a width is given."""
    lines = [text] if width is None else wrap(text, size, width, bold)
    half = max(text_width(line, size, bold) for line in lines) / 2
    layers = (
        Words(role, line, [(0, -(number + 0.5) * LEADING * size)], size, colour, bold)
        for number, line in enumerate(lines)
        if line.strip()
    )
    return Picture(tuple(layers), Box(-half, -len(lines) * LEADING * size, half, 0))
