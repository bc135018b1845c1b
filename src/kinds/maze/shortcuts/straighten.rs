//! Takes needless diagonals out of a cheapest path.

use super::Way;
use crate::kinds::maze::Maze;
use crate::kinds::maze::floorplan::Cell;
use crate::search::{Meter, SearchError};

/// A diagonal out, any straight steps along and a diagonal back become one straight run, where
/// that costs the same. So a wide swerve is flattened from its tip inwards.
pub fn straighten(maze: &Maze, ways: &[Way], path: &mut [u64], meter: &Meter) -> Result<(), SearchError> {
    let is_straight =
        |offset: i32| ways.iter().any(|way| way.offset == offset && way.direction.is_straight());
    if ways.iter().all(|way| way.direction.is_straight()) {
        return Ok(());
    }
    let mut diagonals: Vec<usize> = vec![];
    for back in 0..path.len() - 1 {
        if is_straight(step(path, back)) {
            continue;
        }
        if let Some(&out) = diagonals.last() {
            meter.work(back - out)?;
            let both = step(path, out) + step(path, back);
            let along = both / 2;
            let is_swerve =
                both % 2 == 0 && is_straight(along) && (out + 1..back).all(|at| step(path, at) == along);
            if is_swerve && flatten(maze, &mut path[out..=back], along) {
                diagonals.pop();
                continue;
            }
        }
        meter.push(&mut diagonals, back)?;
    }
    Ok(())
}

fn step(path: &[u64], from: usize) -> i32 {
    (path[from + 1] as Cell).wrapping_sub(path[from] as Cell) as i32
}

/// Lays the cells in a line from the first, unless that is barred or costs more.
fn flatten(maze: &Maze, cells: &mut [u64], along: i32) -> bool {
    let first = cells[0] as Cell;
    let line = (0..cells.len() as i32).map(|steps| first.wrapping_add_signed(steps * along));
    let cost = |cell: Cell| i128::from(maze.floor.ground(cell).cost());
    let cost_now: i128 = cells.iter().map(|&cell| cost(cell as Cell)).sum();
    if line.clone().any(|cell| maze.floor.is_wall(cell)) || line.clone().map(cost).sum::<i128>() > cost_now {
        return false;
    }
    for (cell, in_line) in cells.iter_mut().zip(line) {
        *cell = in_line.into();
    }
    true
}
