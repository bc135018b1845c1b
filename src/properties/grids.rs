//! A grid with a maze's rules against the maze itself, which shares none of its evaluation.

use std::fmt::Debug;

use super::dice::Dice;
use super::generate::{any_maze, open_drawing};
use super::oracle::Oracle;
use super::runner::{Verdict, for_all};
use crate::kinds::testing::load;
use crate::search::Cost;

/// Each keeps the walker off the walls and on the grid in a way of its own.
const WALKS: [&str; 6] = [
    "if grid[me + d] != \"#\" { me += d }",
    "if me + d not in cells(\"#\") { me += d }",
    "{ me += d; require grid[me] != \"#\" }",
    "{ if grid[me + d] != \"#\" { me += d } }",
    "{ let next = grid[me + d]; if next != \"#\" { me += d } }",
    "if not wall(me, d) { var goes = me; for p in grid if p == me + d and grid[p] in \".SE\" { goes = p }; me = goes }",
];

const SLIDES: [&str; 2] = [
    "{ while grid[me + d] != \"#\" { me += d } }",
    "{ var p = me; while p in grid and grid[p] != \"#\" { p += d }; me = p - d }",
];

/// The number of moves from each state, and whether it leads to the goal.
fn outline(text: &str) -> Vec<(usize, bool)> {
    let puzzle = load(text).unwrap();
    let oracle = Oracle::new(&*puzzle.model).unwrap();
    let moves = oracle.nodes.iter().map(|node| node.moves.as_ref().unwrap().len());
    moves.zip(oracle.least_costs().iter().map(Option::<Cost>::is_some)).collect()
}

#[test]
fn a_grid_with_the_rules_of_a_maze_has_its_states_and_moves() {
    let drawing = |dice: &mut Dice| format!("\"\"\"\n{}\"\"\"\n", open_drawing(dice));
    for_all(100, drawing, |drawing| {
        for (legend, moves) in [("", &WALKS[..]), ("slippery", &SLIDES[..])] {
            let maze = outline(&format!("maze {drawing}{legend}"));
            for rule in moves {
                let rules =
                    format!("var me = find(\"S\")\nmove go(d in directions) {rule}\ngoal me == find(\"E\")");
                assert_eq!(outline(&format!("grid {drawing}{rules}")), maze, "{rule}");
            }
        }
        Verdict::Holds
    });
}

/// For each state: where it is, what it holds, its moves, whether it is a goal, and its estimate.
fn graph_of(text: &str) -> Option<Vec<impl PartialEq + Debug + use<>>> {
    let nodes = Oracle::new(&*load(text).unwrap().model)?.nodes.into_iter();
    Some(nodes.map(|node| (node.text, node.moves, node.goal_test, node.estimate)).collect())
}

#[test]
fn a_maze_that_is_lowered_to_a_task_is_the_same_maze() {
    for_all(600, any_maze, |maze| {
        let Some(plain) = graph_of(maze) else { return Verdict::Skipped };
        assert_eq!(graph_of(&format!("{maze}\neach step {{ }}")), Some(plain));
        Verdict::Holds
    });
}
