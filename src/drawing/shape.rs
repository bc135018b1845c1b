//! The shapes that a drawing can have.

use std::fmt;

use super::lines::Posts;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    MovingAi,
    Matrix,
    Lines(Posts),
    Spaced,
    Blocks,
}

/// What `shape` can be followed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeName {
    Blocks,
    Spaced,
    Matrix,
    Lines,
}

impl Shape {
    pub fn name(&self) -> ShapeName {
        match self {
            Self::MovingAi | Self::Blocks => ShapeName::Blocks,
            Self::Matrix => ShapeName::Matrix,
            Self::Lines(_) => ShapeName::Lines,
            Self::Spaced => ShapeName::Spaced,
        }
    }
}

impl ShapeName {
    pub const ALL: [Self; 4] = [Self::Blocks, Self::Spaced, Self::Matrix, Self::Lines];

    /// In any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.word().eq_ignore_ascii_case(word))
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Spaced => "spaced",
            Self::Matrix => "matrix",
            Self::Lines => "lines",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Blocks => "each character is a cell",
            Self::Spaced => "every second character is a cell",
            Self::Matrix => "each item of a row is a cell",
            Self::Lines => "the cells lie between the lines",
        }
    }
}

impl fmt::Display for ShapeName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.word())
    }
}
