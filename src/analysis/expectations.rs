//! Checks a file's `expect` lines, and the rows of a scenario file.

use super::count::count;
use super::strategy::Promise;
use super::{Plan, Strategy, solve};
use crate::diagnostic::words::{counted, quoted};
use crate::diagnostic::{Diagnosis, Diagnostics, Sources};
use crate::kinds::scenarios::{Map, Scenario};
use crate::kinds::{Count, Error, Expectation, Model, Parsed, Puzzle};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, Objective, SearchError};
use crate::syntax::ast::Measure;

/// Some sets of scenarios print only two decimals.
const TOLERANCE: f64 = 0.0051;

/// The result of one `expect` line or one scenario.
pub struct Check {
    pub line: usize,
    pub text: String,
    pub finding: Result<Finding, Error>,
}

pub enum Finding {
    Holds,
    /// What is so instead.
    Fails(String),
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub passed: usize,
    pub failed: usize,
    pub unknown: usize,
    /// Why the last that is unknown is so.
    pub stop: Option<Stop>,
}

impl Score {
    /// A file that does not load counts as one check.
    pub fn add(&mut self, checked: &Result<Vec<Check>, Error>) {
        match checked {
            Ok(checks) => checks.iter().for_each(|check| self.add_finding(check.finding.as_ref())),
            Err(error) => self.add_finding(Err(error)),
        }
    }

    fn add_finding(&mut self, finding: Result<&Finding, &Error>) {
        match finding {
            Ok(Finding::Holds) => self.passed += 1,
            Ok(Finding::Fails(_)) | Err(Error::Invalid(_) | Error::Fault(_)) => self.failed += 1,
            Err(Error::Stopped(stop)) => {
                self.unknown += 1;
                self.stop = Some(*stop);
            }
        }
    }
}

/// The errors met in one file: its own, or those of its first few checks.
pub fn diagnoses(checked: &Result<Vec<Check>, Error>) -> impl Iterator<Item = &Diagnosis> {
    let of_checks = checked.iter().flatten().filter_map(|check| check.finding.as_ref().err());
    checked.as_ref().err().into_iter().chain(of_checks).filter_map(Error::diagnosis).take(Diagnostics::MOST)
}

pub fn check_expectation(
    parsed: &Parsed,
    puzzle: &Puzzle,
    number: usize,
    plan: Plan,
    limits: &Limits,
) -> Check {
    let expectation = &puzzle.expectations[number];
    let finding = if expectation.with.is_empty() {
        judge(puzzle, expectation, plan, limits)
    } else {
        let varied = parsed.check_for_expectation(number, &expectation.with, limits);
        varied.and_then(|varied| judge(&varied, &varied.expectations[0], plan, limits))
    };
    Check {
        line: puzzle.sources.line(expectation.span),
        text: quoted(puzzle.sources.text(expectation.span)),
        finding,
    }
}

fn judge(puzzle: &Puzzle, expectation: &Expectation, plan: Plan, limits: &Limits) -> Result<Finding, Error> {
    limits.check()?;
    let model = &*puzzle.model;
    let meter = model.meter(limits);
    let plan = if plan.contradicts(model.objective()) { Strategy::Auto.into() } else { plan };
    let actual = match expectation.figure {
        Some((what, _)) => measure(model, what, plan, &meter),
        None => solve(model, plan, &meter).map(|found| found.map(|solution| solution.steps().to_string())),
    };
    let actual = actual.map_err(|error| puzzle.blame(error))?;
    Ok(match (actual, expectation.figure) {
        (None, None) => Finding::Holds,
        (None, Some(_)) => Finding::Fails("it is unsolvable".into()),
        (Some(steps), None) => Finding::Fails(format!("it is solvable in {}", counted(steps, "step"))),
        (Some(actual), Some((_, expected))) if actual == expected.to_string() => Finding::Holds,
        (Some(actual), Some((_, expected))) => Finding::Fails(format!("it is {actual}, not {expected}")),
    })
}

/// As a file would write it. Steps and cost are absent if the puzzle is unsolvable.
fn measure(
    model: &dyn Model,
    measure: Measure,
    plan: Plan,
    meter: &Meter,
) -> Result<Option<String>, SearchError> {
    Ok(match measure {
        Measure::Steps => {
            solve(model, for_fewest_steps(plan, model), meter)?.map(|solution| solution.steps().to_string())
        }
        Measure::Cost => {
            solve(model, for_optimal_cost(plan, model), meter)?.map(|solution| written_cost(solution.cost))
        }
        Measure::Solutions => Some(count(model, Count::Solutions, meter)?.to_string()),
        Measure::OptimalSolutions => Some(count(model, Count::OptimalSolutions, meter)?.to_string()),
        Measure::States => Some(count(model, Count::States, meter)?.to_string()),
    })
}

/// As `expect cost` has it. No decimal is exactly a cost with diagonals, so that is rounded down.
pub(super) fn written_cost(cost: Cost) -> String {
    if cost.has_diagonals() { cost.rounded_down().to_string() } else { cost.to_string() }
}

/// The plan, if it promises the fewest steps, and otherwise one that does.
fn for_fewest_steps(plan: Plan, model: &dyn Model) -> Plan {
    if plan.promise(model) == Promise::FewestSteps {
        plan
    } else if model.uniform_cost() > Some(Cost::ZERO) && model.objective() == Objective::Least {
        for_optimal_cost(plan, model)
    } else {
        Strategy::Bfs.into()
    }
}

/// The plan, if it promises the optimal cost, and otherwise one that does.
fn for_optimal_cost(plan: Plan, model: &dyn Model) -> Plan {
    let is_promised = match plan.promise(model) {
        Promise::Nothing => false,
        Promise::FewestSteps => model.uniform_cost().is_some(),
        Promise::LeastCost => true,
        Promise::LeastCostIfAdmissible => plan.conventions.weight.is_none(),
    };
    if is_promised && model.objective() == Objective::Least { plan } else { Strategy::Auto.into() }
}

/// `sources` hold the scenario's own file.
pub fn check_scenario(
    scenario: &Scenario,
    map: &mut Map,
    sources: &Sources,
    plan: Plan,
    limits: &Limits,
) -> Check {
    let finding = judge_scenario(scenario, map, plan, limits).map_err(|error| match error {
        SearchError::Stopped(stop) => stop.into(),
        SearchError::Fault(fault) => {
            Error::Fault(Diagnosis { diagnostics: vec![fault.diagnostic], sources: sources.clone() })
        }
    });
    let text = format!("{:?} to {:?} costs {}", scenario.start, scenario.goal, scenario.cost);
    Check { line: sources.line(scenario.span), text, finding }
}

fn judge_scenario(
    scenario: &Scenario,
    map: &mut Map,
    plan: Plan,
    limits: &Limits,
) -> Result<Finding, SearchError> {
    limits.check()?;
    let Some(model) = map.pose(scenario) else {
        return Ok(Finding::Fails("the start or the goal is not an open cell".into()));
    };
    Ok(match solve(model, for_optimal_cost(plan, model), &model.meter(limits))? {
        Some(solution) if (solution.cost.to_f64() - scenario.cost).abs() <= TOLERANCE => Finding::Holds,
        Some(solution) => Finding::Fails(format!("it is {}", solution.cost)),
        None => Finding::Fails("it is unsolvable".into()),
    })
}
