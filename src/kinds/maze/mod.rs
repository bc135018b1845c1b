//! Mazes.

mod bytes;
mod changes;
mod check;
mod direction;
mod drawing;
mod ends;
mod estimate;
mod gait;
mod grid;
mod legend;
pub mod plugs;
mod rules;
mod shortcuts;
mod space;
mod survey;
mod typed;
mod walk;

pub use check::check;
pub use direction::Direction;
pub use grid::{Cell, Role};
pub use space::MazeSpace;

use std::collections::HashMap;
use std::sync::Arc;

use super::packing::{Field, Layout};
use drawing::Drawing;
use grid::Grid;

#[derive(Clone, Debug)]
pub struct Maze {
    pub drawing: Arc<Drawing>,
    pub grid: Grid,
    pub directions: Vec<Direction>,
    /// A diagonal costs √2 times as much, and cannot cut a corner.
    is_octile: bool,
    is_slippery: bool,
    /// Sorted. With none, collecting everything ends the maze.
    pub goals: Vec<Cell>,
    /// Sorted.
    marked: Vec<Cell>,
    portals: HashMap<Cell, Cell>,
    /// Each key's character, and the bit that says it is held.
    keys: Vec<(String, Field)>,
    /// Each cell to collect, in order, and the bit that says it has been.
    prizes: Vec<(Cell, Field)>,
    position: Field,
    layout: Layout,
    pub(super) start: Vec<u64>,
}

impl Maze {
    #[inline(always)]
    pub fn cell(&self, state: &[u64]) -> Cell {
        self.position.get(state) as Cell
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
                .grid
                .grounds
                .iter()
                .all(|ground| matches!(ground.role, Role::Wall | Role::Open | Role::Terrain(_)))
    }

    /// Whether its solutions are the paths through a grid of squares.
    pub fn is_plain(&self) -> bool {
        self.is_stepwise()
            && self.directions.len() == 4
            && self.directions.iter().all(|direction| direction.is_straight())
    }

    /// The same maze between two other cells, if both are open.
    pub fn between(&self, start: (usize, usize), goal: (usize, usize)) -> Option<Self> {
        let open = |(row, column)| {
            (row < self.grid.height && column < self.grid.width)
                .then(|| self.grid.cell(row, column))
                .filter(|&cell| !self.grid.is_wall(cell))
        };
        Some(Self { start: self.state_at(open(start)?), goals: vec![open(goal)?], ..self.clone() })
    }

    fn state_at(&self, cell: Cell) -> Vec<u64> {
        let mut state = self.layout.blank_state();
        self.position.set(&mut state, cell.into());
        self.take(cell, &mut state);
        state
    }
}
