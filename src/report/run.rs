//! What shows a run as it goes, and what it is told of one.

use std::io;

use super::trace::TraceSink;
use crate::analysis::explain::Explanation;
use crate::analysis::order::ExpansionOrder;
use crate::analysis::{Figures, Plan, Solution};
use crate::kinds::Error;
use crate::limits::Stop;
use crate::search::{Cost, Meter};

/// How a `run` ended.
pub enum Ending {
    /// The one solution asked for, or all that there are.
    Solved,
    /// Some solutions are left unlisted, since no more were wanted.
    MoreSolutions,
    Unsolvable,
    /// A limit was met while a solution was being written.
    CutShort(Stop),
    /// `auto` was stopped, and may have shown some solution.
    Unproved {
        stop: Stop,
        found: Option<Figures>,
        lower_bound: Option<Cost>,
    },
    Unanswered(Error),
}

/// Shows a `run` as it goes.
pub trait RunReport: TraceSink {
    /// Comes after any trace, and before the solution.
    fn order(&mut self, order: &ExpansionOrder, meter: &Meter) -> io::Result<()>;

    /// Leaves out the rest of the moves once the meter stops.
    fn solution(&mut self, solution: &Solution, meter: &Meter) -> io::Result<()>;

    /// The solution that comes next is not what was asked for, but the best that a stopped search has.
    fn stopped_short(&mut self) {}

    /// `why` is worked out only if the report has room for an explanation, and after the verdict is out.
    fn finish<'e>(
        &mut self,
        ending: &Ending,
        meter: &Meter,
        why: &dyn Fn() -> &'e Explanation,
    ) -> io::Result<()>;
}

#[derive(Clone, Copy, Default)]
pub struct RunOptions {
    pub plan: Plan,
    pub all: bool,
    pub only_optimal: bool,
    pub summary: bool,
    pub trace: bool,
    pub order: bool,
}
