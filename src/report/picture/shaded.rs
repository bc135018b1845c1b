//! A maze or a grid, shaded by the least cost of reaching each cell.

use itertools::iproduct;

use super::still::{Still, has_room_for_marks};
use super::{colours, heading, label};
use crate::analysis::reach::Reach;
use crate::drawing::TextId;
use crate::kinds::Puzzle;
use crate::report::text::reach_summary;
use crate::search::{Meter, SearchError};
use crate::view::{Tile, View};

const MOST_SHADES: usize = 24;

/// `None` if the puzzle has no walker.
pub fn shaded_svg(puzzle: &Puzzle, reach: &Reach, meter: &Meter) -> Result<Option<String>, SearchError> {
    let model = &*puzzle.model;
    let Some(shading) = reach.shading(MOST_SHADES) else { return Ok(None) };
    let dimensions @ (height, width) = shading.cells.dimensions;
    let start = model.view(model.start());
    let mut still = Still { dimensions, ..Still::default() };
    if let Some(walker) = start.walker() {
        let board = walker.board;
        still = Still::of_board(board);
        still.fill("wall", colours::WALL, &|at| board.tile(at) == Tile::Wall, meter)?;
        still.mark_starts(board, model.starts());
    } else if let View::Grid(state) = &start {
        let wall = TextId::of("#");
        let is_wall = |at| state.canvas.grid.text_at(at) == wall;
        still.fill("wall", colours::WALL, &is_wall, meter)?;
        if has_room_for_marks(dimensions) {
            let backdrop = state.canvas.backdrop();
            let cells = iproduct!(0..height, 0..width).filter(|&at| !is_wall(at));
            still.marks =
                cells.map(|at| (at, label(&backdrop.text(at)))).filter(|(_, text)| text != ".").collect();
        }
    }
    for shade in 0..shading.shades.len() {
        let share = shade as f64 / (shading.shades.len() - 1).max(1) as f64;
        still.fill("reached", &colours::of_distance(share), &|at| shading.at(at) == Some(shade), meter)?;
    }
    let caption = vec![reach_summary(model, reach), "The deeper the colour, the farther the cell.".into()];
    Ok(Some(Still { title: heading(puzzle, "Distances"), caption, ..still }.to_svg()))
}
