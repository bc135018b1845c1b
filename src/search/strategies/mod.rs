//! The textbook algorithms.

mod backtrack;
mod beam;
mod bidirectional;
mod by_convention;
mod conventions;
mod deepening;
mod frontier;
mod graph_search;
mod priority_queue;
mod pruning;
mod ranked;
mod recursion;

pub use bidirectional::{Reversal, from_both_ends};
pub use conventions::{Conventions, GoalTest, Prune, Ties};

use super::context::{Found, Search};
use super::{Meter, Observer, Order, Outcome, SearchError, StateSpace};
use backtrack::backtrack;
use beam::Beam;
use by_convention::ByConvention;
use deepening::{Bound, deepen};
use frontier::{Frontier, Queue, Stack};
use graph_search::graph_search;
use priority_queue::{Priority, PriorityQueue};
use pruning::{Costlier, Seen};
use ranked::{Discipline, Ranked};

/// Those that search from the start alone.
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
    Beam { width: usize },
    HillClimbing,
}

/// How an algorithm keeps the nodes that it has yet to finish with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontierKind {
    Queue,
    Stack,
    PriorityQueue,
    Path,
    Beam,
}

impl Algorithm {
    pub fn search<'a, S: StateSpace>(
        self,
        conventions: Conventions,
        space: &'a mut S,
        meter: &'a Meter,
        observer: Option<&'a mut dyn Observer>,
    ) -> Result<Outcome, SearchError> {
        Search::new(space, meter, observer).run(|search| self.find_goal(conventions, search))
    }

    fn find_goal(self, conventions: Conventions, search: &mut Search<impl StateSpace>) -> Found {
        let by = |priority| PriorityQueue::by(priority, conventions.ties);
        let f = conventions.weight.map_or(Priority::CostAndEstimate, Priority::weighted);
        let Conventions { ties, backs_up, .. } = conventions;
        if backs_up
            || ties == Ties::Any
            || ties == Ties::Path && self.frontier() == FrontierKind::PriorityQueue
        {
            let ranking = match self {
                Self::BreadthFirst => Some((Discipline::Queue, Prune::Seen)),
                Self::DepthFirst => Some((Discipline::Stack, Prune::Seen)),
                Self::UniformCost => Some((Discipline::Best(Priority::Cost), Prune::Costlier)),
                Self::AStar => Some((Discipline::Best(f), Prune::Costlier)),
                Self::Greedy => Some((Discipline::Best(Priority::Estimate), Prune::Seen)),
                Self::HillClimbing => Some((Discipline::Climb { backs_up }, Prune::Cycles)),
                _ => None,
            };
            if let Some((discipline, own)) = ranking {
                return prune(own, search, Ranked::new(discipline, ties), conventions);
            }
        }
        match self {
            Self::BreadthFirst => prune_seen(search, Queue::default(), conventions),
            Self::DepthFirst => prune_seen(search, Stack::new(ties.goes_by_name()), conventions),
            Self::UniformCost => prune_costlier(search, by(Priority::Cost), conventions),
            Self::AStar => prune_costlier(search, by(f), conventions),
            Self::Greedy => prune_seen(search, by(Priority::Estimate), conventions),
            Self::Beam { width } => prune(Prune::Seen, search, Beam::of_width(width), conventions),
            Self::HillClimbing => prune(Prune::Never, search, Beam::for_hill_climbing(), conventions),
            Self::Backtracking => backtrack(search, conventions),
            Self::IterativeDeepening => deepen(search, Bound::Depth, conventions),
            Self::IdaStar => deepen(search, Bound::EstimatedCost, conventions),
        }
    }

    pub fn frontier(self) -> FrontierKind {
        match self {
            Self::BreadthFirst => FrontierKind::Queue,
            Self::DepthFirst => FrontierKind::Stack,
            Self::Backtracking | Self::IterativeDeepening | Self::IdaStar => FrontierKind::Path,
            Self::UniformCost | Self::AStar | Self::Greedy => FrontierKind::PriorityQueue,
            Self::Beam { .. } | Self::HillClimbing => FrontierKind::Beam,
        }
    }

    /// The order in which it lists every solution, unless it leaves some out.
    pub fn order(self) -> Option<Order> {
        match self {
            Self::Backtracking => Some(Order::Moves),
            Self::DepthFirst => Some(Order::MovesReversed),
            Self::BreadthFirst | Self::IterativeDeepening => Some(Order::Steps),
            Self::UniformCost | Self::AStar | Self::IdaStar | Self::Greedy => Some(Order::Cost),
            Self::Beam { .. } | Self::HillClimbing => None,
        }
    }
}

/// Searches with an algorithm's own pruning, unless the conventions choose another.
fn prune(
    own: Prune,
    search: &mut Search<impl StateSpace>,
    frontier: impl Frontier,
    conventions: Conventions,
) -> Found {
    let pruning = ByConvention::new(search, conventions.prune.unwrap_or(own), conventions);
    graph_search(search, frontier, pruning, conventions.goal_test)
}

/// `prune` with `Prune::Seen`, and quicker where no convention departs from that.
fn prune_seen(
    search: &mut Search<impl StateSpace>,
    frontier: impl Frontier,
    conventions: Conventions,
) -> Found {
    let beyond_own =
        Conventions { prune: conventions.prune.filter(|&prune| prune != Prune::Seen), ..conventions };
    if beyond_own != Conventions::default() {
        return prune(Prune::Seen, search, frontier, conventions);
    }
    let pruning = Seen::new(search)?;
    graph_search(search, frontier, pruning, GoalTest::Late)
}

/// Likewise with `Prune::Costlier`.
fn prune_costlier(
    search: &mut Search<impl StateSpace>,
    frontier: PriorityQueue,
    conventions: Conventions,
) -> Found {
    if conventions != Conventions::default() {
        return prune(Prune::Costlier, search, frontier, conventions);
    }
    let pruning = Costlier::new(search);
    graph_search(search, frontier, pruning, GoalTest::Late)
}
