//! Every strategy on one puzzle.

use std::time::Duration;

use super::heuristics::Overestimate;
use super::order::{ExpansionOrder, OrderRecorder};
use super::{Figures, Plan, Solution, solve, solve_observed};
use crate::kinds::{EstimateSource, Model};
use crate::limits::{Limits, Stop};
use crate::search::{
    Cost, EdgeLength, Graph, Meter, NodeId, Objective, SearchError, StateSpace, States, Stats,
};

/// With no `--timeout`, so that one hopeless strategy does not hold up the table.
const TIME_FOR_EACH: Duration = Duration::from_secs(10);

pub struct Comparison {
    pub rows: Vec<Trial>,
    pub objective: Objective,
    /// The optimal cost, if some strategy proved it.
    pub best_cost: Option<Cost>,
    pub heuristic: Option<Audit>,
    /// Present if it was interrupted, or if no strategy finished.
    pub stop: Option<Stop>,
}

pub struct Trial {
    pub plan: Plan,
    /// No figures means unsolvable.
    pub answer: Result<Option<Figures>, Stop>,
    pub stats: Stats,
    /// With the solution's states, if they were asked for.
    pub order: Option<(ExpansionOrder, Option<States>)>,
}

/// What was found out about the file's `heuristic`.
pub enum Audit {
    NeverOverestimates,
    Overestimates(Overestimate),
    Unfinished,
}

pub fn compare(
    model: &dyn Model,
    plans: &[Plan],
    keeps_order: bool,
    limits: &Limits,
) -> Result<Comparison, SearchError> {
    let needs_audit =
        model.estimate_source() == EstimateSource::Author && model.objective() == Objective::Least;
    let searches = plans.len() + usize::from(needs_audit);
    // Each gets an equal share of the time that is left.
    let meter_after = |done: usize| {
        let share = limits.time_left().map(|left| left / (searches - done) as u32);
        model.meter(&limits.within(share.unwrap_or(TIME_FOR_EACH)))
    };

    let mut rows = vec![];
    let mut best = None;
    for &plan in plans {
        let meter = meter_after(rows.len());
        let mut order = None;
        let solved = if keeps_order {
            let mut recorder = OrderRecorder::new(model.start(), &meter);
            let solved = solve_observed(model, plan, &meter, &mut recorder);
            let path = match &solved {
                Ok(Some(solution)) => Some(solution.path.clone()),
                _ => None,
            };
            order = Some((recorder.finish(&solved), path));
            solved
        } else {
            solve(model, plan, &meter)
        };
        let answer = match solved {
            Ok(solution) => {
                let figures = solution.as_ref().map(Solution::figures);
                best = best.or(solution.filter(|solution| solution.proof.is_optimal));
                Ok(figures)
            }
            Err(error) => Err(error.into_stop()?),
        };
        rows.push(Trial { plan, answer, stats: meter.stats(), order });
    }
    let mut heuristic = None;
    if needs_audit {
        heuristic = match audit(model, best.as_ref(), &meter_after(rows.len())) {
            Err(SearchError::Stopped(_)) => Some(Audit::Unfinished),
            audited => Some(audited?),
        };
    }
    let stop = if limits.is_interrupted() {
        Some(Stop::Interrupted)
    } else if rows.iter().any(|row| row.answer.is_ok()) {
        None
    } else {
        rows[0].answer.err()
    };
    Ok(Comparison {
        rows,
        objective: model.objective(),
        best_cost: best.map(|solution| solution.cost),
        heuristic,
        stop,
    })
}

/// Looks along a cheapest solution first, where the true costs are known without a full search.
fn audit(model: &dyn Model, cheapest: Option<&Solution>, meter: &Meter) -> Result<Audit, SearchError> {
    let mut space = model.space(meter)?;
    if let Some(solution) = cheapest {
        let mut true_cost = solution.cost;
        let mut moves = solution.moves(model);
        for (step, state) in (0..).zip(solution.path.iter()) {
            meter.work(1)?;
            let estimate = space
                .estimate(state)
                .map_err(|error| error.with_trail(|| solution.path.select(0..=step, meter)))?;
            if estimate > true_cost {
                return Ok(Audit::Overestimates(Overestimate { state: state.to_vec(), estimate, true_cost }));
            }
            true_cost = true_cost - moves.next().map_or(Cost::ZERO, |step| step.cost);
        }
    }
    let mut graph = Graph::new(&mut space, meter);
    graph.explore(usize::MAX)?;
    for (node, true_cost) in (0 as NodeId..).zip(graph.distances_to_goal(EdgeLength::Cost)?) {
        let Some(true_cost) = true_cost else { continue };
        let estimate = graph.estimate(node)?;
        if estimate > true_cost {
            let state = graph.states().get(node).to_vec();
            return Ok(Audit::Overestimates(Overestimate { state, estimate, true_cost }));
        }
    }
    Ok(Audit::NeverOverestimates)
}
