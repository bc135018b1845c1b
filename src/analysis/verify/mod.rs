//! Judges a person's own solution, or their order of expansion.

mod lines;
pub mod order;

use std::cell::LazyCell;

use super::{Figures, Plan, Strategy, solve};
use crate::diagnostic::Source;
use crate::diagnostic::words::quoted;
use crate::kinds::{Attempt, Error, LONGEST_MOVE, Model, Puzzle, Refusal, Successor, does_not_replay};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, SearchError, States};
use crate::view::MoveName;
use lines::{Line, lines};
use order::{OrderJudgement, verify_orders};

pub enum Verdict {
    Solution(Judgement),
    Order(OrderJudgement),
}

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

    /// Legal moves that end on a goal are valid, and only then is a cheapest solution looked for.
    fn concluded(
        mut self,
        model: &dyn Model,
        cheapest: impl FnOnce() -> Result<Figures, SearchError>,
    ) -> Result<Self, SearchError> {
        if matches!(self.ruling, Ruling::Unfinished)
            && model.is_goal(self.path.last()).map_err(|error| self.traced(error))?
        {
            self.ruling = Ruling::Valid(match cheapest() {
                Ok(best) => Ok(best),
                Err(error) => Err(self.traced(error).into_stop()?),
            });
        }
        Ok(self)
    }

    fn traced(&self, error: SearchError) -> SearchError {
        error.with_trail(|| Ok(self.path.clone()))
    }
}

pub fn verify(model: &dyn Model, moves: &str, meter: &Meter) -> Result<Judgement, SearchError> {
    follow(model, moves, meter)?.concluded(model, || cheapest(model, meter))
}

/// Judges many answers with one search: as solutions, or given a plan, as its order of expansion.
pub fn verify_each(
    puzzle: &Puzzle,
    plan: Option<Plan>,
    answers: impl Iterator<Item = Result<Source, Error>>,
    limits: &Limits,
) -> Vec<Result<Verdict, Error>> {
    match plan {
        Some(plan) => {
            let judged = verify_orders(puzzle, plan, &answers.collect::<Vec<_>>(), limits);
            judged.into_iter().map(|judgement| judgement.map(Verdict::Order)).collect()
        }
        None => {
            let judged = verify_solutions(puzzle, answers, limits);
            judged.into_iter().map(|judgement| judgement.map(Verdict::Solution)).collect()
        }
    }
}

/// The search comes last, so that the time that it takes costs no answer its verdict.
fn verify_solutions(
    puzzle: &Puzzle,
    answers: impl Iterator<Item = Result<Source, Error>>,
    limits: &Limits,
) -> Vec<Result<Judgement, Error>> {
    let model = &*puzzle.model;
    let blame = |error| puzzle.blame(error);
    let followed: Vec<Result<Judgement, Error>> =
        answers.map(|answer| follow(model, answer?.text(), &model.meter(limits)).map_err(blame)).collect();
    let best = LazyCell::new(|| cheapest(model, &model.meter(limits)));
    followed
        .into_iter()
        .map(|judgement| judgement?.concluded(model, || best.clone()).map_err(blame))
        .collect()
}

/// Makes the moves as far as they are legal. Whether they end on a goal is not yet asked.
fn follow(model: &dyn Model, moves: &str, meter: &Meter) -> Result<Judgement, SearchError> {
    let mut judgement =
        Judgement { path: States::starting_at(model.start()), cost: Cost::ZERO, ruling: Ruling::Unfinished };
    make_moves(model, moves, &mut judgement, meter).map_err(|error| judgement.traced(error))?;
    Ok(judgement)
}

fn make_moves(
    model: &dyn Model,
    moves: &str,
    judgement: &mut Judgement,
    meter: &Meter,
) -> Result<(), SearchError> {
    // An answer may say where it stands, as a list of states begins by doing, but only once in a row.
    let mut is_state_named = false;
    for line in lines(model, moves) {
        meter.work(100 + line.text.len())?;
        // A line that goes on from where it stands, as `A -> C` does below `S -> A`, may say so again.
        if is_state_named && model.split_line(line.text).nth(1).is_some() {
            is_state_named = false;
        }
        for (typed, is_repeat) in model.split_line(line.text).flat_map(|typed| typed.each_time()) {
            meter.work(100 + typed.len())?;
            // The length of the answer bounds its other moves.
            meter.generate(is_repeat.into())?;
            let state = judgement.path.last();
            let attempt = if typed.len() > LONGEST_MOVE {
                Attempt::refused(&quoted(typed), Refusal::unreadable("it is far longer than any move"))
            } else if !is_state_named && model.names_state(state, typed) {
                is_state_named = true;
                continue;
            } else {
                model.attempt_typed(state, typed, meter)?
            };
            let next = match attempt.result.and_then(|next| costed_as_written(next, &line, judgement.cost)) {
                Ok(next) => next,
                Err(refusal) => {
                    judgement.ruling = Ruling::Illegal { line: line.number, name: attempt.name, refusal };
                    return Ok(());
                }
            };
            is_state_named = model.names_state(&next.state, typed);
            judgement.path.push(&next.state, meter)?;
            judgement.cost = judgement.cost.checked_add(next.cost).ok_or_else(SearchError::cost_overflow)?;
        }
    }
    Ok(())
}

/// Figures beside a move are part of the answer, so they must be right too.
fn costed_as_written(next: Successor, line: &Line, cost_before: Cost) -> Result<Successor, Refusal> {
    let Some(written) = line.costs else { return Ok(next) };
    let [cost, total] = [next.cost, cost_before.saturating_add(next.cost)].map(|cost| cost.to_string());
    if written == [&cost, &total] {
        return Ok(next);
    }
    Err(Refusal::because(format!("it costs {cost}, for a total of {total}, which is not what its row says")))
}

/// Of a puzzle that is known to have a solution.
fn cheapest(model: &dyn Model, meter: &Meter) -> Result<Figures, SearchError> {
    Ok(solve(model, Strategy::Auto, meter)?.ok_or_else(does_not_replay)?.figures())
}
