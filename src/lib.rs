//! A declarative language for state-space puzzles, and its solver.
//!
//! [`Puzzle::load`] reads a graph, a river crossing, a maze or a custom puzzle. The puzzle can then be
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

// Much of the reports, play and the editor is called only by the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod diagnostic;
mod tuning;

mod limits;

mod drawing;
mod syntax;

mod expr;
mod machine;

mod search;
mod view;

mod kinds;

mod analysis;

mod report;

mod editor;
mod library;
mod play;

#[cfg(feature = "playground")]
mod playground;

#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "python")]
mod python;

#[cfg(test)]
mod properties;

pub use analysis::{Strategy, UnknownStrategy};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::Severity;
pub use kinds::Count;
pub use library::{
    Cancellation, Diagnostic, Error, Judgement, Limits, Loader, Outcome, Puzzle, Solution, Statistics,
};
pub use limits::Stop;
