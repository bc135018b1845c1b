//! Breadth-first search on a copy of the grid, in which each cell that is reached is overwritten
//! with the way into it. The inner loop has no branch for the processor to guess wrong.

use super::{BATCH, Way, path_to, report};
use crate::kinds::maze::Maze;
use crate::kinds::maze::bytes::HugeBytes;
use crate::kinds::maze::grid::{Cell, OPEN};
use crate::search::{Meter, Outcome, SearchError};

/// Every goal is looked at after every layer.
const MOST_GOALS: usize = 8;
/// A reached cell holds this plus the number of a way.
const REACHED: u8 = OPEN + 1;
const START: u8 = u8::MAX;

pub fn suits(maze: &Maze) -> bool {
    maze.grid.is_only_walls_and_floor() && maze.goals.len() <= MOST_GOALS
}

pub fn search(maze: &Maze, ways: &[Way], meter: &Meter) -> Result<Outcome, SearchError> {
    // With the number of ways known, the compiler unrolls the inner loop.
    match <[Way; 4]>::try_from(ways) {
        Ok(four) => flood(maze, &four, meter),
        Err(_) => flood(maze, ways, meter),
    }
}

#[inline(always)]
fn flood(maze: &Maze, ways: &[Way], meter: &Meter) -> Result<Outcome, SearchError> {
    let cells = &mut HugeBytes::metered_zeros(maze.grid.bytes.len(), meter)?[..];
    cells.copy_from_slice(&maze.grid.bytes);
    let start = maze.cell(&maze.start);
    cells[start as usize] = START;
    let (mut layer, mut next_layer, mut length): (Vec<Cell>, Vec<Cell>, _) = (vec![start], vec![], 1);
    let (mut generated, mut expanded) = (0, 0);
    loop {
        let goal = maze.goals.iter().find(|&&goal| cells[goal as usize] != OPEN);
        if expanded >= BATCH || goal.is_some() || length == 0 {
            report(meter, std::mem::take(&mut generated), std::mem::take(&mut expanded), length)?;
        }
        match goal {
            Some(&goal) => return path_to(goal, ways, |cell| cells[cell as usize] - REACHED, meter),
            None if length == 0 => return Ok(Outcome::Unsolvable),
            None => {}
        }
        meter.lengthen(&mut next_layer, length * ways.len(), 0)?;
        let (queue, mut added) = (&mut next_layer[..], 0);
        for &cell in &layer[..length] {
            for (way, mark) in ways.iter().zip(REACHED..) {
                let next = cell.wrapping_add_signed(way.offset);
                let byte = &mut cells[next as usize];
                let is_new = *byte == OPEN;
                *byte += u8::from(is_new) * (mark - OPEN);
                queue[added] = next;
                added += usize::from(is_new);
            }
        }
        (generated, expanded, length) = (generated + added as u64, expanded + length as u64, added);
        std::mem::swap(&mut layer, &mut next_layer);
    }
}
