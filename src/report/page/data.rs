//! What the script is given. `data.d.ts` describes it.

use serde::Serialize;

use super::recording::{Recording, Totals};
use super::replay::{Replay, Steps, replays};
use super::scene::Scene;
use crate::analysis::compare::Trial;
use crate::analysis::explain::Explanation;
use crate::analysis::{Plan, Solution};
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::search::SearchError;

/// What a page shows of a puzzle.
#[derive(Default)]
pub struct Contents<'a> {
    /// The searches to replay, in step.
    pub plans: &'a [Plan],
    /// For each of them, if they were compared.
    pub trials: &'a [Trial],
    /// The first of those that were found.
    pub solutions: &'a [Solution],
    pub found: usize,
    pub has_more: bool,
    /// How the run ended, where the solutions do not say.
    pub verdict: Option<String>,
    pub explanation: Option<&'a Explanation>,
}

#[derive(Serialize)]
pub struct Data<'a> {
    scene: Scene<'a>,
    start: serde_json::Value,
    pub(super) solutions: Vec<Replay>,
    searches: Vec<Recording>,
}

impl<'a> Data<'a> {
    /// A limit cuts the replays short, and they say so. It fails only if the puzzle itself cannot be drawn.
    pub fn of(puzzle: &'a Puzzle, contents: &Contents, limits: &Limits) -> Result<Self, SearchError> {
        let model = &*puzzle.model;
        let writer = Steps::of(model);
        let scene = Scene::of(puzzle, contents.solutions, limits)?;
        let solutions = replays(&writer, contents.solutions, &model.meter(limits));
        let mut searches: Vec<_> =
            contents.plans.iter().map(|&plan| Recording::of(puzzle, plan, limits)).collect();
        for (search, trial) in searches.iter_mut().zip(contents.trials) {
            // What stands in for `auto` has other counts than it.
            search.totals = (trial.plan.watchable(model).strategy == trial.plan.strategy)
                .then(|| Totals::of(model, trial));
        }
        Ok(Self { scene, start: writer.start(model.start()), solutions, searches })
    }

    /// The first that one of its searches met.
    #[cfg(feature = "playground")]
    pub fn take_fault(&mut self) -> Option<crate::kinds::Error> {
        self.searches.iter_mut().find_map(|search| search.fault.take())
    }
}
