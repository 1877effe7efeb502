import pytest

from analysis.errors import InputError
from analysis.openings.tree.results import look_up
from figures.repertoire.lines import MOST_DIAGRAMS, decisions
from figures.repertoire.printing import save_repertoire
from tests.support.printed import Printed, squeezed
from tests.support.worlds import World, unshipped

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tree():
    (world := World(0, 0.05, "standard", first_turns=6)).grown(400)
    list(world.grower.fill_main_lines(world.start))
    return world.tree


@pytest.mark.parametrize("seat", [0, 1])
def test_the_colour_always_plays_its_best_and_the_rival_varies(tree, seat):
    chosen = decisions(tree, colour := tree.position.colours[seat])
    assert len({decision.branches for decision in chosen}) == len(chosen) <= MOST_DIAGRAMS
    in_round_3 = {decision.branches[0] for decision in chosen if decision.tree.position.round == 3}
    assert in_round_3 >= {1, 2}, "the lines against the rival's two best anthills go three rounds deep"
    for _, line, here in chosen:
        assert here.position == tree.position.play(line) and here.position.to_move == colour
        assert all(line[n] == tree.after(line[:n]).turns[0].turn for n in range(seat, len(line), 2))


@pytest.mark.parametrize(
    "options", [{}, {"paper": "a5", "language": "fr", "black_and_white": True}], ids=["a4", "a5 in French"]
)
def test_the_pages_have_every_turn_to_play_and_nothing_overlaps(tree, tmp_path, options):
    save_repertoire(tree, "blue", path := tmp_path / "blue.pdf", **options)
    printed = Printed(path)
    assert not list(printed.faults()) and printed.has_colour != bool(options)
    assert len(printed.texts) <= 8
    text = squeezed("".join(printed.texts))
    assert all(squeezed(decision.tree.turns[0].turn) in text for decision in decisions(tree, "blue", 8))
    assert "reconst" in text


def test_the_command_prints_from_a_position_and_refuses_where_the_tree_ends(run, own_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = World(0, 0.05, unshipped("junior"))
    with pytest.raises(InputError, match="Grow it first"):
        save_repertoire(look_up(world.start), "red", "red.pdf")
    world.kept(60).start.save("start.toml")
    with pytest.raises(InputError, match="'yellow' is not playing"):
        save_repertoire(world.tree, "yellow", "yellow.pdf")
    assert run("openings", "--opposed", "start.toml", "--repertoire", "Red")[::2] == (0, "Wrote repertoire-red.pdf.\n")
    assert [path.name for path in tmp_path.glob("*.pdf")] == ["repertoire-red.pdf"]
    (tmp_path / "mine.toml").write_text('base = "junior"\n[rules]\nfirst_round = [3, 4, 5, 9]')  # it needs no book
    assert run("openings", "--opposed", "--board", "mine.toml", "--repertoire", "blue")[::2] == (
        0,
        "Wrote repertoire-blue.pdf.\n",
    )
