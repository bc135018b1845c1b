//! Reads a maze's moves as a person types them.

use itertools::Itertools;

use super::{Direction, Maze};
use crate::diagnostic::words::{choices, quoted};
use crate::kinds::rules::{Refusal, folded};

fn cell(typed: &str) -> Option<(usize, usize)> {
    let (row, column) = typed.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    row.trim().parse().ok().zip(column.trim().parse().ok())
}

impl Maze {
    /// A line may hold several directions, or several cells as `run` lists them.
    pub fn split_moves<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let cells = line
            .match_indices('(')
            .filter_map(|(at, _)| Some(&line[at..=at + line[at..].find(')')?]))
            .filter(|text| cell(text).is_some())
            .collect_vec();
        match self.named(line) {
            Some(_) => vec![line],
            None if !cells.is_empty() => cells,
            None => line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty()).collect(),
        }
    }

    /// Whether the text names the cell that a state is in, as a list of cells begins by doing.
    pub fn is_typed_position(&self, state: &[u64], typed: &str) -> bool {
        cell(typed) == Some(self.grid.position(self.cell(state)))
    }

    fn named(&self, typed: &str) -> Option<Direction> {
        let plain = |text: &str| folded(text).replace(['_', '-'], "");
        self.directions.iter().copied().find(|direction| {
            let is_initial = direction.is_straight() && typed.eq_ignore_ascii_case(&direction.name[..1]);
            plain(direction.name) == plain(typed)
                || is_initial
                || !direction.is_jump() && typed.chars().eq([direction.arrow()])
        })
    }

    pub(super) fn read_direction(&self, state: &[u64], typed: &str) -> Result<Direction, Refusal> {
        let Some(target) = cell(typed) else {
            let known = choices(self.directions.iter().map(|direction| direction.name));
            return self.named(typed).ok_or_else(|| {
                Refusal::because(format!(
                    "`{}` is not a move of this maze, which goes {known}",
                    quoted(typed)
                ))
            });
        };
        let is_target = |cell| self.grid.is_inside(cell) && self.grid.position(cell) == target;
        let lands_there = |&direction: &Direction| {
            let mut next = state.to_vec();
            self.walk(&mut next, direction, drop).is_ok() && is_target(self.cell(&next))
        };
        // A move that is blocked on its way there can then say by what.
        let is_blocked_there = |&direction: &Direction| {
            is_target(self.grid.beside(self.cell(state), direction))
                && self.walk(&mut state.to_vec(), direction, drop).is_err()
        };
        let directions = || self.directions.iter().copied();
        directions()
            .find(lands_there)
            .or_else(|| directions().find(is_blocked_there))
            .ok_or_else(|| Refusal::because("no move ends on that cell"))
    }
}
