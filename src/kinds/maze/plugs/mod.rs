//! Counts the paths through a plain maze with a plug dynamic programme.
//!
//! Cells are decided row by row. All that matters of the decided part is its profile: which edges
//! along its border carry a piece of path, and how those pair up. The same profiles come round in
//! every row, so each gets a number, and its successors in each column are worked out once.

mod profile;

use hashbrown::HashTable;
use itertools::Itertools;
use num_bigint::BigUint;

use super::{Cell, Direction, Maze};
use crate::search::{Meter, SearchError, hash, set_bits};
use profile::{DOWN, Next, Profile, RIGHT};

/// A wider maze can only be counted if it is mostly corridors, which the general method shortens.
const WIDEST: usize = 20;
const MOST_SWEEPS: usize = 4;

/// A profile's number above the `DOWN` and `RIGHT` flags, or one of these.
type Successor = u32;
const UNKNOWN: Successor = Successor::MAX;
const NOTHING: Successor = Successor::MAX - 1;
const COMPLETE: Successor = Successor::MAX - 2;

/// `None` if this method does not suit the maze.
pub fn count(maze: &Maze, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
    let width = maze.floor.width.min(maze.floor.height);
    let ends = maze.starts.iter().map(|start| maze.cell(start)).cartesian_product(maze.goals.iter().copied());
    if !maze.is_plain()
        || width > WIDEST
        || maze.starts.len().saturating_mul(maze.goals.len()) > MOST_SWEEPS
        || ends.clone().any(|(start, goal)| start == goal)
    {
        return Ok(None);
    }
    cov_mark::hit!(plugs);
    let mut profiles =
        Profiles { width, meter, all: vec![], numbers: HashTable::new(), successors: vec![vec![]; width] };
    let mut paths = BigUint::ZERO;
    for (start, goal) in ends {
        paths += profiles.sweep(maze, [start, goal])?;
    }
    Ok(Some(paths))
}

struct Profiles<'a> {
    width: usize,
    meter: &'a Meter,
    all: Vec<Profile>,
    numbers: HashTable<u32>,
    /// By column and profile, for a cell that is not an end of the path.
    successors: Vec<Vec<[Successor; 2]>>,
}

/// A count for each profile, as a fixed number of limbs, and a bit for each that is not zero.
#[derive(Default)]
struct ProfileCounts {
    limbs: Vec<u64>,
    live: Vec<u64>,
}

impl Profiles<'_> {
    fn number(&mut self, profile: Profile) -> Result<u32, SearchError> {
        let all = &mut self.all;
        if let Some(&number) = self.numbers.find(hash(&[profile]), |&number| all[number as usize] == profile)
        {
            return Ok(number);
        }
        self.meter.generate(1)?;
        self.meter.push(all, profile)?;
        let rehash = |&number: &u32| hash(&[all[number as usize]]);
        self.meter.reserve_table(&mut self.numbers, rehash)?;
        Ok(*self.numbers.insert_unique(hash(&[profile]), all.len() as u32 - 1, rehash).get())
    }

    fn work_out(
        &mut self,
        number: usize,
        column: usize,
        is_end: bool,
    ) -> Result<[Successor; 2], SearchError> {
        let is_last = column + 1 == self.width;
        let mut numbered = [NOTHING; 2];
        for (successor, next) in
            numbered.iter_mut().zip(profile::successors(self.all[number], column, is_end))
        {
            *successor = match next {
                Next::Profile(profile, flags) if !is_last => self.number(profile)? << 2 | flags,
                Next::Profile(profile, flags) if flags & RIGHT == 0 => {
                    self.number(profile::next_row(profile))? << 2 | flags
                }
                Next::Complete => COMPLETE,
                _ => NOTHING,
            };
        }
        Ok(numbered)
    }

    /// The path's two ends are met too seldom for their successors to be worth keeping.
    #[inline(always)]
    fn successors_at(
        &mut self,
        number: usize,
        column: usize,
        is_end: bool,
    ) -> Result<[Successor; 2], SearchError> {
        if is_end {
            return self.work_out(number, column, true);
        }
        if self.successors[column][number][0] == UNKNOWN {
            self.successors[column][number] = self.work_out(number, column, false)?;
        }
        Ok(self.successors[column][number])
    }

    /// Counts the paths between two cells.
    fn sweep(&mut self, maze: &Maze, ends: [Cell; 2]) -> Result<BigUint, SearchError> {
        let floor = &maze.floor;
        let meter = self.meter;
        // Rows run along the shorter side, which keeps the profiles narrow.
        let is_turned = floor.width > floor.height;
        let mut now = ProfileCounts::default();
        let mut next = ProfileCounts::default();
        let mut limbs = 1;
        let mut total = BigUint::ZERO;
        let empty = self.number(0)? as usize;
        now.add(empty, &[1], meter)?;

        for (row, column) in itertools::iproduct!(0..floor.width.max(floor.height), 0..self.width) {
            let cell = if is_turned { floor.cell(column, row) } else { floor.cell(row, column) };
            let blocked = blocked_edges(maze, ends, cell, is_turned);
            let is_end = ends.contains(&cell);
            meter.lengthen(&mut self.successors[column], self.all.len(), [UNKNOWN; 2])?;
            let mut top_limbs = 0;
            for word in 0..now.live.len() {
                meter.work(limbs)?;
                let live = std::mem::take(&mut now.live[word]);
                for number in set_bits(live).map(|bit| word * 64 + bit) {
                    let ways = &now.limbs[number * limbs..][..limbs];
                    top_limbs |= ways[limbs - 1];
                    for successor in self.successors_at(number, column, is_end)? {
                        if successor < COMPLETE && successor & blocked == 0 {
                            next.add(successor as usize >> 2, ways, meter)?;
                        } else if successor == COMPLETE {
                            total += ways.iter().rfold(BigUint::ZERO, |high, &limb| (high << 64) + limb);
                        }
                    }
                }
            }
            std::mem::swap(&mut now, &mut next);
            if top_limbs >= meter.limits.tuning.top_limb_limit {
                cov_mark::hit!(plugs_widen_counts);
                now.widen(limbs, meter)?;
                next.widen(limbs, meter)?;
                limbs += 1;
            }
        }
        Ok(total)
    }
}

/// The flags of the edges by which a path cannot leave a cell.
fn blocked_edges(maze: &Maze, ends: [Cell; 2], cell: Cell, is_turned: bool) -> u32 {
    let floor = &maze.floor;
    // A solution stops at the first goal, so the other goals are in the way.
    let is_open = |cell| !floor.is_wall(cell) && (ends.contains(&cell) || !maze.goals.contains(&cell));
    let flags = if is_turned { [RIGHT, DOWN] } else { [DOWN, RIGHT] };
    let mut blocked = 0;
    for (way, flag) in [Direction::DOWN, Direction::RIGHT].into_iter().zip(flags) {
        if !is_open(cell) || !is_open(floor.beside(cell, way)) || floor.is_fenced(cell, way) {
            blocked |= flag;
        }
    }
    blocked
}

impl ProfileCounts {
    #[inline(always)]
    fn add(&mut self, number: usize, ways: &[u64], meter: &Meter) -> Result<(), SearchError> {
        if number / 64 >= self.live.len() {
            meter.lengthen(&mut self.live, number / 64 + 1, 0)?;
            meter.lengthen(&mut self.limbs, self.live.len() * 64 * ways.len(), 0)?;
        }
        // What stands under a bit that is not set is left over from an earlier cell. `keep` is then 0,
        // and otherwise all ones, which saves both clearing the counts and a branch.
        let keep = 0_u64.wrapping_sub(self.live[number / 64] >> (number % 64) & 1);
        self.live[number / 64] |= 1 << (number % 64);
        let mut carry = 0;
        for (limb, &more) in self.limbs[number * ways.len()..].iter_mut().zip(ways) {
            let sum = u128::from(*limb & keep) + u128::from(more) + carry;
            *limb = sum as u64;
            carry = sum >> 64;
        }
        Ok(())
    }

    fn widen(&mut self, size: usize, meter: &Meter) -> Result<(), SearchError> {
        let mut wider = meter.filled(self.limbs.len() / size * (size + 1), 0)?;
        for (wide, narrow) in wider.chunks_exact_mut(size + 1).zip(self.limbs.chunks_exact(size)) {
            wide[..size].copy_from_slice(narrow);
        }
        meter.free(std::mem::replace(&mut self.limbs, wider));
        Ok(())
    }
}
