//! Counts self-avoiding corner-to-corner paths by dynamic programming over a frontier.
//!
//! The frontier between finished and unfinished cells cuts n + 1 edges, or plugs, of two bits each.
//! The two ends of a piece of path are matching brackets. The piece from the start has only its
//! `CLOSE`, as though its `OPEN` stood left of the grid.

use std::mem;

const NONE: u32 = 0;
const OPEN: u32 = 1;
const CLOSE: u32 = 2;

fn plug(frontier: u32, at: u32) -> u32 {
    frontier >> (2 * at) & 3
}

/// Lists every way to fill plugs `at..len` that closes `depth` brackets, first plug slowest.
fn list(frontier: u32, at: u32, len: u32, depth: i32, all: &mut Vec<u32>) {
    if at == len && depth == 0 {
        all.push(frontier);
    } else if (0..=(len - at) as i32).contains(&depth) {
        for (end, change) in [(NONE, 0), (OPEN, 1), (CLOSE, -1)] {
            list(frontier | end << (2 * at), at + 1, len, depth + change, all);
        }
    }
}

/// Turns round the bracket that matches the one at `at`.
fn turn_partner(frontier: u32, mut at: u32) -> u32 {
    let nesting = |at| [0, 1, -1, 0][plug(frontier, at) as usize];
    let direction = nesting(at);
    let mut depth = direction;
    while depth != 0 {
        at = at.wrapping_add_signed(direction);
        depth += nesting(at);
    }
    frontier ^ (OPEN ^ CLOSE) << (2 * at)
}

pub fn count(n: u32) -> u128 {
    let mut frontiers = vec![];
    list(0, 0, n + 1, 1, &mut frontiers);

    // A frontier's index is where the run with its first half begins, plus its second half's rank.
    let split = 2 * (n / 2 + 1);
    let halves = |f: u32| ((f & ((1 << split) - 1)) as usize, (f >> split) as usize);
    let (mut run, mut rank) = (vec![u32::MAX; 1 << split], vec![0; 1 << split]);
    for (i, &frontier) in (0..).zip(&frontiers) {
        let (first, second) = halves(frontier);
        run[first] = run[first].min(i);
        rank[second] = i - run[first];
    }
    let index = |frontier| {
        let (first, second) = halves(frontier);
        (run[first] + rank[second]) as usize
    };

    // The path enters the first cell from above and leaves the last one downwards.
    let mut ways = vec![0_u128; frontiers.len()];
    let mut next = ways.clone();
    ways[index(CLOSE << 2)] = 1;
    for column in (0..n * n).map(|cell| cell % n) {
        for (&frontier, ways) in frontiers.iter().zip(&mut ways) {
            let ways = mem::take(ways);
            if ways == 0 {
                continue;
            }
            let mut add = |frontier: u32, down: u32, right: u32| {
                let frontier = frontier & !(15 << (2 * column)) | (down | right << 2) << (2 * column);
                if column + 1 < n {
                    next[index(frontier)] += ways;
                } else if right == NONE {
                    next[index(frontier << 2)] += ways; // On to the next row.
                }
            };
            match (plug(frontier, column), plug(frontier, column + 1)) {
                (NONE, NONE) => {
                    add(frontier, NONE, NONE);
                    add(frontier, OPEN, CLOSE);
                }
                (end, NONE) | (NONE, end) => {
                    add(frontier, end, NONE);
                    add(frontier, NONE, end);
                }
                (OPEN, OPEN) => add(turn_partner(frontier, column + 1), NONE, NONE),
                (CLOSE, CLOSE) => add(turn_partner(frontier, column), NONE, NONE),
                (CLOSE, OPEN) => add(frontier, NONE, NONE),
                _ => {} // Joining the two ends of one piece would make a loop.
            }
        }
        mem::swap(&mut ways, &mut next);
    }
    ways[index(CLOSE << (2 * n))]
}
