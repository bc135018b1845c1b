//! Variables, set out for the eye.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::expr::Domain;
use crate::view::{Datum, NamedDatum};

/// A lone array needs no name, and one of two or more dimensions is set out as a grid.
pub fn variable_lines(variables: &[NamedDatum]) -> Vec<String> {
    let mut lines = vec![];
    for variable in variables {
        let Datum::Array(indices, items) = &variable.datum else {
            lines.push(variable.to_string());
            continue;
        };
        match &aligned(&rows(indices, items))[..] {
            rows if variables.len() == 1 => lines.extend_from_slice(rows),
            [only] => lines.push(format!("{}: {only}", variable.name)),
            rows => {
                lines.push(format!("{}:", variable.name));
                lines.extend_from_slice(rows);
            }
        }
    }
    lines
}

/// The innermost arrays.
fn rows(indices: &Domain, items: &[Datum]) -> Vec<Vec<String>> {
    let mut inner_rows = vec![];
    let mut own_row = vec![];
    for item in items {
        match (item, item.as_condition()) {
            (Datum::Array(indices, inner), _) => inner_rows.extend(rows(indices, inner)),
            (Datum::Stack(_), _) => inner_rows.push(vec![item.to_string()]),
            (_, Some(truth)) => own_row.push(if truth { "■" } else { "□" }.into()),
            (other, None) => own_row.push(other.to_string()),
        }
    }
    match indices.grid_width() {
        _ if !inner_rows.is_empty() => inner_rows,
        Some(width) => own_row.chunks(width).map(Vec::from).collect(),
        None => vec![own_row],
    }
}

/// The padding is no-break spaces, which a picture keeps.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widest = rows.iter().flatten().map(|item| item.width()).max().unwrap_or(0);
    let width = if rows.len() > 1 { widest } else { 0 };
    let padded = |item: &String| "\u{a0}".repeat(width.saturating_sub(item.width())) + item;
    rows.iter().map(|row| row.iter().map(padded).join(" ")).collect()
}
