"""Books and covers for the print shops, measured on the rendered page against the shops' figures."""

from dataclasses import replace
from itertools import groupby

import numpy as np
import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

from analysis.errors import InputError
from figures.render.palette import channels
from figures.typesetting.ink import printable_tint
from figures.typesetting.paper import Design
from figures.typesetting.printers import PRINTERS
from puzzles.book import Layout
from puzzles.book.fit import check_layout, check_thickness
from puzzles.book.manuscript import Chapter, FrontMatter
from puzzles.book.pages import document_for
from puzzles.book.sections.cover import cover
from puzzles.book.teaching.examples import shipped
from puzzles.book.volume import Volume
from puzzles.book.write import write
from tests.puzzles.book.saved import POCKET
from tests.support.printed import Printed

# In inches, typed from the shops' guides and not taken from the code.
MARGIN = {"kdp": 0.25, "lulu": 0.5}
TINT = {"kdp": 0.1, "lulu": 0.2}
GUTTERS = {
    "kdp": {24: 0.375, 150: 0.375, 152: 0.5, 302: 0.625, 502: 0.75, 702: 0.875, 828: 0.875},
    "lulu": {32: 0.7, 150: 0.7, 152: 1, 400: 1, 402: 1.125, 602: 1.25, 800: 1.25},
}
BARCODE = {"kdp": (2, 1.2, 0.25), "lulu": (3.625, 1.25, 0.5)}
FRONT = FrontMatter(title="Ångström’s pygmy ants", author="The Tuesday Club")
DPI = 144


def spine(shop, pages):
    return pages * 0.002252 if shop == "kdp" else pages / 444 + 0.06


def assert_margins(book, numbers, gutter, margin):
    for number in numbers:
        left, right, top, bottom = book.ink_margins(number)
        inner, outer = (left, right) if number % 2 else (right, left)
        assert inner >= 72 * gutter and min(outer, top, bottom) >= 72 * margin, number


@pytest.mark.slow
@pytest.mark.parametrize("shop, paper, fewest", [("kdp", "6x9", 24), ("lulu", "a5", 32)])
def test_a_thin_book_is_filled_up_and_keeps_the_margins(tmp_path, shop, paper, fewest):
    layout = Layout(paper=paper, printer=shop, colour=False)
    assert write([Chapter(tuple(POCKET[:2]))], tmp_path / "b.pdf", layout, FRONT) == fewest
    book, wrap = Printed(tmp_path / "b.pdf"), Printed(tmp_path / "b-cover.pdf")
    assert len(book.texts) == fewest
    assert_margins(book, range(1, fewest + 1), GUTTERS[shop][fewest], MARGIN[shop])
    greys = {*book.operands(b"g").flat, *book.operands(b"G").flat}
    assert 1 - max(greys - {1}) >= TINT[shop] - 1e-9
    for reader in (book.reader, wrap.reader):
        assert not reader.outline and not any(page.get("/Annots") for page in reader.pages)
        assert not reader.metadata.title and not reader.metadata.author
    width, height = book.size
    assert wrap.size == pytest.approx((2 * width + 72 * (spine(shop, fewest) + 0.25), height + 18), abs=0.02)
    assert wrap.pages_with(FRONT.title) == wrap.pages_with(FRONT.author) == [1]


@pytest.mark.slow
def test_a_thick_book_gets_a_wider_gutter_and_an_even_number_of_pages(tmp_path, monkeypatch):
    # Thick from 33 pages on; the test below has the shop's own steps.
    monkeypatch.setitem(PRINTERS, "lulu", replace(PRINTERS["lulu"], gutters={32: 0.7, 400: 1}))
    small = min(shipped(), key=lambda puzzle: len(puzzle.position.occupied))
    layout = Layout(paper="6x9", per_page=1, printer="lulu")
    pages = write([Chapter((small,) * 21)], tmp_path / "b.pdf", layout, FRONT)
    book = Printed(tmp_path / "b.pdf")
    assert (pages > 32, pages % 2, len(book.reader.pages)) == (True, 0, pages)
    assert_margins(book, (2, 3, 10, 11, pages - 3, pages - 2), 1, 0.5)
    assert Printed(tmp_path / "b-cover.pdf").size[0] == pytest.approx(72 * (12.25 + spine("lulu", pages)), abs=0.02)


@pytest.mark.parametrize("shop", GUTTERS)
def test_the_gutter_grows_with_the_pages(shop):
    for pages, gutter in GUTTERS[shop].items():
        assert Design.of(Layout(paper="a5", printer=shop), pages).paper.inner >= 72 * gutter


def rendered_cover(tmp_path, shop, pages, front=FRONT, colour=False):
    """The cover's grey pixels, and its width in inches."""
    volume = Volume.of(Layout(paper="6x9", printer=shop, colour=colour), front, [Chapter((POCKET[0],))])
    width, sheet = cover(volume, pages)
    document = document_for(volume, tmp_path / "cover.pdf", (width, sheet.height))
    document.add_page(sheet)
    document.save()
    page = pypdfium2.PdfDocument((tmp_path / "cover.pdf").read_bytes())[0]
    return page.render(scale=DPI / 72, grayscale=True).to_numpy().squeeze(), page.get_width() / 72


def part(pixels, left, top, right, bottom):
    """Inches from the trimmed cover's top left corner."""
    left, top, right, bottom = (round(DPI * (inches + 0.125)) for inches in (left, top, right, bottom))
    return pixels[top + 1 : bottom - 1, left + 1 : right - 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "shop, pages, clear", [("kdp", 78, None), ("kdp", 130, 0.0625), ("lulu", 80, None), ("lulu", 300, 0.125)]
)
def test_a_cover_keeps_its_spine_its_edges_and_the_barcodes_room_clear(tmp_path, shop, pages, clear):
    pixels, width = rendered_cover(tmp_path, shop, pages)
    thick, (across, down, inset) = spine(shop, pages), BARCODE[shop]
    assert width == pytest.approx(12.25 + thick, abs=1e-3)
    assert part(pixels, 6 - inset - across, 9 - inset - down, 6 - inset, 9 - inset).min() == 255
    for left, right in ((-0.125, 0.5), (5.5, 6), (6 + thick, 6.5 + thick), (11.5 + thick, 12.1 + thick)):
        assert part(pixels, left, 3.2, right, 9.1).min() > 230 and np.ptp(part(pixels, left, -0.125, right, 3)) == 0
    inked = np.flatnonzero((part(pixels, 6, 3.2, 6 + thick, 9) < 200).any(axis=0)) + 1
    if clear is None:
        assert not inked.size
    else:
        assert clear <= inked[0] / DPI < thick / 2 < inked[-1] / DPI <= thick - clear


@pytest.mark.parametrize("pages, per_page", [(70, 0.002347), (72, 0.002252), (602, 0.002347)])
def test_kdp_prints_a_thin_or_very_thick_colour_book_on_its_thicker_paper(pages, per_page):
    volume = Volume.of(Layout(paper="6x9", printer="kdp"), FRONT, [Chapter((POCKET[0],))])
    assert cover(volume, pages)[0] == pytest.approx(72 * (12.25 + pages * per_page))


def test_lulus_cover_has_a_barcode_that_reads_as_the_isbn(tmp_path):
    pixels, _ = rendered_cover(tmp_path, "lulu", 40, replace(FRONT, isbn="978-0-306-40615-7"))
    row = 1 - part(pixels, 1.9, 7.85, 5.5, 7.9)[1] / 255
    dark = np.flatnonzero(row > 0.5)
    middles = dark[0] + (np.arange(95) + 0.5) * (dark[-1] + 1 - dark[0]) / 95
    modules = np.interp(middles - 0.5, np.arange(len(row)), row) > 0.5
    # EAN-13: a digit is four runs. Read backwards in the left half, it also helps to tell the first digit.
    widths = ["3211", "2221", "2122", "1411", "1132", "1231", "1114", "1312", "1213", "3112"]
    starts = [*range(3, 45, 7), *range(50, 92, 7)]
    runs = ["".join(str(len(list(run))) for _, run in groupby(modules[at : at + 7])) for at in starts]
    assert "".join(str(widths.index(run if run in widths else run[::-1])) for run in runs) == "780306406157"
    assert [run not in widths for run in runs[:6]] == [False, True, True, False, True, False]  # a 9


def test_a_book_that_is_too_thick_is_refused():
    with pytest.raises(InputError, match=r"at most 590 pages of Letter.*more than"):
        check_layout(Layout(paper="letter", printer="kdp"), POCKET[0].position.board, 3000)
    with pytest.raises(InputError, match=r"at most 800 pages.*Print about 380 puzzles"):
        check_thickness(Layout(paper="6x9", printer="lulu"), 500, 1000, exact=True)


@pytest.mark.parametrize("colour, most", [(False, 780), (True, 590)])
def test_kdp_binds_more_pages_of_a4_in_black_ink(colour, most):
    layout = Layout(printer="kdp", colour=colour)
    check_thickness(layout, 2000, most, exact=True)
    with pytest.raises(InputError, match=f"at most {most} pages of A4"):
        check_thickness(layout, 2000, most + 2, exact=True)


@pytest.mark.slow
def test_letters_that_overhang_their_line_keep_the_margins_too(tmp_path):
    words = "jiffy fjord of fluff *off* ƒjeff "
    front = FrontMatter(title="ƒjord of fluff", author="ƒjeff", foreword=words * 12, about="*ƒjord*", copyright="ƒj")
    chapter = Chapter(tuple(POCKET[:1]), "ƒjiffy Ẫ\u0301\u0301 staff", words * 3)
    write([chapter], tmp_path / "b.pdf", Layout(paper="a5", printer="lulu"), front)
    pages = list(pypdfium2.PdfDocument((tmp_path / "b.pdf").read_bytes()))
    for number, page in enumerate(pages[:9], 1):
        boxes = np.array([text.get_bounds() for text in page.get_objects([FPDF_PAGEOBJ_TEXT], max_depth=1)])
        (left, bottom), (right, top) = boxes[:, :2].min(axis=0), page.get_size() - boxes[:, 2:].max(axis=0)
        inner, outer = (left, right) if number % 2 else (right, left)
        assert inner >= 0.7 * 72 and min(outer, top, bottom) >= 0.5 * 72, number


@pytest.mark.parametrize("least", TINT.values())
def test_a_pale_tint_is_deepened_in_its_own_hue_and_others_stay(least):
    assert [printable_tint(colour, least) for colour in ("#ffffff", "#c62f1e")] == ["#ffffff", "#c62f1e"]
    ground, grid = (1 - channels(printable_tint(grey, least))[0] for grey in ("#ebebeb", "#bcbcbc"))
    assert least <= round(ground, 6) < least + 0.01 and grid > ground + 0.1
    red, green, blue = channels(printable_tint("#ecf6fa", least))
    assert red < green < blue and round(1 - red, 6) >= least


def test_a_text_too_long_for_the_cover_leaves_no_file(tmp_path):
    front = replace(FRONT, back_cover="Word.\n\n" * 300)
    with pytest.raises(InputError, match="no room for all of `back_cover`"):
        write([Chapter((POCKET[0],))], tmp_path / "b.pdf", Layout(paper="6x9", printer="kdp"), front)
    assert not list(tmp_path.iterdir())
