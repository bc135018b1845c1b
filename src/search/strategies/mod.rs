//! The textbook algorithms, one a file.

mod backtrack;
mod best_first;
mod breadth_first;
mod deepening;
mod depth_first;

use super::context::Search;
use super::{Meter, Observer, Order, Outcome, SearchError, StateSpace};
use best_first::Ranking;
use deepening::Bound;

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
pub enum Frontier {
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
        Search::new(space, meter, observer).finish(|run| match self {
            Self::BreadthFirst => breadth_first::search(run),
            Self::DepthFirst => depth_first::search(run),
            Self::Backtracking => backtrack::search(run),
            Self::IterativeDeepening => deepening::search(run, Bound::Depth),
            Self::IdaStar => deepening::search(run, Bound::EstimatedCost),
            Self::UniformCost => best_first::search(run, Ranking::Cost),
            Self::AStar => best_first::search(run, Ranking::CostAndEstimate),
            Self::Greedy => best_first::search(run, Ranking::Estimate),
        })
    }

    pub fn frontier(self) -> Frontier {
        match self {
            Self::BreadthFirst => Frontier::Queue,
            Self::DepthFirst => Frontier::Stack,
            Self::Backtracking | Self::IterativeDeepening | Self::IdaStar => Frontier::Path,
            Self::UniformCost | Self::AStar | Self::Greedy => Frontier::PriorityQueue,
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
