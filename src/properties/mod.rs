//! Properties that must hold of every puzzle, tried on seeded random ones.

mod dice;
mod files;
mod generate;
mod oracle;
mod searches;

use crate::kinds::testing::load;

/// Runs a check, and shows the text that it was about if it fails.
fn about(text: &str, check: impl FnOnce()) {
    if let Err(failure) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)) {
        eprintln!("The puzzle was:\n{text}");
        std::panic::resume_unwind(failure);
    }
}
