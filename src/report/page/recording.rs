//! A search for the page: a tree, or a flood over a board.

use std::collections::BTreeMap;

use serde::Serialize;

use super::scene::cell_number;
use crate::analysis::Plan;
use crate::analysis::compare::Trial;
use crate::analysis::flood::{Flood, FloodStep, flood};
use crate::analysis::search_tree::{Content, SearchTree, Standing, search_tree};
use crate::kinds::{Error, Model, Puzzle};
use crate::limits::{Limits, Stop};
use crate::report::picture::{Growth, Picture, flood_ending, flood_remarks, tree_remarks};
use crate::report::text::{FRONTIER_IS_EMPTY, measure, scores};
use crate::search::{Meter, NodeOutcome, SearchError};
use crate::view::{Board, View};

const MOST_TREE_NODES: usize = 300;
/// A state any longer is told in a caption by its number alone.
const SHORT_STATE: usize = 24;

#[derive(Default, Serialize)]
pub struct Recording {
    strategy: String,
    name: String,
    note: String,
    /// What it came to, if it ran its course.
    ending: Option<String>,
    /// Beside others, the work of the whole search and its answer.
    pub totals: Option<Totals>,
    /// These two are by step.
    captions: Vec<String>,
    expanded: Vec<u64>,
    /// As SVG.
    tree: String,
    growth: Growth,
    flood: Option<Spread>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "a page has only the note"))]
    pub fault: Option<Error>,
}

/// As `compare` gives them.
#[derive(Serialize)]
pub struct Totals {
    expanded: u64,
    generated: u64,
    answer: String,
}

impl Totals {
    pub fn of(model: &dyn Model, trial: &Trial) -> Self {
        let answer = match trial.answer {
            Ok(Some(figures)) => measure(model, figures),
            Ok(None) => "no solution".into(),
            Err(Stop::GaveUp) => "gave up".into(),
            Err(stop) => format!("stopped by {stop}"),
        };
        Self { expanded: trial.stats.expanded, generated: trial.stats.generated, answer }
    }
}

#[derive(Serialize)]
struct Spread {
    /// For each step, the cell taken and then those added.
    cells: Vec<Vec<usize>>,
    /// By the steps that have any.
    discarded: BTreeMap<usize, Vec<usize>>,
    /// For each step, a place in `held`.
    holdings: Vec<usize>,
    held: Vec<Held>,
    path: Vec<Vec<usize>>,
}

#[derive(Serialize)]
struct Held {
    keys: Vec<String>,
    collected: Vec<usize>,
}

impl Recording {
    pub fn of(puzzle: &Puzzle, plan: Plan, limits: &Limits) -> Self {
        let plan = plan.watchable(&*puzzle.model);
        let faulted = |error| {
            let error = puzzle.blame(error);
            let found = error.diagnosis().and_then(|found| found.diagnostics.first());
            let told =
                found.map(|fault| format!(" on line {}: {}", puzzle.sources.locate(fault).1, fault.message));
            let note =
                format!("There is no replay, since the search met a fault{}.", told.unwrap_or_default());
            Self { note, fault: Some(error), ..Self::default() }
        };
        Self {
            strategy: plan.name().into(),
            name: plan.title(),
            ..Self::record(puzzle, plan, limits).unwrap_or_else(faulted)
        }
    }

    fn record(puzzle: &Puzzle, plan: Plan, limits: &Limits) -> Result<Self, SearchError> {
        let model = &*puzzle.model;
        let meter = model.meter(limits);
        if let View::Walker(walker) = model.view(model.start()) {
            return Ok(Self::of_flood(puzzle, walker.board, &flood(model, plan, &meter)?));
        }
        let tree = search_tree(model, plan, MOST_TREE_NODES, &meter)?;
        Ok(Self::of_tree(puzzle, &tree, &model.meter(&limits.with_grace())))
    }

    fn of_tree(puzzle: &Puzzle, tree: &SearchTree, meter: &Meter) -> Self {
        let caption = |&node: &usize| {
            let Content::State { state, scored, standing } = &tree.nodes[node].content else {
                return String::new();
            };
            let verb = match standing {
                Standing::Taken(NodeOutcome::Goal) => "Take",
                Standing::Taken(NodeOutcome::CutOff) => "Cut off",
                _ => "Expand",
            };
            let state =
                Some(puzzle.model.state_text(state)).filter(|text| text.chars().count() <= SHORT_STATE);
            joined([Some(format!("{verb} #{}", scored.node)), state, scores(*scored, tree.plan)])
        };
        let ending = match tree.solution_ends[..] {
            [] if tree.is_cut || tree.stop.is_some() => None,
            [] => Some(FRONTIER_IS_EMPTY),
            _ => Some("The goal is reached, and the path is green."),
        };
        let picture = Picture::of_tree(puzzle, tree, meter);
        Self {
            note: tree_remarks(tree).join(" "),
            ending: ending.map(String::from),
            captions: meter.while_allowed(tree.taken.iter()).map(caption).collect(),
            expanded: tree.expanded.clone(),
            tree: picture.to_svg(false),
            growth: picture.growth(tree.taken.len()),
            ..Self::default()
        }
    }

    fn of_flood(puzzle: &Puzzle, board: &dyn Board, flood: &Flood) -> Self {
        let caption = |step: &FloodStep| {
            let holding = flood.holdings[step.holding].in_words.clone();
            joined([Some(format!("Take {:?}", step.cells[0])), holding, scores(step.taken, flood.plan)])
        };
        let numbers = |cells: &Vec<_>| cells.iter().map(|&at| cell_number(board, at)).collect::<Vec<_>>();
        let spread = Spread {
            cells: flood.steps.iter().map(|step| numbers(&step.cells)).collect(),
            discarded: flood
                .steps
                .iter()
                .map(|step| numbers(&step.discarded))
                .enumerate()
                .filter(|(_, cells)| !cells.is_empty())
                .collect(),
            holdings: flood.steps.iter().map(|step| step.holding).collect(),
            held: flood
                .holdings
                .iter()
                .map(|held| Held { keys: held.keys.clone(), collected: numbers(&held.collected) })
                .collect(),
            path: flood.path(board).iter().map(numbers).collect(),
        };
        Self {
            note: flood_remarks(flood).join(" "),
            ending: flood_ending(puzzle, flood),
            captions: flood.steps.iter().map(caption).collect(),
            expanded: flood.steps.iter().map(|step| step.expanded).collect(),
            flood: Some(spread),
            ..Self::default()
        }
    }
}

fn joined(parts: [Option<String>; 3]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
