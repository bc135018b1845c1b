//! How cheaply the walker can cover ground, with the file's own moves.

use crate::expr::{Effect, Variables};
use crate::kinds::maze::Maze;
use crate::kinds::pace::{Metric, Pace, reach};
use crate::kinds::task::Move;

pub fn pace(maze: &Maze, here: usize, each_step: &[Effect], moves: &[Move], variables: &Variables) -> Pace {
    let own = Pace::of(maze);
    let stays = |effects: &[Effect]| reach(effects, here, Metric::King) == Some(0);
    if stays(each_step) && moves.iter().all(|it| stays(&it.effects)) {
        return own;
    }
    // A cost with diagonals cannot be divided.
    let metric = if own.metric == Metric::Octile { Metric::King } else { own.metric };
    let step = (own.cost, reach(each_step, here, metric).map(|further| 1 + further));
    let moves = moves.iter().map(|it| (it.price.least(variables), reach(&it.effects, here, metric)));
    Pace::cheapest(metric, moves.chain([step])).unwrap_or(own)
}
