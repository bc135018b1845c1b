//! The cells of a maze that a search explored.

use std::collections::HashSet;

use itertools::Itertools;

use super::still::Still;
use super::{colours, heading};
use crate::analysis::flood::Flood;
use crate::diagnostic::words::{counted, grouped};
use crate::drawing::Square;
use crate::kinds::Puzzle;
use crate::report::text::{FRONTIER_IS_EMPTY, measure, round_remark};
use crate::search::{Meter, SearchError};
use crate::view::{Board, Tile};

pub fn cells_svg(
    puzzle: &Puzzle,
    board: &dyn Board,
    flood: &Flood,
    meter: &Meter,
) -> Result<String, SearchError> {
    let taken: HashSet<Square> = flood.steps.iter().map(|step| step.cells[0]).collect();
    let (mut waiting, mut discarded) = (HashSet::<Square>::new(), HashSet::<Square>::new());
    for step in &flood.steps {
        waiting.extend(step.cells.iter().filter(|at| !taken.contains(at)));
        discarded.extend(step.discarded.iter().filter(|at| waiting.remove(at)));
    }
    discarded.retain(|at| !waiting.contains(at));
    let mut still = Still::of_board(board);
    let is_rough = |at| matches!(board.tile(at), Tile::Terrain { cost: 2.. } | Tile::Water);
    still.fill("ice", colours::ICE, &|_| board.is_slippery(), meter)?;
    still.fill("rough", colours::ROUGH, &is_rough, meter)?;
    still.fill("visited", colours::VISITED, &|at| taken.contains(&at), meter)?;
    still.fill("frontier", colours::FRONTIER, &|at| waiting.contains(&at), meter)?;
    if !discarded.is_empty() {
        still.fill("discarded", colours::DISCARDED, &|at| discarded.contains(&at), meter)?;
    }
    still.fill("wall", colours::WALL, &|at| board.tile(at) == Tile::Wall, meter)?;

    let centre = |&(row, column): &Square| format!("{column}.5 {row}.5");
    let path = flood.path(board).iter().map(|run| format!("M{}", run.iter().map(centre).join("L"))).join("");

    let title = heading(puzzle, &flood.plan.title());
    let counts = format!(
        "{} taken, in blue, and {} left in the frontier, in yellow.",
        counted(taken.len(), "cell"),
        grouped(waiting.len())
    );
    let left_out = (!discarded.is_empty())
        .then(|| format!("The search discarded {}, in grey.", counted(discarded.len(), "cell")));
    let ending = flood_ending(puzzle, flood);
    let caption =
        [counts].into_iter().chain(left_out).chain(ending).chain(flood_remarks(flood)).collect_vec();
    still.ends = board.goals().into_iter().map(|goal| (goal, 'G', colours::GOOD)).collect();
    still.mark_starts(board, puzzle.model.starts());
    Ok(Still { title, caption, path, ..still }.to_svg())
}

/// What it found, if it ran its course.
pub fn flood_ending(puzzle: &Puzzle, flood: &Flood) -> Option<String> {
    match &flood.solution {
        Some(solution) => {
            Some(format!("The goal is reached in {}.", measure(&*puzzle.model, solution.figures())))
        }
        None if flood.is_cut || flood.stop.is_some() => None,
        None => Some(FRONTIER_IS_EMPTY.into()),
    }
}

/// Which part of the search it is, where it is not the whole.
pub fn flood_remarks(flood: &Flood) -> Vec<String> {
    let mut remarks = vec![];
    if let Some(bound) = flood.bound {
        remarks.push(round_remark(flood.plan, bound));
    }
    if flood.is_cut {
        remarks.push(format!("It is cut at {} steps; the search goes on.", grouped(flood.steps.len())));
    }
    if let Some(stop) = flood.stop {
        remarks.push(format!("The search was stopped here by {stop}."));
    }
    remarks
}
