//! The plain rules of a puzzle: slow, simple, and able to say why a move is refused.
//! Replay, `verify`, traces, pictures and play all go through them.

use std::fmt::Display;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Fault, Sources, Span, closest};
use crate::search::{Cost, Meter, SearchError, States};

/// Called with each move of a path, and its cost.
pub type EachMove<'a> = &'a mut dyn FnMut(&dyn Display, Cost);

pub trait Rules {
    fn start(&self) -> &[u64];

    fn is_goal(&self, state: &[u64]) -> Result<bool, SearchError>;

    /// The first `most` moves that could be tried, in move order.
    fn attempts(&self, state: &[u64], most: usize, meter: &Meter) -> Result<Vec<Attempt>, SearchError>;

    /// Tries a move as a person would type it.
    fn attempt_typed(&self, state: &[u64], typed: &str) -> Result<Attempt, SearchError>;

    /// Finds the move behind each step of a path. A step that has none is an internal fault.
    fn replay(&self, path: &States, meter: &Meter, each: EachMove) -> Result<(), SearchError>;

    fn state_json(&self, state: &[u64]) -> serde_json::Value;

    fn state_text(&self, state: &[u64]) -> String;

    /// A rough measure of how far a state is from the goal.
    fn shortfall(&self, state: &[u64]) -> u64;

    /// What every move costs, if all cost the same.
    fn uniform_cost(&self) -> Option<Cost>;

    /// What one move is called.
    fn step_noun(&self) -> &'static str;
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub text: String,
    pub result: Result<(Vec<u64>, Cost), Refusal>,
}

impl Attempt {
    pub fn refused(text: &str, refusal: Refusal) -> Self {
        Self { text: text.into(), result: Err(refusal) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The statement that refuses the move, where one does.
    pub statement: Option<Span>,
    pub detail: String,
    /// The move could be made, but it breaks a rule. A wall or a move's own `if` is no such thing.
    pub breaks_rule: bool,
}

impl Refusal {
    pub fn because(detail: impl Into<String>) -> Self {
        Self { statement: None, detail: detail.into(), breaks_rule: false }
    }

    pub fn by(self, statement: Option<Span>) -> Self {
        Self { statement, ..self }
    }

    pub fn describe(&self, sources: &Sources) -> String {
        let Some(statement) = self.statement else { return self.detail.clone() };
        let line = format!("line {}: {}", sources.line(statement), quoted(sources.text(statement)));
        if self.detail.is_empty() { line } else { format!("{line} ({})", self.detail) }
    }
}

#[cold]
pub fn does_not_replay() -> SearchError {
    let bug = Diagnostic::new(Code::Internal, "the search found a path that the puzzle's rules do not allow");
    Fault::from(bug.help("this is a bug in `puzzle`, not in your file; please report it with the file"))
        .into()
}

pub fn checked_cost(cost: i64, span: Option<Span>) -> Result<Cost, Fault> {
    match span {
        Some(span) if cost < 0 => Err(Diagnostic::new(Code::BadValue, "a cost cannot be below 0")
            .at(span, format!("this is {cost}"))
            .into()),
        _ => Ok(Cost::of(cost)),
    }
}

/// A typed name or move, as it is compared.
pub fn folded(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    text.nfc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// The one name that was meant: spelled exactly so, or else differing just in case and spacing.
pub fn find_typed<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let wanted = folded(typed);
    let exact = names.clone().position(|name| {
        name.split_whitespace().flat_map(str::chars).eq(typed.split_whitespace().flat_map(str::chars))
    });
    exact.or_else(|| names.into_iter().position(|name| folded(name) == wanted))
}

/// Says that a typed name is not known, and what may have been meant.
pub fn unknown<'a>(noun: &str, typed: &str, names: impl Iterator<Item = &'a str>) -> Refusal {
    let hint = closest(typed, names).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    Refusal::because(format!("there is no {noun} called `{}`{hint}", quoted(typed)))
}
