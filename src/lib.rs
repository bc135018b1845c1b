//! A declarative language for state-space puzzles, and its solver.
//!
//! [`Puzzle::load`] reads a river crossing, a maze or a custom puzzle. The puzzle can then be
//! [solved](Puzzle::solve), [counted](Puzzle::count), or used to [verify](Puzzle::verify) a person's
//! own solution. The library does no I/O.
//!
//! ```
//! use puzzle::{Limits, Outcome, Puzzle, Strategy};
//!
//! let farmer = Puzzle::load(
//!     "farmer.puzzle",
//!     "entities farmer, wolf, goat, cabbage
//!      boat capacity 2
//!      wolf eats goat unless farmer present
//!      goat eats cabbage unless farmer present",
//! )?;
//! let Outcome::Solved(solution) = farmer.solve(Strategy::Bfs, &Limits::default())? else {
//!     panic!("the farmer can cross");
//! };
//! assert_eq!(solution.steps(), 7);
//! assert_eq!(solution.moves()[0], "farmer, goat -> right");
//! # Ok::<(), puzzle::Error>(())
//! ```

// Each module imports only from those above it.
mod diagnostic;
mod limits;

mod syntax;

mod expr;

mod search;

mod kinds;

mod analysis;

mod report;

mod library;
mod lsp;

mod cli;

#[cfg(test)]
mod properties;

pub use analysis::Strategy;
pub use analysis::count::Count;
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::Severity;
pub use library::{Diagnostic, Error, Judgement, Limits, Loader, Outcome, Puzzle, Solution};
pub use limits::Stop;
