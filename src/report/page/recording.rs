//! A search for the page: a tree, or a flood over a board.

use serde::Serialize;

use super::scene::cell_number;
use crate::analysis::Plan;
use crate::analysis::flood::{Flood, FloodStep, flood};
use crate::analysis::search_tree::{Content, SearchTree, Standing, search_tree};
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::report::picture::{Picture, flood_ending, flood_remarks, tree_remarks};
use crate::report::text::{FRONTIER_IS_EMPTY, scores};
use crate::search::{Meter, NodeOutcome, SearchError};
use crate::view::{Board, View};

const MOST_TREE_NODES: usize = 300;
/// A state any longer is told in a caption by its number alone.
const SHORT_STATE: usize = 24;

#[derive(Default, Serialize)]
pub struct Recording {
    name: String,
    note: String,
    /// What it came to, if it ran its course.
    ending: Option<String>,
    /// Beside others, the work of the whole search and its answer.
    pub tally: String,
    /// One for each step.
    captions: Vec<String>,
    /// As SVG.
    tree: String,
    flood: Option<Spread>,
}

#[derive(Serialize)]
struct Spread {
    /// For each step, the cell taken and then those added.
    cells: Vec<Vec<usize>>,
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
        let faulted =
            |_| Self { note: "There is no replay: the search met a fault.".into(), ..Self::default() };
        Self { name: plan.title(), ..Self::record(puzzle, plan, limits).unwrap_or_else(faulted) }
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
        Self {
            note: tree_remarks(tree).join(" "),
            ending: ending.map(String::from),
            captions: meter.while_allowed(tree.taken.iter()).map(caption).collect(),
            tree: Picture::of_tree(puzzle, tree, meter).to_svg(false),
            ..Self::default()
        }
    }

    fn of_flood(puzzle: &Puzzle, board: &dyn Board, flood: &Flood) -> Self {
        let caption = |step: &FloodStep| {
            let holding = flood.holdings[step.holding].in_words.clone();
            joined([Some(format!("Take {:?}", step.cells[0])), holding, scores(step.taken, flood.plan)])
        };
        let numbers = |cells: &Vec<_>| cells.iter().map(|&at| cell_number(board, at)).collect();
        let spread = Spread {
            cells: flood.steps.iter().map(|step| numbers(&step.cells)).collect(),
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
            flood: Some(spread),
            ..Self::default()
        }
    }
}

fn joined(parts: [Option<String>; 3]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
