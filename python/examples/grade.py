"""Grades a student's `search(puzzle)`: python grade.py student.py a.puzzle b.puzzle ...

It runs the student's code with your rights and no time limit, so run it in a container, under `timeout`.
"""

import runpy
import sys

import puzzle_dsl


def fault(student: str, path: str) -> str:
    """What is wrong with the student's answer, or nothing."""
    # The student's code gets a puzzle of its own, which it is free to change.
    puzzle = puzzle_dsl.load(path)
    try:
        moves = runpy.run_path(student)["search"](puzzle_dsl.load(path))
        mark = None if moves is None else puzzle.verify(moves)
    except (Exception, SystemExit) as error:
        return f"it raised {error!r}"
    if mark is None:
        return "" if puzzle.solve().status == "unsolvable" else "it found no solution"
    if mark.status != "valid":
        return f"{mark.status}: {mark.reason or 'the goal is not reached'}"
    return "" if mark.optimal else f"it costs {mark.cost}, and {puzzle.solve().cost} is possible"


if __name__ == "__main__":
    student, *paths = sys.argv[1:]
    right = 0
    for path in paths:
        wrong = fault(student, path)
        right += not wrong
        print(f"{path}: {wrong or 'right'}", flush=True)
    print(f"{right} of {len(paths)}")
    sys.exit(right < len(paths))
