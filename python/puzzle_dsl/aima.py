"""A puzzle as the `Problem` of aima-python, for the third edition's `search.py` or the fourth's."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from . import Number, Puzzle, State


class PuzzleProblem:
    """An action is a move's name. `h` estimates the cost from a state; the puzzle's own is the default."""

    def __init__(self, puzzle: Puzzle, h: Callable[[State], Number] | None = None) -> None:
        if len(puzzle.starts) > 1:
            raise ValueError("a Problem has one initial state, and this puzzle has several starts")
        self.puzzle = puzzle
        self.initial = puzzle.start
        self.goal = None
        self._estimate = h or puzzle.estimate
        # A search asks for each action's result and cost right after it has listed them.
        self._moves = lru_cache(maxsize=1024)(self._list_moves)

    def _list_moves(self, state: State) -> dict[str, tuple[State, Number]]:
        return {move: (after, cost) for move, after, cost in self.puzzle.successors(state)}

    def actions(self, state: State) -> list[str]:
        return list(self._moves(state))

    def result(self, state: State, action: str) -> State:
        return self._moves(state)[action][0]

    def is_goal(self, state: State) -> bool:
        return self.puzzle.is_goal(state)

    goal_test = is_goal

    def action_cost(self, state: State, action: str, after: State) -> Number:
        return self._moves(state)[action][1]

    def path_cost(self, so_far: Number, state: State, action: str, after: State) -> Number:
        return so_far + self.action_cost(state, action, after)

    def h(self, node: Any) -> Number:
        return self._estimate(node.state)

    def value(self, state: State) -> Number:
        """What hill climbing raises."""
        return -self._estimate(state)
