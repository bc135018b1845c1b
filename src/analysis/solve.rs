//! Finds one solution, or proves that there is none.

use super::choices::misfit;
use super::solution::{Condition, Guarantee, Proof};
use super::strategy::Promise;
use super::{Plan, Solution, Strategy, any, auto};
use crate::kinds::{EstimateSource, Model, Space};
use crate::limits::Limits;
use crate::search::{Cost, Meter, Objective, Observer, Outcome, Prune, SearchError, StateSpace, Ties};
use crate::view::View;

/// `None` if the puzzle is unsolvable.
pub fn solve(
    model: &dyn Model,
    plan: impl Into<Plan>,
    meter: &Meter,
) -> Result<Option<Solution>, SearchError> {
    let plan = plan.into();
    if plan.strategy == Strategy::Auto
        && let Some(outcome) = auto::shortcut(model, meter)?
    {
        return conclude(model, outcome, proof_by(plan, model), meter);
    }
    if plan.strategy == Strategy::Any {
        return conclude(model, any::solution(model, meter)?, Proof::default(), meter);
    }
    solve_by_the_book(model, plan, meter, None)
}

/// The best rest of a solution that has begun with these states.
pub fn way_on(
    model: &dyn Model,
    so_far: &[&[u64]],
    limits: &Limits,
) -> Result<Option<Solution>, SearchError> {
    let (now, behind) = so_far.split_last().expect("a path has a state");
    let model = &*model.starting_at(now);
    let meter = &model.meter(limits);
    match model.objective() {
        Objective::Least => solve(model, Strategy::Auto, meter),
        Objective::Greatest => conclude(model, auto::dearest(model, behind, meter)?, Proof::default(), meter),
    }
}

/// Solves by the [watchable](Plan::watchable) plan, telling the observer of each step.
pub fn solve_observed(
    model: &dyn Model,
    plan: Plan,
    meter: &Meter,
    observer: &mut dyn Observer,
) -> Result<Option<Solution>, SearchError> {
    solve_by_the_book(model, plan, meter, Some(observer))
}

fn solve_by_the_book(
    model: &dyn Model,
    plan: Plan,
    meter: &Meter,
    mut observer: Option<&mut dyn Observer>,
) -> Result<Option<Solution>, SearchError> {
    plan.check_against(model.objective())?;
    // No textbook search can stand in for the one that proves a dearest solution.
    let mut proof =
        proof_by(if model.objective() == Objective::Least { plan } else { plan.watchable(model) }, model);
    let plan = plan.watchable(model);
    let ties = plan.conventions.ties;
    if ties == Ties::Any && !observer.as_ref().is_some_and(|observer| observer.breaks_ties()) {
        let message = "`--ties any` is for `verify --order`, where the answer breaks the ties";
        return Err(misfit(message, "name an order, such as `--ties first`").into());
    }
    if ties.goes_by_name() && !matches!(model.view(model.start()), View::Place(_)) {
        let option = if ties == Ties::Path {
            "`--ties path`, which `--course mit` sets,"
        } else {
            "`--ties alphabetical`"
        };
        let message = format!("{option} is for graphs, and this puzzle's states have no names");
        return Err(misfit(
            message,
            "leave it out; `--ucs`, `--astar` and `--greedy` also take `--ties first` or `--ties last`",
        )
        .into());
    }
    let Some(algorithm) = plan.algorithm() else {
        let mut reversal = model.reversal(meter)?.map_err(|why| {
            let message = format!("this puzzle cannot be run backwards: {why}");
            misfit(message, "`--bidirectional` needs that; `--bfs` also finds the fewest steps")
        })?;
        let outcome = reversal.search(ties, meter, observer.map(|observer| observer as _))?;
        return conclude(model, outcome, proof, meter);
    };
    let reads_derived = plan.reads_estimate() && model.estimate_source() == EstimateSource::Derived;
    let is_unseen = observer.is_none() && !reads_derived;
    let mut search = |mut space: Space| {
        let observer = observer.take().map(|observer| observer as _);
        let outcome = algorithm.search(plan.conventions, &mut space, meter, observer)?;
        // A goal estimated below 0 may be taken before a cheaper way is tried, even if nothing is overestimated.
        if let (Outcome::Solved(path), Some(_)) = (&outcome, proof.guarantee)
            && space.estimate(path.last())? < Cost::ZERO
        {
            proof.guarantee = None;
        }
        Ok(outcome)
    };
    let outcome =
        if is_unseen { model.search_unseen(meter, &mut search)? } else { search(model.space(meter)?)? };
    conclude(model, outcome, proof, meter)
}

/// What is so of whatever solution the plan finds.
fn proof_by(plan: Plan, model: &dyn Model) -> Proof {
    let mut proof = Proof::default();
    match (plan.promise(model), model.estimate_source()) {
        (Promise::Nothing, _) => {}
        (Promise::FewestSteps, _) => proof.fewest_steps = true,
        (Promise::LeastCost, _) | (Promise::LeastCostIfAdmissible, EstimateSource::None) => {
            proof.is_optimal = true
        }
        (Promise::LeastCostIfAdmissible, source) => {
            let condition = if plan.conventions.prune == Some(Prune::Closed) {
                Some(Condition::Consistent)
            } else {
                (source == EstimateSource::Author).then_some(Condition::Admissible)
            };
            match (plan.conventions.weight, condition) {
                (None, None) => proof.is_optimal = true,
                (weight, condition) => proof.guarantee = Some(Guarantee { weight, condition }),
            }
        }
    }
    proof
}

fn conclude(
    model: &dyn Model,
    outcome: Outcome,
    proof: Proof,
    meter: &Meter,
) -> Result<Option<Solution>, SearchError> {
    let Outcome::Solved(path) = outcome else { return Ok(None) };
    Ok(Some(Solution::replayed(model, path, meter)?.proved(proof, model)))
}
