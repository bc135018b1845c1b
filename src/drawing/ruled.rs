//! Tables that are drawn with rules between their cells.

use itertools::Itertools;

use super::header::is_labels;
use super::matrix::first_misfit;
use super::page::Page;
use super::pen::{is_box, is_box_bar};
use super::{Hints, ShapeName, is_end};
use crate::diagnostic::{Code, Diagnostic, Fault};

/// `+---+---+`, or Markdown's `|:--|---|`.
fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "+-=:".contains(c) || is_box(c.encode_utf8(&mut [0; 4]));
    match line.strip_prefix('|') {
        Some(cells) => {
            cells.split_terminator('|').all(|cell| cell.contains("--") && cell.trim().chars().all(is_stroke))
        }
        None => line.contains(['-', '=', '─', '═', '━']) && line.chars().all(is_stroke),
    }
}

/// The rows of a table with a bar beside every cell, without their outer bars.
pub fn rows<'a>(page: &Page<'a>, hints: &Hints) -> Result<Option<Page<'a>>, Fault> {
    let page = page.dedented();
    let first_row = page.line_texts().take(2).find(|line| !is_rule(line)).and_then(|row| row.chars().next());
    let Some(bar) = first_row.filter(|&c| c == '|' || is_box_bar(&c.to_string())) else { return Ok(None) };
    let mut table = Page { lines: vec![], bar: Some(bar), is_cropped: true, ..page.clone() };
    for (line, text) in page.lines.iter().zip(page.line_texts()).filter(|(_, text)| !is_rule(text)) {
        if text.strip_prefix(bar).is_none_or(|rest| !rest.ends_with(bar)) {
            return Ok(None);
        }
        table.lines.push(line.start + bar.len_utf8()..line.end - bar.len_utf8());
    }
    let (height, rules) = (table.lines.len(), page.lines.len() - table.lines.len());
    let width = table.line_texts().map(|row| row.split(bar).count()).all_equal_value().unwrap_or(0);
    let posts = page.line(0).chars().filter(|c| !"-=─═━".contains(*c)).count();
    let is_framed = is_rule(page.line(0));
    let is_table = match rules {
        0 => !hints.is_grid && !hints.names(bar) && first_misfit(&table, bar).is_none(),
        _ => !is_framed || posts == width + 1 && height > 1 && (rules == 2 || rules == height + 1),
    };
    // With nothing in it but its ends, it may be a maze of lines in which every wall stands.
    let is_bare = is_framed
        && table
            .line_texts()
            .flat_map(|row| row.split([bar, ' ']))
            .all(|mark| mark.is_empty() || is_end(mark));
    let is_doubtful = is_bare && hints.shape.is_none();
    if width < 2 || !is_table || !hints.allows(ShapeName::Matrix) || is_doubtful && height * width < 9 {
        return Ok(None);
    }
    if is_doubtful {
        let error =
            Diagnostic::new(Code::TwoShapes, "this could be a table, or a maze in which every wall stands");
        let help = "for a table, write `shape matrix` or give `--shape matrix`";
        return Err(error.at(page.line_span(0), "`matrix` or `lines`").help(help).into());
    }
    // Markdown must have a header, so it may be left empty. One with a corner is left to the rows' labels.
    let has_corner =
        table.line(0).trim_start().starts_with(bar) && table.line(0).contains(char::is_alphanumeric);
    if !is_framed && rules > 0 && height > 1 && is_labels(table.line(0)) && !has_corner {
        table.lines.remove(0);
    }
    Ok(Some(table))
}
