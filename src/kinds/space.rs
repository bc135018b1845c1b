//! The state space of any model.

use super::graph::GraphSpace;
use super::maze::MazeSpace;
use super::river::RiverSpace;
use super::task::TaskSpace;
use crate::search::{Cost, SearchError, StateSpace, States};

/// An enum rather than a trait object: it branches once for each state,
/// and each arm inlines the search's callback.
pub enum Space<'a> {
    River(Box<RiverSpace<'a>>),
    Maze(Box<MazeSpace<'a>>),
    Task(Box<TaskSpace<'a>>),
    Graph(Box<GraphSpace<'a>>),
}

macro_rules! each_kind {
    ($any:expr, $space:ident => $body:expr) => {
        match $any {
            Space::River($space) => $body,
            Space::Maze($space) => $body,
            Space::Task($space) => $body,
            Space::Graph($space) => $body,
        }
    };
}

impl StateSpace for Space<'_> {
    fn starts(&self) -> &States {
        each_kind!(self, space => space.starts())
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
