//! Counts the paths through a plain maze with a plug dynamic programme.
//!
//! Cells are decided row by row. All that matters of the decided part is its profile: which edges
//! along its border carry a piece of path, and how those pair up. The same profiles come round in
//! every row, so each gets a number, and its successors in each column are worked out once.

mod profile;

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::{Cell, Direction, Maze};
use crate::kinds::packing::set_bits;
use crate::search::{Meter, SearchError, hash};
use profile::{DOWN, Next, Profile, RIGHT};

/// A wider maze can only be counted if it is mostly corridors, which the general method shortens.
const WIDEST: usize = 20;
const MOST_GOALS: usize = 4;

/// A profile's number above the `DOWN` and `RIGHT` flags, or one of these.
type Successor = u32;
const UNKNOWN: Successor = Successor::MAX;
const NOTHING: Successor = Successor::MAX - 1;
const COMPLETE: Successor = Successor::MAX - 2;

/// A cell adds up fewer than 32 counts into one, so with this much left two more cells fit.
const TOP_LIMB_LIMIT: u64 = 1 << 50;

/// `None` if this method does not suit the maze.
pub fn count(maze: &Maze, meter: &Meter) -> Option<Result<BigUint, SearchError>> {
    let (width, start) = (maze.grid.width.min(maze.grid.height), maze.cell(&maze.start));
    if !maze.is_plain() || width > WIDEST || maze.goals.len() > MOST_GOALS || maze.goals.contains(&start) {
        return None;
    }
    let mut profiles =
        Profiles { width, meter, all: vec![], numbers: HashTable::new(), successors: vec![vec![]; width] };
    Some(maze.goals.iter().map(|&goal| profiles.sweep(maze, [start, goal])).sum())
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
struct Counts {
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
        let [first, second] = profile::successors(self.all[number], column, is_end).map(|next| match next {
            Next::Profile(profile, flags) if !is_last => Ok(self.number(profile)? << 2 | flags),
            Next::Profile(profile, flags) if flags & RIGHT == 0 => {
                Ok::<_, SearchError>(self.number(profile::next_row(profile))? << 2 | flags)
            }
            Next::Complete => Ok(COMPLETE),
            _ => Ok(NOTHING),
        });
        Ok([first?, second?])
    }

    fn sweep(&mut self, maze: &Maze, ends: [Cell; 2]) -> Result<BigUint, SearchError> {
        let (grid, meter) = (&maze.grid, self.meter);
        let is_turned = grid.width > grid.height;
        let (across, along) =
            if is_turned { (Direction::DOWN, Direction::RIGHT) } else { (Direction::RIGHT, Direction::DOWN) };
        // A solution stops at the first goal, so the other goals are in the way.
        let is_open = |cell| !grid.is_wall(cell) && (ends.contains(&cell) || !maze.goals.contains(&cell));
        let (mut now, mut next) =
            (Counts { limbs: vec![], live: vec![] }, Counts { limbs: vec![], live: vec![] });
        let (mut size, mut total) = (1, BigUint::ZERO);
        let empty = self.number(0)? as usize;
        now.add(empty, &[1], meter)?;

        for (row, column) in itertools::iproduct!(0..grid.width.max(grid.height), 0..self.width) {
            let cell = if is_turned { grid.cell(column, row) } else { grid.cell(row, column) };
            let shut = |way, flag| {
                if is_open(cell) && is_open(grid.beside(cell, way)) && !grid.is_fenced(cell, way) {
                    0
                } else {
                    flag
                }
            };
            let (blocked, is_end) = (shut(along, DOWN) | shut(across, RIGHT), ends.contains(&cell));
            meter.lengthen(&mut self.successors[column], self.all.len(), [UNKNOWN; 2])?;
            let mut top = 0;
            for word in 0..now.live.len() {
                meter.work(size)?;
                for number in set_bits(std::mem::take(&mut now.live[word])).map(|bit| word * 64 + bit) {
                    let mut successors = self.successors[column][number];
                    if is_end {
                        successors = self.work_out(number, column, true)?;
                    } else if successors[0] == UNKNOWN {
                        successors = self.work_out(number, column, false)?;
                        self.successors[column][number] = successors;
                    }
                    let ways = &now.limbs[number * size..][..size];
                    top |= ways[size - 1];
                    for successor in successors {
                        if successor < COMPLETE && successor & blocked == 0 {
                            next.add(successor as usize >> 2, ways, meter)?;
                        } else if successor == COMPLETE {
                            total += ways.iter().rfold(BigUint::ZERO, |high, &limb| (high << 64) + limb);
                        }
                    }
                }
            }
            std::mem::swap(&mut now, &mut next);
            if top >= TOP_LIMB_LIMIT {
                now.widen(size, meter)?;
                next.widen(size, meter)?;
                size += 1;
            }
        }
        Ok(total)
    }
}

impl Counts {
    #[inline(always)]
    fn add(&mut self, number: usize, ways: &[u64], meter: &Meter) -> Result<(), SearchError> {
        if number / 64 >= self.live.len() {
            meter.lengthen(&mut self.live, number / 64 + 1, 0)?;
            meter.lengthen(&mut self.limbs, self.live.len() * 64 * ways.len(), 0)?;
        }
        // What stands under a bit that is not set is left over from an earlier cell.
        let keep = 0_u64.wrapping_sub(self.live[number / 64] >> (number % 64) & 1);
        self.live[number / 64] |= 1 << (number % 64);
        let mut carry = 0;
        for (limb, &more) in self.limbs[number * ways.len()..].iter_mut().zip(ways) {
            let sum = u128::from(*limb & keep) + u128::from(more) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
        Ok(())
    }

    fn widen(&mut self, size: usize, meter: &Meter) -> Result<(), SearchError> {
        let mut wider = meter.filled(self.limbs.len() / size * (size + 1), 0)?;
        wider
            .chunks_exact_mut(size + 1)
            .zip(self.limbs.chunks_exact(size))
            .for_each(|(wide, narrow)| wide[..size].copy_from_slice(narrow));
        meter.free(std::mem::replace(&mut self.limbs, wider));
        Ok(())
    }
}
