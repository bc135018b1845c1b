//! Signs that an answer which is not valid was meant another way.

use itertools::Itertools;

use super::answer::{Entry, Unreadable};
use super::{Judgement, Ruling};
use crate::kinds::{Model, cell_named};
use crate::search::{Meter, SearchError};

/// A line of several moves that begins at the start again, or after lines that reach a goal.
pub fn second_answer(
    model: &dyn Model,
    entries: &[Entry],
    judgement: &Judgement,
) -> Result<Option<Unreadable>, SearchError> {
    let Ruling::Illegal { .. } = judgement.ruling else { return Ok(None) };
    let is_start = |entry: &Entry| model.names_state(judgement.path.get(0), entry.text);
    let mut steps = 0;
    for (last, first, second) in entries.iter().tuple_windows() {
        steps = last.times.saturating_add(steps);
        let state = u32::try_from(steps)
            .ok()
            .filter(|&at| (at as usize) < judgement.path.len())
            .map(|at| judgement.path.get(at));
        let is_new_list = last.line < first.line && first.line == second.line;
        if is_new_list && (is_start(first) || state.map_or(Ok(false), |state| model.is_goal(state))?) {
            return Ok(Some(Unreadable::new(first.line, first.text, "it seems to begin a second answer")));
        }
    }
    Ok(None)
}

/// A first line that looks unlike the solution below it, as `Wolf, goat and cabbage` does, though it reads as a crossing.
pub fn title(model: &dyn Model, entries: &[Entry], meter: &Meter) -> Result<Option<Unreadable>, SearchError> {
    let [first, second, ..] = entries else { return Ok(None) };
    let is_capital = |entry: &Entry| entry.text.starts_with(char::is_uppercase);
    let stands_apart = second.line > first.line + 1
        || (second.line > first.line && is_capital(first) && !is_capital(second));
    let is_title = stands_apart && is_solution(model, &entries[1..], meter)?;
    Ok(is_title
        .then(|| Unreadable::new(first.line, first.text, "it may be a title, since the rest is a solution")))
}

/// Cells that make a solution if they are `(x, y)`, or are counted from 1.
pub fn other_axes(
    model: &dyn Model,
    entries: &[Entry],
    meter: &Meter,
) -> Result<Option<Unreadable>, SearchError> {
    let Some(cells) = entries.iter().map(|entry| cell_named(entry.text)).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    for (is_swapped, first) in [(true, 0), (false, 1), (true, 1)] {
        let turned = cells.iter().map(|&(one, other)| if is_swapped { (other, one) } else { (one, other) });
        let texts = turned
            .map(|(row, column)| format!("{},{}", row.wrapping_sub(first), column.wrapping_sub(first)))
            .collect_vec();
        let meant = entries.iter().zip(&texts).map(|(entry, text)| entry.reworded(text)).collect_vec();
        if let Some(entry) = entries.first()
            && is_solution(model, &meant, meter)?
        {
            let axes = if is_swapped { "(x, y)" } else { "(row, column)" };
            let why = format!(
                "its cells are a solution as {axes} from {first}, but a cell is (row, column) from 0"
            );
            return Ok(Some(Unreadable::new(entry.line, entry.text, &why)));
        }
    }
    Ok(None)
}

fn is_solution(model: &dyn Model, entries: &[Entry], meter: &Meter) -> Result<bool, SearchError> {
    let starts = model.starts().iter().collect_vec();
    Ok(matches!(Judgement::of_moves(model, &starts, entries, &mut |_| None, meter)?.ruling, Ruling::Valid(_)))
}
