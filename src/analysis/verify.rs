//! Judges a person's own solution.

use super::{Solution, Strategy, solve};
use crate::kinds::{Model, Refusal, does_not_replay};
use crate::limits::Stop;
use crate::search::{Cost, Meter, SearchError, States};

pub struct Judgement {
    /// The states that the legal moves pass through.
    pub path: States,
    pub cost: Cost,
    pub ruling: Ruling,
}

pub enum Ruling {
    /// With a cheapest solution, unless the search for one was stopped.
    Valid(Result<Solution, Stop>),
    Illegal {
        line: usize,
        text: String,
        refusal: Refusal,
    },
    Unfinished,
}

impl Judgement {
    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    pub fn last_state(&self) -> &[u64] {
        self.path.get(self.steps() as u32)
    }

    pub fn is_optimal(&self) -> bool {
        matches!(&self.ruling, Ruling::Valid(Ok(best)) if best.cost == self.cost)
    }
}

pub fn verify(model: &Model, moves: &str, meter: &Meter) -> Result<Judgement, SearchError> {
    let rules = model.rules();
    let mut judgement =
        Judgement { path: States::starting_at(rules.start()), cost: Cost::ZERO, ruling: Ruling::Unfinished };
    for (line, typed) in typed_moves(model, moves) {
        meter.work(100)?;
        if matches!(model, Model::Maze(maze) if judgement.steps() == 0 && maze.is_typed_position(rules.start(), typed))
        {
            continue;
        }
        let attempt = rules
            .attempt_typed(judgement.last_state(), typed)
            .map_err(|error| error.with_trail(|| Ok(judgement.path.clone())))?;
        match attempt.result {
            Ok((next, cost)) => {
                judgement.path.push(&next, meter)?;
                judgement.cost = judgement.cost.checked_add(cost).ok_or_else(SearchError::cost_overflow)?;
            }
            Err(refusal) => {
                return Ok(Judgement {
                    ruling: Ruling::Illegal { line, text: attempt.text, refusal },
                    ..judgement
                });
            }
        }
    }
    if rules
        .is_goal(judgement.last_state())
        .map_err(|error| error.with_trail(|| Ok(judgement.path.clone())))?
    {
        judgement.ruling = Ruling::Valid(match solve(model, Strategy::Auto, meter) {
            Ok(verdict) => Ok(verdict.solution().ok_or_else(does_not_replay)?),
            Err(SearchError::Stopped(stop)) => Err(stop),
            Err(fault) => return Err(fault),
        });
    }
    Ok(judgement)
}

/// Each move, with the line that it stands on.
fn typed_moves<'a>(model: &Model, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    (1..).zip(text.lines()).flat_map(move |(line, written)| {
        let written = written.split('#').next().unwrap_or_default().trim().trim_end_matches(['.', ';', ',']);
        let typed = without_step_number(model, written);
        let moves = if let Model::Maze(maze) = model { maze.split_moves(typed) } else { vec![typed] };
        moves.into_iter().filter(|typed| !typed.is_empty()).map(move |typed| (line, typed))
    })
}

/// Drops `3.`, `3)`, `(3)`, `3:`, `Step 3:`, a bullet, or a bare `3` that cannot be a headcount.
fn without_step_number<'a>(model: &Model, written: &'a str) -> &'a str {
    let unbulleted =
        written.strip_prefix("- ").or(written.strip_prefix("* ")).unwrap_or(written).trim_start();
    let is_labelled = unbulleted.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("step "));
    let numbered =
        if is_labelled { unbulleted[5..].trim_start() } else { unbulleted.trim_start_matches('(') };
    let after_digits = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches([' ', '\t', '.', ')', ':']);
    let number = &numbered[..numbered.len() - after_digits.len()];
    let is_punctuated = is_labelled || after_digits.trim_start().starts_with(['.', ')', ':']);
    let could_be_headcount = matches!(model, Model::River(river) if river.opens_with_headcount(rest));
    if number.is_empty() || rest.is_empty() || rest.starts_with(',') || !is_punctuated && could_be_headcount {
        unbulleted
    } else {
        rest
    }
}
