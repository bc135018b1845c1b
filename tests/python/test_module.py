"""The installed module. Run with `python -m unittest discover tests/python`."""

import copy
import math
import os
import signal
import subprocess
import sys
import threading
import unittest
from pathlib import Path
from types import SimpleNamespace

import puzzle_dsl
from puzzle_dsl.aima import PuzzleProblem

ROOT = Path(__file__).resolve().parents[2]
ENDLESS = "var x: 0..2 ^ 60 = 0\nmove up { x += 1 }\ngoal x < 0"
JUGS = "param big = 5\nvar jug[1..2]: 0..big = [0, big]\nmove pour if jug[2] > 0 { jug[1] += 1; jug[2] -= 1 }\ngoal jug[2] == 0"


def gallery(name):
    return puzzle_dsl.load(ROOT / "puzzles" / f"{name}.puzzle")


class Module(unittest.TestCase):
    def test_states_hash_compare_and_print(self):
        one, other = gallery("farmer"), gallery("farmer")
        [(move, after, cost)] = one.successors(one.start)
        self.assertEqual((move, cost, after.boat), ("farmer, goat -> left", 1, "left"))
        self.assertEqual(len({one.start, other.start, after, copy.deepcopy(after)}), 2)
        self.assertNotEqual(after < one.start, one.start < after)
        self.assertNotEqual(after, "farmer")
        self.assertIn("goat", str(after))
        with self.assertRaisesRegex(ValueError, "another puzzle"):
            gallery("maze").successors(after)
        with self.assertRaisesRegex(ValueError, "another puzzle"):
            puzzle_dsl.parse(JUGS).successors(puzzle_dsl.parse(JUGS, set={"big": 3}).start)

    def test_variables_are_read_under_settings(self):
        state = puzzle_dsl.parse(JUGS, set={"big": 3}).start
        self.assertEqual([state.jug, state["jug"], state.vars["jug"]], [[0, 3]] * 3)
        with self.assertRaisesRegex(AttributeError, "it has `jug`"):
            _ = state.jugs

    def test_every_kind_verifies_its_own_solution(self):
        for name in ["farmer", "maze", "graph/romania", "custom/jugs", "grid/eight"]:
            puzzle = gallery(name)
            result = puzzle.solve("astar")
            self.assertEqual(result.status, "solved")
            self.assertTrue(puzzle.is_goal(result.states[-1]))
            mark = puzzle.verify(result.moves)
            self.assertEqual((mark.status, mark.optimal, mark.cost), ("valid", True, result.cost), name)
            self.assertEqual(puzzle.verify(result.moves[:-1]).status, "unfinished")

    def test_options_are_the_commands(self):
        graph = puzzle_dsl.parse("S -> B, S -> A, A -> G, B -> G\nheuristic S: 0, A: inf, B: 0.5")
        self.assertEqual(graph.solve("dfs", ties="alphabetical").moves, ["A", "G"])
        self.assertEqual([graph.estimate(state) for _, state, _ in graph.successors(graph.start)], [0.5, math.inf])
        self.assertEqual(graph.verify_order(["S", "A", "B"], "ucs", ties="any").status, "valid")
        self.assertEqual(puzzle_dsl.parse(ENDLESS).solve("bfs", max_states=10).stopped_by, "states")
        self.assertEqual(puzzle_dsl.parse(ENDLESS).solve("bfs", timeout=0.05).stopped_by, "time")
        with self.assertRaisesRegex(ValueError, "bsf"):
            graph.solve("bsf")

    def test_a_mistake_has_its_diagnostic(self):
        with self.assertRaisesRegex(puzzle_dsl.PuzzleError, r"(?s)farmr rows.*did you mean `farmer`"):
            puzzle_dsl.parse("entities farmer, goat\nboat capacity 2\nfarmr rows")
        with self.assertRaisesRegex(puzzle_dsl.PuzzleError, r"x \+= 1"):
            puzzle_dsl.parse("var x: 0..1 = 0\nmove up { x += 1 }\ngoal x < 0").solve("bfs")

    def test_text_stays_text_in_a_notebook(self):
        graph = puzzle_dsl.parse('puzzle "<b>"\nS -> "<b>", "<b>" -> G')
        result = graph.solve()
        for drawn in [result._repr_html_(), result.states[1]._repr_html_()]:
            self.assertNotIn("<b>", drawn)
        self.assertIn("<svg", gallery("maze").start._repr_html_())

    def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(self):
        endless = puzzle_dsl.parse(ENDLESS)
        # A job in the background starts with Ctrl-C ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            endless.solve("iddfs", timeout=60)

    def test_the_adapter_follows_a_solution(self):
        puzzle = gallery("graph/romania")
        problem, result = PuzzleProblem(puzzle), puzzle.solve()
        state, cost = problem.initial, 0
        self.assertEqual(problem.h(SimpleNamespace(state=state)), 366)
        for action in result.moves:
            self.assertIn(action, problem.actions(state))
            after = problem.result(state, action)
            state, cost = after, problem.path_cost(cost, state, action, after)
        self.assertEqual((problem.goal_test(state), cost), (True, 418))

    def test_the_example_grades_its_student(self):
        scripts = [ROOT / "python/examples" / name for name in ["grade.py", "student.py"]]
        puzzles = [ROOT / "puzzles" / f"{name}.puzzle" for name in ["farmer", "maze", "graph/romania"]]
        self.assertIn("3 of 3", subprocess.check_output([sys.executable, *scripts, *puzzles], text=True))

    def test_the_manuals_examples_run(self):
        blocks = (ROOT / "docs/python.md").read_text().split("```python\n")[1:]
        program = "".join(block.split("```")[0] for block in blocks)
        self.assertIn("tile", subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT))
