//! Other ways to read a drawing than by its plain look. Each gives up at once on a text that is not its own.

use itertools::Itertools;

use super::array::{self, Array};
use super::lines::Posts;
use super::page::{ByteRange, Page};
use super::{Drawing, Notation, Shape, plain, table, underscores};
use crate::diagnostic::Fault;

pub enum Rival<'a> {
    Drawing(Drawing),
    /// The rows of a list of strings, which may have any shape.
    Strings(Page<'a>),
}

pub fn find<'a>(page: &Page<'a>, plain: Option<&Drawing>) -> Option<Result<Rival<'a>, Fault>> {
    if let Some(rows) = between_fences(page) {
        return Some(Ok(Rival::Strings(rows)));
    }
    let is_sound =
        plain.is_some_and(|plain| matches!(plain.shape, Shape::Matrix | Shape::Spaced) && !plain.is_ragged());
    let matrix = |rows, notation, has_decimals| {
        Rival::Drawing(Drawing { has_decimals, ..Drawing::matrix(page, rows, notation) })
    };
    if (!is_sound || may_hide_fields(page))
        && !page.is_quoted
        && let Some(table) = table::find(page)
    {
        return Some(
            table.map(|table| matrix(table.rows, Notation::Table(table.separator), table.has_decimals)),
        );
    }
    if (!is_sound || plain.is_some_and(may_hide_rows))
        && !page.is_quoted
        && let Some(array) = array::find(page)
    {
        return Some(array.map(|array| match array {
            Array::Items { rows, has_decimals } => matrix(rows, Notation::Array, has_decimals),
            Array::Strings(lines) => Rival::Strings(Page { lines, is_quoted: true, ..page.clone() }),
        }));
    }
    let page = page.dedented();
    if let Some(posts) = Posts::find_boxes(&page).or_else(|| underscores::find(&page)) {
        return Some(posts.map(|posts| Rival::Drawing(Drawing::new(&page, Shape::Lines(posts)))));
    }
    let has_digit_walls =
        plain.is_some_and(|plain| plain.shape == Shape::Matrix && has_digit_walls(&page, plain));
    has_digit_walls.then(|| Ok(Rival::Drawing(plain::blocks(&page))))
}

/// The lines of one long string, as in `maze = """`, or of a block of Markdown.
fn between_fences<'a>(page: &Page<'a>) -> Option<Page<'a>> {
    let last = page.lines.len() - 1;
    let is_fence = |fence: &str| {
        let top = page.line(0).trim_end_matches('\\');
        let is_opened = top.ends_with(fence) || fence == "```" && top.starts_with(fence);
        is_opened && page.line(last).trim_start().starts_with(fence)
    };
    if page.is_quoted || last < 2 || !["\"\"\"", "'''", "```"].into_iter().any(is_fence) {
        return None;
    }
    let rows = Page { is_quoted: true, ..page.without(1, 1).dedented() };
    (!rows.lines.is_empty()).then_some(rows)
}

/// A plain matrix passes over the empty field between two tabs, and takes `0,5` for two items.
fn may_hide_fields(page: &Page) -> bool {
    let bytes = page.text()[page.bytes.clone()].as_bytes();
    let has = |part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    has(b"\t") && (page.line(0).contains(',') || bytes[0] == b'\t' || has(b"\t\t") || has(b"\n\t"))
}

/// A plain matrix ends a row with its line, whatever the brackets say, and takes `"0110"` for one item.
fn may_hide_rows(matrix: &Drawing) -> bool {
    let first = matrix.text(matrix.lines[0].clone());
    let last = matrix.text(matrix.lines[matrix.height() - 1].end..matrix.source.text().len());
    let is_bracketed = first.contains(['[', '{']) || last.trim_start().starts_with([']', '}']);
    let is_long = matrix.cells(0).next().is_some_and(|item| item.len() > 1);
    is_bracketed && !first.ends_with([']', '}']) || is_long && first.contains(['"', '\''])
}

/// Whether what passes for numbers is a wall of one digit, around a floor of spaces.
fn has_digit_walls(page: &Page, matrix: &Drawing) -> bool {
    let top = page.line(0);
    let Some(wall) = top.chars().find(char::is_ascii_digit) else { return false };
    let is_outer_wall = |line: &str| {
        line.matches(wall).count() * 2 > line.len() && line.chars().filter(|&c| c != wall).count() <= 3
    };
    let is_drawn_in_digits = |line: &str| line.chars().all(|c| c == ' ' || c.is_ascii_digit());
    // Numbers that are written as a table line up at one end.
    let lines_up = |edge: fn(ByteRange) -> usize| {
        let edges =
            |row: usize| matrix.cells(row).map(|item| edge(item) - matrix.lines[row].start).collect_vec();
        (0..matrix.height()).map(edges).all_equal()
    };
    page.lines.len() > 2
        && top.len() > 2
        && is_outer_wall(top)
        && is_outer_wall(page.line(page.lines.len() - 1))
        && page.line_texts().all(|line| is_drawn_in_digits(line) && line.len() <= top.len() + 1)
        && !lines_up(|item| item.start)
        && !lines_up(|item| item.end)
}
