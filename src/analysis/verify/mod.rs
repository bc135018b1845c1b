//! Judges a person's own solution, or their order of expansion.

mod answer;
mod correction;
mod doubts;
pub mod order;
mod start;
mod ties;

pub use answer::{Misstatement, Unreadable};
pub use correction::Correction;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::time::Duration;

use super::{Figures, Plan, Strategy, solve};
use crate::diagnostic::Source;
use crate::kinds::{Error, Model, Puzzle, Refusal, does_not_replay};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, Objective, SearchError, States};
use crate::view::MoveName;
use answer::{Answer, Entry, Measure, Vocabulary};
use doubts::{other_axes, second_answer, title};
use order::{OrderJudgement, verify_orders};
use start::stated_starts;

/// For the answers to one puzzle.
const TIME_TO_CORRECT_ALL: Duration = Duration::from_secs(10);

pub enum Verdict {
    Solution(Judgement),
    Order(OrderJudgement),
}

pub struct Judgement {
    /// The states that the legal moves pass through.
    pub path: States,
    pub cost: Cost,
    /// Of each legal move.
    costs: Vec<Cost>,
    pub ruling: Ruling,
    pub correction: Option<Correction>,
}

pub enum Ruling {
    /// With the figures of an optimal solution, unless the search for one was stopped.
    Valid(Result<Figures, Stop>),
    Illegal {
        line: usize,
        name: MoveName,
        refusal: Refusal,
    },
    Unfinished,
    /// The moves reach a goal, but a figure beside them is wrong.
    Wrong(Misstatement),
    Unreadable(Unreadable),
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

    /// Only for a valid solution is an optimal one looked for.
    fn ranked(mut self, optimum: impl FnOnce() -> Result<Figures, SearchError>) -> Result<Self, SearchError> {
        if let Ruling::Valid(_) = self.ruling {
            self.ruling = Ruling::Valid(match optimum() {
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
    follow(model, moves, meter)?.ranked(|| optimum(model, meter))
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
    let best = LazyCell::new(|| optimum(model, &model.meter(limits)));
    let mut judged: Vec<_> =
        followed.into_iter().map(|judgement| judgement?.ranked(|| best.clone()).map_err(blame)).collect();
    let limits = limits.within(TIME_TO_CORRECT_ALL);
    for judgement in judged.iter_mut().flatten() {
        judgement.correction = Correction::of(model, judgement, &limits);
    }
    judged
}

/// Judges an answer by itself. A valid one is compared only with its own figures.
fn follow(model: &dyn Model, text: &str, meter: &Meter) -> Result<Judgement, SearchError> {
    let vocabulary = Vocabulary::of_moves(model);
    let mut answer = Answer::read(text, &vocabulary, meter)?;
    let starts = stated_starts(model, &mut answer, &vocabulary, meter)?;
    let entries = answer.take_solution();
    let mut judgement =
        Judgement::of_moves(model, &starts, &entries, &mut |figures| answer.misstatement(figures), meter)?;
    if entries.is_empty() && matches!(judgement.ruling, Ruling::Unfinished) {
        answer.lacks("moves", text);
    }
    if !matches!(judgement.ruling, Ruling::Valid(_) | Ruling::Wrong(_)) && answer.doubt.is_none() {
        answer.doubt = second_answer(model, &entries, &judgement)?;
        if vocabulary.takes_whole_lines && answer.doubt.is_none() {
            answer.doubt = title(model, &entries, meter)?;
        }
        if vocabulary.has_cells && answer.doubt.is_none() {
            answer.doubt = other_axes(model, &entries, meter)?;
        }
    }
    let doubt = answer.doubt.filter(|_| !matches!(judgement.ruling, Ruling::Valid(_)));
    judgement.ruling = answer.unreadable.or(doubt).map_or(judgement.ruling, Ruling::Unreadable);
    Ok(judgement)
}

impl Judgement {
    /// From the start that they name, or else from the one that suits them best.
    fn of_moves(
        model: &dyn Model,
        starts: &[&[u64]],
        entries: &[Entry],
        misstatement: &mut dyn FnMut(Figures) -> Option<Misstatement>,
        meter: &Meter,
    ) -> Result<Self, SearchError> {
        let is_named =
            |start: &&[u64]| entries.first().is_some_and(|first| model.names_state(start, first.text));
        let named: Vec<_> = starts.iter().copied().filter(is_named).collect();
        let mut best: Option<Self> = None;
        for &start in if named.is_empty() { starts } else { &named } {
            meter.work(1)?;
            let mut judgement = Self {
                path: States::starting_at(start),
                cost: Cost::ZERO,
                costs: vec![],
                ruling: Ruling::Unfinished,
                correction: None,
            };
            judgement.ruling =
                judgement.make_moves(model, entries, meter).map_err(|error| judgement.traced(error))?;
            if let Ruling::Valid(_) = judgement.ruling {
                judgement.ruling = misstatement(judgement.figures()).map_or(judgement.ruling, Ruling::Wrong);
            }
            judgement.path.release(meter);
            if best.as_ref().is_none_or(|best| judgement.is_better_than(best, model.objective())) {
                best = Some(judgement);
            }
        }
        Ok(best.expect("a puzzle has a start"))
    }

    fn is_better_than(&self, other: &Self, objective: Objective) -> bool {
        let progress = |it: &Self| {
            (matches!(it.ruling, Ruling::Valid(_)), matches!(it.ruling, Ruling::Wrong(_)), it.path.len())
        };
        match (&self.ruling, &other.ruling) {
            (Ruling::Valid(_), Ruling::Valid(_)) => objective.prefers(self.cost, other.cost),
            _ => progress(self) > progress(other),
        }
    }

    /// As far as they are legal.
    fn make_moves(
        &mut self,
        model: &dyn Model,
        entries: &[Entry],
        meter: &Meter,
    ) -> Result<Ruling, SearchError> {
        // An answer may say where it stands, as a list of states begins by doing, but only once in a row.
        let mut is_state_named = false;
        let mut misstatement = None;
        let mut passed = HashSet::new();
        for entry in entries {
            if (!is_state_named || entry.may_restate) && model.names_state(self.path.last(), entry.text) {
                is_state_named = true;
                continue;
            }
            for time in 0..entry.times {
                meter.work(100 + entry.text.len())?;
                // The length of the answer bounds its other moves.
                meter.generate((time > 0).into())?;
                let mut attempt = model.attempt_typed(self.path.last(), entry.text, meter)?;
                if model.objective() == Objective::Greatest {
                    passed.insert(self.path.last().to_vec());
                    attempt = attempt
                        .without_wandering(model.is_goal(self.path.last())?, |state| passed.contains(state));
                }
                let next = match attempt.result {
                    Ok(next) => next,
                    Err(refusal) => {
                        return Ok(Ruling::Illegal { line: entry.line, name: attempt.name, refusal });
                    }
                };
                is_state_named = model.names_state(&next.state, entry.text);
                self.path.push(&next.state, meter)?;
                self.costs.push(next.cost);
                self.cost = self.cost.checked_add(next.cost).ok_or_else(SearchError::cost_overflow)?;
                for claim in entry.claims() {
                    let cost = if claim.measure == Measure::MoveCost { next.cost } else { self.cost };
                    misstatement =
                        misstatement.or_else(|| claim.check(entry.line, Figures { cost, ..self.figures() }));
                }
            }
        }
        if !model.is_goal(self.path.last())? {
            return Ok(Ruling::Unfinished);
        }
        Ok(misstatement.map_or(Ruling::Valid(Ok(self.figures())), Ruling::Wrong))
    }
}

/// Of a puzzle that is known to have a solution.
fn optimum(model: &dyn Model, meter: &Meter) -> Result<Figures, SearchError> {
    Ok(solve(model, Strategy::Auto, meter)?.ok_or_else(does_not_replay)?.figures())
}
