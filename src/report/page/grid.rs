//! What stays put on a grid.

use indexmap::IndexSet;
use itertools::iproduct;
use serde::Serialize;

use crate::drawing::{Point, TextId, is_floor, is_wall};
use crate::search::{Meter, SearchError};
use crate::view::GridState;

#[derive(Serialize)]
pub struct Backdrop {
    height: usize,
    width: usize,
    symbols: Vec<(String, Ground)>,
    /// Along the rows, each cell's place in `symbols`.
    cells: Vec<usize>,
    fences: String,
    trail: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Ground {
    Wall,
    Floor,
    /// Outside a board that has no walls.
    Void,
    Sign,
}

impl Backdrop {
    pub fn of(start: &GridState, meter: &Meter) -> Result<Self, SearchError> {
        let backdrop = start.canvas.backdrop();
        let grid = backdrop.grid;
        let (height, width) = grid.dimensions();
        let mut symbols = IndexSet::new();
        let mut cells = vec![];
        let mut fences = String::new();
        for at in iproduct!(0..height, 0..width) {
            meter.work(1)?;
            meter.push(&mut cells, symbols.insert_full(backdrop.text(at)).0)?;
            if grid.has_lines() {
                let sides = [Point::RIGHT, Point::DOWN, Point::LEFT, Point::UP];
                fences.push(fence_digit(sides.map(|side| grid.is_fenced(Point::at(at), side))));
            }
        }
        let has_void =
            grid.symbols.contains(&TextId::of(".")) && !symbols.iter().any(|symbol| is_wall(symbol));
        let grounded = |symbol: String| {
            let ground = match symbol.as_str() {
                " " if has_void => Ground::Void,
                wall if is_wall(wall) => Ground::Wall,
                floor if is_floor(floor) => Ground::Floor,
                _ => Ground::Sign,
            };
            (symbol, ground)
        };
        let symbols = symbols.into_iter().map(grounded).collect();
        Ok(Self { height, width, symbols, cells, fences, trail: start.canvas.leaves_trail })
    }
}

/// A bit for each fenced side: right, down, left and up, from the lowest.
pub fn fence_digit(sides: [bool; 4]) -> char {
    let bits = sides.iter().rfold(0, |bits, &is_fenced| bits << 1 | u32::from(is_fenced));
    char::from_digit(bits, 16).expect("four bits are one hexadecimal digit")
}
