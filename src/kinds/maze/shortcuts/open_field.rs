//! A* on the grid. A step raises the estimated total by only a little, so the frontier is a short
//! ring of stacks. All that is kept for a cell is half a byte: the way that it was settled by.

use super::{Batch, Way, path_to};
use crate::kinds::maze::Maze;
use crate::kinds::maze::bytes::HugeBytes;
use crate::kinds::maze::floorplan::Cell;
use crate::kinds::pace::{Area, Metric};
use crate::kinds::rules::Rules;
use crate::search::{Meter, Outcome, SearchError};

const DEAREST_GROUND: i64 = 1_000;
/// In the place of a way, which is counted from 1.
const START: u32 = 15;

#[derive(Clone, Copy)]
struct FrontierCell {
    row: u32,
    /// The column, above four bits for the way.
    column_and_way: u32,
}

struct OpenField<'a> {
    maze: &'a Maze,
    meter: &'a Meter,
    goals: Area,
    /// The number of stacks, a power of two. The estimate is consistent, so a step raises the total by
    /// no less than 0 and no more than the dearest ground plus the cheapest, and never laps the ring.
    ring: usize,
    may_give_up: bool,
}

/// `None` if the maze does not suit it, or if it gave up.
pub fn search(
    maze: &Maze,
    ways: &[Way],
    may_give_up: bool,
    meter: &Meter,
) -> Result<Option<Outcome>, SearchError> {
    let floor = &maze.floor;
    let dearest = floor.grounds.iter().map(|ground| ground.cost()).max().unwrap_or(1);
    if dearest > DEAREST_GROUND || floor.width >= 1 << 28 {
        cov_mark::hit!(open_field_too_dear);
        return Ok(None);
    }
    let Some(goals) = Area::around(maze.goals.iter().map(|&goal| floor.position(goal))) else {
        return Ok(None);
    };
    let cheapest = maze.cheapest_ground() as usize;
    let metric = Metric::of(maze);
    let field = OpenField {
        maze,
        meter,
        goals,
        ring: (dearest as usize + cheapest + 1).next_power_of_two(),
        may_give_up,
    };
    // The commonest maze gets a loop of its own, in which the compiler knows the moves and the costs.
    if let Ok(four) = <[Way; 4]>::try_from(ways)
        && metric == Metric::Straight
        && floor.is_only_walls_and_floor()
    {
        cov_mark::hit!(open_field_plain);
        return field.search(&four, |rows, columns| rows + columns, |_, _| Some(1));
    }
    cov_mark::hit!(open_field_general);
    let cost = |from, way: Way| {
        (!floor.is_fenced(from, way.direction))
            .then(|| floor.ground(floor.beside(from, way.direction)).cost() as usize)
    };
    field.search(ways, |rows, columns| metric.across(rows, columns).whole as usize * cheapest, cost)
}

impl OpenField<'_> {
    #[inline(always)]
    fn search(
        &self,
        ways: &[Way],
        across: impl Fn(usize, usize) -> usize,
        cost: impl Fn(Cell, Way) -> Option<usize>,
    ) -> Result<Option<Outcome>, SearchError> {
        let Self { maze, meter, goals, ring, may_give_up } = *self;
        let floor = &maze.floor;
        let estimate = |row: u32, column: u32| {
            let (rows, columns) = goals.gap((row as usize, column as usize));
            across(rows, columns)
        };
        let came = &mut HugeBytes::metered_zeros(floor.bytes.len().div_ceil(2), meter)?[..];
        let came_by = |came: &[u8], cell: Cell| came[cell as usize / 2] >> (cell % 2 * 4) & 15;
        let mut stacks: Vec<Vec<FrontierCell>> = vec![vec![]; ring];
        let (row, column) = floor.position(maze.cell(maze.start()));
        stacks[0].push(FrontierCell { row: row as u32, column_and_way: (column as u32) << 4 | START });
        let longest_detour =
            if may_give_up { estimate(row as u32, column as u32) / 4 + 64 } else { usize::MAX };
        // How far the estimated total has risen above the start's.
        let mut detour = 0;
        let mut waiting = 1;
        let mut batch = Batch::default();

        let mut goal = None;
        while waiting > 0 && goal.is_none() && detour <= longest_detour {
            let Some(FrontierCell { row, column_and_way }) = stacks[detour & (ring - 1)].pop() else {
                detour += 1;
                continue;
            };
            let column = column_and_way >> 4;
            let cell = floor.cell(row as usize, column as usize);
            waiting -= 1;
            if came_by(came, cell) != 0 {
                continue;
            }
            came[cell as usize / 2] |= (column_and_way as u8 & 15) << (cell % 2 * 4);
            let here = estimate(row, column);
            if here == 0 && maze.goals.binary_search(&cell).is_ok() {
                goal = Some(cell);
                continue;
            }
            for (number, &way) in (1..).zip(ways) {
                let next = cell.wrapping_add_signed(way.offset);
                if !floor.is_wall(next)
                    && came_by(came, next) == 0
                    && let Some(cost) = cost(cell, way)
                {
                    let row = row.wrapping_add_signed(way.direction.down);
                    let column = column.wrapping_add_signed(way.direction.right);
                    let stack = &mut stacks[(detour + cost + estimate(row, column) - here) & (ring - 1)];
                    meter.push(stack, FrontierCell { row, column_and_way: column << 4 | number })?;
                    waiting += 1;
                    batch.generated += 1;
                }
            }
            batch.expanded += 1;
            if batch.is_full() {
                batch.report(waiting, meter)?;
            }
        }
        batch.report(waiting, meter)?;
        match goal {
            Some(goal) => path_to(maze, goal, ways, |cell| came_by(came, cell) - 1, meter).map(Some),
            None if waiting == 0 => Ok(Some(Outcome::Unsolvable)),
            None => {
                cov_mark::hit!(open_field_gives_up);
                meter.refund(came.len());
                Ok(None)
            }
        }
    }
}
