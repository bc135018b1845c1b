//! A custom puzzle's state, set out for the eye.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::kinds::custom::Custom;

/// A lone array needs no name, and one of two dimensions is set out as a grid.
pub fn variable_lines(custom: &Custom, state: &[u64]) -> Vec<String> {
    let variables = custom.variables.show(state);
    let is_alone = variables.len() == 1;
    let lines = variables.into_iter().flat_map(|(name, value)| {
        if !value.starts_with('[') {
            return vec![format!("{name} = {value}")];
        }
        let value = value.replace("true", "■").replace("false", "□");
        let rows = value
            .split("], ")
            .map(|row| row.trim_matches(['[', ']']).split(", ").collect_vec())
            .collect_vec();
        let width = if rows.len() > 1 {
            rows.iter().flatten().map(|item| item.width()).max().unwrap_or(0)
        } else {
            0
        };
        let mut rows = rows
            .iter()
            .map(|row| row.iter().map(|item| format!("{item:\u{a0}>width$}")).join(" "))
            .collect_vec();
        match &mut rows[..] {
            _ if is_alone => {}
            [only] => *only = format!("{name}: {only}"),
            _ => rows.insert(0, format!("{name}:")),
        }
        rows
    });
    lines.collect()
}
