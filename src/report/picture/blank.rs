//! A maze with no search on it: an exam's figure, or one state in a notebook.

use itertools::Itertools;

use super::colours;
use super::still::Still;
use crate::search::{Meter, SearchError, States};
use crate::view::{Board, Tile};

/// With a disc on the cell of each of `states`.
pub fn blank_svg(
    title: String,
    board: &dyn Board,
    states: &States,
    meter: &Meter,
) -> Result<String, SearchError> {
    let mut still = Still::of_board(board);
    let is_rough = |at| matches!(board.tile(at), Tile::Terrain { cost: 2.. } | Tile::Water);
    still.fill("ice", colours::ICE, &|_| board.is_slippery(), meter)?;
    still.fill("rough", colours::ROUGH, &is_rough, meter)?;
    still.fill("wall", colours::WALL, &|at| board.tile(at) == Tile::Wall, meter)?;
    still.ends = board.goals().into_iter().map(|goal| (goal, 'G', colours::GOOD)).collect_vec();
    still.mark_starts(board, states);
    let caption = vec!["A cell is (row, column).".into()];
    Ok(Still { title, caption, has_coordinates: true, ..still }.to_svg())
}
