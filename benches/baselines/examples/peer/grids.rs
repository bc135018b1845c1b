//! Boards with rules of their own. Their goals are sets of states, so none is searched from both ends.

use crate::steps;
use baselines::Maze;
use pathfinding::prelude::{bfs, dijkstra};
use std::fs;

const SWINGS: u8 = 3;
const LONGEST_RUN: u8 = 3;

/// The file's bytes, and the steps through them to the right, down, left and up.
fn board(path: &str) -> (Vec<u8>, [isize; 4]) {
    let cells = fs::read(path).expect("a readable drawing");
    let stride = cells.iter().position(|&cell| cell == b'\n').expect("a line end") as isize + 1;
    (cells, [1, stride, -1, -stride])
}

/// A state is the cell, the way that it faces, and the steps that it has taken that way.
pub fn cart(path: &str) -> Option<u32> {
    let (cells, ways) = board(path);
    let cells = &cells;
    let successors = |&(at, facing, run): &(u32, u8, u8)| {
        (0..4).filter_map(move |way| {
            let run = if way == facing { run + 1 } else { 1 };
            if way == facing ^ 2 || run > LONGEST_RUN {
                return None;
            }
            let to = at.checked_add_signed(ways[way as usize] as i32)?;
            let cost = char::from(*cells.get(to as usize)?).to_digit(10)?;
            Some(((to, way, run), cost))
        })
    };
    let goal = cells.len() as u32 - 2;
    dijkstra(&(0, 0, 0), successors, |&(at, ..)| at == goal).map(|(_, cost)| cost)
}

/// A state is the cell and the swings that are left.
pub fn hammer(maze: &Maze) -> Option<u32> {
    let successors = |&(at, spare): &(u32, u8)| {
        maze.around(at).into_iter().filter_map(move |to| match maze.cells.get(to as usize)? {
            b'\n' => None,
            b'#' => Some((to, spare.checked_sub(1)?)),
            _ => Some((to, spare)),
        })
    };
    bfs(&(maze.start, SWINGS), successors, |&(at, _)| at == maze.goal).map(steps)
}

/// A state is a bit for each floor cell that holds a box, above the number of the keeper's.
/// The level is a rectangle with a wall around it.
pub fn sokoban(path: &str) -> Option<u32> {
    const KEEPER_BITS: usize = 6;
    const KEEPER: u64 = (1 << KEEPER_BITS) - 1;
    let (cells, ways) = board(path);
    let floor: Vec<usize> = (0..cells.len()).filter(|&at| !b"#\n".contains(&cells[at])).collect();
    assert!(floor.len() + KEEPER_BITS <= 64, "the level is too large");
    let beside = |at: usize, way| floor.iter().position(|&other| other == at.wrapping_add_signed(way));
    let next: Vec<_> = floor.iter().map(|&at| ways.map(|way| beside(at, way))).collect();
    let (cells, floor) = (&cells, &floor);
    let marked =
        |marks: &'static [u8]| (0..floor.len()).filter(move |&cell| marks.contains(&cells[floor[cell]]));
    let bit = |cell: usize| 1_u64 << (cell + KEEPER_BITS);

    let next = &next;
    let successors = |&state: &u64| {
        (0..4).filter_map(move |way| {
            let to = next[(state & KEEPER) as usize][way]?;
            let walked = state & !KEEPER | to as u64;
            if state & bit(to) == 0 {
                return Some(walked);
            }
            let beyond = next[to][way].filter(|&beyond| state & bit(beyond) == 0)?;
            Some(walked ^ bit(to) ^ bit(beyond))
        })
    };
    let start = marked(b"$*").map(bit).sum::<u64>() | marked(b"@+").next()? as u64;
    let goal: u64 = marked(b".*+").map(bit).sum();
    bfs(&start, successors, |&state| state & goal == goal).map(steps)
}
