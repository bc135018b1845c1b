//! Answers as a caller reads them.

use std::time::Duration;

use crate::analysis;
use crate::analysis::verify::{self, Ruling};
use crate::diagnostic::Sources;
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::{Meter, SearchError, Stats};

/// The end of a search that no limit stopped.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A solution, which has been replayed against the puzzle's rules.
    Solved(Solution),
    /// No solution exists.
    Unsolvable,
}

/// The moves from the start to a goal.
#[derive(Clone, Debug)]
pub struct Solution {
    moves: Vec<String>,
    cost: f64,
    is_optimal: bool,
    stats: Stats,
}

impl Solution {
    pub(super) fn new(
        model: &dyn Model,
        found: &analysis::Solution,
        meter: &Meter,
    ) -> Result<Self, SearchError> {
        // The search has let go of its memory, so the moves get an account of their own.
        let writing = meter.renewed(&meter.limits);
        let mut moves = vec![];
        for step in found.moves(model) {
            let name = step.name.to_string();
            writing.work(1)?;
            writing.charge(name.len())?;
            writing.push(&mut moves, name)?;
        }
        Ok(Self {
            moves,
            cost: found.cost.to_f64(),
            is_optimal: found.proof.is_optimal,
            stats: meter.stats(),
        })
    }

    /// Each written as the language writes it: `farmer, goat -> right`, `down`, `pour(1, 2)`.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.moves.len()
    }

    /// The total cost. Unless decimals or octile diagonals enter it, it is a whole number, exact up to 2^53.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether the search proved that no solution costs less.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// The nodes that the search added to its frontier, the start excluded.
    pub fn nodes_generated(&self) -> u64 {
        self.stats.generated
    }

    /// The nodes whose successors the search made.
    pub fn nodes_expanded(&self) -> u64 {
        self.stats.expanded
    }
}

/// The work of one search, however it ended.
#[derive(Clone, Copy, Debug)]
pub struct Statistics(pub(super) Stats);

impl Statistics {
    /// The nodes that it added to its frontier, the start excluded.
    pub fn nodes_generated(&self) -> u64 {
        self.0.generated
    }

    /// The nodes whose successors it made.
    pub fn nodes_expanded(&self) -> u64 {
        self.0.expanded
    }

    /// The most nodes that its frontier held at once.
    pub fn peak_frontier(&self) -> u64 {
        self.0.peak_frontier
    }

    /// How long it took.
    pub fn time(&self) -> Duration {
        self.0.time
    }
}

/// What a person's own solution comes to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Judgement {
    /// Every move is legal, and the last ends on a goal.
    #[non_exhaustive]
    Valid {
        /// Its total cost, as in [`Solution::cost`].
        cost: f64,
        /// Whether no solution costs less.
        optimal: bool,
    },
    /// A move is not allowed.
    #[non_exhaustive]
    Illegal {
        /// The number of the first such move, from 1.
        failed_at: usize,
        /// What refuses it.
        reason: String,
    },
    /// Every move is legal, but the last does not end on a goal.
    Unfinished,
    /// The moves reach a goal, but the answer gives their cost or their number wrongly.
    #[non_exhaustive]
    Wrong {
        /// Which figure, and what it should be.
        reason: String,
    },
    /// Some of the answer cannot be read, so a person should look at it.
    #[non_exhaustive]
    Unreadable {
        /// Which line, and why.
        reason: String,
    },
    /// It is valid, but whether it is optimal is unknown.
    /// Only [`Puzzle::mark`](super::Puzzle::mark) gives this.
    #[non_exhaustive]
    ValidUnranked {
        /// Its total cost, as in [`Solution::cost`].
        cost: f64,
        /// The limit that stopped the search for a cheaper one.
        stopped_by: Stop,
    },
}

impl Judgement {
    pub(super) fn new(judged: &verify::Judgement, sources: &Sources) -> Self {
        match &judged.ruling {
            Ruling::Valid(Err(stop)) => Self::ValidUnranked { cost: judged.cost.to_f64(), stopped_by: *stop },
            Ruling::Valid(Ok(_)) => Self::Valid { cost: judged.cost.to_f64(), optimal: judged.is_optimal() },
            Ruling::Illegal { refusal, .. } => {
                Self::Illegal { failed_at: judged.next_move(), reason: refusal.quote(sources) }
            }
            Ruling::Unfinished => Self::Unfinished,
            Ruling::Wrong(reason) => Self::Wrong { reason: reason.clone() },
            Ruling::Unreadable(unreadable) => Self::Unreadable { reason: unreadable.describe(sources) },
        }
    }
}
