//! One self-contained page that replays solutions and the search. Its script only draws what it is given.

mod flood;
mod icons;
mod scene;

use askama::Template;
use serde_json::{Value as Json, json};

use super::picture::Picture;
use super::text::{Tone, measure, preamble};
use crate::analysis::search_tree::{NodeKind, SearchTree, search_tree};
use crate::analysis::{Solution, Strategy};
use crate::diagnostic::words::{cropped, grouped, printable};
use crate::kinds::{Model, Puzzle};
use crate::search::{Meter, NodeOutcome, SearchError};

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
    scripts: [&'static str; 6],
}

/// `verdict` says how the run ended, where the solutions do not.
pub fn page(
    puzzle: &Puzzle,
    strategy: Strategy,
    solutions: &[Solution],
    verdict: Option<String>,
    meter: &Meter,
) -> String {
    let (model, watched) = (&puzzle.model, strategy.watchable(&puzzle.model));
    let recorded = match model {
        Model::Maze(maze) => flood::record(model, maze, watched, meter).map(|flood| (flood, String::new())),
        _ => search_tree(model, watched, MOST_TREE_NODES, meter)
            .map(|tree| (tree_steps(model, &tree), Picture::of_tree(puzzle, &tree).to_svg(false))),
    };
    let (search, tree) = recorded.unwrap_or_else(|error| {
        let why = if let SearchError::Stopped(stop) = error {
            format!("was stopped by {stop}")
        } else {
            "met a fault".into()
        };
        (json!({"steps": 0, "note": format!("There is no replay: the search {why}.")}), String::new())
    });

    let mut room = scene::most_steps(model);
    let solutions = solutions.iter().map_while(|solution| {
        let shown = solution.steps().min(room);
        room = room.checked_sub(shown.max(1))?;
        let best = if solution.proof.least_cost { ", optimal" } else { "" };
        let cut = if shown < solution.steps() {
            format!(" (the first {} are shown)", grouped(shown))
        } else {
            String::new()
        };
        let summary = format!("{}{best}{cut}", measure(model.rules(), solution.steps(), solution.cost));
        Some(scene::replay(model, solution, shown, summary))
    });
    let data = json!({
        "scene": scene::scene(model),
        "start": model.rules().state_json(model.rules().start()),
        "solutions": solutions.collect::<Json>(),
        "search": super::json::joined(json!({"name": watched.title()}), search),
    });
    Page {
        title: printable(
            puzzle
                .title
                .as_deref()
                .or(puzzle.sources.main().name.rsplit(['/', '\\']).next())
                .unwrap_or_default(),
        ),
        sentences: preamble(puzzle)
            .filter(|(tone, _)| *tone == Tone::Plain)
            .map(|(_, sentence)| sentence)
            .chain(verdict)
            .map(|sentence| printable(&sentence))
            .collect(),
        data: data.to_string().replace('<', "\\u003c"),
        tree,
        style: include_str!("page.css"),
        scripts: [
            include_str!("dom.js"),
            include_str!("river.js"),
            include_str!("maze.js"),
            include_str!("custom.js"),
            include_str!("tree.js"),
            include_str!("player.js"),
        ],
    }
    .to_string()
}

fn tree_steps(model: &Model, tree: &SearchTree) -> Json {
    let captions = tree.taken.iter().filter_map(|&node| {
        let NodeKind::State { state, turn, .. } = &tree.nodes[node].kind else { return None };
        let verb = match turn {
            Some(NodeOutcome::Goal) => "Goal",
            Some(NodeOutcome::CutOff) => "Cut off",
            _ => "Expand",
        };
        Some(format!("{verb}: {}", cropped(&model.rules().state_text(state), 200)))
    });
    let round = tree.bound.map(|bound| format!("This is the round with the bound at {bound}."));
    let cut = tree.is_cut.then(|| format!("The tree is cut at {MOST_TREE_NODES} nodes."));
    json!({"steps": tree.taken.len(), "captions": captions.collect::<Json>(), "note": round.into_iter().chain(cut).collect::<Vec<_>>().join(" ")})
}
