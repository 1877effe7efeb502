import math
import random
from itertools import combinations

import pytest

from analysis.errors import InputError, LimitReached
from analysis.openings.atlas import fragility
from analysis.openings.atlas.continuations import continuations
from analysis.openings.atlas.study import openings
from tests.support.boards import TINY
from tests.support.brute import small_board, small_position
from tests.support.subsets import Subsets


def plans():
    rng = random.Random(2)
    yield from rng.sample(openings(TINY, 4).best(1000), 6)
    for players in (2, 3, 4) * 6:
        board = small_board(rng, 5, 5, 10)
        yield from continuations(small_position(rng, board, players, hills=(0, 5), own=0.1, foreign=0.05)).best(1)


@pytest.mark.slow
def test_the_worst_blockades_agree_with_brute_force():
    seen = set()
    for plan in plans():
        subsets = Subsets(plan.position, plan.hills)

        def added(cells, subsets=subsets, plan=plan):
            ants = subsets.fewest(avoiding=cells)
            return math.inf if ants is None else ants - plan.ants

        for count, worst in enumerate(plan.fragility(), 1):
            most = max(map(added, combinations(subsets.free, count)))
            assert (worst.enemy_ants, math.inf if worst.added is None else worst.added) == (count, most)
            assert len(worst.cells) <= count
            assert added(worst.cells) == most
            if worst.added is not None:
                ways = subsets.sets[
                    (subsets.sizes == plan.ants + most) & (subsets.sets & subsets.mask(worst.cells) == 0)
                ]
                assert subsets.mask(worst.detour) in ways
                kept = max(int(way & subsets.mask(plan.cells)).bit_count() for way in ways)
                assert len(set(worst.detour) & set(plan.cells)) == kept
            seen.add(worst.added)
    assert seen >= {0, 1, 2, None}


def test_a_search_that_runs_out_claims_no_worst_case(monkeypatch, run):
    fragility.worst_blockades.cache_clear()
    monkeypatch.setattr(fragility, "DEFAULT_EFFORT", 0.004)
    with pytest.raises(LimitReached, match=r"not proven.*others may add more"):
        openings("pocket").best(1)[0].fragility()
    assert run("openings", "--board", "pocket")[:2] == (3, "")
    assert run("openings", "--board", "pocket", "--enemy-ants", 0)[0] == 0


@pytest.mark.parametrize("count", [-1, 4, 1.5, "2"])
def test_other_numbers_of_enemy_ants_are_refused(count):
    with pytest.raises(InputError, match="up to 3 enemy ants"):
        openings(TINY).best(1)[0].fragility(count)
