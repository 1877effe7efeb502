"""Three pages of a real book. Figures lie below puzzles in the order of imports, so the command itself prints it."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

_PUZZLES = Path(__file__).with_name("book.jsonl")
_PAGES = (3, 4, 6)  # the rules, the puzzles, the first answers
_SCALE, _GAP, _TABLE = 1.1, 14, "#d9d4c7"


def book_pages(path: Path) -> None:
    import pypdfium2  # a dependency of the tests only

    with TemporaryDirectory() as folder:
        book = Path(folder, "book.pdf")
        command = [sys.executable, "-m", "sisimizi", "book", "--from", str(_PUZZLES), "--out", str(book)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        document = pypdfium2.PdfDocument(book.read_bytes())
    # Drawn large and reduced, so that small type is smooth.
    pages = [document[number - 1].render(scale=2 * _SCALE).to_pil().reduce(2) for number in _PAGES]
    width, height = pages[0].size
    table = Image.new("RGB", (len(pages) * (width + _GAP) + _GAP, height + 2 * _GAP), _TABLE)
    for number, page in enumerate(pages):
        table.paste(page, (_GAP + number * (width + _GAP), _GAP))
    table.save(path, optimize=True)
