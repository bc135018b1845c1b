//! What an editor asks of a file, in bytes and spans, with no protocol.

mod highlight;
mod names;

pub use highlight::Highlight;
pub use names::{Category, Completion};

use crate::diagnostic::{Diagnostic, Source, Sources};
use crate::expr::Names;
use crate::kinds::{Error, FileLoader, Parsed, formatted};
use crate::limits::{Limits, Stop};

/// One version of a file, parsed and with its names resolved. It goes through the same front end as `check`.
pub struct Document {
    parsed: Parsed,
    names: Names,
}

impl Document {
    pub fn new(source: Source, loader: FileLoader, limits: &Limits) -> Result<Self, Stop> {
        let parsed = Parsed::new(source, loader, limits)?;
        Ok(Self { names: parsed.names_with_nodes(), parsed })
    }

    pub fn sources(&self) -> &Sources {
        &self.parsed.sources
    }

    fn text(&self) -> &str {
        self.sources().main().text()
    }

    /// This unrolls every loop, so it may take far longer than the other questions.
    pub fn check(&self, limits: &Limits) -> Result<Vec<Diagnostic>, Stop> {
        match self.parsed.check(limits) {
            Ok(puzzle) => Ok(puzzle.warnings),
            Err(Error::Invalid(diagnosis) | Error::Fault(diagnosis)) => Ok(diagnosis.diagnostics),
            Err(Error::Stopped(stop)) => Err(stop),
        }
    }

    #[cfg(feature = "playground")]
    pub fn heuristics(&self) -> Vec<String> {
        self.parsed.heuristics_on_offer()
    }

    /// `None` if the file has a syntax error.
    pub fn formatted(&self) -> Option<String> {
        formatted(Source::new("", self.text()), &Limits::default()).ok()
    }
}
