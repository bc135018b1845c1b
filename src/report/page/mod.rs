//! One self-contained page that replays solutions and the search. Its script only draws what it is given.

mod flood;
mod grid;
mod icons;
mod map;
mod replay;
mod scene;

use askama::Template;
use serde::Serialize;

use super::picture::{Picture, tree_remarks};
use crate::analysis::search_tree::{Content, SearchTree, Standing, search_tree};
use crate::analysis::{Plan, Solution};
use crate::diagnostic::words::{cropped, printable};
use crate::kinds::{Model, Puzzle};
use crate::limits::Limits;
use crate::search::{Meter, NodeOutcome, SearchError};
use crate::view::View;
use replay::{Replay, replays};
use scene::Scene;

pub const MOST_SOLUTIONS: usize = 100;
const MOST_TREE_NODES: usize = 300;

#[derive(Template)]
#[template(path = "page/page.html")]
struct Page {
    title: String,
    sentences: Vec<String>,
    /// JSON in which no `<` can end the script.
    data: String,
    tree: String,
    style: &'static str,
    scripts: [&'static str; 9],
}

/// `data.d.ts` describes it for the script.
#[derive(Serialize)]
struct Data<'a> {
    scene: Scene<'a>,
    start: serde_json::Value,
    solutions: Vec<Replay>,
    search: Recording,
}

/// A search, as a tree or as a flood over a board.
#[derive(Default, Serialize)]
struct Recording {
    name: String,
    steps: usize,
    note: String,
    captions: Vec<String>,
    cells: Vec<Vec<usize>>,
    #[serde(skip)]
    tree: String,
}

/// `verdict` says how the run ended, where the solutions do not. A limit cuts the replays short, and the
/// page says so. It fails only if the puzzle itself cannot be drawn within them.
pub fn page(
    puzzle: &Puzzle,
    plan: Plan,
    solutions: &[Solution],
    verdict: Option<String>,
    limits: &Limits,
) -> Result<String, SearchError> {
    let model = &*puzzle.model;
    let start = match model.view(model.start()) {
        // Its scene has it.
        View::Grid(_) => serde_json::json!({}),
        view => view.to_json(),
    };
    let scene = Scene::of(puzzle, solutions, limits)?;
    let solutions = replays(model, solutions, &model.meter(limits));
    let plan = plan.watchable(model);
    let mut search = record(puzzle, plan, limits).unwrap_or_else(|_| Recording {
        note: "There is no replay: the search met a fault.".into(),
        ..Recording::default()
    });
    search.name = plan.title();
    let tree = std::mem::take(&mut search.tree);
    let data = serde_json::to_string(&Data { scene, start, solutions, search }).expect("it is plain data");

    let file_name = puzzle.sources.main().name.rsplit(['/', '\\']).next();
    let sentences = model.introduction(&puzzle.sources).into_iter().chain(verdict);
    let page = Page {
        title: printable(puzzle.title.as_deref().or(file_name).unwrap_or_default()),
        sentences: sentences.map(|sentence| printable(&sentence)).collect(),
        data: data.replace('<', "\\u003c"),
        tree,
        style: include_str!("page.css"),
        scripts: [
            include_str!("dom.js"),
            include_str!("river.js"),
            include_str!("board.js"),
            include_str!("maze.js"),
            include_str!("custom.js"),
            include_str!("grid.js"),
            include_str!("graph.js"),
            include_str!("tree.js"),
            include_str!("player.js"),
        ],
    };
    drop(data);
    Ok(page.to_string())
}

fn record(puzzle: &Puzzle, plan: Plan, limits: &Limits) -> Result<Recording, SearchError> {
    let model = &*puzzle.model;
    let meter = model.meter(limits);
    if let View::Walker(walker) = model.view(model.start()) {
        return flood::record(model, walker.board, plan, &meter);
    }
    let tree = search_tree(model, plan, MOST_TREE_NODES, &meter)?;
    let drawing = model.meter(&limits.with_grace());
    Ok(Recording {
        steps: tree.taken.len(),
        note: tree_remarks(&tree).join(" "),
        captions: captions(model, &tree, &drawing),
        tree: Picture::of_tree(puzzle, &tree, &drawing).to_svg(false),
        ..Recording::default()
    })
}

fn captions(model: &dyn Model, tree: &SearchTree, meter: &Meter) -> Vec<String> {
    let caption = |&node: &usize| {
        let Content::State { state, standing, .. } = &tree.nodes[node].content else { return None };
        let verb = match standing {
            Standing::Taken(NodeOutcome::Goal) => "Goal",
            Standing::Taken(NodeOutcome::CutOff) => "Cut off",
            _ => "Expand",
        };
        Some(format!("{verb}: {}", cropped(&model.state_text(state), 200)))
    };
    meter.while_allowed(tree.taken.iter()).filter_map(caption).collect()
}
