//! A lower bound on the cost still to pay: the distance with no walls, over the cheapest ground.

use itertools::Itertools;

use super::Maze;
use super::grid::{Cell, OPEN};
use crate::search::Cost;

/// A row and a column.
pub type Point = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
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
        } else if maze.directions[0].is_jump() {
            Self::Knight
        } else if maze.is_octile {
            Self::Octile
        } else {
            Self::King
        }
    }

    #[inline(always)]
    pub fn across(self, rows: usize, columns: usize) -> Cost {
        let (long, short) = (rows.max(columns), rows.min(columns));
        match self {
            Self::Straight => Cost::of((rows + columns) as i64),
            Self::King => Cost::of(long as i64),
            Self::Knight => Cost::of(long.div_ceil(2).max((rows + columns).div_ceil(3)) as i64),
            Self::Octile => Cost { whole: (long - short) as i64, diagonal: short as i64 },
        }
    }
}

/// A box of cells, by its first and last corner.
#[derive(Clone, Copy)]
pub struct Area(Point, Point);

impl Area {
    pub fn around(points: impl Iterator<Item = Point>) -> Option<Self> {
        points
            .map(|point| Self(point, point))
            .reduce(|Self(a, b), Self(c, d)| Self((a.0.min(c.0), a.1.min(c.1)), (b.0.max(d.0), b.1.max(d.1))))
    }

    /// The rows and columns between a point and the box.
    #[inline(always)]
    pub fn gap(self, (row, column): Point) -> (usize, usize) {
        (
            self.0.0.saturating_sub(row) + row.saturating_sub(self.1.0),
            self.0.1.saturating_sub(column) + column.saturating_sub(self.1.1),
        )
    }
}

/// More targets than this are measured as one box, or left out.
const MOST_TARGETS: usize = 32;

pub struct Estimate {
    metric: Metric,
    cheapest: i64,
    goals: Vec<Area>,
    portals: Vec<Area>,
    /// From the nearest portal to a goal.
    last_leg: Option<Cost>,
}

impl Maze {
    /// The least that entering any cell costs.
    pub(super) fn cheapest_ground(&self) -> i64 {
        let has_open = memchr::memchr(OPEN, &self.grid.bytes).is_some();
        let others = self.grid.grounds.iter().skip(usize::from(OPEN) + 1).map(|ground| ground.cost());
        others.chain(has_open.then_some(1)).min().unwrap_or(1)
    }
}

impl Estimate {
    pub fn new(maze: &Maze) -> Self {
        let areas = |cells: Vec<Cell>| -> Vec<Area> {
            let together = if cells.len() > MOST_TARGETS { cells.len() } else { 1 };
            cells
                .chunks(together)
                .filter_map(|cells| Area::around(cells.iter().map(|&cell| maze.grid.position(cell))))
                .collect()
        };
        let (goals, portals) =
            (areas(maze.goals.clone()), areas(maze.portals.keys().copied().sorted().collect()));
        let estimate = Self {
            metric: Metric::of(maze),
            cheapest: maze.cheapest_ground(),
            goals,
            portals,
            last_leg: None,
        };
        Self {
            last_leg: maze
                .portals
                .keys()
                .filter_map(|&portal| estimate.nearest(maze.grid.position(portal), &estimate.goals))
                .min(),
            ..estimate
        }
    }

    fn nearest(&self, point: Point, areas: &[Area]) -> Option<Cost> {
        areas
            .iter()
            .map(|area| area.gap(point))
            .map(|(rows, columns)| self.metric.across(rows, columns))
            .min()
    }

    /// The direct way, or one that goes into some portal and comes out of some portal.
    fn between(&self, from: Point, targets: &[Area], last_leg: Option<Cost>) -> Cost {
        let by_portal =
            last_leg.and_then(|last_leg| Some(self.nearest(from, &self.portals)?.saturating_add(last_leg)));
        self.nearest(from, targets).into_iter().chain(by_portal).min().unwrap_or_default()
    }

    pub fn of(&self, maze: &Maze, state: &[u64]) -> Cost {
        let here = maze.grid.position(maze.cell(state));
        let to_goal = |from| self.between(from, &self.goals, self.last_leg);
        let by_prize = maze.uncollected(state).take(MOST_TARGETS).map(|prize| {
            let prize = maze.grid.position(prize);
            self.between(here, &[Area(prize, prize)], self.nearest(prize, &self.portals))
                .saturating_add(to_goal(prize))
        });
        by_prize.fold(to_goal(here), Cost::max).saturating_mul(self.cheapest)
    }
}
