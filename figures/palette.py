"""The inks. All are opaque, and each colour's lightness is chosen to survive a photocopy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

WHITE, BLACK = "#ffffff", "#000000"


class Paint(NamedTuple):
    """A colour's pieces: their body, their outline, and what is printed on them."""

    fill: str
    edge: str
    ink: str


@dataclass(frozen=True)
class Palette:
    pieces: Mapping[str, Paint]
    territories: Mapping[int, str]
    grid: str
    border: str
    site: str
    ink: str
    quiet: str  # coordinates and notes
    faint: str  # the letters inside free cells
    highlight: str
    heat: tuple[str, ...]  # from low to high


# Red and purple are dark, blue and yellow light; within each pair the tokens' shapes differ most.
_COLOUR = Palette(
    pieces={
        "red": Paint("#c62f1e", "#6e150b", WHITE),
        "blue": Paint("#8ec5f0", "#123f73", "#0b2647"),
        "yellow": Paint("#ffd43b", "#6b4e00", "#2b2000"),
        "purple": Paint("#5c2d91", "#2a1147", WHITE),
    },
    territories={
        1: "#e6f1dc",
        2: "#fdf5dc",
        3: "#e0eff3",
        4: "#fbebe0",
        5: "#fffefa",
        6: "#f1eaf5",
        7: "#e5eaf7",
        8: "#f3f3d9",
        9: "#dff2e9",
    },
    grid="#c2beb2",
    border="#4a453c",
    site="#3b372f",
    ink="#1a1814",
    quiet="#57524a",
    faint="#a09b8f",
    highlight="#5fcf9a",
    heat=("#fffbe0", "#d9efb3", "#8ed1b6", "#41a9c2", "#2a6aae", "#1f2f7c"),
)
_BLACK_AND_WHITE = Palette(
    pieces={
        "red": Paint("#111111", BLACK, WHITE),
        "blue": Paint(WHITE, BLACK, BLACK),
        "yellow": Paint("#c8c8c8", BLACK, BLACK),
        "purple": Paint("#666666", BLACK, WHITE),
    },
    territories={territory: WHITE if territory % 2 else "#efefef" for territory in range(1, 10)},
    grid="#b4b4b4",
    border="#333333",
    site="#444444",
    ink=BLACK,
    quiet="#444444",
    faint="#969696",
    highlight="#a8a8a8",
    heat=("#fafafa", "#303030"),
)


def palette(black_and_white: bool = False) -> Palette:
    return _BLACK_AND_WHITE if black_and_white else _COLOUR


def channels(colour: str) -> tuple[float, float, float]:
    """Red, green and blue, from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def mix(colour: str, other: str, share: float) -> str:
    """An opaque blend, with `share` of `other`: print on demand allows no transparency."""
    parts = (a + (b - a) * share for a, b in zip(channels(colour), channels(other), strict=True))
    return "#" + bytes(round(255 * part) for part in parts).hex()


def lightness(colour: str) -> float:
    """The grey that a photocopier sees, from 0 (black) to 1."""
    red, green, blue = channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue
