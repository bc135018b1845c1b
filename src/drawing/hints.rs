//! What a file says about its drawing, apart from the drawing itself.

use super::ShapeName;
use crate::diagnostic::Span;

pub struct Hints {
    /// From a `shape` statement.
    pub shape: Option<(ShapeName, Span)>,
    /// The strings of its legend or its rules, with each range written out.
    pub strings: Vec<String>,
    /// In a grid, any symbol is a cell. In a maze, it needs a role.
    pub is_grid: bool,
    /// `terrain digits`.
    pub has_costs: bool,
}

impl Hints {
    /// Whether the drawing may be read in this shape.
    pub(super) fn allows(&self, shape: ShapeName) -> bool {
        self.shape.is_none_or(|(stated, _)| stated == shape)
    }

    pub(super) fn names(&self, character: char) -> bool {
        // A comma between two items only parts them.
        let has_it = |string: &String| match character {
            ',' => string.starts_with(',') || string.ends_with(','),
            _ => string.contains(character),
        };
        self.strings.iter().any(has_it)
    }

    pub(super) fn names_item(&self, item: &str) -> bool {
        self.strings.iter().any(|string| string.split([',', ' ']).any(|listed| listed == item))
    }

    /// Whether a number means something that no statement has to spell out.
    pub(super) fn takes_any_number(&self) -> bool {
        self.is_grid || self.has_costs
    }
}
