//! What a maze adds to the task that it is lowered to.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use crate::kinds::edits::Edit;
use crate::kinds::script::Script;
use crate::kinds::{Goal, Refusal};
use crate::search::Cost;
use crate::view::Walker;

/// A board, and words for the moves on it that no statement spells out.
pub trait Setting: Debug + Send + Sync + RefUnwindSafe {
    /// How many of the task's first moves are its own.
    fn steps(&self) -> usize;

    fn cells(&self) -> usize;

    /// Why the board itself bars one of those, if it does.
    fn refusal(&self, state: &[u64], step: usize) -> Option<Refusal>;

    /// The slot of the walker's cell.
    fn here(&self) -> usize;

    fn walker(&self, state: &[u64]) -> Walker<'_>;

    /// A lower bound on the cost still to pay. It takes slots, which stay the same when a state is narrowed.
    fn estimate(&self, slots: &[i64]) -> Cost;

    fn shortfall(&self, state: &[u64]) -> u64;

    fn goal_in_words(&self) -> Goal;

    fn can_start_at(&self, state: &[u64]) -> bool;

    /// With the edits of the file's own variables.
    fn start_edits(&self, state: &[u64], of_variables: Vec<Edit>, script: &Script) -> Vec<Edit>;
}
