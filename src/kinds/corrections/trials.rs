//! Checks a file again and again, each time with other edits.

use std::sync::Arc;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Span};
use crate::kinds::Model;
use crate::kinds::edits::{Edit, Edits};
use crate::limits::{Limits, Stop};
use crate::syntax::advice::Context;

const MOST_TRIALS: usize = 1_000;

/// What checking a text found.
pub struct Reading {
    pub errors: Vec<Diagnostic>,
    /// Those that could not be read too.
    pub statements: Vec<Span>,
    pub context: Context,
    /// If not, the line that gives the kind is missing or broken, and nothing else has been checked.
    pub has_puzzle: bool,
    pub model: Option<Arc<dyn Model>>,
}

/// Checks a text in place of the file's own.
pub type Reader<'a> = &'a dyn Fn(String, &Limits) -> Result<Reading, Stop>;

pub struct Trials<'a> {
    pub text: &'a str,
    reader: Reader<'a>,
    limits: Limits,
    left: usize,
}

impl<'a> Trials<'a> {
    pub fn new(text: &'a str, reader: Reader<'a>, limits: &Limits, time: Duration) -> Self {
        Self { text, reader, limits: limits.within(time), left: MOST_TRIALS }
    }

    pub fn are_spent(&self) -> bool {
        self.left == 0 || self.limits.check().is_err()
    }

    /// `None` if that is more work than advice is worth.
    pub fn of_text(&mut self, text: String) -> Option<Reading> {
        if self.are_spent() {
            return None;
        }
        self.left -= 1;
        (self.reader)(text, &self.limits).ok()
    }

    /// Its spans are those of the file as it was written.
    pub fn of_edits<'e>(&mut self, edits: impl Iterator<Item = &'e Edit>) -> Option<Reading> {
        let edits = Edits::new(edits)?;
        let mut reading = self.of_text(edits.applied_to(self.text))?;
        for statement in &mut reading.statements {
            *statement = edits.original_span(*statement);
        }
        let errors = reading.errors.into_iter().map(|error| edits.original_diagnostic(error)).collect();
        Some(Reading { errors, ..reading })
    }
}
