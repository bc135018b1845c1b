//! A board of cells, and a walker on it.

use std::collections::HashMap;
use std::fmt;

use crate::diagnostic::words::listed;
use crate::drawing::{Square, TextId};
use crate::expr::NamedDatum;

/// Characters to draw in place of some cells' own.
pub type Overlay = HashMap<Square, char>;

/// A board may have millions of cells, so it is asked about them rather than copied.
pub trait Board {
    /// In rows and columns.
    fn dimensions(&self) -> Square;

    fn tile(&self, at: Square) -> Tile<'_>;

    /// Whether a line parts a cell from its neighbour to the right, below, to the left and above.
    /// `None` on a board that has no such lines.
    fn fences(&self, at: Square) -> Option<[bool; 4]>;

    fn goals(&self) -> Vec<Square>;

    /// Whether the drawing itself marks a cell as the start or a goal.
    fn is_marked(&self, at: Square) -> bool;

    /// Whether moves are jumps, which no arrow stands for.
    fn has_jumps(&self) -> bool;

    /// Whether a move goes on until something stops it.
    fn is_slippery(&self) -> bool;

    /// Where the walker is in a state.
    fn position(&self, state: &[u64]) -> Square;

    /// The way that the walker goes from a state to the next.
    fn track(&self, before: &[u64], after: &[u64]) -> Track;

    /// The lines of the drawing, in its own characters.
    fn redraw(&self, marks: &Overlay) -> Vec<String>;

    /// At most `height` of those lines around a cell, and the line and screen column of that cell among them.
    fn redraw_around(&self, marks: &Overlay, at: Square, height: usize) -> (Vec<String>, Square);
}

#[derive(PartialEq, Eq)]
pub enum Tile<'a> {
    Wall,
    Floor,
    /// Floor with a symbol that the maze's own rules may read.
    Sign(TextId),
    Water,
    Terrain {
        cost: i64,
    },
    Prize {
        symbol: &'a str,
    },
    Key {
        symbol: &'a str,
        is_prize: bool,
    },
    Door {
        symbol: &'a str,
        keys: &'a [String],
    },
    Portal {
        symbol: &'a str,
    },
    Arrow(char),
}

impl Tile<'_> {
    /// Whether a path may be drawn over it without hiding anything.
    pub fn is_bare(&self) -> bool {
        matches!(self, Self::Floor | Self::Water | Self::Terrain { .. })
    }

    /// Whether something lies on it until it is entered.
    pub fn holds_something(&self) -> bool {
        matches!(self, Self::Prize { .. } | Self::Key { .. })
    }
}

pub struct Track {
    /// The arrow of its direction.
    pub arrow: char,
    /// In order. After a portal the walker is elsewhere than on the last.
    pub entered: Vec<Square>,
}

pub struct Walker<'a> {
    pub board: &'a dyn Board,
    pub at: Square,
    /// Those held, if the board has any.
    pub keys: Option<Vec<&'a str>>,
    pub collected: Vec<Square>,
    /// How many there are to collect in all.
    pub prizes: usize,
    /// Present where the maze has rules of its own.
    pub variables: Option<Vec<NamedDatum<'a>>>,
}

impl Walker<'_> {
    /// "holding a and b, 1 of 3 collected, fuel = 2", if there is anything to say.
    pub fn belongings(&self) -> Option<String> {
        let mut parts = vec![];
        if let Some(keys) = self.keys.as_ref().filter(|keys| !keys.is_empty()) {
            parts.push(format!("holding {}", listed(keys, "and")));
        }
        if self.prizes > 0 {
            parts.push(format!("{} of {} collected", self.collected.len(), self.prizes));
        }
        parts.extend(self.variables.iter().flatten().map(NamedDatum::to_string));
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

impl fmt::Display for Walker<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.belongings() {
            Some(belongings) => write!(out, "{:?}, {belongings}", self.at),
            None => write!(out, "{:?}", self.at),
        }
    }
}
