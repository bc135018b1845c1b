//! Why a question about a puzzle has no answer.

use crate::diagnostic::{Diagnosis, Diagnostic, Source, Sources};
use crate::drawing::{drawing_in_png, is_png};
use crate::limits::Stop;

#[derive(Clone, Debug)]
pub enum Error {
    /// The file or an option has at least one error.
    Invalid(Diagnosis),
    /// An expression failed in a state that was met.
    Fault(Diagnosis),
    Stopped(Stop),
}

impl Error {
    /// For a file that could not be read at all.
    pub fn unread(name: &str, error: Diagnostic) -> Self {
        Self::Invalid(Diagnosis { diagnostics: vec![error], sources: Sources::new(Source::new(name, "")) })
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        match self {
            Self::Invalid(diagnosis) | Self::Fault(diagnosis) => Some(diagnosis),
            Self::Stopped(_) => None,
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A file's bytes as its text, or a picture's as its drawing.
pub fn decoded(name: &str, bytes: Vec<u8>) -> Result<Source, Error> {
    let source = if is_png(&bytes) {
        drawing_in_png(&bytes).map(|drawing| Source::new(name, drawing))
    } else {
        Source::decode(name, bytes)
    };
    source.map_err(|error| Error::unread(name, *error))
}
