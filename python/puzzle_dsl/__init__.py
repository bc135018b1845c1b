"""Any puzzle file, as a search problem for Python."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Union

from ._native import Engine, PuzzleError, State
from .answers import Judgement, Result

__all__ = ["Judgement", "Puzzle", "PuzzleError", "Result", "State", "load", "parse"]

Number = Union[int, float]


class Puzzle:
    """A puzzle that has been read and checked. `load` and `parse` make one."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.title: str | None = engine.title()
        self.warnings: list[str] = engine.warnings()
        self.starts: list[State] = engine.starts()

    def __repr__(self) -> str:
        return f"<Puzzle {self.title or 'without a title'}>"

    @property
    def start(self) -> State:
        """The first of `starts`. Most puzzles have only one."""
        return self.starts[0]

    def successors(self, state: State) -> list[tuple[str, State, Number]]:
        """Each legal move, with the state that it leads to and its cost, in move order."""
        return self._engine.successors(state)

    def is_goal(self, state: State) -> bool:
        return self._engine.is_goal(state)

    def estimate(self, state: State) -> Number:
        """The h that `solve("astar")` would use."""
        return self._engine.estimate(state)

    def solve(self, strategy: str | None = None, **options: object) -> Result:
        """As `puzzle run`, whose options these are: `course="cs188"`, `timeout=10`, `max_states=1000`."""
        document, states = self._engine.solve(_arguments(strategy, options))
        return Result(json.loads(document), states, self._engine)

    def verify(self, moves: str | Iterable[object], **limits: object) -> Judgement:
        """As `puzzle verify`, of a list of moves or of an answer's text."""
        if not limits.keys() <= {"timeout", "max_states", "max_memory"}:
            raise TypeError("`verify` takes only `timeout`, `max_states` and `max_memory`")
        return Judgement(json.loads(self._engine.verify(_answer(moves), _arguments(None, limits), False)))

    def verify_order(self, order: str | Iterable[object], strategy: str, **options: object) -> Judgement:
        """As `puzzle verify --order`, of a list of states or of an answer's text."""
        return Judgement(json.loads(self._engine.verify(_answer(order), _arguments(strategy, options), True)))


def load(
    path: str | os.PathLike[str], *, set: Mapping[str, Any] | None = None, heuristic: str | None = None
) -> Puzzle:
    """Reads a file. `set` replaces its parameters, and `heuristic` chooses or writes its estimate."""
    return Puzzle(Engine(Path(path), None, _settings(set), heuristic))


def parse(text: str, *, set: Mapping[str, Any] | None = None, heuristic: str | None = None) -> Puzzle:
    """As `load`, from a puzzle's text."""
    return Puzzle(Engine(Path("<text>"), text, _settings(set), heuristic))


def _settings(values: Mapping[str, Any] | None) -> list[str]:
    return [f"{name}={_written(value)}" for name, value in (values or {}).items()]


def _written(value: Any) -> str:
    """A string is a text. The language writes a point as Python does a pair."""
    if isinstance(value, tuple) and len(value) == 2:
        return f"({_written(value[0])}, {_written(value[1])})"
    if isinstance(value, (list, tuple, range)):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _answer(entries: str | Iterable[object]) -> str:
    return entries if isinstance(entries, str) else "\n".join(map(str, entries))


def _arguments(strategy: str | None, options: Mapping[str, object]) -> list[str]:
    if "heuristic" in options:
        raise TypeError("a heuristic is given to `load` or `parse`")
    arguments = [] if strategy is None else [f"--strategy={strategy}"]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            arguments.append(flag)
        elif name == "timeout" and isinstance(value, (int, float)):
            arguments.append(f"{flag}={math.ceil(value * 1000)}ms")
        elif value is not None and value is not False:
            arguments.append(f"{flag}={value}")
    return arguments
