//! The ways to move.

use crate::drawing::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub name: &'static str,
    pub down: i32,
    pub right: i32,
}

const fn direction(name: &'static str, down: i32, right: i32) -> Direction {
    Direction { name, down, right }
}

/// The four straight directions, then the diagonals.
pub const KING: [Direction; 8] = [
    direction("right", 0, 1),
    direction("down", 1, 0),
    direction("left", 0, -1),
    direction("up", -1, 0),
    direction("down_right", 1, 1),
    direction("down_left", 1, -1),
    direction("up_left", -1, -1),
    direction("up_right", -1, 1),
];

/// Each is named for its long leg first.
pub const KNIGHT: [Direction; 8] = [
    direction("right_down", 1, 2),
    direction("down_right", 2, 1),
    direction("down_left", 2, -1),
    direction("left_down", 1, -2),
    direction("left_up", -1, -2),
    direction("up_left", -2, -1),
    direction("up_right", -2, 1),
    direction("right_up", -1, 2),
];

impl Direction {
    pub const RIGHT: Self = KING[0];
    pub const DOWN: Self = KING[1];
    pub const LEFT: Self = KING[2];
    pub const UP: Self = KING[3];

    pub fn of_side(side: Point) -> Self {
        let is_towards = |way: &Self| (way.down, way.right) == (side.row, side.column);
        KING.into_iter().find(is_towards).expect("a side lies in a straight direction")
    }

    pub fn is_straight(self) -> bool {
        self.down == 0 || self.right == 0
    }

    /// The step that undoes it. It is for finding cells, and keeps this one's name.
    pub fn turned_round(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }

    pub fn is_jump(self) -> bool {
        self.down.abs() + self.right.abs() == 3
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        (self.down, self.right) == (other.down, other.right)
    }

    pub fn arrow(self) -> char {
        Point { row: self.down, column: self.right }.arrow()
    }
}
