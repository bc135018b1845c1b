//! Searches that work straight on the grid, for a maze whose state is just a cell. Only `auto` uses them.

mod flood;
mod open_field;

use super::grid::Cell;
use super::{Direction, Maze};
use crate::search::{Meter, Outcome, SearchError, States};

/// Cells expanded between two reports to the meter.
const BATCH: u64 = 1 << 10;

#[derive(Clone, Copy)]
struct Way {
    direction: Direction,
    offset: i32,
}

impl Maze {
    /// A cheapest solution, if one of these searches suits the maze.
    ///
    /// A* crosses open ground fastest. Where the way winds so much that the estimate is no guide,
    /// it gives up early for breadth-first search, which spends far less on each cell.
    pub fn search_grid(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        if !self.is_stepwise() || self.is_octile {
            return Ok(None);
        }
        let ways: Vec<Way> = self
            .directions
            .iter()
            .map(|&direction| Way { direction, offset: self.grid.beside(0, direction) as i32 })
            .collect();
        let can_flood = flood::suits(self);
        match open_field::search(self, &ways, can_flood, meter)? {
            None if can_flood => flood::search(self, &ways, meter).map(Some),
            outcome => Ok(outcome),
        }
    }
}

/// `came_by` gives the number of the way into a cell, which for the start is no way's.
fn path_to(
    goal: Cell,
    ways: &[Way],
    came_by: impl Fn(Cell) -> u8,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    let mut back = std::iter::successors(Some(goal), |&cell| {
        Some(cell.wrapping_add_signed(-ways.get(usize::from(came_by(cell)))?.offset))
    });
    let mut cells = vec![];
    back.try_for_each(|cell| meter.push(&mut cells, u64::from(cell)))?;
    cells.reverse();
    Ok(Outcome::Solved(States::from_words(1, cells)))
}

fn report(meter: &Meter, generated: u64, expanded: u64, waiting: usize) -> Result<(), SearchError> {
    meter.frontier(waiting);
    meter.generate(generated)?;
    meter.expand(expanded)?;
    meter.work(expanded as usize)
}
