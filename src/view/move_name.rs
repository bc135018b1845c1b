//! The name of a move.

use std::fmt;

use crate::drawing::Point;

/// A move as it is written: `down`, `pour(1, 2)`, `farmer, goat -> right`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveName {
    pub action: String,
    /// The action where there is a better way to put it: `pour(from 1, to 2)`, `1 missionary`.
    pub caption: Option<String>,
    /// Where a boat goes, which a picture may leave out.
    pub destination: Option<String>,
    pub aim: Option<Aim>,
}

/// What a move's only binder points at, so that an arrow key or a finger can make the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Towards(Point),
    At(Point),
}

impl MoveName {
    /// The action, for the eye rather than for a program.
    pub fn label(&self) -> &str {
        self.caption.as_ref().unwrap_or(&self.action)
    }

    /// The whole move, in a form that can also be typed.
    pub fn captioned(&self) -> String {
        match &self.destination {
            Some(destination) => format!("{} -> {destination}", self.label()),
            None => self.label().into(),
        }
    }

    /// The whole move, with a real arrow.
    pub fn shown(&self) -> String {
        match &self.destination {
            Some(destination) => format!("{} → {destination}", self.label()),
            None => self.label().into(),
        }
    }
}

impl From<&str> for MoveName {
    fn from(action: &str) -> Self {
        Self { action: action.into(), caption: None, destination: None, aim: None }
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.destination {
            Some(destination) => write!(out, "{} -> {destination}", self.action),
            None => write!(out, "{}", self.action),
        }
    }
}
