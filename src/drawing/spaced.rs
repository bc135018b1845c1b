//! Drawings in which a cell takes two characters.

use itertools::Itertools;

use super::page::{Page, graphemes};
use super::{Drawing, is_end};

/// The characters of each line, two at a time.
fn pairs<'a>(page: &'a Page) -> impl Iterator<Item = (&'a str, &'a str)> {
    let characters = |line| graphemes(page.text(), line).map(|bytes| &page.text()[bytes]);
    page.lines.iter().cloned().flat_map(move |line| characters(line).tuples())
}

pub fn is_spaced(page: &Page) -> bool {
    pairs(page).next().is_some() && pairs(page).all(|(_, second)| second.trim().is_empty())
}

/// Each cell is drawn two characters wide, so that it looks square.
pub fn is_doubled(page: &Page) -> bool {
    pairs(page).all(|(first, second)| second == first || second.trim().is_empty())
}

pub fn has_thick_walls(page: &Page) -> bool {
    let is_thin =
        |(first, second): (&str, &str)| first != second && !first.starts_with(char::is_alphanumeric);
    let has_pairs_of = |is_blank: bool| pairs(page).any(|(_, second)| (second == " ") == is_blank);
    let is_even = |line: &str| line.chars().count().is_multiple_of(2);
    page.lines.len() > 2
        && page.line(0).chars().count() > 4
        && is_even(page.line(0))
        && has_pairs_of(true)
        && has_pairs_of(false)
        && !pairs(page).any(is_thin)
}

/// Whether the blank columns may be its floor: it shows no other, or no two marks stand side by side.
pub fn may_be_far_apart(spaced: &Drawing) -> bool {
    let rows = || 0..spaced.height();
    let has_pair = |row| spaced.texts(row).tuple_windows().any(|(left, right)| left != " " && right != " ");
    let is_floor = |cell| cell != "#" && !is_end(cell) && (cell != " " || spaced.width > 2);
    let has_floor = |row| spaced.texts(row).any(is_floor);
    spaced.text(spaced.lines[0].clone()).contains(' ') && (!rows().any(has_pair) || !rows().any(has_floor))
}
