//! The start that an answer says it has, in a line such as `Start: (0, 3)` or `x = 2`.

use itertools::Itertools;

use super::Unreadable;
use crate::kinds::{Model, cell_named, folded};
use crate::search::{Meter, SearchError};
use crate::view::View;

pub struct Stated<'m> {
    pub starts: Vec<&'m [u64]>,
    /// The answer, with that line left blank.
    pub rest: String,
    pub unreadable: Option<Unreadable>,
}

/// By the first such line, since any later one tells of a state on the way.
pub fn stated_starts<'m>(
    model: &'m dyn Model,
    answer: &str,
    meter: &Meter,
) -> Result<Stated<'m>, SearchError> {
    let all = Stated { starts: model.starts().iter().collect(), rest: answer.into(), unreadable: None };
    if all.starts.len() == 1 {
        return Ok(all);
    }
    let variables = model.view(model.start()).variables();
    let sets_variable = |line: &&str| {
        variables.iter().any(|variable| folded(line).starts_with(&folded(&format!("{}=", variable.name))))
    };
    let mut lines = answer.split('\n').collect_vec();
    let mut statements = lines.iter().enumerate().filter_map(|(number, &line)| {
        Some((number, after_label(line).or(Some(line).filter(sets_variable))?))
    });
    let Some((number, stated)) = statements.next() else { return Ok(all) };
    let mut starts = vec![];
    for &start in &all.starts {
        meter.work(1)?;
        starts.extend(names(model, start, stated.trim().trim_end_matches('.')).then_some(start));
    }
    let line = std::mem::take(&mut lines[number]);
    if starts.is_empty() {
        return Ok(Stated {
            unreadable: Some(Unreadable::new(number + 1, line.trim(), "it names none of the starts")),
            ..all
        });
    }
    Ok(Stated { starts, rest: lines.join("\n"), unreadable: None })
}

fn after_label(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let rest = rest
        .trim_start()
        .strip_prefix([':', '='])
        .or_else(|| ["at ", "from "].iter().find_map(|word| rest.trim_start().strip_prefix(word)))?;
    ["start", "starting", "from"].iter().any(|label| label.eq_ignore_ascii_case(word)).then_some(rest)
}

/// As a node or a cell, or by the values of some of its variables.
fn names(model: &dyn Model, start: &[u64], stated: &str) -> bool {
    let view = model.view(start);
    let values = view.variables().iter().map(|variable| folded(&variable.to_string())).collect_vec();
    let written = folded(stated);
    let mut rest = &written[..];
    while let Some(more) = values.iter().find_map(|value| {
        rest.strip_prefix(&value[..]).filter(|more| more.is_empty() || more.starts_with([',', ';']))
    }) {
        rest = more.trim_start_matches([',', ';']);
    }
    let is_on_cell =
        matches!(&view, View::Grid(state) if state.focus().is_some() && state.focus() == cell_named(stated));
    rest.is_empty() || is_on_cell || model.names_state(start, stated)
}
