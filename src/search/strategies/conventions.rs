//! The details in which one course's search differs from another's.

use crate::search::Cost;

/// The default leaves each algorithm as the manual states it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// Absent for the algorithm's own.
    pub prune: Option<Prune>,
    pub goal_test: GoalTest,
    pub ties: Ties,
    /// A node at this depth is tested but not expanded.
    pub depth_limit: Option<u32>,
    /// What A* multiplies its estimate by, where that is not 1.
    pub weight: Option<Cost>,
    /// Iterative deepening goes on while any path meets the limit, even once it has expanded every state.
    pub until_no_cutoff: bool,
    /// Hill climbing keeps the other children, and goes back to them from a dead end.
    pub backs_up: bool,
}

/// When a child is not added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prune {
    Never,
    /// Its state is on its own path.
    Cycles,
    /// Its state has been added before.
    Seen,
    /// Its state has been expanded.
    Closed,
    /// Its state has been added at no greater cost. A cheaper child replaces the older node.
    Costlier,
    /// As `Costlier`, but the older node keeps its place, and is expanded in its turn.
    Reached,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalTest {
    /// When a node is taken.
    #[default]
    Late,
    /// When a child is about to be added.
    Early,
}

/// Which of two nodes of equal priority is taken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The lower estimate, and then the first added.
    #[default]
    LowH,
    /// The lower cost so far, and then the first added.
    LowG,
    First,
    Last,
    /// The lower state, as a graph numbers its nodes by name. It also orders each node's children.
    Alphabetical,
    /// As `Alphabetical`, by the whole path from its start.
    Path,
    /// Whichever an observer chooses, also among a node's children.
    Any,
}

impl Ties {
    pub fn goes_by_name(self) -> bool {
        matches!(self, Self::Alphabetical | Self::Path)
    }
}
