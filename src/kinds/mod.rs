//! The kinds of puzzle. Each turns a syntax tree into a checked model, and a model into a state space.

mod blame;
mod constraint;
pub mod custom;
mod formatted;
mod load;
pub mod maze;
mod packing;
pub mod river;
mod rules;
mod statements;

pub use formatted::formatted;
pub use load::{Expectation, Invalid, Parsed, Puzzle};
pub use rules::{Attempt, Refusal, Rules, does_not_replay};

use crate::search::{Cost, Meter, SearchError, StateSpace};

#[derive(Clone, Debug)]
pub enum Model {
    River(Box<river::River>),
    Maze(Box<maze::Maze>),
    Custom(Box<custom::Custom>),
}

impl Model {
    pub fn rules(&self) -> &dyn Rules {
        match self {
            Self::River(river) => &**river,
            Self::Maze(maze) => &**maze,
            Self::Custom(custom) => &**custom,
        }
    }

    /// The same puzzle from another of its states.
    pub fn starting_at(&self, state: &[u64]) -> Self {
        let mut model = self.clone();
        let start = match &mut model {
            Self::River(river) => &mut river.start,
            Self::Maze(maze) => &mut maze.start,
            Self::Custom(custom) => &mut custom.start,
        };
        start.copy_from_slice(state);
        model
    }

    /// Whether its estimate is the author's own, which nothing has checked.
    pub fn has_own_heuristic(&self) -> bool {
        matches!(self, Self::Custom(custom) if custom.heuristic.is_some())
    }

    pub fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError> {
        Ok(match self {
            Self::River(river) => Space::River(Box::new(river::RiverSpace::new(river, meter)?)),
            Self::Maze(maze) => Space::Maze(Box::new(maze::MazeSpace::new(maze))),
            Self::Custom(custom) => Space::Custom(Box::new(custom::CustomSpace::new(custom, meter)?)),
        })
    }
}

/// A small edit that might make an unsolvable puzzle solvable.
pub struct Change {
    /// Completes "solvable in 9 crossings ...".
    pub wording: String,
    pub model: Model,
}

/// The space of any model. It branches once for each state, and each arm inlines the search's callback.
pub enum Space<'a> {
    River(Box<river::RiverSpace<'a>>),
    Maze(Box<maze::MazeSpace<'a>>),
    Custom(Box<custom::CustomSpace<'a>>),
}

impl Space<'_> {
    /// A river's symmetry, if it has one that passes `is_usable`. The space then relies on the caller
    /// to treat states that are alike as one.
    pub fn take_up_symmetry(
        &mut self,
        is_usable: impl FnOnce(&river::Symmetry) -> bool,
    ) -> Option<river::Symmetry> {
        let Self::River(space) = self else { return None };
        space.take_up_symmetry(is_usable)
    }
}

macro_rules! each_kind {
    ($any:expr, $space:ident => $body:expr) => {
        match $any {
            Space::River($space) => $body,
            Space::Maze($space) => $body,
            Space::Custom($space) => $body,
        }
    };
}

impl StateSpace for Space<'_> {
    fn start(&self) -> &[u64] {
        each_kind!(self, space => space.start())
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, SearchError> {
        each_kind!(self, space => space.is_goal(state))
    }

    #[inline]
    fn successors(
        &mut self,
        state: &[u64],
        visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        each_kind!(self, space => space.successors(state, visit))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Cost, SearchError> {
        each_kind!(self, space => space.estimate(state))
    }

    fn numbering(&self) -> Option<u64> {
        each_kind!(self, space => space.numbering())
    }
}
