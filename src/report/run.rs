//! A run: its options, the report that shows it as it goes, and how it ends.

use std::io;
use std::ops::Deref;

use super::trace::{TraceSink, Tracer};
use crate::analysis::explain::Explanation;
use crate::analysis::order::{ExpansionOrder, OrderRecorder};
use crate::analysis::{Plan, Solution, solve, solve_observed};
use crate::kinds::{Error, Model};
use crate::limits::Stop;
use crate::search::{Meter, SearchError, Stats};

/// How a `run` ended.
pub enum Ending {
    /// The one solution asked for, or all that there are.
    Solved,
    /// Some solutions are left unlisted, since no more were wanted.
    MoreSolutions,
    Unsolvable,
    /// A limit was met while a solution was being written.
    CutShort(Stop),
    Unanswered(Error),
}

/// Shows a `run` as it goes.
pub trait RunReport: TraceSink {
    /// Comes after any trace, and before the solution.
    fn order(&mut self, order: &ExpansionOrder, meter: &Meter) -> io::Result<()>;

    /// Leaves out the rest of the moves once the meter stops.
    fn solution(&mut self, solution: &Solution, meter: &Meter) -> io::Result<()>;

    /// `why` is worked out only if the report has room for an explanation, and after the verdict is out.
    fn finish(
        &mut self,
        ending: &Ending,
        stats: Stats,
        why: &dyn Deref<Target = Explanation>,
    ) -> io::Result<()>;
}

#[derive(Clone, Copy, Default)]
pub struct RunOptions {
    pub plan: Plan,
    pub all: bool,
    pub only_cheapest: bool,
    pub summary: bool,
    pub trace: bool,
    pub order: bool,
}

/// Searches for one solution, and reports the trace and the order of expansion if they are asked for.
pub fn solve_reporting(
    model: &dyn Model,
    options: RunOptions,
    meter: &Meter,
    report: &mut dyn RunReport,
    is_read: &dyn Fn() -> bool,
) -> io::Result<Result<Option<Solution>, SearchError>> {
    if !options.trace && !options.order {
        return Ok(solve(model, options.plan, meter));
    }
    let mut observers = (
        options.trace.then(|| Tracer::new(model, options.plan, meter, &mut *report, is_read)),
        options.order.then(|| OrderRecorder::new(model.start(), meter)),
    );
    let solved = solve_observed(model, options.plan, meter, &mut observers);
    let (tracer, recorder) = observers;
    if let Some(failure) = tracer.and_then(|tracer| tracer.failure) {
        return Err(failure);
    }
    if let Some(recorder) = recorder
        && !matches!(solved, Err(SearchError::Fault(_)))
    {
        report.order(&recorder.finish(&solved), &meter.renewed(&meter.limits.with_grace()))?;
    }
    Ok(solved)
}
