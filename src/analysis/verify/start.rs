//! The start that an answer says it has, in a line such as `Start: (0, 3)` or `x = 2`.

use super::Unreadable;
use crate::kinds::{Model, cell_named, folded};
use crate::search::{Meter, SearchError};
use crate::view::View;

/// Those that agree with the first such line, which is unreadable if none does.
pub fn stated_starts<'m>(
    model: &'m dyn Model,
    answer: &str,
    meter: &Meter,
) -> Result<Result<Vec<&'m [u64]>, Unreadable>, SearchError> {
    let mut starts: Vec<_> = model.starts().iter().collect();
    if starts.len() == 1 {
        return Ok(Ok(starts));
    }
    let first = model.view(model.start());
    for (number, line) in (1..).zip(answer.lines()) {
        let sets_variable = first.variables().iter().any(|variable| value_in(line, variable.name).is_some());
        let Some(stated) = after_label(line).or(sets_variable.then_some(line)) else { continue };
        meter.work(starts.len())?;
        starts.retain(|start| names(model, start, stated.trim().trim_end_matches('.')));
        if starts.is_empty() {
            return Ok(Err(Unreadable::new(number, line.trim(), "it names none of the starts")));
        }
        // Any later one tells of a state on the way.
        break;
    }
    Ok(Ok(starts))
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

/// What follows `name =`.
fn value_in<'l>(line: &'l str, name: &str) -> Option<&'l str> {
    let is_whole =
        |&(at, _): &(usize, &str)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || "_(".contains(c));
    line.match_indices(name)
        .filter(is_whole)
        .find_map(|(at, _)| line[at + name.len()..].trim_start().strip_prefix('='))
}

fn names(model: &dyn Model, start: &[u64], stated: &str) -> bool {
    let view = model.view(start);

    let variables = view.variables();
    let mut given = variables
        .iter()
        .filter_map(|variable| Some((value_in(stated, variable.name)?, &variable.datum)))
        .peekable();
    if given.peek().is_some() {
        let is_value = |rest: &str| !rest.starts_with(char::is_alphanumeric);
        return given.all(|(written, datum)| {
            folded(written).strip_prefix(&folded(&datum.to_string())).is_some_and(is_value)
        });
    }
    let is_on_cell =
        matches!(&view, View::Grid(state) if state.focus().is_some() && state.focus() == cell_named(stated));
    is_on_cell || model.names_state(start, stated)
}
