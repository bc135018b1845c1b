//! Places on a drawing, and steps between them.

/// The row and column of a cell.
pub type Square = (usize, usize);

/// A cell or a step, which need not lie inside any drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub row: i32,
    pub column: i32,
}

impl Point {
    pub const RIGHT: Self = Self { row: 0, column: 1 };
    pub const DOWN: Self = Self { row: 1, column: 0 };
    pub const LEFT: Self = Self { row: 0, column: -1 };
    pub const UP: Self = Self { row: -1, column: 0 };
}
