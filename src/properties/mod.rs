//! Properties that must hold of every puzzle, tried on seeded random ones.

mod dice;
mod files;
mod generate;
mod oracle;
mod searches;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::{Invalid, Parsed, Puzzle};

fn load(text: &str) -> Result<Puzzle, Invalid> {
    Parsed::new(Source::new("random.puzzle", text), &|_| {
        Err(Diagnostic::new(Code::File, "no files here").into())
    })
    .check()
}

/// Runs a check, and shows the text that it was about if it fails.
fn about(text: &str, check: impl FnOnce()) {
    if let Err(failure) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)) {
        eprintln!("The puzzle was:\n{text}");
        std::panic::resume_unwind(failure);
    }
}
