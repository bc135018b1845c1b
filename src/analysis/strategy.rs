//! The strategies that a user can name.

use crate::kinds::Model;
use crate::search::Algorithm;

/// How to search. Each but `Auto` is the textbook algorithm, on the puzzle as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// A cheapest solution, by the fastest sound means.
    #[default]
    Auto,
    /// Breadth-first search: the fewest steps.
    Bfs,
    /// Depth-first search with a stack, which tries the last move first.
    Dfs,
    /// Backtracking in recursion's order, which tries the first move first.
    Backtrack,
    /// Iterative deepening: the fewest steps.
    Iddfs,
    /// Uniform-cost search: the least cost.
    Ucs,
    /// A*: the least cost, guided by an estimate.
    AStar,
    /// Iterative-deepening A*: the least cost, guided by an estimate.
    IdaStar,
    /// Greedy best-first search, which promises nothing.
    Greedy,
}

impl Strategy {
    pub(crate) const ALL: [Self; 9] = [
        Self::Bfs,
        Self::Dfs,
        Self::Backtrack,
        Self::Iddfs,
        Self::Ucs,
        Self::AStar,
        Self::IdaStar,
        Self::Greedy,
        Self::Auto,
    ];

    fn entry(self) -> (&'static str, &'static str, Option<Algorithm>) {
        match self {
            Self::Auto => ("auto", "Automatic search", None),
            Self::Bfs => ("bfs", "Breadth-first search", Some(Algorithm::BreadthFirst)),
            Self::Dfs => ("dfs", "Depth-first search", Some(Algorithm::DepthFirst)),
            Self::Backtrack => ("backtrack", "Backtracking", Some(Algorithm::Backtracking)),
            Self::Iddfs => ("iddfs", "Iterative deepening", Some(Algorithm::IterativeDeepening)),
            Self::Ucs => ("ucs", "Uniform-cost search", Some(Algorithm::UniformCost)),
            Self::AStar => ("astar", "A* search", Some(Algorithm::AStar)),
            Self::IdaStar => ("idastar", "IDA* search", Some(Algorithm::IdaStar)),
            Self::Greedy => ("greedy", "Greedy search", Some(Algorithm::Greedy)),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.entry().0
    }

    pub(crate) fn title(self) -> &'static str {
        self.entry().1
    }

    /// What a deepening search's bound is called.
    pub(crate) fn bound_name(self) -> &'static str {
        if self == Self::Iddfs { "depth limit" } else { "bound on f" }
    }

    pub(crate) fn algorithm(self) -> Option<Algorithm> {
        self.entry().2
    }

    /// `auto` has no steps that a person could follow, so a textbook search with the same promise stands in.
    pub(crate) fn watchable(self, model: &Model) -> Self {
        match (self, model) {
            (Self::Auto, _) if model.rules().uniform_cost().is_some() => Self::Bfs,
            (Self::Auto, Model::Custom(_)) => Self::Ucs,
            (Self::Auto, _) => Self::AStar,
            (named, _) => named,
        }
    }
}
