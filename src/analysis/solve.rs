//! Finds one solution, or proves that there is none.

use super::solution::Proof;
use super::strategy::Promise;
use super::{Solution, Strategy, auto};
use crate::kinds::{EstimateSource, Model};
use crate::search::{Cost, Meter, Observer, Outcome, SearchError, StateSpace};

/// `None` if the puzzle is unsolvable.
pub fn solve(model: &dyn Model, strategy: Strategy, meter: &Meter) -> Result<Option<Solution>, SearchError> {
    if strategy == Strategy::Auto
        && let Some(outcome) = auto::shortcut(model, meter)?
    {
        return conclude(model, outcome, strategy, meter);
    }
    solve_by_the_book(model, strategy, meter, None)
}

/// Solves by the [`watchable`] strategy, telling the observer of each step.
pub fn solve_observed(
    model: &dyn Model,
    strategy: Strategy,
    meter: &Meter,
    observer: &mut dyn Observer,
) -> Result<Option<Solution>, SearchError> {
    solve_by_the_book(model, strategy, meter, Some(observer))
}

/// `auto` has no steps that a person could follow, so a textbook search with the same promise stands in.
pub fn watchable(strategy: Strategy, model: &dyn Model) -> Strategy {
    if strategy == Strategy::Auto { auto::textbook_choice(model) } else { strategy }
}

fn solve_by_the_book(
    model: &dyn Model,
    strategy: Strategy,
    meter: &Meter,
    observer: Option<&mut dyn Observer>,
) -> Result<Option<Solution>, SearchError> {
    let algorithm = watchable(strategy, model).profile().algorithm.expect("only `auto` has no algorithm");
    let mut space = model.space(meter)?;
    let outcome = algorithm.search(&mut space, meter, observer.map(|observer| observer as _))?;
    let Some(mut solution) = conclude(model, outcome, strategy, meter)? else { return Ok(None) };
    // A goal estimated below 0 may be taken before a cheaper way is tried, even if nothing is overestimated.
    if solution.proof.rests_on_heuristic && space.estimate(solution.path.last())? < Cost::ZERO {
        solution.proof.rests_on_heuristic = false;
    }
    Ok(Some(solution))
}

fn conclude(
    model: &dyn Model,
    outcome: Outcome,
    strategy: Strategy,
    meter: &Meter,
) -> Result<Option<Solution>, SearchError> {
    let Outcome::Solved(path) = outcome else { return Ok(None) };
    let mut proof = Proof::default();
    match (strategy.profile().promise, model.estimate_source()) {
        (Promise::Nothing, _) => {}
        (Promise::FewestSteps, _) => proof.fewest_steps = true,
        (Promise::LeastCost, _)
        | (Promise::LeastCostIfAdmissible, EstimateSource::None | EstimateSource::Derived) => {
            proof.least_cost = true
        }
        (Promise::LeastCostIfAdmissible, EstimateSource::Author) => proof.rests_on_heuristic = true,
    }
    Ok(Some(Solution::replayed(model, path, meter)?.proved(proof, model)))
}
