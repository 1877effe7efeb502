"""The two options that every exact solver takes, and how far they reach."""

from __future__ import annotations

from numbers import Real
from typing import Literal, get_args

from analysis.errors import InputError

Method = Literal["auto", "table", "cpsat"]
DEFAULT_EFFORT = 60.0
# CP-SAT's model has a flow variable for each group and arc; more than this would not fit in about a gigabyte.
MOST_FLOWS = 150_000
_METHODS = get_args(Method)


def check_options(method: Method, effort: float) -> None:
    if method not in _METHODS:
        raise InputError(f"There is no method {method!r}. Choose auto, table or cpsat.")
    check_effort(effort)


def check_effort(effort: float) -> None:
    if not isinstance(effort, Real) or not effort > 0:
        raise InputError(f"The effort must be a number above 0 (roughly seconds), not {effort!r}.")
