//! Puzzles to try: small random ones of every kind, and the gallery.

mod custom;
mod graph;
mod grid;
mod maze;
mod reckoning;
mod river;
mod tiles;

pub use custom::{guided_puzzle, many_names, network};
pub use graph::graph;
pub use grid::open_drawing;
pub use maze::{fenced, furnished, tangled_maze, winding_maze};
pub use reckoning::reckoning;
pub use tiles::rearranging;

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
        river::couples,
        river::couples,
        river::mixed,
        river::mixed,
        river::mixed,
        river::mixed,
    ]);
    generate(dice)
}

/// One that is made of variables and moves.
pub fn any_task(dice: &mut Dice) -> String {
    let generate =
        dice.pick(&[custom::machine, guided_puzzle, grid::board, grid::board, grid::field, rearranging]);
    generate(dice)
}

/// A custom puzzle that asks for the derived estimate.
pub fn with_derived_estimate(dice: &mut Dice) -> String {
    let generate = dice.pick(&[rearranging, rearranging, custom::permutation, custom::machine, grid::board]);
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
