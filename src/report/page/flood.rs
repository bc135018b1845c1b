//! Records a search spreading over a board.

use super::Recording;
use super::scene::cell_number;
use crate::analysis::{Plan, solve_observed};
use crate::diagnostic::words::grouped;
use crate::kinds::Model;
use crate::limits::Stop;
use crate::report::text::round_remark;
use crate::search::{Cost, Meter, Observer, SearchError, SearchStep};
use crate::view::Board;

const MOST_STEPS: usize = 300_000;

struct Flood<'a> {
    board: &'a dyn Board,
    /// For each step, the cell taken and then those added.
    steps: Vec<Vec<usize>>,
    bound: Option<Cost>,
    /// In every round so far.
    total: usize,
}

impl Observer for Flood<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.steps.clear();
        self.bound = Some(bound);
        Ok(())
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        let nodes = std::iter::once(&step.taken).chain(step.added);
        let cells = nodes.map(|&scored| cell_number(self.board, self.board.position(step.state(scored))));
        self.steps.push(cells.collect());
        self.total += 1;
        if self.is_cut() { Err(Stop::States.into()) } else { Ok(()) }
    }
}

impl Flood<'_> {
    fn is_cut(&self) -> bool {
        self.steps.len() >= MOST_STEPS || self.total >= 20 * MOST_STEPS
    }
}

pub fn record(
    model: &dyn Model,
    board: &dyn Board,
    plan: Plan,
    meter: &Meter,
) -> Result<Recording, SearchError> {
    let mut flood = Flood { board, steps: vec![], bound: None, total: 0 };
    let solved = solve_observed(model, plan, meter, &mut flood);
    let mut remarks = vec![];
    if let Some(bound) = flood.bound {
        remarks.push(round_remark(plan, bound));
    }
    if flood.is_cut() {
        remarks.push(format!("The replay is cut at {} steps.", grouped(flood.steps.len())));
    } else if let Err(error) = solved {
        remarks.push(format!("The search was stopped here by {}.", error.into_stop()?));
    }
    Ok(Recording {
        steps: flood.steps.len(),
        cells: flood.steps,
        note: remarks.join(" "),
        ..Recording::default()
    })
}
