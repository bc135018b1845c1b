//! Walls whose opening might make an unsolvable maze solvable, the likeliest first.

use std::collections::VecDeque;

use itertools::Itertools;

use super::grid::{Cell, OPEN, Role};
use super::{Direction, Maze};
use crate::diagnostic::words::listed;
use crate::kinds::{Change, Model, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    /// A wall, water or a door.
    At(Cell),
    Fence(Cell, Direction),
}

impl Maze {
    /// `reached` holds the cells that can be reached as things are.
    pub fn changes<'a>(&'a self, reached: &'a [Cell]) -> impl Iterator<Item = Change> {
        const MOST_SINGLES: usize = 200;
        let fewest =
            std::iter::once_with(|| self.fewest_obstacles(reached)).filter(|obstacles| !obstacles.is_empty());
        let singles = std::iter::once_with(move || {
            let nearest =
                reached.iter().k_smallest_by_key(MOST_SINGLES, |&&cell| self.shortfall(&self.state_at(cell)));
            nearest
                .flat_map(move |&cell| {
                    self.directions.iter().flat_map(move |&direction| self.obstacles(cell, direction))
                })
                .unique_by(move |obstacle| self.name(*obstacle))
        });
        let opened = fewest
            .chain(singles.flatten().map(|obstacle| vec![obstacle]))
            .map(|obstacles| self.opened(&obstacles));
        let without_ice = self.is_slippery.then_some(()).into_iter().map(|()| Change {
            wording: "without `slippery`".into(),
            model: Model::Maze(Self { is_slippery: false, ..self.clone() }.into()),
        });
        let arrows =
            self.grid.grounds.iter().enumerate().filter(|(_, ground)| matches!(ground.role, Role::Arrow(_)));
        let without_arrows = arrows.map(|(number, arrow)| {
            let mut maze = self.clone();
            maze.grid.grounds[number].role = Role::Terrain(1);
            Change {
                wording: format!("if `{}` were open ground", arrow.symbol),
                model: Model::Maze(maze.into()),
            }
        });
        without_arrows.chain(opened).chain(without_ice)
    }

    /// What stands between a cell and the next one inside the drawing.
    fn obstacles(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Obstacle> {
        let next = self.grid.beside(cell, direction);
        let is_shut = matches!(self.grid.ground(next).role, Role::Wall | Role::Water | Role::Door(_));
        let found = [
            self.grid.is_fenced(cell, direction).then_some(Obstacle::Fence(cell, direction)),
            is_shut.then_some(Obstacle::At(next)),
        ];
        found.into_iter().flatten().filter(move |_| self.grid.is_inside(next))
    }

    /// A search from all reached cells in which only obstacles cost, out to a goal and every prize.
    fn fewest_obstacles(&self, reached: &[Cell]) -> Vec<Obstacle> {
        const UNSEEN: u8 = u8::MAX;
        const SOURCE: u8 = u8::MAX - 1;
        let directions = self
            .directions
            .iter()
            .copied()
            .filter(|direction| !self.is_octile || direction.is_straight())
            .collect_vec();
        let mut came_by = vec![UNSEEN; self.grid.bytes.len()];
        let mut queue: VecDeque<(Cell, u8)> = reached.iter().map(|&cell| (cell, SOURCE)).collect();
        let (mut goal, mut prizes_left) = (None, self.prizes.len());
        while let Some((cell, way)) =
            queue.pop_front().filter(|_| prizes_left > 0 || goal.is_none() && !self.goals.is_empty())
        {
            if came_by[cell as usize] != UNSEEN {
                continue;
            }
            came_by[cell as usize] = way;
            goal = goal.or(self.goals.binary_search(&cell).ok().map(|_| cell));
            prizes_left -= usize::from(self.prizes.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok());
            for (way, &direction) in (0..).zip(&directions) {
                let next = self.grid.beside(cell, direction);
                if came_by[next as usize] == UNSEEN && self.grid.is_inside(next) {
                    if self.obstacles(cell, direction).next().is_some() {
                        queue.push_back((next, way))
                    } else {
                        queue.push_front((next, way))
                    }
                }
            }
        }
        let mut obstacles = vec![];
        for mut cell in goal.into_iter().chain(self.prizes.iter().map(|&(cell, _)| cell)) {
            while let Some(&direction) =
                directions.get(usize::from(std::mem::replace(&mut came_by[cell as usize], SOURCE)))
            {
                cell = self
                    .grid
                    .beside(cell, Direction { down: -direction.down, right: -direction.right, ..direction });
                obstacles.extend(self.obstacles(cell, direction));
            }
        }
        obstacles.reverse();
        obstacles
    }

    fn name(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::At(cell) => {
                let what = match self.grid.ground(cell).role {
                    Role::Wall => "wall",
                    Role::Water => "water",
                    _ => "door",
                };
                format!("the {what} at {}", self.grid.position_text(cell))
            }
            Obstacle::Fence(cell, direction) => format!(
                "the wall between {} and {}",
                self.grid.position_text(cell),
                self.grid.position_text(self.grid.beside(cell, direction))
            ),
        }
    }

    fn opened(&self, obstacles: &[Obstacle]) -> Change {
        let mut maze = self.clone();
        for &obstacle in obstacles {
            match obstacle {
                Obstacle::At(cell) => maze.grid.bytes[cell as usize] = OPEN,
                Obstacle::Fence(cell, direction) => maze.grid.set_fence(cell, direction, false),
            }
        }
        Change {
            wording: format!(
                "if {} were open",
                listed(obstacles.iter().map(|&obstacle| self.name(obstacle)), "and")
            ),
            model: Model::Maze(maze.into()),
        }
    }
}
