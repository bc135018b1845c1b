//! Places on a drawing, and steps between them.

use std::fmt;

/// The row and column of a cell.
pub type Square = (usize, usize);

/// A cell or a step, which need not lie inside any drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub row: i32,
    pub column: i32,
}

const fn point(row: i32, column: i32) -> Point {
    Point { row, column }
}

impl Point {
    pub const RIGHT: Self = point(0, 1);
    pub const DOWN: Self = point(1, 0);
    pub const LEFT: Self = point(0, -1);
    pub const UP: Self = point(-1, 0);
    pub const STAY: Self = point(0, 0);

    /// The four straight directions, the four diagonals, and none.
    pub const NAMED: [(&str, Self); 9] = [
        ("right", Self::RIGHT),
        ("down", Self::DOWN),
        ("left", Self::LEFT),
        ("up", Self::UP),
        ("down_right", point(1, 1)),
        ("down_left", point(1, -1)),
        ("up_left", point(-1, -1)),
        ("up_right", point(-1, 1)),
        ("stay", Self::STAY),
    ];

    /// `None` unless both parts, and their negatives, fit.
    #[inline]
    pub fn new(row: i64, column: i64) -> Option<Self> {
        let part = |number: i64| i32::try_from(number).ok().filter(|&part| part != i32::MIN);
        Some(point(part(row)?, part(column)?))
    }

    pub fn at((row, column): Square) -> Self {
        point(row as i32, column as i32)
    }

    /// The cell that it is in a drawing of this size, if any.
    #[inline]
    pub fn within(self, (height, width): Square) -> Option<Square> {
        let square = (usize::try_from(self.row).ok()?, usize::try_from(self.column).ok()?);
        (square.0 < height && square.1 < width).then_some(square)
    }

    /// As one number, which is what an expression works on.
    #[inline]
    pub fn packed(self) -> i64 {
        i64::from(self.row) << 32 | i64::from(self.column as u32)
    }

    #[inline]
    pub fn unpacked(value: i64) -> Self {
        point((value >> 32) as i32, value as i32)
    }

    /// This point, and so many times a step.
    #[inline]
    pub fn moved(self, times: i64, step: Self) -> Option<Self> {
        let part = |from: i32, by: i32| times.checked_mul(by.into())?.checked_add(from.into());
        Self::new(part(self.row, step.row)?, part(self.column, step.column)?)
    }

    pub fn clockwise(self) -> Self {
        point(self.column, -self.row)
    }

    /// Rows apart plus columns apart.
    pub fn distance(self, other: Self) -> i64 {
        i64::from(self.row.abs_diff(other.row)) + i64::from(self.column.abs_diff(other.column))
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, point)| point)
    }

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, point)| *point == self).map(|&(name, _)| name)
    }

    /// The arrow that is nearest to its way.
    pub fn arrow(self) -> char {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']];
        ARROWS[(self.row.signum() + 1) as usize][(self.column.signum() + 1) as usize]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.column)
    }
}
