//! Breadth-first search on a copy of the grid, in which each cell that is reached is overwritten
//! with the way into it. The inner loop has no branch for the processor to guess wrong.

use super::{Batch, Way, path_to};
use crate::kinds::maze::Maze;
use crate::kinds::maze::bytes::HugeBytes;
use crate::kinds::maze::floorplan::{Cell, OPEN};
use crate::kinds::rules::Rules;
use crate::search::{Meter, Outcome, SearchError};

/// Every goal is looked at after every layer.
const MOST_GOALS: usize = 8;
/// A reached cell holds this plus the number of a way.
const REACHED: u8 = OPEN + 1;
const START: u8 = u8::MAX;

pub fn suits(maze: &Maze) -> bool {
    maze.floor.is_only_walls_and_floor() && maze.goals.len() <= MOST_GOALS
}

pub fn search(maze: &Maze, ways: &[Way], meter: &Meter) -> Result<Outcome, SearchError> {
    // With the number of ways known, the compiler unrolls the inner loop.
    match <[Way; 4]>::try_from(ways) {
        Ok(four) => {
            cov_mark::hit!(flood_four_ways);
            flood(maze, &four, meter)
        }
        Err(_) => {
            cov_mark::hit!(flood_any_ways);
            flood(maze, ways, meter)
        }
    }
}

#[inline(always)]
fn flood(maze: &Maze, ways: &[Way], meter: &Meter) -> Result<Outcome, SearchError> {
    let cells = &mut HugeBytes::metered_zeros(maze.floor.bytes.len(), meter)?[..];
    cells.copy_from_slice(&maze.floor.bytes);
    let start = maze.cell(maze.start());
    cells[start as usize] = START;
    // Only the first `length` cells of a layer count.
    let mut layer: Vec<Cell> = vec![start];
    let mut length = 1;
    let mut next_layer: Vec<Cell> = vec![];
    let mut batch = Batch::default();
    loop {
        let goal = maze.goals.iter().find(|&&goal| cells[goal as usize] != OPEN);
        if batch.is_full() || goal.is_some() || length == 0 {
            batch.report(length, meter)?;
        }
        if let Some(&goal) = goal {
            return path_to(maze, goal, ways, |cell| cells[cell as usize] - REACHED, meter);
        }
        if length == 0 {
            return Ok(Outcome::Unsolvable);
        }
        meter.lengthen(&mut next_layer, length * ways.len(), 0)?;
        let added = expand(&layer[..length], ways, cells, &mut next_layer);
        batch.generated += added as u64;
        batch.expanded += length as u64;
        length = added;
        std::mem::swap(&mut layer, &mut next_layer);
    }
}

/// Marks a layer's open neighbours, lists them in `next_layer`, and returns how many there are.
///
/// Every neighbour is written to the list, but the end moves on only past a new one, so the others
/// are overwritten. The grid has a border of walls, so no step leaves it.
#[inline(always)]
fn expand(layer: &[Cell], ways: &[Way], cells: &mut [u8], next_layer: &mut [Cell]) -> usize {
    let mut added = 0;
    for &cell in layer {
        for (way, mark) in ways.iter().zip(REACHED..) {
            let next = cell.wrapping_add_signed(way.offset);
            let byte = &mut cells[next as usize];
            let is_new = *byte == OPEN;
            *byte += u8::from(is_new) * (mark - OPEN);
            next_layer[added] = next;
            added += usize::from(is_new);
        }
    }
    added
}
