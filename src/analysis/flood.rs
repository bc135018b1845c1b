//! Records a search spreading over a board.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{Plan, Solution, solve_observed};
use crate::kinds::Model;
use crate::limits::Stop;
use crate::search::{Cost, FrontierKind, Meter, Observer, ScoredNode, SearchError, SearchStep};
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
    /// Those that a beam has no room for, and no longer holds in any node.
    pub discarded: Vec<Square>,
    /// So far, in all the rounds.
    pub expanded: u64,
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
    meter: &'a Meter,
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
    let mut recorder = Recorder { model, meter, flood, steps_in_all: 0 };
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
        let cell_of = |node| walker.board.position(step.tree.states.get(node));
        let added = step.added.iter().map(|child| cell_of(child.node));
        let mut discarded = vec![];
        if self.flood.plan.frontier() == FrontierKind::Beam && !step.dropped.is_empty() {
            let kept: HashSet<Square> =
                step.frontier.first(usize::MAX, step.tree).iter().map(|kept| cell_of(kept.node)).collect();
            discarded
                .extend(step.dropped.iter().map(|&node| cell_of(node)).filter(|cell| !kept.contains(cell)));
        }
        self.flood.steps.push(FloodStep {
            taken: step.taken,
            cells: std::iter::once(walker.at).chain(added).collect(),
            discarded,
            expanded: self.meter.expanded(),
            holding,
        });
        self.steps_in_all += 1;
        self.flood.is_cut = self.flood.steps.len() >= MOST_STEPS || self.steps_in_all >= MOST_STEPS_IN_ALL;
        if self.flood.is_cut { Err(Stop::States.into()) } else { Ok(()) }
    }
}
