"""The part of the network that only a crowd uses: each colour's prospects, from its measures and the order of play.

All colours share these weights, so what one game teaches about one seat holds for every seat. The rest of the network
has weights for each rank, and would need many times the games to learn as much.
"""

from __future__ import annotations

from analysis.engine.lookahead.arena import SEATS, Look
from analysis.engine.lookahead.vectors import UNITS, put, row, times, total, transform
from analysis.engine.lookahead.weights import OF_A_COLOUR, OF_THE_GAME, Network
from analysis.toolbox.compiled import compiled_in_place


@compiled_in_place
def add_prospects(network: Network, look: Look) -> None:
    """Add to the log odds of each colour's win."""
    players = len(look.seats)
    for rank, seat in enumerate(look.seats):
        for number in range(OF_THE_GAME + OF_A_COLOUR):
            look.colours[seat, number] = look.measures[number + (number >= OF_THE_GAME) * rank * OF_A_COLOUR]
        transform(look.standings[seat], look.colours[seat], network.standings, 0.0)
    for rank, seat in enumerate(look.seats):
        for wait in range(players):
            put(look.circles[seat], place_in_circle(wait, players), row(look.standings, (seat + wait) % players))
        transform(look.prospects[seat], look.circles[seat], network.circle, 0.0)
        look.outputs[UNITS + rank] += total(times(row(look.prospects, seat), row(network.prospects, 0)))


@compiled_in_place
def place_in_circle(wait: int, players: int) -> int:
    """The colour that plays just before has the last place, since it is the last that can stop a win."""
    return SEATS - 1 if wait == players - 1 else wait
