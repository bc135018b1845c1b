//! The words that an answer to one puzzle may use.

use itertools::Itertools;

use crate::analysis::order::has_brief_states;
use crate::diagnostic::closest;
use crate::diagnostic::words::quoted;
use crate::kinds::{LONGEST_MOVE, Model, Refusal, Term, folded, is_run};
use crate::view::View;

pub struct Vocabulary<'a> {
    model: &'a dyn Model,
    /// Only states count, as in an order of expansion.
    pub is_of_states: bool,
    variables: Vec<String>,
    /// Where a state takes a line, what all have in common.
    skeleton: Option<Vec<char>>,
    /// Commas and arrows have their meanings within a move or a state.
    pub takes_whole_lines: bool,
    pub has_directions: bool,
    pub has_cells: bool,
}

/// A state's first letter and its marks.
fn skeleton(state: &str) -> Vec<char> {
    let marks = state.chars().filter(|mark| "(=|:[".contains(*mark)).sorted();
    state.chars().flat_map(char::to_lowercase).take(1).chain(marks).collect()
}

impl<'a> Vocabulary<'a> {
    pub fn of_moves(model: &'a dyn Model) -> Self {
        let view = model.view(model.start());
        Self {
            model,
            is_of_states: false,
            variables: view.variables().iter().map(|variable| folded(variable.name)).collect(),
            skeleton: None,
            takes_whole_lines: matches!(view, View::Banks(_)),
            has_directions: ["→", "↓", "←", "↑"]
                .iter()
                .any(|arrow| model.term(arrow) == Some(Term::Direction)),
            has_cells: view.walker().is_some(),
        }
    }

    pub fn of_states(model: &'a dyn Model) -> Self {
        let skeleton = (!has_brief_states(model)).then(|| skeleton(&model.state_text(model.start())));
        let takes_whole_lines = skeleton.is_some();
        Self {
            is_of_states: true,
            skeleton,
            takes_whole_lines,
            has_directions: false,
            ..Self::of_moves(model)
        }
    }

    pub fn term(&self, text: &str) -> Option<Term> {
        if text.len() > LONGEST_MOVE {
            return None;
        }
        match &self.skeleton {
            Some(marks) => (skeleton(text) == *marks && !text.ends_with(':')).then_some(Term::Place),
            None => self.model.term(text).filter(|&term| !self.is_of_states || term == Term::Place),
        }
    }

    pub fn sets_variable(&self, text: &str) -> bool {
        text.split_once('=').is_some_and(|(name, _)| self.variables.contains(&folded(name)))
    }

    /// Whether each letter of a word is a move, as in `RRDD` and `SAG`.
    pub fn is_run(&self, word: &str) -> bool {
        let mut letters = word.split_inclusive(|_| true);
        match letters.clone().next().and_then(|first| self.term(first)) {
            Some(Term::Direction) => {
                is_run(word) && letters.unique().all(|letter| self.term(letter).is_some())
            }
            Some(Term::Place) => {
                let is_name =
                    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
                !is_name
                    && self.model.has_single_letters()
                    && letters.all(|letter| self.term(letter).is_some())
            }
            _ => false,
        }
    }

    /// Whether a word is one move or several.
    pub fn holds_moves(&self, word: &str) -> bool {
        let letters = || word.split(|c: char| c.is_ascii_digit() || c == 'x').filter(|part| !part.is_empty());
        let is_short = word.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() <= 2);
        let has_counts = is_short
            && letters().next().is_some()
            && letters().all(|part| self.term(part) == Some(Term::Direction));
        self.term(word).is_some() || self.is_run(word) || has_counts
    }

    /// Whether a word is nearly a move, or nearly a run of them.
    pub fn is_slip(&self, word: &str) -> bool {
        let moves = word.split_inclusive(|_| true).filter(|letter| self.term(letter).is_some()).count();
        let is_nearly_run = !word.contains(char::is_lowercase) && word.len() > 3 && moves * 2 > word.len();
        is_nearly_run
            || closest(word, self.model.names_near(word).into_iter().filter(|name| name.len() > 1)).is_some()
    }

    pub fn refusal(&self, text: &str) -> Refusal {
        if text.len() > LONGEST_MOVE {
            return Refusal::because("it is far longer than any move");
        }
        if self.is_of_states && !matches!(self.model.view(self.model.start()), View::Place(_)) {
            let example = quoted(&self.model.state_text(self.model.start()));
            return Refusal::because(format!("it is no state; the start is written `{example}`"));
        }
        self.model.no_such_move(text)
    }
}
