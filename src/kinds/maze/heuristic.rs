//! The heuristics that a maze's author can choose. They take no account of its moves or its ground.

use super::Maze;
use crate::expr::{Lowered, Lowerer};
use crate::kinds::heuristics::Definition;
use crate::syntax::vocabulary::BuiltInHeuristic;

#[derive(Clone, Copy, Debug)]
pub enum Heuristic {
    Constant(i64),
    /// To the nearest goal, by the rows and the columns between.
    Distance(fn(usize, usize) -> usize),
}

impl Heuristic {
    pub fn read(lowerer: &mut Lowerer, definition: &Definition) -> Lowered<Self> {
        Ok(Self::Distance(match definition.built_in(lowerer) {
            Some(BuiltInHeuristic::Manhattan) => |rows, columns| rows + columns,
            Some(BuiltInHeuristic::Chebyshev) => usize::max,
            Some(BuiltInHeuristic::Euclidean) => {
                |rows, columns| ((rows as u64).pow(2) + (columns as u64).pow(2)).isqrt() as usize
            }
            _ => return definition.as_constant(lowerer).map(Self::Constant),
        }))
    }

    pub fn of(self, maze: &Maze, state: &[u64]) -> i64 {
        let distance = match self {
            Self::Constant(value) => return value,
            Self::Distance(distance) => distance,
        };
        let (row, column) = maze.floor.position(maze.cell(state));
        let goals = maze.goals.iter().map(|&goal| maze.floor.position(goal));
        goals.map(|goal| distance(row.abs_diff(goal.0), column.abs_diff(goal.1))).min().unwrap_or(0) as i64
    }
}
