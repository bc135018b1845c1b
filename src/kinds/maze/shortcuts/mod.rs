//! Searches that work straight on the grid, for a maze whose state is just a cell. Only `auto` uses them.

mod flood;
mod open_field;
mod straighten;

use super::floorplan::Cell;
use super::{Direction, Maze, MazeSpace};
use crate::search::shortcuts::cheapest_and_shortest;
use crate::search::{Meter, Outcome, SearchError, States};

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
    pub(super) fn search_grid(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError> {
        if self.cheapest_ground() == 0 {
            return cheapest_and_shortest(&mut MazeSpace::new(self), meter).map(Some);
        }
        if !self.is_stepwise() || self.is_octile || self.starts.len() > 1 {
            return Ok(None);
        }
        let mut ways: Vec<Way> = self
            .directions
            .iter()
            .map(|&direction| Way { direction, offset: self.floor.beside(0, direction) as i32 })
            .collect();
        let can_flood = flood::suits(self);
        // Among equals a straight step is to win. A* takes the last way first, and the flood the first.
        ways.sort_by_key(|way| way.direction.is_straight());
        let outcome = open_field::search(self, &ways, can_flood, meter)?;
        if outcome.is_some() || !can_flood {
            return Ok(outcome);
        }
        ways.sort_by_key(|way| !way.direction.is_straight());
        flood::search(self, &ways, meter).map(Some)
    }
}

/// `came_by` gives the number of the way into a cell, which for the start is no way's.
fn path_to(
    maze: &Maze,
    goal: Cell,
    ways: &[Way],
    came_by: impl Fn(Cell) -> u8,
    meter: &Meter,
) -> Result<Outcome, SearchError> {
    let mut cells = vec![];
    let mut cell = goal;
    loop {
        meter.push(&mut cells, u64::from(cell))?;
        let Some(way) = ways.get(usize::from(came_by(cell))) else { break };
        cell = cell.wrapping_add_signed(-way.offset);
    }
    cells.reverse();
    straighten::straighten(maze, ways, &mut cells, meter)?;
    Ok(Outcome::Solved(States::from_words(1, cells)))
}

/// The work done since the last report to the meter.
#[derive(Default)]
struct Batch {
    generated: u64,
    expanded: u64,
}

impl Batch {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.expanded >= 1 << 10
    }

    /// Inlined, so that the counts can stay in registers.
    #[inline(always)]
    fn report(&mut self, waiting: usize, meter: &Meter) -> Result<(), SearchError> {
        let Self { generated, expanded } = std::mem::take(self);
        meter.frontier(waiting);
        // A search on the grid never makes a child that it would prune.
        meter.count_successors(generated);
        meter.generate(generated)?;
        meter.expand(expanded)?;
        meter.work(expanded as usize)
    }
}
