//! A grid with a maze's rules against the maze itself, which shares none of its evaluation.

use super::dice::Dice;
use super::generate::{fenced, furnished, open_drawing};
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

#[test]
fn the_grid_that_a_maze_is_shown_as_has_its_least_cost() {
    let any_maze = |dice: &mut Dice| if dice.one_in(4) { fenced(dice) } else { furnished(dice) };
    let least_cost = |text: &str| Some(Oracle::new(&*load(text).unwrap().model)?.least_costs()[0]);
    for_all(300, any_maze, |maze| {
        let error = load(&format!("{maze}\nturn costs 1")).unwrap_err();
        let help = error.diagnosis().unwrap().diagnostics[0].help.clone().unwrap();
        let Some((_, shown)) = help.split_once("to add your rule to:") else {
            assert!(
                maze.contains("octile") || maze.contains("slippery") && maze.contains("portal"),
                "{help}"
            );
            return Verdict::Skipped;
        };
        let grid = shown.replace("\n    ", "\n");
        let Some((expected, found)) = least_cost(maze).zip(least_cost(&grid)) else {
            return Verdict::Skipped;
        };
        if maze.contains("slippery") {
            assert_eq!(found.is_some(), expected.is_some(), "{grid}");
        } else {
            assert_eq!(found, expected, "{grid}");
        }
        Verdict::Holds
    });
}
