//! A maze's cells, a byte each, inside a border of walls that spares every bounds check.

use std::collections::HashMap;

use super::Direction;
use super::bytes::HugeBytes;
use crate::diagnostic::Span;
use crate::kinds::packing::Field;

/// A place in the grid's bytes.
pub type Cell = u32;

/// Wide enough for a knight's move. The end of one row is also the border of the next.
const BORDER: usize = 2;

/// A byte is the number of a ground.
pub const WALL: u8 = 0;
pub const OPEN: u8 = 1;
/// The cell's ground is in `rare`.
pub const RARE: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Open,
    Start,
    Goal,
    Terrain(i64),
    /// Of a Moving AI map: it can be entered only from other water.
    Water,
    Prize,
    Key {
        is_prize: bool,
    },
    /// With the characters of the keys that open it.
    Door(Vec<String>),
    Portal,
    Arrow(Direction),
}

#[derive(Clone, Debug)]
pub struct Ground {
    pub role: Role,
    pub symbol: String,
    /// The statement that gave the role, unless it is a default.
    pub statement: Option<Span>,
    /// The bit of a key, or those of a door's keys.
    pub(super) keys: Vec<Field>,
}

impl Ground {
    pub(super) fn new(role: Role, symbol: &str, statement: Option<Span>) -> Self {
        Self { role, symbol: symbol.into(), statement, keys: vec![] }
    }

    /// Of entering it.
    #[inline]
    pub fn cost(&self) -> i64 {
        if let Role::Terrain(cost) = self.role { cost } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Floorplan {
    pub height: usize,
    pub width: usize,
    pub(super) bytes: HugeBytes,
    pub(super) grounds: Vec<Ground>,
    pub(super) rare: HashMap<Cell, usize>,
    /// In a drawing of lines, for each cell, a bit for each side that is fenced. Otherwise empty.
    pub(super) fences: Vec<u8>,
}

impl Floorplan {
    pub(super) fn walled(height: usize, width: usize) -> Self {
        let grounds = vec![Ground::new(Role::Wall, "", None), Ground::new(Role::Open, "", None)];
        Self {
            height,
            width,
            bytes: HugeBytes::zeros((height + 2 * BORDER) * (width + BORDER) + BORDER),
            grounds,
            rare: HashMap::new(),
            fences: vec![],
        }
    }

    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.width + BORDER
    }

    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        ((row + BORDER) * self.stride() + column + BORDER) as Cell
    }

    /// The row and column of a cell inside the drawing.
    #[inline]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        let offset = cell - self.cell(0, 0);
        let stride = self.stride() as Cell;
        ((offset / stride) as usize, (offset % stride) as usize)
    }

    pub fn position_text(&self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("({row}, {column})")
    }

    pub(super) fn is_inside(&self, cell: Cell) -> bool {
        if cell < self.cell(0, 0) {
            return false;
        }
        let (row, column) = self.position(cell);
        row < self.height && column < self.width
    }

    #[inline(always)]
    pub fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        cell.wrapping_add_signed(direction.down * self.stride() as i32 + direction.right)
    }

    #[inline(always)]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.bytes[cell as usize] == WALL
    }

    #[inline(always)]
    pub fn ground(&self, cell: Cell) -> &Ground {
        match self.bytes[cell as usize] {
            RARE => &self.grounds[self.rare[&cell]],
            number => &self.grounds[usize::from(number)],
        }
    }

    /// Whether every byte is `WALL` or `OPEN`, and no fence stands between them.
    pub(super) fn is_only_walls_and_floor(&self) -> bool {
        !self.has_fences() && self.grounds.iter().all(|ground| matches!(ground.role, Role::Wall | Role::Open))
    }

    pub fn has_fences(&self) -> bool {
        !self.fences.is_empty()
    }

    #[inline(always)]
    pub fn is_fenced(&self, cell: Cell, direction: Direction) -> bool {
        self.fences.get(cell as usize).is_some_and(|sides| sides & side_bit(direction) != 0)
    }

    /// Puts up or takes down the fence on one side of a cell, as seen from both sides.
    pub(super) fn set_fence(&mut self, cell: Cell, direction: Direction, is_fenced: bool) {
        let back = direction.turned_round();
        for (cell, bit) in [(cell, side_bit(direction)), (self.beside(cell, direction), side_bit(back))] {
            let sides = &mut self.fences[cell as usize];
            *sides = if is_fenced { *sides | bit } else { *sides & !bit };
        }
    }
}

/// One of four bits, for a straight direction.
#[inline(always)]
fn side_bit(direction: Direction) -> u8 {
    1 << (2 * direction.down + direction.right + 2)
}
