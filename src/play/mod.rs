//! Playing a puzzle: the rules of the game and what each key does, with no screen.

mod controls;
mod game;
#[cfg(feature = "playground")]
mod tries;

pub use controls::{Choice, Key, Player};
#[cfg(feature = "playground")]
pub use game::{Game, MOST_MOVES};
#[cfg(feature = "playground")]
pub use tries::Try;
