//! What can still be said once the search for the best solution is stopped: some solution, and a bound on the best.

use std::time::Duration;

use itertools::Itertools;

use super::any::{LOWER_WEIGHTS, Tactic, Tactician};
use super::solution::Proof;
use super::{Solution, Strategy, solve};
use crate::kinds::Model;
use crate::limits::{Limits, Stop};
use crate::search::{Cost, LowerBounds, Meter, Objective, Outcome, SearchError};

/// Of the time, the search for some solution gets one part in so many.
const SHARE: u32 = 10;
/// It gets at least this, or else a quarter.
const SHORTEST_TIME: Duration = Duration::from_millis(500);
/// A weighted search may generate so many nodes for each state that is looked at around the best solution so far.
const NODES_FOR_A_STATE: u64 = 16;

pub enum Answer {
    /// `None` if the puzzle is unsolvable.
    Proved(Option<Solution>),
    Stopped(Salvage),
}

pub struct Salvage {
    pub stop: Stop,
    pub solution: Option<Solution>,
    /// No solution costs less. Absent where the greatest cost is asked for.
    pub lower_bound: Option<Cost>,
}

/// `auto`, which leaves a little of its time for when it cannot finish.
pub fn solve_or_salvage(model: &dyn Model, meter: &mut Meter) -> Result<Answer, SearchError> {
    let limits = meter.limits.clone();
    if let Some(time) = limits.time_left() {
        meter.limits = limits.within(time - (time / SHARE).max(SHORTEST_TIME.min(time / 4)));
    }
    let solved = meter.lending(|| solve(model, Strategy::Auto, meter));
    meter.limits = limits;
    let stop = match solved {
        Ok(solution) => return Ok(Answer::Proved(solution)),
        Err(error) => error.into_stop()?,
    };
    let limits = match stop {
        Stop::Time => meter.limits.clone(),
        Stop::Memory => meter.limits.within((meter.stats().time / SHARE).max(SHORTEST_TIME)),
        Stop::Interrupted => meter.limits.with_grace(),
        // No more nodes may be generated.
        _ => meter.limits.within(Duration::ZERO),
    };
    Ok(salvage(model, stop, meter.bounds(), &limits))
}

/// It goes on to cheaper solutions for as long as the limits allow, and so may yet prove one the best.
pub fn salvage(model: &dyn Model, stop: Stop, proved: LowerBounds, limits: &Limits) -> Answer {
    let by_steps = model.uniform_cost().and_then(|each| each.checked_mul(proved.steps.try_into().ok()?));
    let lower_bound =
        (model.objective() == Objective::Least).then(|| proved.cost.max(by_steps.unwrap_or_default()));
    let mut solution = None;
    // A limit or a fault only ends the looking. The search for the best had not met it.
    if let Ok(false) = look_for_solutions(model, lower_bound, &model.meter(limits), &mut solution) {
        return Answer::Proved(None);
    }
    match solution {
        Some(best) if Some(best.cost) == lower_bound => {
            cov_mark::hit!(salvage_is_proved_best);
            Answer::Proved(Some(best.proved(Proof { is_optimal: true, ..Proof::default() }, model)))
        }
        _ => Answer::Stopped(Salvage { stop, solution, lower_bound }),
    }
}

/// Returns whether there is any.
fn look_for_solutions(
    model: &dyn Model,
    lower_bound: Option<Cost>,
    meter: &Meter,
    best: &mut Option<Solution>,
) -> Result<bool, SearchError> {
    meter.limits.check()?;
    let mut tactician = Tactician::new(model, meter)?;
    let first = (0..).find_map(|round| tactician.take_turns(round).transpose());
    let Some(Outcome::Solved(path)) = first.transpose()? else { return Ok(false) };
    let best = best.insert(Solution::replayed(model, path, meter)?);
    let mut weights =
        LOWER_WEIGHTS.map(Tactic::Derived).into_iter().filter(|&it| tactician.can_use(it)).collect_vec();
    let mut states = best.path.len();
    while lower_bound.is_some_and(|bound| bound < best.cost) {
        states = states.saturating_mul(4);
        let (path, has_more_near) = tactician.shortened(&best.path, states);
        keep_cheaper(best, Solution::replayed(model, path, meter)?);
        if weights.is_empty() && !has_more_near {
            break;
        }
        if let Some(&tactic) = weights.first()
            && let Some(Outcome::Solved(path)) = meter
                .rationing(NODES_FOR_A_STATE.saturating_mul(states as u64), || tactician.search(tactic))?
        {
            keep_cheaper(best, Solution::replayed(model, path, meter)?);
            weights.remove(0);
        }
    }
    Ok(true)
}

fn keep_cheaper(best: &mut Solution, other: Solution) {
    if other.cost < best.cost {
        *best = other;
    }
}
