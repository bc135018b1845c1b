//! The 15-puzzle by IDA* with the Manhattan distance, which it keeps up move by move.
//! The goal has the gap in the first cell and each tile in the cell of its number.

use std::{array, fs};

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

struct Board {
    tiles: [u8; CELLS],
    /// For each cell, those beside it and how many they are.
    beside: [([u8; 4], usize); CELLS],
    /// For each tile and cell.
    distance: [[i8; CELLS]; CELLS],
}

fn distance(one: usize, other: usize) -> usize {
    (one / SIDE).abs_diff(other / SIDE) + (one % SIDE).abs_diff(other % SIDE)
}

/// Of a board that can be solved.
pub fn fewest_moves(path: &str) -> u32 {
    let text = fs::read_to_string(path).expect("a readable board");
    let tiles: Vec<u8> = text.split_whitespace().map(|tile| tile.parse().expect("a tile")).collect();
    let beside = |cell| {
        let mut others = (0..CELLS).filter(|&other| distance(cell, other) == 1);
        let count = others.clone().count();
        (array::from_fn(|_| others.next().unwrap_or(0) as u8), count)
    };
    let mut board = Board {
        tiles: tiles.try_into().expect("sixteen tiles"),
        beside: array::from_fn(beside),
        distance: array::from_fn(|tile| array::from_fn(|cell| distance(tile, cell) as i8)),
    };
    let gap = board.tiles.iter().position(|&tile| tile == 0).expect("a gap");
    let placed = (0..CELLS).filter(|&cell| cell != gap);
    let estimate: i8 = placed.map(|cell| board.distance[board.tiles[cell] as usize][cell]).sum();
    let mut detours = 0;
    while estimate > 0 && !board.solves(gap, CELLS, estimate, detours) {
        detours += 1;
    }
    (estimate + 2 * detours) as u32
}

impl Board {
    /// A move takes its tile one nearer to its home, or is a detour. Each `%` spares a bounds check.
    fn solves(&mut self, gap: usize, previous: usize, estimate: i8, detours: i8) -> bool {
        let gap = gap % CELLS;
        let (cells, count) = self.beside[gap];
        for cell in cells.into_iter().take(count).map(|cell| cell as usize % CELLS) {
            if cell == previous {
                continue;
            }
            let tile = self.tiles[cell];
            let distances = &self.distance[tile as usize % CELLS];
            let change = distances[gap] - distances[cell];
            let detours = detours - i8::from(change > 0);
            if detours < 0 {
                continue;
            }
            self.tiles[gap] = tile;
            if estimate + change == 0 || self.solves(cell, gap, estimate + change, detours) {
                return true;
            }
            self.tiles[cell] = tile;
        }
        false
    }
}
