//! The start that an answer says it has, in a line such as `Start: (0, 3)` or `x = 2`.

use itertools::Itertools;

use super::Unreadable;
use super::answer::{Answer, Entry, Vocabulary};
use crate::kinds::{Model, Term, cell_named, folded};
use crate::search::{Meter, SearchError};
use crate::view::View;

/// Those that fit all that the answer says. If none does, it is unreadable.
pub fn stated_starts<'m>(
    model: &'m dyn Model,
    answer: &mut Answer,
    vocabulary: &Vocabulary,
    meter: &Meter,
) -> Result<Vec<&'m [u64]>, SearchError> {
    let mut starts = model.starts().iter().collect_vec();
    let has_several = starts.len() > 1;
    for &Entry { line, text, .. } in &answer.said_of_start {
        meter.work(starts.len())?;
        let named = starts.iter().copied().filter(|start| names(model, start, text)).collect_vec();
        // An only start may be told in any words, and its cell counted in any way.
        let is_node = !vocabulary.has_cells && vocabulary.term(text) == Some(Term::Place);
        if !named.is_empty() {
            starts = named;
        } else if has_several || is_node {
            answer.unreadable = Some(Unreadable::new(line, text, "it names none of the starts"));
            break;
        }
    }
    Ok(starts)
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
