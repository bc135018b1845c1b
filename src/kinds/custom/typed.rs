//! Reads a move as a person types it.

use itertools::Itertools;

use super::Custom;
use super::evaluator::MoveEvaluator;
use super::rules::attempt;
use crate::diagnostic::words::quoted;
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::{TypedMoves, find_typed, unknown};
use crate::search::{Meter, SearchError};

impl TypedMoves for Custom {
    fn split_line<'t>(&self, line: &'t str) -> Box<dyn Iterator<Item = &'t str> + 't> {
        Box::new(std::iter::once(line))
    }

    fn takes_number(&self, _: &str) -> bool {
        false
    }

    fn names_state(&self, _: &[u64], _: &str) -> bool {
        false
    }

    /// `pour 1 2` is `pour(1, 2)`, and `turn()` is `turn`.
    fn attempt_typed(&self, state: &[u64], typed: &str, _: &Meter) -> Result<Attempt, SearchError> {
        let mut words = typed.split(['(', ')', ',', ' ', '\t']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or(typed);
        let bracketed = format!("{name}({})", words.format(", "));
        let find = |text: &str| find_typed(text, self.moves.iter().map(|step| step.name.as_str()));
        match find(typed.trim_end_matches("()")).or_else(|| find(&bracketed)) {
            Some(found) => attempt(&mut MoveEvaluator::new(self, state), &self.moves[found]),
            None => Ok(Attempt::refused(typed, self.no_such_move(name, typed))),
        }
    }

    fn move_menu(&self, most: usize) -> Vec<&str> {
        self.moves.iter().take(most).map(|step| step.name.as_str()).collect()
    }
}

impl Custom {
    fn no_such_move(&self, name: &str, typed: &str) -> Refusal {
        let names = self.declared.iter().map(|(name, _)| name.as_str());
        let Some(found) = find_typed(name, names.clone()) else { return unknown("move", name, names) };
        let (_, head) = self.declared[found];
        let example = match self.moves.iter().find(|step| step.head == head) {
            Some(step) => format!("; one of them is `{}`", step.name),
            None => String::new(),
        };
        Refusal::because(format!("`{}` is not among its moves{example}", quoted(typed))).by(Some(head))
    }
}
