//! Moves as a person types them.

pub mod compass;
pub mod list;
pub mod shorthand;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::rules::{Attempt, Refusal};
use crate::diagnostic::closest;
use crate::diagnostic::words::quoted;
use crate::search::{Meter, SearchError};

/// In bytes. It is room for every entity that a river can have.
pub const LONGEST_MOVE: usize = 1 << 20;

pub trait TypedMoves {
    /// The moves on one line of an answer. Nothing that could carry meaning may be left out.
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t>;

    /// Whether a bare number in front of this text would be part of the move, and so no step number.
    fn takes_number(&self, typed: &str) -> bool;

    /// Whether the text names this state, as a list of states begins by doing.
    fn names_state(&self, state: &[u64], typed: &str) -> bool;

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError>;

    /// The first `most` moves that a player picks by name. Where moves are put together, as loads are,
    /// there are none.
    fn move_menu(&self, most: usize) -> Vec<&str>;
}

/// A line's moves are found one at a time, so that the limits are looked at between them.
pub type TypedLine<'t> = Box<dyn Iterator<Item = TypedMove<'t>> + 't>;

#[derive(Clone, Copy)]
pub struct TypedMove<'t> {
    pub text: &'t str,
    pub times: u64,
}

impl<'t> TypedMove<'t> {
    pub fn once(text: &'t str) -> Self {
        Self { text, times: 1 }
    }

    pub fn alone(self) -> TypedLine<'t> {
        Box::new(std::iter::once(self))
    }

    /// Its text for each time that it is made, and whether that is a repeat.
    pub fn each_time(self) -> impl Iterator<Item = (&'t str, bool)> {
        (0..self.times).map(move |time| (self.text, time > 0))
    }
}

/// A typed name or move, as it is compared.
pub fn folded(text: &str) -> String {
    text.nfc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// The name that was meant: spelled exactly so but for spaces,
/// or else the only one that differs just in case.
pub fn find_typed<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let exact: String = typed.nfc().filter(|c| !c.is_whitespace()).collect();
    let is_exact = |name: &str| name.chars().filter(|c| !c.is_whitespace()).eq(exact.chars());
    let loose = folded(typed);
    names.clone().position(is_exact).or_else(|| {
        let alike = names.enumerate().filter(|(_, name)| folded(name) == loose);
        alike.unique_by(|&(_, name)| name).exactly_one().ok().map(|(number, _)| number)
    })
}

/// Says that a typed name is not known, and what may have been meant.
pub fn unknown<'a>(noun: &str, typed: &str, names: impl Iterator<Item = &'a str>) -> Refusal {
    let hint = closest(typed, names).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    Refusal::unreadable(format!("there is no {noun} called `{}`{hint}", quoted(typed)))
}
