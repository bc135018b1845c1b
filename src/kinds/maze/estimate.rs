//! A lower bound on the cost still to pay: the distance with no walls, over the cheapest ground.

use itertools::Itertools;

use super::Maze;
use super::floorplan::{Cell, OPEN};
use crate::drawing::Square;
use crate::kinds::pace::{Area, Metric, Pace};
use crate::search::Cost;
use crate::view::Board;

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
}

/// More targets than this are measured as one box, or left out.
const MOST_TARGETS: usize = 32;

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
        self.pace.cost_of(by_prize.fold(to_goal(here), Cost::max))
    }
}
