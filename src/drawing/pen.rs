//! The characters that lines are drawn with, and how far apart they stand.

use itertools::Itertools;

use super::page::Page;

pub fn is_rail(symbol: &str) -> bool {
    matches!(symbol, "-" | "_" | "=" | "─" | "—")
}

/// Any of Unicode's box-drawing characters.
pub fn is_box(symbol: &str) -> bool {
    symbol.starts_with(|c| ('─'..='╿').contains(&c))
}

pub fn is_box_rail(symbol: &str) -> bool {
    matches!(symbol, "─" | "━" | "═" | "┄" | "┅" | "┈" | "┉" | "╌" | "╍")
}

pub fn is_box_bar(symbol: &str) -> bool {
    matches!(symbol, "│" | "┃" | "║" | "┆" | "┇" | "┊" | "┋" | "╎" | "╏")
}

/// The longest step that reaches all these places from 0.
pub fn common_step(places: impl Iterator<Item = usize>) -> usize {
    places.fold(0, |mut step, mut place| {
        while place != 0 {
            (step, place) = (place, step % place);
        }
        step
    })
}

/// How far apart the posts stand, where those that are drawn are multiples of `step` apart.
///
/// A small maze may have no wall at every second post, so there the `usual` distances go first.
pub fn pitch(step: usize, extent: usize, usual: &[usize], suits: impl Fn(usize) -> bool) -> usize {
    const TELLING_CELLS: usize = 4;
    if extent / step >= TELLING_CELLS && suits(step) {
        return step;
    }
    usual.iter().copied().find(|&pitch| step.is_multiple_of(pitch) && suits(pitch)).unwrap_or(step)
}

/// Whether, with posts so far apart, no rail stops between two and no mark stands on one.
pub fn suits_columns(page: &Page, pitch: usize, is_rail: fn(&str) -> bool) -> bool {
    let is_post = |column: usize| column.is_multiple_of(pitch);
    (0..page.lines.len()).all(|line| {
        page.columns(line).tuple_windows().all(|((before, left), (column, right))| {
            if is_post(column) {
                return !right.starts_with(char::is_alphanumeric);
            }
            is_post(before) || !(is_rail(left) && right == " " || left == " " && is_rail(right))
        })
    })
}
