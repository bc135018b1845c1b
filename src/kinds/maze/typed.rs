//! Reads a maze's moves as a person types them: as directions, or as the cells that they lead to.

use super::{Direction, Maze};
use crate::diagnostic::words::{choices, quoted};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::compass::direction_meant;
use crate::kinds::typed::list::{ARROWS, contents, items, quotation, unquoted};
use crate::kinds::typed::shorthand::{one_move, spelled_out, words};
use crate::kinds::typed::{TypedLine, TypedMove, TypedMoves, folded};
use crate::search::{Meter, SearchError};
use crate::view::Square;

impl TypedMoves for Maze {
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t> {
        let is_move = |typed: &str| self.named(typed).is_some();
        if let Some(only) = one_move(line, is_move) {
            return only.alone();
        }
        if line.match_indices(['(', '[']).any(|(at, _)| leading_cell(&line[at..]).is_some()) {
            return Box::new(cells_and_words(self.without_label(line)).map(TypedMove::once));
        }
        let list = contents(line, is_move);
        let arrows = if is_chain(list) { &ARROWS } else { &ARROWS[1..] };
        Box::new(items(list, arrows).flat_map(move |item| {
            // Only quotes make `down right` one move among others.
            match quotation(item).and_then(|_| one_move(unquoted(item), is_move)) {
                Some(only) => only.alone(),
                None => Box::new(words(unquoted(item)).flat_map(move |word| spelled_out(word, is_move))),
            }
        }))
    }

    fn takes_number(&self, _: &str) -> bool {
        false
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        cell(typed) == Some(self.floor.position(self.cell(state)))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, _: &Meter) -> Result<Attempt, SearchError> {
        let direction = match cell(typed) {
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
    /// Any words may label a list of cells, as in `From S to E: (0, 0), (0, 1)`, unless they are moves.
    fn without_label<'t>(&self, line: &'t str) -> &'t str {
        let Some((label, list)) = line.split_once([':', '=']) else { return line };
        let is_move = |word| self.by_own_name(word).is_some() || cell(word).is_some();
        let is_compass_word = label.trim().len() > 1 && self.by_compass(label.trim()).is_some();
        if is_compass_word || cells_and_words(label).any(is_move) { line } else { list }
    }

    fn no_such_move(&self, typed: &str) -> Refusal {
        let known = choices(self.directions.iter().map(|direction| direction.name));
        Refusal::unreadable(format!("`{}` is not a move of this maze, which goes {known}", quoted(typed)))
    }

    fn named(&self, typed: &str) -> Option<Direction> {
        self.by_own_name(typed).or_else(|| self.by_compass(typed))
    }

    fn by_compass(&self, typed: &str) -> Option<Direction> {
        let name = direction_meant(typed)?;
        self.directions.iter().copied().find(|direction| direction.name == name && !direction.is_jump())
    }

    fn by_own_name(&self, typed: &str) -> Option<Direction> {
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

/// Whether `→` stands between each move and the next, as in `up → left`. Otherwise it is a move itself.
fn is_chain(list: &str) -> bool {
    let is_one_word = |link: &str| link.contains(char::is_alphabetic) && words(link).nth(1).is_none();
    !list.contains([',', ';']) && list.split('→').all(is_one_word)
}

fn cell(typed: &str) -> Option<Square> {
    let inside = |opener, closer| typed.trim().strip_prefix(opener)?.strip_suffix(closer);
    let (row, column) = inside('(', ')').or_else(|| inside('[', ']'))?.split_once(',')?;
    row.trim().parse().ok().zip(column.trim().parse().ok())
}

/// The cell that a text begins with, such as `(2, 5)` or `[2, 5]`.
fn leading_cell(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['(', '['])?;
    let end = 1 + inside.find(['(', ')', '[', ']'])?;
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
        while leading_cell(rest).is_none()
            && let Some(after) = rest.strip_prefix(is_gap)
        {
            rest = after;
        }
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
