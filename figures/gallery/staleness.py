"""Whether two files show the same picture. Bytes would be too strict: machines round and compress differently."""

from __future__ import annotations

import io
import re

import numpy as np
from PIL import Image, ImageFilter, ImageSequence

_NUMBER = re.compile(r"(?<![#\w.])-?\d+(?:\.\d+)?")
_ID_PREFIX = re.compile(r"\bs[0-9a-f]{8}-")  # a hash of the file, so any rounding changes it
_POINTS = 0.05
# Machines shade the pixels of an edge, and choose a GIF's inks, differently. A blur evens that out, but not a stroke.
_BLUR = ImageFilter.BoxBlur(1)
_SHADES_ANYWHERE, _SHADES_ON_AVERAGE = 40, 1.5


def same_picture(old: bytes, new: bytes, ending: str) -> bool:
    """`ending` is `svg`, `png` or `gif`."""
    if old == new:
        return True
    return _same_drawing(old.decode(), new.decode()) if ending == "svg" else _same_frames(old, new)


def _same_drawing(old: str, new: str) -> bool:
    # Git may have changed the line ends.
    texts = [" ".join(_ID_PREFIX.sub("s", text).split()) for text in (old, new)]
    if _NUMBER.sub("0", texts[0]) != _NUMBER.sub("0", texts[1]):
        return False
    a, b = (np.array(_NUMBER.findall(text), dtype=float) for text in texts)
    return bool(np.allclose(a, b, rtol=0, atol=_POINTS))


def _frames(content: bytes) -> list[tuple[np.ndarray, object]]:
    with Image.open(io.BytesIO(content)) as image:
        frames = ImageSequence.Iterator(image)
        return [(np.asarray(f.convert("RGB").filter(_BLUR), dtype=np.int16), f.info.get("duration")) for f in frames]


def _same_frames(old: bytes, new: bytes) -> bool:
    olds, news = _frames(old), _frames(new)
    if [(pixels.shape, time) for pixels, time in olds] != [(pixels.shape, time) for pixels, time in news]:
        return False
    changes = (np.abs(a - b) for (a, _), (b, _) in zip(olds, news, strict=True))
    return all(change.max() <= _SHADES_ANYWHERE and change.mean() <= _SHADES_ON_AVERAGE for change in changes)
