//! Checks a file's `expect` lines.

use num_bigint::{BigInt, BigUint};

use super::count::{Count, count};
use super::{Strategy, solve};
use crate::diagnostic::words::{counted, quoted};
use crate::kinds::{Expectation, Invalid, Model, Parsed, Puzzle};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, SearchError};
use crate::syntax::ast::Measure;

/// The result of one `expect` line or one scenario.
pub struct Check {
    pub line: usize,
    pub text: String,
    pub finding: Finding,
}

pub enum Finding {
    Holds,
    /// What is so instead.
    Fails(String),
    Stopped(Stop),
    Invalid(Invalid),
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub unknown: usize,
}

impl Tally {
    /// A file that does not load counts as one failure.
    pub fn add(&mut self, checked: &Result<Vec<Check>, Invalid>) {
        self.failed += usize::from(checked.is_err());
        for check in checked.iter().flatten() {
            match check.finding {
                Finding::Holds => self.passed += 1,
                Finding::Stopped(_) => self.unknown += 1,
                Finding::Fails(_) | Finding::Invalid(_) => self.failed += 1,
            }
        }
    }
}

pub fn check_expectation(parsed: &Parsed, puzzle: &Puzzle, number: usize, limits: &Limits) -> Check {
    let Expectation { span, with, .. } = &puzzle.expectations[number];
    let finding = match (limits.check(), with.is_empty()) {
        (Err(stop), _) => Finding::Stopped(stop),
        (_, true) => judge(puzzle, number, limits),
        (_, false) => parsed
            .check_with(&with.iter().collect::<Vec<_>>())
            .map_or_else(Finding::Invalid, |varied| judge(&varied, number, limits)),
    };
    Check { line: puzzle.sources.line(*span), text: quoted(puzzle.sources.text(*span)), finding }
}

fn judge(puzzle: &Puzzle, number: usize, limits: &Limits) -> Finding {
    let figure = puzzle.expectations[number].figure;
    match (
        measure(&puzzle.model, figure.map_or(Measure::Steps, |(measure, _)| measure), &Meter::new(limits)),
        figure,
    ) {
        (Err(SearchError::Stopped(stop)), _) => Finding::Stopped(stop),
        (Err(SearchError::Fault(fault)), _) => Finding::Invalid(puzzle.blame(*fault)),
        (Ok(None), None) => Finding::Holds,
        (Ok(None), Some(_)) => Finding::Fails("it is unsolvable".into()),
        (Ok(Some(steps)), None) => Finding::Fails(format!("it is solvable in {}", counted(steps, "step"))),
        (Ok(Some(actual)), Some((_, expected))) if BigInt::from(actual.clone()) == expected.into() => {
            Finding::Holds
        }
        (Ok(Some(actual)), Some((_, expected))) => Finding::Fails(format!("it is {actual}, not {expected}")),
    }
}

/// Steps and cost are absent if the puzzle is unsolvable.
fn measure(model: &Model, measure: Measure, meter: &Meter) -> Result<Option<BigUint>, SearchError> {
    let cheapest_is_shortest = model.rules().uniform_cost().is_some_and(|each| each > Cost::ZERO);
    Ok(match measure {
        Measure::Steps => {
            solve(model, if cheapest_is_shortest { Strategy::Auto } else { Strategy::Bfs }, meter)?
                .solution()
                .map(|solution| solution.steps().into())
        }
        Measure::Cost => {
            solve(model, Strategy::Auto, meter)?.solution().map(|solution| solution.cost.rounded_down())
        }
        Measure::Solutions => Some(count(model, Count::Solutions, meter)?),
        Measure::OptimalSolutions => Some(count(model, Count::OptimalSolutions, meter)?),
        Measure::States => Some(count(model, Count::States, meter)?),
    })
}
