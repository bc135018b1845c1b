"""What `solve` and `verify` give. `as_dict()` is the command's JSON document."""

from __future__ import annotations

import html
from typing import Any

from ._native import Engine, State


class Result:
    """The end of a search. Without a solution, `moves` is empty and `cost` is None."""

    def __init__(self, document: dict[str, Any], states: list[State], engine: Engine) -> None:
        solution: dict[str, Any] = next(iter(document["solutions"]), {})
        self._document = document
        self._engine = engine
        self.status: str = document["status"]
        self.moves: list[str] = solution.get("moves", [])
        self.states: list[State] = states
        self.steps: int | None = solution.get("steps")
        self.cost: float | None = solution.get("cost")
        self.optimal: bool = solution.get("optimal", False)
        self.stats: dict[str, float] = document["stats"]
        self.stopped_by: str | None = document.get("stopped_by")

    def as_dict(self) -> dict[str, Any]:
        return self._document

    def __repr__(self) -> str:
        return f"<Result {self.status}, steps {self.steps}, cost {self.cost}>" if self.states else f"<Result {self.status}>"

    def _repr_html_(self) -> str:
        if not self.states:
            return f"<p>{self.status.capitalize()}.</p>"
        moves = "".join(f"<li>{html.escape(move)}</li>" for move in self.moves)
        page = html.escape(self._engine.page(self.states))
        return (
            f"<details><summary>{self.status.capitalize()}: steps {self.steps}, cost {self.cost}</summary><ol>{moves}</ol></details>"
            f'<iframe title="The solution" sandbox="allow-scripts" srcdoc="{page}" style="width: 100%; height: 34em; border: 0"></iframe>'
        )


class Judgement:
    """The mark of one answer."""

    def __init__(self, document: dict[str, Any]) -> None:
        refused: dict[str, Any] = document.get("refused", {})
        self._document = document
        self.status: str = document["status"]
        self.steps: int | None = document.get("steps")
        self.cost: float | None = document.get("cost")
        self.optimal: bool = bool(document.get("optimal"))
        self.failed_at: int | None = document.get("failed_at")
        self.reason: str | None = document.get("reason") or refused.get("words") or refused.get("reason")

    def as_dict(self) -> dict[str, Any]:
        return self._document

    def __repr__(self) -> str:
        place = "" if self.failed_at is None else f" at {self.failed_at}"
        return f"<Judgement {self.status}{place}{f': {self.reason}' if self.reason else ''}>"
