"""Three puzzles as an expert would solve them in Python: breadth first, with like things sorted by hand.

    sorted_by_hand.py reactors FLOORS | klotski DRAWING | water TUBES

FLOORS and TUBES are JSON. It prints the fewest steps.
"""

import json
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import TypeVar

State = TypeVar("State", bound=Hashable)
Rows = tuple[tuple[int, ...], ...]


def fewest_steps(start: State, successors: Callable[[State], Iterable[State]], is_goal: Callable[[State], bool]) -> int:
    seen, layer, steps = {start}, [start], 0
    while layer:
        if any(map(is_goal, layer)):
            return steps
        next_layer = []
        for state in layer:
            for successor in successors(state):
                if successor not in seen:
                    seen.add(successor)
                    next_layer.append(successor)
        layer, steps = next_layer, steps + 1
    raise SystemExit("unsolvable")


def reactors(given: str) -> int:
    """A state is the lift's floor, and the sorted pairs of a generator's floor and its chip's."""

    def successors(state: tuple[int, Rows]) -> Iterator[tuple[int, Rows]]:
        lift, pairs = state
        floors = [floor for pair in pairs for floor in pair]
        here = [item for item, floor in enumerate(floors) if floor == lift]
        for to in (lift + 1, lift - 1):
            for one, other in combinations_with_replacement(here, 2) if 1 <= to <= 4 else ():
                after = floors.copy()
                after[one] = after[other] = to
                generators = after[::2]
                moved = sorted(zip(generators, after[1::2]))
                if all(chip == generator or chip not in generators for generator, chip in moved):
                    yield to, tuple(moved)

    start: tuple[int, Rows] = (1, tuple(sorted(zip(*json.loads(given)))))
    goal = ((4, 4),) * len(start[1])
    return fewest_steps(start, successors, lambda state: state[1] == goal)


def klotski(path: str) -> int:
    """A state is the sorted pieces, each a bit for every cell that it covers. A must reach the bottom middle."""
    rows = Path(path).read_text().split()
    stride = len(rows[0]) + 1
    cells = [(letter, 1 << (row + 1) * stride + at) for row, line in enumerate(rows) for at, letter in enumerate(line)]
    board = sum(bit for _, bit in cells)
    pieces = {name: sum(bit for letter, bit in cells if letter == name) for name, _ in cells if name != "."}
    goal = (0b11 | 0b11 << stride) << (len(rows) - 1) * stride + 1

    def successors(state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        empty = board ^ sum(state)
        for number, piece in enumerate(state):
            barred = ~(empty | piece)
            for moved in (piece << 1, piece >> 1, piece << stride, piece >> stride):
                if not moved & barred:
                    yield tuple(sorted((*state[:number], moved, *state[number + 1 :])))

    return fewest_steps(tuple(sorted(pieces.values())), successors, lambda state: goal in state)


def water(given: str) -> int:
    """A state is the sorted tubes, each bottom first."""

    def successors(tubes: Rows) -> Iterator[Rows]:
        for giver, source in enumerate(tubes):
            if not source:
                continue
            colour, run = source[-1], 1
            while run < len(source) and source[-run - 1] == colour:
                run += 1
            for taker, target in enumerate(tubes):
                if taker != giver and len(target) < 4 and (not target or target[-1] == colour):
                    amount = min(run, 4 - len(target))
                    after = list(tubes)
                    after[giver], after[taker] = source[:-amount], target + (colour,) * amount
                    yield tuple(sorted(after))

    start: Rows = tuple(sorted(map(tuple, json.loads(given))))
    return fewest_steps(start, successors, lambda tubes: all(tube == tube[:1] * 4 for tube in tubes))


if __name__ == "__main__":
    print({"reactors": reactors, "klotski": klotski, "water": water}[sys.argv[1]](sys.argv[2]))
