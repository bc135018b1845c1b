//! Results as text, JSON, pictures and a page. Each writes to whatever the caller passes.

pub mod json;
pub mod page;
pub mod picture;
pub mod text;
pub mod trace;

use crate::analysis::explain::Explanation;
use crate::analysis::{Solution, Strategy};
use crate::kinds::Invalid;
use crate::limits::Stop;
use crate::search::Stats;

/// How a `run` ended.
pub enum Ending {
    /// The one solution asked for, or all that there are.
    Solved,
    /// `--limit` left some unlisted.
    MoreSolutions,
    Unsolvable,
    Stopped(Stop),
    Fault(Invalid),
}

/// Shows a `run` as it goes.
pub trait RunReport: trace::TraceSink {
    fn solution(&mut self, solution: &Solution) -> std::io::Result<()>;

    /// `explain` is called only if the report has room for an explanation, and after the verdict is out.
    fn finish(
        &mut self,
        ending: &Ending,
        stats: Stats,
        explain: &dyn Fn() -> Explanation,
    ) -> std::io::Result<()>;
}

#[derive(Clone, Copy)]
pub struct RunOptions {
    pub strategy: Strategy,
    pub all: bool,
    pub only_cheapest: bool,
    pub summary: bool,
    pub trace: bool,
}
