//! Drawings of lines with one line of text a row: `_` is the wall below a cell, and `|` one beside it.

use itertools::Itertools;

use super::Point;
use super::lines::Posts;
use super::page::{ByteRange, Page};
use super::pen::{common_step, pitch, suits_columns};
use super::sheet::Sheet;
use crate::diagnostic::Fault;

pub fn find(page: &Page) -> Option<Result<Posts, Fault>> {
    let top = page.line(0);
    let is_top_wall = top.contains('_') && top.chars().all(|c| "_ .SEG".contains(c));
    if !is_top_wall || !page.line_texts().any(|line| line.contains('|')) {
        return None;
    }
    let all = || (0..page.lines.len()).flat_map(|line| page.columns(line));
    let step = common_step(all().filter(|&(_, symbol)| symbol == "|").map(|(column, _)| column));
    let extent = all().map(|(column, _)| column).max()?;
    if step == 1 || extent == 0 {
        return None;
    }
    // With bars only on the left, either usual distance may be meant.
    let step = if step == 0 { 6 } else { step };
    let pitch = pitch(step, extent, &[3, 2], |pitch| suits_columns(page, pitch, |symbol| symbol == "_"));
    Some(read(&Sheet::new(page), (0..=extent.next_multiple_of(pitch)).step_by(pitch).collect()))
}

fn read(sheet: &Sheet, columns: Vec<usize>) -> Result<Posts, Fault> {
    let last = sheet.page.lines.len() - 1;
    let symbol = |bytes: &ByteRange| &sheet.page.text()[bytes.clone()];
    let mut contents = vec![];
    let mut fences = vec![];
    for line in 0..=last {
        let symbols = sheet.symbols(line, columns[columns.len() - 1])?;
        for (column, &at) in columns.iter().enumerate() {
            match symbol(&symbols[at]) {
                "|" if column == 0 => fences.push(((line - 1, 0), Point::LEFT)),
                "|" => fences.push(((line - 1, column - 1), Point::RIGHT)),
                "" | " " | "_" | "." => {}
                _ => return Err(sheet.mark_in_wall(symbols[at].clone())),
            }
        }
        for (column, (&left, &right)) in columns.iter().tuple_windows().enumerate() {
            let inside = &symbols[left + 1..right];
            let marks = inside.iter().filter(|bytes| !matches!(symbol(bytes), "" | " " | "_"));
            let content = sheet.content(marks, symbols[left].end)?;
            let has_rail = inside.iter().any(|bytes| symbol(bytes) == "_");
            if line == 0 {
                if !content.is_empty() {
                    return Err(sheet.mark_in_wall(content));
                }
                if has_rail {
                    fences.push(((0, column), Point::UP));
                }
                continue;
            }
            // In the last row, a mark hides the outer wall.
            if has_rail || line == last && !content.is_empty() {
                fences.push(((line - 1, column), Point::DOWN));
            }
            contents.push(content);
        }
    }
    Ok(Posts { columns, middles: (1..=last).collect(), contents, fences })
}
