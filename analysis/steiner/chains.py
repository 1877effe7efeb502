"""Nodes that a tree takes all or none of, so that a model needs one variable for them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple


class Chains(NamedTuple):
    """A graph in which each chain is one node, numbered as its first member."""

    members: dict[int, list[int]]
    neighbours: dict[int, list[int]]


def contract_chains(neighbours: Mapping[int, Iterable[int]], ends: Container[int]) -> Chains:
    """Keeps every tree whose leaves are all in `ends`.

    Such a tree enters no dead end, and passes through a node with two neighbours only by way of both.
    """
    around = {
        node: dict.fromkeys(n for n in near if n in neighbours and n != node) for node, near in neighbours.items()
    }
    waiting = list(around)
    while waiting:
        node = waiting.pop()
        if node in around and node not in ends and len(around[node]) < 2:
            for near in around.pop(node):
                del around[near][node]
                waiting.append(near)

    links = {node for node, near in around.items() if len(near) == 2 and node not in ends}
    first: dict[int, int] = {}
    members: dict[int, list[int]] = {}
    for node in around:
        if node not in first:
            first[node], members[node] = node, [node]
            for link in members[node] if node in links else ():
                further = [near for near in around[link] if near in links and near not in first]
                first |= dict.fromkeys(further, node)
                members[node] += further
    beside = {
        node: list(dict.fromkeys(first[near] for link in chain for near in around[link] if first[near] != node))
        for node, chain in members.items()
    }
    return Chains(members, beside)
