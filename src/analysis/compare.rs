//! Every strategy on one puzzle.

use std::time::{Duration, Instant};

use super::{Solution, Strategy, Verdict, solve};
use crate::kinds::Model;
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Graph, Meter, NodeId, SearchError, StateSpace, Stats};

/// With no `--timeout`, so that one hopeless strategy does not hold up the table.
const TIME_FOR_EACH: Duration = Duration::from_secs(10);

pub struct Comparison {
    pub rows: Vec<Row>,
    /// The least cost, if some strategy proved it.
    pub least_cost: Option<Cost>,
    pub heuristic: Option<Audit>,
}

pub struct Row {
    pub strategy: Strategy,
    pub result: Result<Verdict, Stop>,
    pub stats: Stats,
}

/// What was found out about the file's `heuristic`.
pub enum Audit {
    NeverOverestimates,
    Overestimates { state: Vec<u64>, estimate: Cost, actual: Cost },
    Unfinished,
}

pub fn compare(model: &Model, limits: &Limits) -> Result<Comparison, SearchError> {
    let searches = Strategy::ALL.len() + usize::from(model.has_own_heuristic());
    // Each gets an equal share of the time that is left.
    let meter_for = |number: usize| {
        let share = limits
            .deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()) / (searches - number) as u32);
        Meter::new(&limits.within(share.unwrap_or(TIME_FOR_EACH)))
    };
    let mut rows = vec![];
    for (number, strategy) in Strategy::ALL.into_iter().enumerate() {
        let meter = meter_for(number);
        rows.push(Row {
            strategy,
            result: unless_fault(solve(model, strategy, &meter))?,
            stats: meter.stats(),
        });
    }
    let cheapest = rows.iter().find_map(|row| match &row.result {
        Ok(Verdict::Solved(solution)) if solution.proof.least_cost => Some(solution),
        _ => None,
    });
    let heuristic = model
        .has_own_heuristic()
        .then(|| unless_fault(audit(model, cheapest, &meter_for(searches - 1))))
        .transpose()?;
    Ok(Comparison {
        least_cost: cheapest.map(|solution| solution.cost),
        heuristic: heuristic.map(|audit| audit.unwrap_or(Audit::Unfinished)),
        rows,
    })
}

fn unless_fault<T>(result: Result<T, SearchError>) -> Result<Result<T, Stop>, SearchError> {
    match result {
        Err(SearchError::Stopped(stop)) => Ok(Err(stop)),
        other => other.map(Ok),
    }
}

/// Looks along a cheapest solution first, where the true costs are known without a full search.
fn audit(model: &Model, cheapest: Option<&Solution>, meter: &Meter) -> Result<Audit, SearchError> {
    let mut space = model.space(meter)?;
    if let Some(solution) = cheapest {
        let (mut actual, mut costs) = (solution.cost, solution.moves(model).into_iter());
        for state in solution.path.iter() {
            let estimate = space.estimate(state)?;
            if estimate > actual {
                return Ok(Audit::Overestimates { state: state.to_vec(), estimate, actual });
            }
            actual.whole -= costs.next().map_or(0, |(_, cost)| cost.whole);
        }
    }
    let mut graph = Graph::new(&mut space, meter);
    graph.explore(usize::MAX)?;
    for (node, actual) in (0 as NodeId..).zip(graph.distances_to_goal(|cost| cost)?) {
        meter.work(1)?;
        if let Some(actual) = actual
            && let estimate = graph.estimate(node)?
            && estimate > actual
        {
            return Ok(Audit::Overestimates { state: graph.states().get(node).to_vec(), estimate, actual });
        }
    }
    Ok(Audit::NeverOverestimates)
}
