//! Walls whose opening might make an unsolvable maze solvable, the likeliest first.

use std::collections::VecDeque;
use std::time::Duration;

use itertools::Itertools;

use super::floorplan::{Cell, OPEN, Role};
use super::{Direction, Maze, MazeSpace};
use crate::diagnostic::words::listed;
use crate::kinds::{Change, Model};
use crate::search::shortcuts::census;
use crate::search::{Meter, SearchError};

/// The reached cells around which single obstacles are tried.
const MOST_NEAREST: usize = 200;

/// In the place of the number of the direction by which a cell was entered.
const UNSEEN: u8 = u8::MAX;
const SOURCE: u8 = u8::MAX - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    /// A wall, water or a door.
    At(Cell),
    Fence(Cell, Direction),
}

impl Maze {
    pub(super) fn changes<'a>(&'a self, meter: &'a Meter) -> impl Iterator<Item = Change> {
        let openings = std::iter::once_with(|| self.openings(meter).unwrap_or_default()).flatten();
        let without_ice = std::iter::once_with(|| {
            Change::new("without `slippery`".into(), Self { is_slippery: false, ..self.clone() })
        });
        self.without_arrows()
            .chain(openings.map(|obstacles| self.opened(&obstacles)))
            .chain(without_ice.take(usize::from(self.is_slippery)))
    }

    fn without_arrows(&self) -> impl Iterator<Item = Change> {
        let grounds = self.floor.grounds.iter().enumerate();
        grounds.filter(|(_, ground)| matches!(ground.role, Role::Arrow(_))).map(|(number, arrow)| {
            let mut maze = self.clone();
            maze.floor.grounds[number].role = Role::Terrain(1);
            Change::new(format!("if `{}` were open ground", arrow.symbol), maze)
        })
    }

    /// Sets of obstacles to open: the fewest that bar the way, and then each one near the goal on its own.
    fn openings(&self, meter: &Meter) -> Result<Vec<Vec<Obstacle>>, SearchError> {
        let reached = self.reached_cells(meter)?;
        let nearest =
            reached.iter().k_smallest_by_key(MOST_NEAREST, |&&cell| self.shortfall(&self.state_at(cell)));
        let steps = nearest.cartesian_product(&self.directions);
        let singles = steps.flat_map(|(&cell, &direction)| self.obstacles(cell, direction));
        let mut openings = vec![self.fewest_obstacles(&reached, meter)?];
        openings.extend(singles.unique_by(|&obstacle| self.name(obstacle)).map(|obstacle| vec![obstacle]));
        openings.retain(|obstacles| !obstacles.is_empty());
        Ok(openings)
    }

    /// In order. It takes half of the time that there is, and then makes do with what it has found.
    fn reached_cells(&self, meter: &Meter) -> Result<Vec<Cell>, SearchError> {
        let time = meter.limits.time_left().unwrap_or(Duration::MAX) / 2;
        let mut is_reached: Vec<bool> = meter.zeros(self.floor.bytes.len())?;
        _ = census(
            &mut MazeSpace::new(self),
            &meter.renewed(&meter.limits.within(time)),
            &mut |_| Ok(()),
            |state| {
                is_reached[self.cell(state) as usize] = true;
            },
        );
        Ok(is_reached.iter().positions(|&is_reached| is_reached).map(|cell| cell as Cell).collect())
    }

    /// What stands between a cell and the next one inside the drawing.
    fn obstacles(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Obstacle> {
        let next = self.floor.beside(cell, direction);
        let is_shut = matches!(self.floor.ground(next).role, Role::Wall | Role::Water | Role::Door(_));
        let found = [
            self.floor.is_fenced(cell, direction).then_some(Obstacle::Fence(cell, direction)),
            is_shut.then_some(Obstacle::At(next)),
        ];
        found.into_iter().flatten().filter(move |_| self.floor.is_inside(next))
    }

    /// A search from all reached cells in which only obstacles cost, out to a goal and every prize.
    fn fewest_obstacles(&self, reached: &[Cell], meter: &Meter) -> Result<Vec<Obstacle>, SearchError> {
        let directions =
            self.directions.iter().filter(|direction| !self.is_octile || direction.is_straight());
        let directions = directions.copied().collect_vec();
        let mut came_by = meter.filled(self.floor.bytes.len(), UNSEEN)?;
        let mut queue: VecDeque<(Cell, u8)> = reached.iter().map(|&cell| (cell, SOURCE)).collect();
        let mut goal = None;
        let mut prizes_left = self.prizes.len();
        while prizes_left > 0 || goal.is_none() && !self.goals.is_empty() {
            meter.work(1)?;
            let Some((cell, way)) = queue.pop_front() else { break };
            if came_by[cell as usize] != UNSEEN {
                continue;
            }
            came_by[cell as usize] = way;
            if goal.is_none() && self.goals.binary_search(&cell).is_ok() {
                goal = Some(cell);
            }
            if self.prizes.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok() {
                prizes_left -= 1;
            }
            for (way, &direction) in (0..).zip(&directions) {
                let next = self.floor.beside(cell, direction);
                if came_by[next as usize] != UNSEEN || !self.floor.is_inside(next) {
                    continue;
                }
                if self.obstacles(cell, direction).next().is_some() {
                    queue.push_back((next, way));
                } else {
                    queue.push_front((next, way));
                }
            }
        }

        let mut obstacles = vec![];
        for mut cell in goal.into_iter().chain(self.prizes.iter().map(|&(cell, _)| cell)) {
            while let Some(&direction) = directions.get(usize::from(came_by[cell as usize])) {
                // The next way back can stop here, since the rest of it is then open.
                came_by[cell as usize] = SOURCE;
                let back = direction.turned_round();
                cell = self.floor.beside(cell, back);
                obstacles.extend(self.obstacles(cell, direction));
            }
        }
        obstacles.reverse();
        Ok(obstacles)
    }

    fn name(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::At(cell) => {
                let what = match self.floor.ground(cell).role {
                    Role::Wall => "wall",
                    Role::Water => "water",
                    _ => "door",
                };
                format!("the {what} at {}", self.floor.position_text(cell))
            }
            Obstacle::Fence(cell, direction) => format!(
                "the wall between {} and {}",
                self.floor.position_text(cell),
                self.floor.position_text(self.floor.beside(cell, direction))
            ),
        }
    }

    fn opened(&self, obstacles: &[Obstacle]) -> Change {
        let mut maze = self.clone();
        for &obstacle in obstacles {
            match obstacle {
                Obstacle::At(cell) => maze.floor.bytes[cell as usize] = OPEN,
                Obstacle::Fence(cell, direction) => maze.floor.set_fence(cell, direction, false),
            }
        }
        let names = obstacles.iter().map(|&obstacle| self.name(obstacle));
        Change::new(format!("if {} were open", listed(names, "and")), maze)
    }
}
