//! The textbook algorithms.

mod backtrack;
mod deepening;
mod frontier;
mod graph_search;
mod pruning;
mod recursion;

use super::context::{Found, Search};
use super::{Meter, Observer, Order, Outcome, SearchError, StateSpace};
use backtrack::backtrack;
use deepening::{Bound, deepen};
use frontier::{Priority, PriorityQueue, Queue, Stack};
use graph_search::graph_search;
use pruning::{Costlier, Seen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    BreadthFirst,
    DepthFirst,
    Backtracking,
    IterativeDeepening,
    UniformCost,
    AStar,
    IdaStar,
    Greedy,
}

/// How an algorithm keeps the nodes that it has yet to finish with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontierKind {
    Queue,
    Stack,
    PriorityQueue,
    Path,
}

impl Algorithm {
    pub fn search<'a, S: StateSpace>(
        self,
        space: &'a mut S,
        meter: &'a Meter,
        observer: Option<&'a mut dyn Observer>,
    ) -> Result<Outcome, SearchError> {
        Search::new(space, meter, observer).run(|search| self.find_goal(search))
    }

    fn find_goal(self, search: &mut Search<impl StateSpace>) -> Found {
        match self {
            Self::BreadthFirst => graph_search::<Seen>(search, Queue::default()),
            Self::DepthFirst => graph_search::<Seen>(search, Stack::default()),
            Self::UniformCost => graph_search::<Costlier>(search, PriorityQueue::by(Priority::Cost)),
            Self::AStar => graph_search::<Costlier>(search, PriorityQueue::by(Priority::CostAndEstimate)),
            Self::Greedy => graph_search::<Seen>(search, PriorityQueue::by(Priority::Estimate)),
            Self::Backtracking => backtrack(search),
            Self::IterativeDeepening => deepen(search, Bound::Depth),
            Self::IdaStar => deepen(search, Bound::EstimatedCost),
        }
    }

    pub fn frontier(self) -> FrontierKind {
        match self {
            Self::BreadthFirst => FrontierKind::Queue,
            Self::DepthFirst => FrontierKind::Stack,
            Self::Backtracking | Self::IterativeDeepening | Self::IdaStar => FrontierKind::Path,
            Self::UniformCost | Self::AStar | Self::Greedy => FrontierKind::PriorityQueue,
        }
    }

    /// The order in which it lists every solution.
    pub fn order(self) -> Order {
        match self {
            Self::Backtracking => Order::Moves,
            Self::DepthFirst => Order::MovesReversed,
            Self::BreadthFirst | Self::IterativeDeepening => Order::Steps,
            Self::UniformCost | Self::AStar | Self::IdaStar | Self::Greedy => Order::Cost,
        }
    }
}
