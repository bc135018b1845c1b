//! A game in a form that can be stored, and taken up again.

use serde::{Deserialize, Serialize};

use super::game::{Game, Position};
use crate::view::MoveName;

/// From the start to a restart, or to now.
#[derive(Serialize, Deserialize)]
pub struct Try {
    /// Its place among the puzzle's starts.
    #[serde(default)]
    start: usize,
    moves: Vec<String>,
    hints: usize,
}

impl Game {
    /// Those that were restarted, and then this one.
    pub fn tries(&self) -> Vec<Try> {
        let earlier = self.restarted.iter().map(|(history, hints)| (history, *hints));
        let record = |(history, hints): (&Vec<Position>, usize)| {
            let names = history.iter().filter_map(|position| position.reached_by.as_ref());
            Try { start: self.start_of(history), moves: names.map(MoveName::to_string).collect(), hints }
        };
        earlier.chain([(&self.history, self.hints)]).map(record).collect()
    }

    /// Takes up what `tries` gave.
    pub fn resume(&mut self, tries: &[Try]) {
        let Some((last, earlier)) = tries.split_last() else { return };
        for Try { start, moves, hints } in earlier {
            self.begin_at(*start);
            _ = moves.iter().all(|typed| self.advance(typed));
            self.hints = *hints;
            self.restart();
        }
        self.begin_at(last.start);
        self.announce();
        self.try_moves(last.moves.iter().map(String::as_str));
        self.hints = last.hints;
    }
}
