//! The contract for a kind of puzzle.

use std::any::Any;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use num_bigint::BigUint;

use super::edits::Edit;
use super::rules::Rules;
use super::script::Script;
use super::space::Space;
use super::symmetry::Sorter;
use super::task::{Estimator, Scenery};
use super::typed::TypedMoves;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Sources, Span};
use crate::limits::Limits;
use crate::search::{Meter, Outcome, Reversal, SearchError};

/// A checked puzzle, as the questions in `analysis` see it.
pub trait Model: Rules + TypedMoves + Any + Debug + Send + Sync + RefUnwindSafe {
    /// Its states and moves, for a search. It must agree with the plain rules.
    fn space<'a>(&'a self, meter: &'a Meter) -> Result<Space<'a>, SearchError>;

    /// Runs a search that shows its states to nobody and reads no derived estimate, so that they may be packed otherwise.
    fn search_unseen(&self, meter: &Meter, search: SpaceSearch) -> Result<Outcome, SearchError> {
        search(self.space(meter)?)
    }

    /// A bound on the work of testing one state or trying one move, in expression nodes.
    fn size(&self) -> usize;

    /// Where the space's estimate comes from, and so whether it is trusted.
    fn estimate_source(&self) -> EstimateSource;

    /// A cheapest solution, by a means of the kind's own, if it has one that suits this puzzle.
    fn shortcut_search(&self, meter: &Meter) -> Result<Option<Outcome>, SearchError>;

    /// A count, likewise.
    fn shortcut_count(&self, what: Count, meter: &Meter) -> Result<Option<BigUint>, SearchError>;

    /// What puts its interchangeable things in order, or `None` if those take more than so many steps to find.
    fn sorter(&self, _steps: usize, _: &Meter) -> Option<Sorter> {
        Some(Sorter::default())
    }

    /// Tables that estimate the cost still to pay, if it has any. They are larger for each rung, from 0.
    fn estimator(&self, _rung: usize, _: &Meter) -> Result<Option<Estimator>, SearchError> {
        Ok(None)
    }

    /// Why no goal can be reached, where the parity of a permutation shows that without a search.
    fn parity_proof(&self, meter: &Meter) -> Result<Option<String>, SearchError>;

    fn reversal<'a>(&'a self, meter: &'a Meter) -> Result<Reversibility<'a>, SearchError>;

    /// Edits that might make an unsolvable puzzle solvable, the likeliest first.
    fn small_changes<'a>(
        &'a self,
        sources: &'a Sources,
        meter: &'a Meter,
    ) -> Box<dyn Iterator<Item = Change> + 'a>;

    /// A rough measure of how far a state is from the goal.
    fn shortfall(&self, state: &[u64]) -> u64;

    /// The same puzzle from another of its states.
    fn starting_at(&self, state: &[u64]) -> Box<dyn Model>;

    /// Whether a file can have this reachable state as its start.
    fn can_start_at(&self, state: &[u64]) -> bool;

    /// The edits of its own file that make it so.
    fn start_edits(&self, state: &[u64], script: &Script) -> Vec<Edit>;

    fn briefing(&self, sources: &Sources) -> Briefing;

    /// Where its states are variables, how they are shown as pieces.
    fn scenery(&self) -> Option<Scenery<'_>> {
        None
    }
}

pub type SpaceSearch<'s> = &'s mut dyn FnMut(Space) -> Result<Outcome, SearchError>;

impl dyn Model {
    pub fn meter(&self, limits: &Limits) -> Meter {
        Meter::new(limits, self.size())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EstimateSource {
    /// The estimate is always 0.
    None,
    /// It follows from the rules, and never exceeds the true cost.
    Derived,
    /// A heuristic of the file's or the user's, which nothing has checked.
    Author,
}

/// What the states do not show.
#[derive(Default)]
pub struct Briefing {
    /// A sentence on what it holds, and who rows.
    pub boat: Option<String>,
    /// As the file declares them.
    pub variables: Option<String>,
    pub goals: Vec<Goal>,
}

/// One of the things that must all hold in the end.
#[derive(Clone, Debug)]
pub struct Goal {
    pub statement: Option<Span>,
    pub words: Option<String>,
    pub code: String,
    /// A printed solution leaves no doubt of it.
    pub is_implied: bool,
}

impl Goal {
    pub fn implied(words: String) -> Self {
        Self { statement: None, words: Some(words), code: String::new(), is_implied: true }
    }

    pub fn words_or_code(&self) -> &str {
        self.words.as_ref().unwrap_or(&self.code)
    }
}

/// What to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The states reachable from the start, including those beyond a goal.
    States,
    /// All solutions.
    Solutions,
    /// The solutions of least cost, or of the greatest under `maximize cost`.
    OptimalSolutions,
}

/// The means to search from both ends, or else why the puzzle cannot be run backwards.
pub type Reversibility<'a> = Result<Reversal<Space<'a>>, &'static str>;

/// A small edit that might make an unsolvable puzzle solvable.
pub struct Change {
    /// Completes "solvable in 9 crossings ...".
    pub wording: String,
    pub model: Box<dyn Model>,
    /// It may bring a fault within reach that a search for one solution does not meet.
    pub may_fault: bool,
}

impl Change {
    pub(super) fn new(wording: String, model: impl Model) -> Self {
        Self { wording, model: Box::new(model), may_fault: false }
    }
}

/// A statement, as the wording of a change names it.
pub fn cited(noun: &str, statement: Span, sources: &Sources) -> String {
    format!("the {noun} on line {} (`{}`)", sources.line(statement), quoted(sources.text(statement)))
}
