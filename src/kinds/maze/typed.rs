//! Reads a maze's moves as a person types them: as directions, or as the cells that they lead to.

use super::{Direction, Maze};
use crate::diagnostic::words::{choices, quoted};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::{TypedMoves, folded};
use crate::search::{Meter, SearchError};
use crate::view::Point;

impl TypedMoves for Maze {
    fn split_line<'t>(&self, line: &'t str) -> Box<dyn Iterator<Item = &'t str> + 't> {
        if self.named(line).is_some() {
            return Box::new(std::iter::once(line));
        }
        if !line.match_indices('(').any(|(at, _)| leading_cell(&line[at..]).is_some()) {
            return Box::new(line.split([',', ';', ' ', '\t']));
        }
        // A label, as in `Shortest path: (0, 0), (0, 1)`, says nothing about the moves.
        let list = match line.split_once([':', '=']) {
            Some((label, list)) if !cells_and_words(label).any(|word| self.is_move(word)) => list,
            _ => line,
        };
        Box::new(cells_and_words(list))
    }

    fn takes_number(&self, _: &str) -> bool {
        false
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        cell(typed) == Some(self.grid.position(self.cell(state)))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, _: &Meter) -> Result<Attempt, SearchError> {
        let direction: Result<_, String> = match cell(typed) {
            Some(target) => {
                self.direction_to(target, state).ok_or_else(|| "no move ends on that cell".into())
            }
            None => self.named(typed).ok_or_else(|| {
                let known = choices(self.directions.iter().map(|direction| direction.name));
                format!("`{}` is not a move of this maze, which goes {known}", quoted(typed))
            }),
        };
        match direction {
            Ok(direction) => self.attempt(state, direction),
            Err(detail) => Ok(Attempt::refused(typed, Refusal::because(detail))),
        }
    }

    fn move_menu(&self, most: usize) -> Vec<&str> {
        self.directions.iter().take(most).map(|direction| direction.name).collect()
    }
}

impl Maze {
    fn is_move(&self, typed: &str) -> bool {
        self.named(typed).is_some() || cell(typed).is_some()
    }

    fn named(&self, typed: &str) -> Option<Direction> {
        const LONGEST_NAME: usize = 40;
        if typed.len() > LONGEST_NAME {
            return None;
        }
        let plain = |text: &str| folded(text).replace(['_', '-'], "");
        let name = plain(typed);
        self.directions.iter().copied().find(|direction| {
            let is_initial = direction.is_straight() && typed.eq_ignore_ascii_case(&direction.name[..1]);
            let is_arrow = !direction.is_jump() && typed.chars().eq([direction.arrow()]);
            plain(direction.name) == name || is_initial || is_arrow
        })
    }

    /// A move that ends on the cell, or else one that is blocked on its way there and can say by what.
    fn direction_to(&self, target: Point, state: &[u64]) -> Option<Direction> {
        let is_target = |cell| self.grid.is_inside(cell) && self.grid.position(cell) == target;
        let mut blocked = None;
        for &direction in &self.directions {
            let mut next = state.to_vec();
            match self.walk(&mut next, direction, drop) {
                Ok(_) if is_target(self.cell(&next)) => return Some(direction),
                Err(_) if is_target(self.grid.beside(self.cell(state), direction)) => {
                    blocked = Some(direction)
                }
                _ => {}
            }
        }
        blocked
    }
}

fn cell(typed: &str) -> Option<Point> {
    let (row, column) = typed.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    row.trim().parse().ok().zip(column.trim().parse().ok())
}

/// The cell that a text begins with, such as `(2, 5)`.
fn leading_cell(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    let end = 1 + inside.find(['(', ')'])?;
    Some(&text[..=end]).filter(|typed| cell(typed).is_some())
}

/// Splits a list that has cells in it. There an arrow to the right only parts one cell from the next.
fn cells_and_words(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|'\"[]{}-=>→⇒➔➜".contains(c);
    // A Python tuple of cells.
    if let Some(inside) = rest.trim().strip_prefix('(').and_then(|inside| inside.strip_suffix(')'))
        && leading_cell(inside.trim_start()).is_some()
    {
        rest = inside;
    }
    let items = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let first = rest.chars().next()?.len_utf8();
        let length = match leading_cell(rest) {
            Some(cell) => cell.len(),
            None => rest[first..].find(|c| is_gap(c) || c == '(').map_or(rest.len(), |end| first + end),
        };
        let (item, after) = rest.split_at(length);
        rest = after;
        Some(item)
    });
    items.filter(|word| !word.eq_ignore_ascii_case("to"))
}
