//! A lower bound on the cost still to pay: the distance with no walls, over the cheapest ground.

use itertools::Itertools;

use super::Maze;
use super::floorplan::{Cell, OPEN};
use crate::drawing::Square;
use crate::search::Cost;
use crate::view::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Straight,
    King,
    Octile,
    Knight,
}

impl Metric {
    pub fn of(maze: &Maze) -> Self {
        if maze.directions.iter().all(|direction| direction.is_straight()) {
            Self::Straight
        } else if maze.has_jumps() {
            Self::Knight
        } else if maze.is_octile {
            Self::Octile
        } else {
            Self::King
        }
    }

    #[inline(always)]
    pub fn across(self, rows: usize, columns: usize) -> Cost {
        let long = rows.max(columns);
        let short = rows.min(columns);
        match self {
            Self::Straight => Cost::of((rows + columns) as i64),
            Self::King => Cost::of(long as i64),
            Self::Knight => Cost::of(long.div_ceil(2).max((rows + columns).div_ceil(3)) as i64),
            Self::Octile => Cost::with_diagonals((long - short) as i64, short as i64),
        }
    }
}

/// A box of cells, edges included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    top: usize,
    left: usize,
    bottom: usize,
    right: usize,
}

impl Area {
    fn at((row, column): Square) -> Self {
        Self { top: row, left: column, bottom: row, right: column }
    }

    pub fn around(points: impl Iterator<Item = Square>) -> Option<Self> {
        points.map(Self::at).reduce(|one, other| Self {
            top: one.top.min(other.top),
            left: one.left.min(other.left),
            bottom: one.bottom.max(other.bottom),
            right: one.right.max(other.right),
        })
    }

    /// The rows and columns between a point and the box. In each sum, at most one term is not 0.
    #[inline(always)]
    pub fn gap(self, (row, column): Square) -> (usize, usize) {
        let rows = self.top.saturating_sub(row) + row.saturating_sub(self.bottom);
        let columns = self.left.saturating_sub(column) + column.saturating_sub(self.right);
        (rows, columns)
    }
}

/// More targets than this are measured as one box, or left out.
const MOST_TARGETS: usize = 32;

/// No move covers ground more cheaply than this cost for so many cells.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub metric: Metric,
    pub cost: i64,
    pub cells: i64,
}

impl Pace {
    pub fn of(maze: &Maze) -> Self {
        Self { metric: Metric::of(maze), cost: maze.cheapest_ground(), cells: 1 }
    }
}

#[derive(Debug)]
pub struct Estimate {
    pace: Pace,
    goals: Vec<Area>,
    portals: Vec<Area>,
    /// From the nearest portal to a goal.
    last_leg: Option<Cost>,
}

impl Maze {
    /// The least that entering any cell costs.
    pub(super) fn cheapest_ground(&self) -> i64 {
        let has_open = memchr::memchr(OPEN, &self.floor.bytes).is_some();
        let others = self.floor.grounds.iter().skip(usize::from(OPEN) + 1).map(|ground| ground.cost());
        let cheapest = others.min().unwrap_or(1);
        if has_open { cheapest.min(1) } else { cheapest }
    }
}

impl Estimate {
    pub fn new(maze: &Maze, pace: Pace) -> Self {
        let areas = |cells: Vec<Cell>| -> Vec<Area> {
            let together = if cells.len() > MOST_TARGETS { cells.len() } else { 1 };
            cells
                .chunks(together)
                .filter_map(|cells| Area::around(cells.iter().map(|&cell| maze.floor.position(cell))))
                .collect()
        };
        let mut estimate = Self {
            pace,
            goals: areas(maze.goals.clone()),
            portals: areas(maze.portals.keys().copied().sorted().collect()),
            last_leg: None,
        };
        let portals = maze.portals.keys().map(|&portal| maze.floor.position(portal));
        estimate.last_leg = portals.filter_map(|portal| estimate.nearest(portal, &estimate.goals)).min();
        estimate
    }

    fn nearest(&self, point: Square, areas: &[Area]) -> Option<Cost> {
        areas
            .iter()
            .map(|area| area.gap(point))
            .map(|(rows, columns)| self.pace.metric.across(rows, columns))
            .min()
    }

    /// The direct way, or one that goes into some portal and comes out of some portal.
    fn between(&self, from: Square, targets: &[Area], last_leg: Option<Cost>) -> Cost {
        let by_portal =
            last_leg.and_then(|last_leg| Some(self.nearest(from, &self.portals)?.saturating_add(last_leg)));
        self.nearest(from, targets).into_iter().chain(by_portal).min().unwrap_or_default()
    }

    pub fn of(&self, here: Square, uncollected: impl Iterator<Item = Square>) -> Cost {
        let to_goal = |from| self.between(from, &self.goals, self.last_leg);
        let by_prize = uncollected.take(MOST_TARGETS).map(|prize| {
            self.between(here, &[Area::at(prize)], self.nearest(prize, &self.portals))
                .saturating_add(to_goal(prize))
        });
        let cost = by_prize.fold(to_goal(here), Cost::max).saturating_mul(self.pace.cost);
        if self.pace.cells == 1 { cost } else { Cost::of(cost.whole / self.pace.cells) }
    }
}
