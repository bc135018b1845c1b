"""The homework: uniform-cost search."""

from __future__ import annotations

import heapq

from puzzle_dsl import Puzzle, State


def search(puzzle: Puzzle) -> list[str] | None:
    """The moves of a cheapest solution, or None if there is none."""
    frontier: list[tuple[float, State, list[str]]] = [(0, start, []) for start in sorted(puzzle.starts)]
    expanded = set()
    while frontier:
        g, state, moves = heapq.heappop(frontier)
        if puzzle.is_goal(state):
            return moves
        if state not in expanded:
            expanded.add(state)
            for move, after, cost in puzzle.successors(state):
                heapq.heappush(frontier, (g + cost, after, [*moves, move]))
    return None
