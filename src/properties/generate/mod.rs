//! Puzzles to try: small random ones of every kind, and the gallery.

mod alike;
mod custom;
mod graph;
mod grid;
mod maze;
mod reckoning;
mod river;
mod stacks;
mod tiles;
mod tokens;

pub use alike::alike;
pub use custom::{clustered, guided_puzzle, many_names, network};
pub use graph::graph;
pub use grid::open_drawing;
pub use maze::{tangled_maze, winding_maze};
pub use reckoning::reckoning;
pub use river::bridge;
pub use tiles::rearranging;
pub use tokens::pushing;

use super::dice::Dice;

pub fn any_puzzle(dice: &mut Dice) -> String {
    let generate = dice.pick(&[
        maze::plain,
        maze::plain,
        maze::furnished,
        maze::furnished,
        maze::furnished,
        maze::fenced,
        maze::flooded,
        maze::one_way,
        ruled_maze,
        ruled_maze,
        graph::graph,
        custom::network,
        custom::permutation,
        custom::permutation,
        custom::machine,
        custom::machine,
        custom::machine,
        custom::machine,
        grid::board,
        grid::board,
        grid::board,
        grid::field,
        grid::field,
        rearranging,
        rearranging,
        stacks::stacks,
        stacks::stacks,
        stacks::words,
        stacks::errands,
        river::couples,
        river::couples,
        river::mixed,
        river::mixed,
        river::mixed,
        river::mixed,
    ]);
    generate(dice)
}

pub fn any_maze(dice: &mut Dice) -> String {
    use maze::{fenced, flooded, furnished, one_way, plain};
    dice.pick(&[plain, furnished, furnished, furnished, fenced, flooded, one_way])(dice)
}

fn ruled_maze(dice: &mut Dice) -> String {
    let rules = "
        var spare: 0..2 = «1|2»
        «move leap(d in «directions|diagonals») if spare > 0 «|cost 0|cost 3|cost 1 + spare» { here += «d|2 * d|3 * d»; spare -= 1 }|move home { here = (0, 0); spare = 0 }|»
        «each step { require spare > 0; spare = if row(here) == 0 then 2 else spare - 1 }|each step { if here + right in grid and spare == 1 { here += right } }||»
        «forbid here == (1, 1) and spare == 0|goal spare «>|==» 0|draw spare at here|»";
    format!("{}\n{}", any_maze(dice), statements(dice, rules))
}

/// One that is made of variables and moves.
pub fn any_task(dice: &mut Dice) -> String {
    let generate = dice.pick(&[
        custom::machine,
        guided_puzzle,
        grid::board,
        grid::board,
        grid::field,
        ruled_maze,
        rearranging,
        stacks::stacks,
        stacks::stacks,
        stacks::words,
        stacks::errands,
    ]);
    generate(dice)
}

/// A custom puzzle that asks for the derived estimate.
pub fn with_derived_estimate(dice: &mut Dice) -> String {
    let generate = dice.pick(&[
        rearranging,
        rearranging,
        custom::permutation,
        custom::machine,
        grid::board,
        pushing,
        pushing,
        alike,
    ]);
    generate(dice) + "heuristic derived\n"
}

pub fn gallery() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles");
    let mut texts = vec![];
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        if let Ok(text) = std::fs::read_to_string(entry.unwrap().path()) {
            texts.push(text);
        }
    }
    texts
}

/// Fills a template, and drops its indents and empty lines.
fn statements(dice: &mut Dice, template: &str) -> String {
    let mut text = String::new();
    for line in dice.fill(template).lines() {
        if !line.trim().is_empty() {
            text += line.trim();
            text.push('\n');
        }
    }
    text
}

/// A variable that never changes, and only takes up bits. A little of it moves a search from one
/// store to the next, and a lot pushes the rest of the state into a second word.
const BALLAST: &str = "«|||var ballast: 0..2 ^ «7|9|30|57|59|61|62» = 5»";
