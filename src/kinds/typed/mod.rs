//! Moves as a person types them.

pub mod compass;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::rules::{Attempt, Refusal};
use crate::diagnostic::closest;
use crate::diagnostic::words::quoted;
use crate::search::{Meter, SearchError};
use crate::view::Square;

/// In bytes. It is room for every entity that a river can have.
pub const LONGEST_MOVE: usize = 1 << 20;

/// What a text is to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// A node or a cell, which is a state and also the move that leads to it.
    Place,
    Direction,
    Action,
}

/// What a kind knows of its moves' names. How an answer lays them out is no concern of its own.
pub trait TypedMoves {
    /// `None` unless the whole text is one move, in some state.
    fn term(&self, typed: &str) -> Option<Term>;

    /// Why a text is none.
    fn no_such_move(&self, typed: &str) -> Refusal;

    /// A few names that a word may be a slip for.
    fn names_near(&self, typed: &str) -> Vec<&str>;

    /// Whether every place has a name of one character.
    fn has_single_letters(&self) -> bool;

    /// Whether the text names this state, as a list of states begins by doing.
    fn names_state(&self, state: &[u64], typed: &str) -> bool;

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError>;

    /// The first `most` moves that a player picks by name. Where moves are put together, as loads are,
    /// there are none.
    fn move_menu(&self, most: usize) -> Vec<&str>;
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
pub fn unknown<'a>(noun: &str, typed: &str, names: impl IntoIterator<Item = &'a str>) -> Refusal {
    let hint = closest(typed, names).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    Refusal::because(format!("there is no {noun} called `{}`{hint}", quoted(typed)))
}

/// `(2, 5)`, `[2, 5]` or `2,5`.
pub fn cell_named(typed: &str) -> Option<Square> {
    let inside = |opener, closer| typed.strip_prefix(opener)?.strip_suffix(closer);
    let (row, column) =
        inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(typed).split_once([',', '，'])?;
    row.trim().parse().ok().zip(column.trim().parse().ok())
}

/// Whether a word is among those that blanks part in `list`, in any letter case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
