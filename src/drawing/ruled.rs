//! Tables that are drawn with rules between their cells.

use itertools::Itertools;

use super::matrix::first_misfit;
use super::page::Page;
use super::pen::{is_box, is_box_bar};
use super::{Hints, ShapeName};
use crate::diagnostic::{Code, Diagnostic, Fault};

/// The rows of a table with a rule around every cell, or of one in Markdown, without their outer bars.
pub fn rows<'a>(page: &Page<'a>, hints: &Hints) -> Result<Option<Page<'a>>, Fault> {
    let is_rule = |line: &str| {
        let is_stroke = |c: char| "+-=:|".contains(c) || is_box(c.encode_utf8(&mut [0; 4]));
        let is_markdown =
            line.starts_with('|') && line.split('|').all(|cell| cell.is_empty() || cell.contains("--"));
        line.contains(['-', '=', '─', '═', '━'])
            && line.chars().all(|c| is_stroke(c) || c == ' ' && is_markdown)
            && (is_markdown || !line.starts_with('|'))
    };
    let page = page.dedented();
    let rule_count = page.line_texts().take(2).filter(|line| is_rule(line)).count();
    let first_row = page.line_texts().take(2).find(|line| !is_rule(line)).and_then(|row| row.chars().next());
    let Some(bar) = first_row.filter(|&c| c == '|' || is_box_bar(&c.to_string())) else { return Ok(None) };
    let has_top_rule = is_rule(page.line(0));
    let is_ruled = page.line_texts().step_by(2).all(is_rule) && page.lines.len() > 3;
    if !hints.allows(ShapeName::Matrix) || has_top_rule && !is_ruled || rule_count == 0 && hints.names(bar) {
        return Ok(None);
    }
    let mut lines = vec![];
    for (line, text) in page.lines.iter().zip(page.line_texts()).filter(|(_, text)| !is_rule(text)) {
        let Some(inside) = text.strip_prefix(bar).and_then(|rest| rest.strip_suffix(bar)) else {
            return Ok(None);
        };
        lines.push(line.start + bar.len_utf8()..line.start + bar.len_utf8() + inside.len());
    }
    let mut table = Page { lines, bar: Some(bar), is_cropped: true, ..page.clone() };
    let bars = table.line_texts().map(|row| row.matches(bar).count()).all_equal_value().unwrap_or(0);
    let posts = page.line(0).chars().filter(|c| !"-=─═━".contains(*c)).count();
    if bars == 0
        || has_top_rule && posts != bars + 2
        || rule_count == 0 && first_misfit(&table, bar).is_some()
    {
        return Ok(None);
    }
    // Markdown must have a header, so it may be left empty.
    if !has_top_rule
        && rule_count > 0
        && table.lines.len() > 1
        && table.line(0).chars().all(|c| c == bar || c == ' ')
    {
        table.lines.remove(0);
    }
    // With nothing in it but its ends, it may be a maze of lines in which every wall stands.
    let is_bare = table.line_texts().all(|row| row.chars().all(|c| c == bar || " SEG".contains(c)));
    if has_top_rule && is_bare && hints.shape.is_none() {
        if table.lines.len() * (bars + 1) < 9 {
            return Ok(None);
        }
        let error = Diagnostic::new(
            Code::TwoShapes,
            "this could be a table, or a maze with a wall around every cell",
        )
        .at(page.line_span(0), "`matrix` or `lines`");
        return Err(error.help("for a table, write `shape matrix` or give `--shape matrix`").into());
    }
    Ok(Some(table))
}
