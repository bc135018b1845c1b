//! A* straight over the grid, for a maze whose state is just a cell.
//!
//! A step raises the estimated total by only a little, so the frontier is a short ring of stacks.
//! The search reads one bit for each cell, which keeps even a large maze in the cache, and writes
//! half a byte: the direction that the cell was settled from.

use super::Maze;
use super::estimate::{Area, Metric};
use super::grid::Cell;
use crate::kinds::{Rules, set_bits};
use crate::search::{Halt, Meter, Outcome, States};

const DEAREST_GROUND: i64 = 1_000;
/// Cells settled between two reports to the meter.
const BATCH: u64 = 1 << 10;
/// In the place of a direction.
const START: u8 = 15;

#[derive(Clone, Copy)]
struct Waiting {
    row: u32,
    /// The column, above four bits for the direction.
    column_and_way: u32,
}

#[derive(Clone, Copy)]
struct Way {
    direction: super::Direction,
    offset: i32,
}

impl Maze {
    /// A cheapest solution, if this search suits the maze.
    pub fn cross_open_field(&self, meter: &Meter) -> Option<Result<Outcome, Halt>> {
        let dearest = self
            .grid
            .grounds
            .iter()
            .map(|ground| ground.cost())
            .max()
            .filter(|&dearest| dearest <= DEAREST_GROUND)?;
        let goals = Area::around(self.goals.iter().map(|&goal| self.grid.position(goal)))?;
        let suits = self.is_stepwise() && self.grid.width < 1 << 28;
        let cheapest = self.cheapest_ground() as usize;
        let search = |metric: Metric| {
            Field {
                maze: self,
                meter,
                goals,
                cheapest,
                ring: (dearest as usize + cheapest + 1).next_power_of_two(),
            }
            .search_by(metric)
        };
        Some(Metric::of(self)).filter(|&metric| suits && metric != Metric::Octile).map(search)
    }
}

struct Field<'a> {
    maze: &'a Maze,
    meter: &'a Meter,
    goals: Area,
    cheapest: usize,
    ring: usize,
}

impl Field<'_> {
    /// The commonest maze gets a loop of its own, in which the compiler knows the moves and costs.
    #[inline(never)]
    fn search_by(&self, metric: Metric) -> Result<Outcome, Halt> {
        let grid = &self.maze.grid;
        let way = |&direction| Way { direction, offset: grid.beside(0, direction) as i32 };
        if self.maze.is_plain() && self.maze.uniform_cost().is_some() && !grid.has_fences() {
            let ways = [
                super::Direction::RIGHT,
                super::Direction::DOWN,
                super::Direction::LEFT,
                super::Direction::UP,
            ]
            .each_ref()
            .map(way);
            return self.search(&ways, |rows, columns| rows + columns, |_, _| Some(1));
        }
        let ways: Vec<Way> = self.maze.directions.iter().map(way).collect();
        let cost = |from, way: Way| {
            (!grid.is_fenced(from, way.direction))
                .then(|| grid.ground(grid.beside(from, way.direction)).cost() as usize)
        };
        self.search(&ways, |rows, columns| metric.across(rows, columns).whole as usize * self.cheapest, cost)
    }

    #[inline(always)]
    fn search(
        &self,
        ways: &[Way],
        across: impl Fn(usize, usize) -> usize,
        cost: impl Fn(Cell, Way) -> Option<usize>,
    ) -> Result<Outcome, Halt> {
        let Self { maze, meter, goals, .. } = *self;
        let bytes = &maze.grid.bytes[..];
        let estimate = |row: u32, column: u32| {
            let (rows, columns) = goals.gap((row as usize, column as usize));
            across(rows, columns)
        };
        let mut came: Vec<u8> = meter.zeros(bytes.len().div_ceil(2))?;
        let mut unsettled = OpenCells::of(bytes, meter)?;
        let mut stacks: Vec<Vec<Waiting>> = vec![vec![]; self.ring];
        let (row, column) = maze.grid.position(maze.cell(&maze.start));
        stacks[0].push(Waiting { row: row as u32, column_and_way: (column as u32) << 4 | u32::from(START) });
        let (mut now, mut waiting) = (0, 1);
        let (mut generated, mut expanded) = (0, 0);

        let mut goal = None;
        while waiting > 0 && goal.is_none() {
            let Some(Waiting { row, column_and_way }) = stacks[now].pop() else {
                now = (now + 1) & (self.ring - 1);
                continue;
            };
            let column = column_and_way >> 4;
            let cell = maze.grid.cell(row as usize, column as usize);
            waiting -= 1;
            if unsettled.bit(cell) == 0 {
                continue;
            }
            unsettled.remove(cell);
            came[cell as usize / 2] |= (column_and_way as u8 & 15) << (cell % 2 * 4);
            let here = estimate(row, column);
            if here == 0 && maze.goals.binary_search(&cell).is_ok() {
                goal = Some(cell);
                continue;
            }
            // Gathering the open ways first leaves the processor fewer branches to guess.
            let open = (0..).zip(ways).fold(0, |open, (number, way)| {
                open | unsettled.bit(cell.wrapping_add_signed(way.offset)) << number
            });
            for number in set_bits(open) {
                let way = ways[number];
                if let Some(cost) = cost(cell, way) {
                    let (row, column) = (
                        row.wrapping_add_signed(way.direction.down),
                        column.wrapping_add_signed(way.direction.right),
                    );
                    let stack = &mut stacks[(now + cost + estimate(row, column) - here) & (self.ring - 1)];
                    meter.push(stack, Waiting { row, column_and_way: column << 4 | number as u32 })?;
                    (waiting, generated) = (waiting + 1, generated + 1);
                }
            }
            expanded += 1;
            if expanded == BATCH {
                self.report(std::mem::take(&mut generated), std::mem::take(&mut expanded), waiting)?;
            }
        }
        self.report(generated, expanded, waiting)?;

        let Some(goal) = goal else { return Ok(Outcome::Unsolvable) };
        let back = std::iter::successors(Some(goal), |&cell| {
            Some(cell.wrapping_add_signed(
                -ways.get(usize::from(came[cell as usize / 2] >> (cell % 2 * 4) & 15))?.offset,
            ))
        });
        let mut cells = vec![];
        back.into_iter().try_for_each(|cell| meter.push(&mut cells, u64::from(cell)))?;
        cells.reverse();
        Ok(Outcome::Solved(States::from_words(1, cells)))
    }

    fn report(&self, generated: u64, expanded: u64, waiting: usize) -> Result<(), Halt> {
        self.meter.frontier(waiting);
        self.meter.generate(generated)?;
        self.meter.expand(expanded)?;
        self.meter.work(expanded as usize)
    }
}

/// A bit for each cell.
struct OpenCells(Vec<u8>);

impl OpenCells {
    /// Eight cells at a time: a wall is the only byte that is 0.
    fn of(bytes: &[u8], meter: &Meter) -> Result<Self, Halt> {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;
        let mut bits = meter.zeros(bytes.len() / 8 + 1)?;
        let (whole, rest) = bytes.as_chunks::<8>();
        let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        let gather = |cells: &[u8; 8]| {
            let cells = u64::from_le_bytes(*cells);
            (((((cells & LOW_BITS) + LOW_BITS) | cells) & !LOW_BITS).wrapping_mul(GATHER_HIGH_BITS) >> 56)
                as u8
        };
        bits.iter_mut().zip(whole).for_each(|(bits, cells)| *bits = gather(cells));
        bits[whole.len()] = gather(&last);
        Ok(Self(bits))
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> u64 {
        u64::from(self.0[cell as usize / 8] >> (cell % 8) & 1)
    }

    #[inline(always)]
    fn remove(&mut self, cell: Cell) {
        self.0[cell as usize / 8] &= !(1 << (cell % 8));
    }
}
