//! Judges a person's own solution.

use super::{Figures, Strategy, solve};
use crate::diagnostic::words::quoted;
use crate::kinds::{Model, Refusal, does_not_replay};
use crate::limits::Stop;
use crate::search::{Cost, Meter, SearchError, States};
use crate::view::MoveName;

/// In bytes. It is room for every entity that a river can have.
const LONGEST_MOVE: usize = 1 << 20;

pub struct Judgement {
    /// The states that the legal moves pass through.
    pub path: States,
    pub cost: Cost,
    pub ruling: Ruling,
}

pub enum Ruling {
    /// With the figures of a cheapest solution, unless the search for one was stopped.
    Valid(Result<Figures, Stop>),
    Illegal {
        line: usize,
        name: MoveName,
        refusal: Refusal,
    },
    Unfinished,
}

impl Judgement {
    pub fn figures(&self) -> Figures {
        Figures { steps: self.path.len() - 1, cost: self.cost }
    }

    /// The number of the move after the last legal one, counted from 1.
    pub fn next_move(&self) -> usize {
        self.path.len()
    }

    pub fn is_optimal(&self) -> bool {
        matches!(&self.ruling, Ruling::Valid(Ok(best)) if best.cost == self.cost)
    }
}

pub fn verify(model: &dyn Model, moves: &str, meter: &Meter) -> Result<Judgement, SearchError> {
    let mut judgement =
        Judgement { path: States::starting_at(model.start()), cost: Cost::ZERO, ruling: Ruling::Unfinished };
    follow(model, moves, &mut judgement, meter)
        .map_err(|error| error.with_trail(|| Ok(judgement.path.clone())))?;
    Ok(judgement)
}

fn follow(
    model: &dyn Model,
    moves: &str,
    judgement: &mut Judgement,
    meter: &Meter,
) -> Result<(), SearchError> {
    // An answer may say where it stands, as a list of states begins by doing, but only once in a row.
    let mut is_state_named = false;
    for (line, typed) in typed_moves(model, moves) {
        meter.work(100 + typed.len())?;
        if typed.is_empty() {
            continue;
        }
        if typed.len() > LONGEST_MOVE {
            let refusal = Refusal::because("it is far longer than any move");
            judgement.ruling = Ruling::Illegal { line, name: quoted(typed).as_str().into(), refusal };
            return Ok(());
        }
        if !is_state_named && model.names_state(judgement.path.last(), typed) {
            is_state_named = true;
            continue;
        }
        let attempt = model.attempt_typed(judgement.path.last(), typed, meter)?;
        let next = match attempt.result {
            Ok(next) => next,
            Err(refusal) => {
                judgement.ruling = Ruling::Illegal { line, name: attempt.name, refusal };
                return Ok(());
            }
        };
        is_state_named = model.names_state(&next.state, typed);
        judgement.path.push(&next.state, meter)?;
        judgement.cost = judgement.cost.checked_add(next.cost).ok_or_else(SearchError::cost_overflow)?;
    }
    if model.is_goal(judgement.path.last())? {
        judgement.ruling = Ruling::Valid(match solve(model, Strategy::Auto, meter) {
            Ok(best) => Ok(best.ok_or_else(does_not_replay)?.figures()),
            Err(error) => Err(error.into_stop()?),
        });
    }
    Ok(())
}

/// Each move, with the line that it stands on. Some are empty.
fn typed_moves<'a>(model: &'a dyn Model, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    (1..).zip(text.lines()).flat_map(move |(line, written)| {
        let written = written.split('#').next().unwrap_or_default().trim().trim_end_matches(['.', ';', ',']);
        model.split_line(without_step_number(model, written)).map(move |typed| (line, typed))
    })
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
    let is_punctuated = is_labelled || after_digits.trim_start().starts_with(['.', ')', ':']);
    if is_punctuated || !model.takes_number(rest) { rest } else { unbulleted }
}
