//! A maze as a state space.

use super::Maze;
use super::estimate::Estimate;
use super::walk::Blocked;
use crate::kinds::heuristics::Guide;
use crate::kinds::pace::Pace;
use crate::kinds::rules::Rules;
use crate::search::{Cost, SearchError, StateSpace, States, copy_state};

pub struct MazeSpace<'a> {
    maze: &'a Maze,
    estimate: Estimate,
    next: Vec<u64>,
    is_backward: bool,
}

impl<'a> MazeSpace<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            estimate: Estimate::new(maze, Pace::of(maze)),
            next: maze.start().to_vec(),
            is_backward: false,
        }
    }

    /// For a maze whose state is a cell, and whose moves are single steps.
    pub(super) fn backward(self) -> Self {
        Self { is_backward: true, ..self }
    }

    #[cold]
    fn predecessors(
        &self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let maze = self.maze;
        for &direction in &maze.directions {
            let back = direction.turned_round();
            let cell = maze.floor.beside(maze.cell(state), back);
            if maze.floor.is_wall(cell) {
                continue;
            }
            let before = maze.state_at(cell);
            if let Ok(cost) = maze.walk(&mut before.clone(), direction, drop) {
                visit(&before, cost)?;
            }
        }
        Ok(())
    }
}

impl StateSpace for MazeSpace<'_> {
    fn starts(&self) -> &States {
        &self.maze.starts
    }

    #[inline]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        Ok(self.maze.has_ended(state))
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        if self.is_backward {
            return self.predecessors(state, visit);
        }
        for &direction in &self.maze.directions {
            copy_state(state, &mut self.next);
            match self.maze.walk(&mut self.next, direction, drop) {
                Ok(cost) => visit(&self.next, cost)?,
                Err(Blocked::CostOverflows) => return Err(SearchError::cost_overflow()),
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        Ok(match &self.maze.guide {
            Guide::Zero => Cost::ZERO,
            Guide::Derived => {
                let position = |cell| self.maze.floor.position(cell);
                self.estimate.of(position(self.maze.cell(state)), self.maze.uncollected(state).map(position))
            }
            Guide::Author(heuristic) => Cost::of(heuristic.of(self.maze, state)?),
            Guide::Root(square) => Cost::root_of(square.of(self.maze, state)?),
        })
    }

    fn numbering(&self) -> Option<u64> {
        self.maze.layout.numbering()
    }
}
