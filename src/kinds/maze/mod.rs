//! Mazes.

mod advice;
mod board;
mod bytes;
mod changes;
mod check;
mod direction;
mod ends;
mod estimate;
mod floorplan;
mod gait;
mod guess;
mod heuristic;
mod legend;
mod lower;
mod model;
mod plugs;
mod restart;
mod rules;
mod shortcuts;
mod space;
mod survey;
mod typed;
mod walk;

pub use check::check;
pub use guess::{Guess, LegendOption, guess};
pub use space::MazeSpace;

use std::collections::HashMap;
use std::sync::Arc;

use super::heuristics::Guide;
use super::packing::{Field, Layout};
use crate::drawing::{Drawing, Point};
use crate::search::{Objective, States};
use crate::view::Square;
use direction::Direction;
use floorplan::{Cell, Floorplan, Role};
use heuristic::Heuristic;

#[derive(Clone, Debug)]
pub struct Maze {
    drawing: Arc<Drawing>,
    floor: Floorplan,
    directions: Vec<Direction>,
    /// A diagonal costs √2 times as much, and cannot cut a corner.
    is_octile: bool,
    is_slippery: bool,
    /// Sorted. With none, collecting everything ends the maze.
    goals: Vec<Cell>,
    /// Those drawn as the start or a goal, sorted.
    marked: Vec<Cell>,
    portals: HashMap<Cell, Cell>,
    /// Each key's character, and the bit that says it is held.
    keys: Vec<(String, Field)>,
    /// Each cell to collect, in order, and the bit that says it has been.
    prizes: Vec<(Cell, Field)>,
    guide: Guide<Heuristic>,
    position: Field,
    layout: Layout,
    starts: States,
    objective: Objective,
}

impl Maze {
    #[inline(always)]
    fn cell(&self, state: &[u64]) -> Cell {
        self.position.get(state) as Cell
    }

    /// As an expression has it.
    fn point(&self, cell: Cell) -> i64 {
        Point::at(self.floor.position(cell)).packed()
    }

    fn uncollected(&self, state: &[u64]) -> impl Iterator<Item = Cell> {
        self.prizes.iter().filter(|(_, taken)| taken.get(state) == 0).map(|&(cell, _)| cell)
    }

    #[inline]
    fn has_ended(&self, state: &[u64]) -> bool {
        (self.goals.is_empty() || self.goals.binary_search(&self.cell(state)).is_ok())
            && self.uncollected(state).next().is_none()
    }

    /// Whether a state is just a cell, and a move just a step to another that is not a wall.
    fn is_stepwise(&self) -> bool {
        !self.is_slippery
            && self.prizes.is_empty()
            && self
                .floor
                .grounds
                .iter()
                .all(|ground| matches!(ground.role, Role::Wall | Role::Open | Role::Terrain(_)))
    }

    /// Whether its solutions are the paths through a grid of squares.
    fn is_plain(&self) -> bool {
        self.is_stepwise()
            && self.directions.len() == 4
            && self.directions.iter().all(|direction| direction.is_straight())
    }

    /// Moves the start and the goal to two other cells, unless either is not open.
    pub(super) fn set_ends(&mut self, start: Square, goal: Square) -> bool {
        let open = |(row, column)| {
            let is_inside = row < self.floor.height && column < self.floor.width;
            is_inside.then(|| self.floor.cell(row, column)).filter(|&cell| !self.floor.is_wall(cell))
        };
        let (Some(start), Some(goal)) = (open(start), open(goal)) else { return false };
        self.starts = self.states_at(&[start]);
        self.goals = vec![goal];
        true
    }

    fn states_at(&self, cells: &[Cell]) -> States {
        States::from_words(
            self.layout.blank_state().len(),
            cells.iter().flat_map(|&cell| self.state_at(cell)).collect(),
        )
    }

    fn state_at(&self, cell: Cell) -> Vec<u64> {
        let mut state = self.layout.blank_state();
        self.position.set(&mut state, cell.into());
        self.take(cell, &mut state);
        state
    }
}
