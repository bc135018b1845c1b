//! Reads a maze's moves as a person types them: as directions, or as the cells that they lead to.

use super::{Direction, Maze};
use crate::diagnostic::words::{choices, quoted};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::compass::direction_meant;
use crate::kinds::typed::{Term, TypedMoves, cell_named};
use crate::search::{Meter, SearchError};
use crate::view::Square;

impl TypedMoves for Maze {
    fn term(&self, typed: &str) -> Option<Term> {
        self.named(typed).map(|_| Term::Direction).or_else(|| cell_named(typed).map(|_| Term::Place))
    }

    fn no_such_move(&self, typed: &str) -> Refusal {
        let known = choices(self.directions.iter().map(|direction| direction.name));
        Refusal::because(format!("`{}` is not a move of this maze, which goes {known}", quoted(typed)))
    }

    fn names_near(&self, _: &str) -> Vec<&str> {
        self.directions
            .iter()
            .map(|direction| direction.name)
            .chain(["north", "east", "south", "west"])
            .collect()
    }

    fn has_single_letters(&self) -> bool {
        false
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        cell_named(typed) == Some(self.floor.position(self.cell(state)))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, _: &Meter) -> Result<Attempt, SearchError> {
        let direction = match cell_named(typed) {
            Some(target) => {
                self.direction_to(target, state).ok_or_else(|| Refusal::because("no move ends on that cell"))
            }
            None => self.named(typed).ok_or_else(|| self.no_such_move(typed)),
        };
        match direction {
            Ok(direction) => self.attempt(state, direction),
            Err(refusal) => Ok(Attempt::refused(typed, refusal)),
        }
    }

    fn move_menu(&self, most: usize) -> Vec<&str> {
        self.directions.iter().take(most).map(|direction| direction.name).collect()
    }
}

impl Maze {
    /// A knight's moves have the names of diagonals, but neither their initials nor their arrows.
    fn named(&self, typed: &str) -> Option<Direction> {
        let meant = direction_meant(typed);
        let spelled =
            || typed.chars().map(|c| if c == ' ' || c == '-' { '_' } else { c.to_ascii_lowercase() });
        let is_it = |direction: &Direction| {
            spelled().eq(direction.name.chars()) || meant == Some(direction.name) && !direction.is_jump()
        };
        self.directions.iter().copied().find(is_it)
    }

    /// A move that ends on the cell, or else one that is blocked on its way there and can say by what.
    fn direction_to(&self, target: Square, state: &[u64]) -> Option<Direction> {
        let is_target = |cell| self.floor.is_inside(cell) && self.floor.position(cell) == target;
        let mut blocked = None;
        for &direction in &self.directions {
            let mut next = state.to_vec();
            match self.walk(&mut next, direction, drop) {
                Ok(_) if is_target(self.cell(&next)) => return Some(direction),
                Err(_) if is_target(self.floor.beside(self.cell(state), direction)) => {
                    blocked = Some(direction)
                }
                _ => {}
            }
        }
        blocked
    }
}
