//! What `peer` and `limit` share: the command line and some rules of the puzzles.
//!
//! Both search each puzzle as written, from the start only, and use no symmetry. A solver that
//! meets in the middle or merges alike states can therefore beat even `limit`.

use std::{env, fs, iter};

/// Seats in the boat, for `couples` and `missionaries`.
pub const SEATS: u32 = 4;

/// Calls `solve(CASE, SIZE or FILE)` from the command line and prints its answer.
pub fn run(solve: fn(&str, &str) -> Option<u128>) {
    let args: Vec<String> = env::args().collect();
    assert!(args.len() == 3, "usage: {} CASE SIZE|FILE", args[0]);
    match solve(&args[1], &args[2]) {
        Some(answer) => println!("{answer}"),
        None => println!("unsolvable"),
    }
}

/// Parses a size, refusing one that the case's encoding cannot hold.
pub fn size(text: &str, max: u32) -> u32 {
    let n = text.parse().ok().filter(|n| (1..=max).contains(n));
    n.unwrap_or_else(|| panic!("the size must be from 1 to {max}"))
}

/// The set bits of `mask`, each as a mask of its own, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let bit = mask & mask.wrapping_neg();
        mask ^= bit;
        (bit != 0).then_some(bit)
    })
}

/// Bridge: a state has bit `i` set while walker `i + 1` waits, and this bit once the torch is over.
pub const TORCH: u32 = 1 << 31;

fn minutes(walker: u32) -> u32 {
    (walker.trailing_zeros() + 1).pow(2)
}

/// Bridge: every crossing by one or two of those with the torch, as the next state and its cost.
pub fn crossings(state: u32, all: u32) -> impl Iterator<Item = (u32, u32)> {
    let here = all & if state & TORCH == 0 { state } else { !state };
    bits(here).flat_map(move |slow| {
        let no_slower = here & (2 * slow - 1);
        bits(no_slower).map(move |fast| (state ^ TORCH ^ (slow | fast), minutes(slow)))
    })
}

/// Bridge: a consistent estimate, the cost of pairing off those who wait, slowest first.
pub fn minutes_left(state: u32) -> u32 {
    let waiting = state & !TORCH;
    let skip = (waiting.count_ones() as usize + 1) % 2;
    bits(waiting).skip(skip).step_by(2).map(minutes).sum()
}

/// Hanoi: the low bit of each disc's two-bit peg number, smallest disc lowest.
pub const DISC_BITS: u32 = 0x5555_5555;

/// Hanoi: the states one move away. `discs` has the low bit of each disc in play.
pub fn carries(state: u32, discs: u32) -> impl Iterator<Item = u32> {
    // The offset of each peg's top disc, or 32 if it is empty.
    let top = [0, 1, 2, 3].map(|peg| {
        let differs = state ^ (peg * DISC_BITS);
        (discs & !(differs | differs >> 1)).trailing_zeros()
    });
    // Between any two pegs the smaller top disc may move.
    let pairs = &[(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    pairs.iter().filter_map(move |&(a, b): &(usize, usize)| {
        let change = ((a ^ b) as u32).checked_shl(top[a].min(top[b]))?;
        Some(state ^ change)
    })
}

/// A drawing as it lies in its file. A cell is a byte offset, and line ends are walls.
pub struct Maze {
    pub cells: Vec<u8>,
    pub stride: u32,
    pub start: u32,
    pub goal: u32,
}

impl Maze {
    pub fn read(path: &str) -> Self {
        let cells = fs::read(path).expect("a readable drawing");
        let first = |byte| cells.iter().position(|&cell| cell == byte);
        let last = |byte| cells.iter().rposition(|&cell| cell == byte);
        Self {
            stride: first(b'\n').expect("a line end") as u32 + 1,
            start: first(b'S').expect("a start") as u32,
            goal: last(b'E').expect("a goal") as u32,
            cells,
        }
    }

    pub fn is_open(&self, at: u32) -> bool {
        matches!(self.cells.get(at as usize), Some(b'.' | b'S' | b'E'))
    }

    /// The cells right of, below, left of and above `at`, open or not.
    pub fn around(&self, at: u32) -> [u32; 4] {
        let stride = self.stride;
        [at + 1, at + stride, at.wrapping_sub(1), at.wrapping_sub(stride)]
    }

    pub fn row_column(&self, at: u32) -> (u32, u32) {
        (at / self.stride, at % self.stride)
    }

    /// The steps from `at` to the goal if there were no walls.
    pub fn manhattan(&self, at: u32) -> u32 {
        let (from, to) = (self.row_column(at), self.row_column(self.goal));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}
