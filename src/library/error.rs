//! Errors and diagnostics as a caller reads them.

use std::fmt;

use itertools::Itertools;

use crate::diagnostic::{self, Severity, Sources, render};
use crate::kinds;
use crate::limits::Stop;

/// Why there is no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text has mistakes. At least one of these is an error.
    #[error("{}", .0.iter().format("\n"))]
    Invalid(Vec<Diagnostic>),
    /// An expression failed during the search. The help gives the moves that lead there.
    #[error("{0}")]
    Fault(Diagnostic),
    /// A limit was reached, so the answer is unknown.
    #[error("stopped by {0}")]
    Stopped(Stop),
}

impl Error {
    pub(super) fn new(error: kinds::Error) -> Self {
        match error {
            kinds::Error::Invalid(found) => {
                Self::Invalid(Diagnostic::all(&found.diagnostics, &found.sources))
            }
            kinds::Error::Fault(found) => {
                Self::Fault(Diagnostic::all(&found.diagnostics, &found.sources).remove(0))
            }
            kinds::Error::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

/// One mistake or doubt. It displays as the command shows it, with its source line.
#[derive(Clone)]
pub struct Diagnostic {
    record: Box<diagnostic::Diagnostic>,
    sources: Sources,
}

impl Diagnostic {
    pub(super) fn all(records: &[diagnostic::Diagnostic], sources: &Sources) -> Vec<Self> {
        records
            .iter()
            .map(|record| Self { record: Box::new(record.clone()), sources: sources.clone() })
            .collect()
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.record.code.severity()
    }

    /// A stable name for its kind, such as `puzzle::unknown_name`.
    pub fn code(&self) -> &str {
        self.record.code.name()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.record.message
    }

    /// How to put it right.
    pub fn help(&self) -> Option<&str> {
        self.record.help.as_deref()
    }

    /// The name of the text that it is in.
    pub fn file(&self) -> &str {
        self.sources.locate(&self.record).0
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.sources.locate(&self.record).1
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> usize {
        self.sources.locate(&self.record).2
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&render(&self.record, &self.sources, false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}: {}: {}", self.file(), self.line(), self.column(), self.code(), self.message())
    }
}
