//! Records a search spreading over a board.

use indexmap::IndexSet;

use super::{Plan, Solution, solve_observed};
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::{Cost, Meter, Observer, ScoredNode, SearchError, SearchStep};
use crate::view::{Board, Square, View};

const MOST_STEPS: usize = 300_000;
/// In all the rounds of a deepening search.
const MOST_STEPS_IN_ALL: usize = 20 * MOST_STEPS;
const MOST_PRIZES: usize = 32;

pub struct Flood {
    pub plan: Plan,
    /// Of the last round.
    pub steps: Vec<FloodStep>,
    pub holdings: IndexSet<Holding>,
    pub bound: Option<Cost>,
    pub solution: Option<Solution>,
    /// It has as many steps as it was allowed.
    pub is_cut: bool,
    pub stop: Option<Stop>,
}

pub struct FloodStep {
    pub taken: ScoredNode,
    /// The cell taken, and then those added.
    pub cells: Vec<Square>,
    /// A place in `holdings`.
    pub holding: usize,
}

/// What a walker has with it.
#[derive(PartialEq, Eq, Hash)]
pub struct Holding {
    pub keys: Vec<String>,
    /// Empty in a maze with more than `MOST_PRIZES`.
    pub collected: Vec<Square>,
    pub in_words: Option<String>,
}

struct Recorder<'a> {
    model: &'a dyn Model,
    flood: Flood,
    steps_in_all: usize,
}

/// Of a model whose view is a walker.
pub fn flood(model: &dyn Model, plan: Plan, meter: &Meter) -> Result<Flood, SearchError> {
    let plan = plan.watchable(model);
    let flood = Flood {
        plan,
        steps: vec![],
        holdings: IndexSet::new(),
        bound: None,
        solution: None,
        is_cut: false,
        stop: None,
    };
    let mut recorder = Recorder { model, flood, steps_in_all: 0 };
    let solved = solve_observed(model, plan, meter, &mut recorder);
    let mut flood = recorder.flood;
    match solved {
        Ok(solution) => flood.solution = solution,
        Err(SearchError::Stopped(_)) if flood.is_cut => {}
        Err(error) => flood.stop = Some(error.into_stop()?),
    }
    Ok(flood)
}

impl Flood {
    /// The cells of its solution, in runs that part at each portal.
    pub fn path(&self, board: &dyn Board) -> Vec<Vec<Square>> {
        let Some(solution) = &self.solution else { return vec![] };
        let mut runs = vec![];
        let mut run = vec![board.position(solution.path.get(0))];
        for (before, after) in solution.path.steps() {
            run.extend(board.track(before, after).entered.last());
            if run.last() != Some(&board.position(after)) {
                runs.push(std::mem::replace(&mut run, vec![board.position(after)]));
            }
        }
        runs.push(run);
        runs
    }
}

impl Observer for Recorder<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        self.flood.steps.clear();
        self.flood.bound = Some(bound);
        Ok(())
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        let View::Walker(walker) = self.model.view(step.state(step.taken)) else { return Ok(()) };
        let keys = walker.keys.iter().flatten().map(|&key| key.into()).collect();
        let collected = if walker.prizes <= MOST_PRIZES { walker.collected.clone() } else { vec![] };
        let (holding, _) =
            self.flood.holdings.insert_full(Holding { keys, collected, in_words: walker.belongings() });
        let added = step.added.iter().map(|&child| walker.board.position(step.state(child)));
        self.flood.steps.push(FloodStep {
            taken: step.taken,
            cells: std::iter::once(walker.at).chain(added).collect(),
            holding,
        });
        self.steps_in_all += 1;
        self.flood.is_cut = self.flood.steps.len() >= MOST_STEPS || self.steps_in_all >= MOST_STEPS_IN_ALL;
        if self.flood.is_cut { Err(Stop::States.into()) } else { Ok(()) }
    }
}
