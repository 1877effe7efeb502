from types import SimpleNamespace

import pytest

from analysis.game.game import Game
from analysis.game.position import Position
from analysis.review.explaining import explain
from analysis.review.turning import weigh_turns
from tests.support.endgames import THREAT

POSITION = Position.start("pocket").play("c4 d4 e4; h6 g5 g6 g7")


def explained(worth, played="pass", reply=None):
    """With a judge for whom each action is worth so much."""

    def rate(turns):
        return [SimpleNamespace(chance=0.1 + sum(worth.get(a, 0) for a in t.split()), proven=None) for t in turns]

    return explain(POSITION, played, " ".join(worth), reply, rate)


@pytest.mark.parametrize(
    ("worth", "played", "matters"),
    [
        ({"f4": 0.01, "f5": 0.4, "f3": 0.1}, "pass", ("f5",)),
        ({"f4": 0.3, "f5": 0.4, "f3": 0.1}, "pass", ("f4", "f5")),
        ({"f4": 0.1, "f5": 0.4, "f3": 0.0}, "f5", ("f4",)),
        ({"f4": 0.2, "f5": 0.2, "f3": 0.2}, "pass", ()),
        ({"f4": 0.01, "f5": 0.02, "f3": 0.0}, "pass", ()),
        ({"f4": 0.5}, "pass", ()),
    ],
)
def test_the_actions_that_matter_are_the_one_or_two_that_stand_out(worth, played, matters):
    assert explained(worth, played).matters == matters


def test_the_words():
    reply = SimpleNamespace(turn="f5 f6", proven=None, sentence={"en": "Shuts Red in.", "fr": "Enferme Rouge."}.get)
    explanation = explained({"f4": 0.05, "f5": 0.4}, reply=reply)
    assert explanation.sentences() == (
        "It allowed f5 f6, which shuts Red in. In the better turn, what matters is f5, and the reply uses f5 too. "
        "Without that, the chance is 15% (estimate)."
    )
    assert explanation.sentences("fr").startswith("Cela permettait f5 f6, qui enferme Rouge. Dans le meilleur tour")


def test_a_reply_that_loses_was_not_allowed():
    assert explained({"f4": 0.5}, reply=SimpleNamespace(turn="f5", proven="loss")).sentences() == ""


@pytest.mark.slow
def test_a_missed_defence_is_explained_by_the_win_that_it_allowed(short_search_for_keys):
    (turn,) = weigh_turns(Game(THREAT, ("pass",)), 2)
    assert THREAT.play(["pass", turn.explanation.reply.turn]).winner == "blue"
    assert turn.explanation.allowed().endswith("which wins the game.")
