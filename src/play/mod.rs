//! Playing a puzzle: the rules of the game and what each key does, with no screen.

mod controls;
mod game;
#[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only a page has gestures"))]
mod offers;
#[cfg(feature = "playground")]
mod tries;

pub use controls::{Choice, Key, Player};
#[cfg(feature = "playground")]
pub use game::Game;
#[cfg(feature = "playground")]
pub use tries::Try;
