//! The strategies that a user can name.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::search::Algorithm;

/// How to search. Each but `Auto` and `Any` is the textbook algorithm, on the puzzle as written.
///
/// It displays as its [name](Self::name), and is parsed from it in any letter case.
///
/// ```
/// use puzzle::Strategy;
///
/// assert_eq!("Dijkstra".parse(), Ok(Strategy::Ucs));
/// assert_eq!(Strategy::AStar.to_string(), "astar");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// Breadth-first search from the start and from the goals: the fewest steps.
    /// It is an [`Error::Fault`](crate::Error::Fault) on a puzzle that cannot be run backwards.
    Bidirectional,
    /// Hill climbing, which may give up.
    HillClimb,
    /// Some solution, by whichever of several searches finds one first. It promises nothing of its cost.
    Any,
}

/// All that is said of a strategy.
pub struct Profile {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// Its line of `--help`.
    pub summary: &'static str,
    /// `auto` and `any` have none of their own, and `bidirectional` searches more than one space.
    pub algorithm: Option<Algorithm>,
    pub promise: Promise,
}

/// What is so of the first solution that a strategy finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    FewestSteps,
    LeastCost,
    /// If the estimate never exceeds the true cost.
    LeastCostIfAdmissible,
}

impl Strategy {
    /// Every strategy, with `Auto` last. Later releases may have more.
    pub const ALL: &[Self] = &[
        Self::Bfs,
        Self::Dfs,
        Self::Backtrack,
        Self::Iddfs,
        Self::Ucs,
        Self::AStar,
        Self::IdaStar,
        Self::Greedy,
        Self::Bidirectional,
        Self::HillClimb,
        Self::Any,
        Self::Auto,
    ];

    /// What the command and its JSON call it, such as `bfs`.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub(crate) fn profile(self) -> Profile {
        match self {
            Self::Auto => Profile {
                name: "auto",
                aliases: &[],
                title: "Automatic search",
                summary: "A cheapest solution by the fastest sound means (the default)",
                algorithm: None,
                promise: Promise::LeastCost,
            },
            Self::Any => Profile {
                name: "any",
                aliases: &[],
                title: "Search for any solution",
                summary: "Some solution, quickly: no promise",
                algorithm: None,
                promise: Promise::Nothing,
            },
            Self::Bfs => Profile {
                name: "bfs",
                aliases: &[],
                title: "Breadth-first search",
                summary: "Breadth-first, with a queue: fewest steps",
                algorithm: Some(Algorithm::BreadthFirst),
                promise: Promise::FewestSteps,
            },
            Self::Dfs => Profile {
                name: "dfs",
                aliases: &[],
                title: "Depth-first search",
                summary: "Depth-first, with a stack: the last move is tried first",
                algorithm: Some(Algorithm::DepthFirst),
                promise: Promise::Nothing,
            },
            Self::Backtrack => Profile {
                name: "backtrack",
                aliases: &[],
                title: "Backtracking",
                summary: "Depth-first, in recursion's order: the first move is tried first",
                algorithm: Some(Algorithm::Backtracking),
                promise: Promise::Nothing,
            },
            Self::Iddfs => Profile {
                name: "iddfs",
                aliases: &[],
                title: "Iterative deepening",
                summary: "Iterative deepening: fewest steps",
                algorithm: Some(Algorithm::IterativeDeepening),
                promise: Promise::FewestSteps,
            },
            Self::Ucs => Profile {
                name: "ucs",
                aliases: &["dijkstra"],
                title: "Uniform-cost search",
                summary: "Uniform cost: least cost",
                algorithm: Some(Algorithm::UniformCost),
                promise: Promise::LeastCost,
            },
            Self::AStar => Profile {
                name: "astar",
                aliases: &[],
                title: "A* search",
                summary: "A*: least cost, guided by an estimate",
                algorithm: Some(Algorithm::AStar),
                promise: Promise::LeastCostIfAdmissible,
            },
            Self::IdaStar => Profile {
                name: "idastar",
                aliases: &[],
                title: "IDA* search",
                summary: "Iterative-deepening A*: least cost, guided by an estimate",
                algorithm: Some(Algorithm::IdaStar),
                promise: Promise::LeastCostIfAdmissible,
            },
            Self::Greedy => Profile {
                name: "greedy",
                aliases: &[],
                title: "Greedy search",
                summary: "Lowest estimate first: no promise",
                algorithm: Some(Algorithm::Greedy),
                promise: Promise::Nothing,
            },
            Self::Bidirectional => Profile {
                name: "bidirectional",
                aliases: &[],
                title: "Bidirectional search",
                summary: "Breadth-first from both ends: fewest steps",
                algorithm: None,
                promise: Promise::FewestSteps,
            },
            Self::HillClimb => Profile {
                name: "hill-climb",
                aliases: &[],
                title: "Hill climbing",
                summary: "To the child of lowest estimate, while that falls: may give up",
                algorithm: Some(Algorithm::HillClimbing),
                promise: Promise::Nothing,
            },
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// No [`Strategy`] has the name that was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy called `{0}`; there are {all}", all = Strategy::ALL.iter().format(", "))]
pub struct UnknownStrategy(String);

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(name: &str) -> Result<Self, UnknownStrategy> {
        let is_named = |strategy: &&Self| {
            let Profile { name: own, aliases, .. } = strategy.profile();
            aliases.iter().chain([&own]).any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::ALL.iter().find(is_named).copied().ok_or_else(|| UnknownStrategy(name.into()))
    }
}
