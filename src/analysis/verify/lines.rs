//! The lines of an answer, without what only lays them out.

use std::ops::Range;

use itertools::Itertools;

use crate::kinds::Model;

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// It may be empty.
    pub text: &'a str,
    /// What a row of a table says that its move costs, and the total by then.
    pub costs: Option<[&'a str; 2]>,
}

pub fn lines<'a>(model: &'a dyn Model, answer: &'a str) -> impl Iterator<Item = Line<'a>> {
    let framing = framing(answer).unwrap_or_default();
    let mut is_in_table = false;
    (1..).zip(answer.lines()).map(move |(number, written)| {
        is_in_table |= is_heading(written);
        if framing.iter().any(|lines| lines.contains(&(number - 1))) || is_heading(written) {
            return Line { number, text: "", costs: None };
        }
        if is_in_table && let Some((text, costs)) = table_row(written) {
            return Line { number, text, costs };
        }
        let bare = written.split('#').next().unwrap_or_default().trim().trim_end_matches(['.', ';', ',']);
        Line { number, text: without_step_number(model, bare), costs: None }
    })
}

fn is_heading(line: &str) -> bool {
    line.split_whitespace().eq(["node", "cost", "total"])
}

/// If an answer is what `run` printed, the lines around its table or its order, from 0: the title and
/// introduction above, and below, the verdict, the counts and any explanation.
fn framing(answer: &str) -> Option<[Range<usize>; 2]> {
    const MOST_ABOVE: usize = 4;
    let first =
        answer.lines().take(MOST_ABOVE + 1).position(|line| is_heading(line) || line.starts_with("Order"))?;
    let is_counts = |line: &str| line.contains(" generated, ") && line.ends_with(" expanded.");
    let (at, (verdict, _)) = answer.lines().tuple_windows().find_position(|&(_, next)| is_counts(next))?;
    Some([0..first, at..if verdict.starts_with("Unsolvable") { usize::MAX } else { at + 2 }])
}

/// The node and the costs in `2  Sibiu  140  215`. The start's row is `Arad  0`.
fn table_row(line: &str) -> Option<(&str, Option<[&str; 2]>)> {
    let mut cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    if let Some((start, "0")) = cells.clone().collect_tuple() {
        return Some((start, None));
    }
    cells.next()?.parse::<usize>().ok()?;
    let (node, cost, total) = cells.collect_tuple()?;
    Some((node, Some([cost, total])))
}

/// Drops `3.`, `3)`, `(3)`, `3:`, `Step 3:`, a bullet, or a bare `3` that cannot be part of the move.
fn without_step_number<'a>(model: &dyn Model, written: &'a str) -> &'a str {
    let unbulleted =
        written.strip_prefix("- ").or(written.strip_prefix("* ")).unwrap_or(written).trim_start();
    let is_labelled = unbulleted.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("step "));
    let numbered = if is_labelled {
        unbulleted[5..].trim_start()
    } else {
        unbulleted.strip_prefix('(').unwrap_or(unbulleted)
    };
    let after_digits = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches([' ', '\t', '.', ')', ':']);
    if after_digits.len() == numbered.len() || rest.is_empty() || rest.starts_with(',') {
        return unbulleted;
    }
    let is_punctuated = is_labelled || after_digits.trim_start().starts_with(['.', ')']);
    if is_punctuated || !model.takes_number(after_digits.trim_start()) { rest } else { unbulleted }
}
