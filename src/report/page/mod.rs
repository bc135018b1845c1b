//! One self-contained page that replays solutions and searches. Its script only draws what it is given.

mod assets;
mod grid;
mod icons;
mod map;
mod recording;
mod replay;
mod scene;

use askama::Template;
use serde::Serialize;

use super::text::{self, Printer};
use crate::analysis::compare::Trial;
use crate::analysis::explain::Explanation;
use crate::analysis::{Plan, Solution};
use crate::diagnostic::words::{counted, cropped, grouped, printable};
use crate::kinds::{Model, Puzzle};
use crate::limits::Limits;
use crate::search::SearchError;
use crate::view::View;
use recording::Recording;
use replay::{Replay, replays};
use scene::Scene;

pub const MOST_SOLUTIONS: usize = 100;
/// Side by side.
pub const MOST_SEARCHES: usize = 4;
const MOST_RULES: usize = 30;
const LONGEST_RULE: usize = 400;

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

#[derive(Template)]
#[template(path = "page/page.html")]
struct Page {
    title: String,
    sentences: Vec<String>,
    rules: Vec<String>,
    explanation: Vec<String>,
    /// JSON in which no `<` can end the script.
    data: String,
    style: &'static str,
    script: String,
}

/// `data.d.ts` describes it for the script.
#[derive(Serialize)]
struct Data<'a> {
    scene: Scene<'a>,
    start: serde_json::Value,
    solutions: Vec<Replay>,
    searches: Vec<Recording>,
}

/// A limit cuts the replays short, and the page says so. It fails only if the puzzle itself cannot be drawn within them.
pub fn page(puzzle: &Puzzle, contents: &Contents, limits: &Limits) -> Result<String, SearchError> {
    let model = &*puzzle.model;
    let start = match model.view(model.start()) {
        // Its scene has it.
        View::Grid(_) => serde_json::json!({}),
        view => view.to_json(),
    };
    let scene = Scene::of(puzzle, contents.solutions, limits)?;
    let solutions = replays(model, contents.solutions, &model.meter(limits));
    let left_out = left_out(solutions.len(), contents);
    let mut searches: Vec<_> =
        contents.plans.iter().map(|&plan| Recording::of(puzzle, plan, limits)).collect();
    for (search, trial) in searches.iter_mut().zip(contents.trials) {
        search.tally = tally(model, trial);
    }
    let data = serde_json::to_string(&Data { scene, start, solutions, searches }).expect("it is plain data");

    let file_name = puzzle.sources.main().name.rsplit(['/', '\\']).next();
    let closing = [model.implied_goal(), contents.verdict.clone(), left_out];
    let sentences = model.introduction(&puzzle.sources).into_iter().chain(closing.into_iter().flatten());
    let page = Page {
        title: printable(puzzle.title.as_deref().or(file_name).unwrap_or_default()),
        sentences: sentences.map(|sentence| printable(&sentence)).collect(),
        rules: rules(puzzle),
        explanation: contents.explanation.map_or(vec![], |found| explanation(puzzle, found)),
        data: data.replace('<', "\\u003c"),
        style: assets::STYLE,
        script: assets::script(),
    };
    drop(data);
    Ok(page.to_string())
}

fn tally(model: &dyn Model, trial: &Trial) -> String {
    let answer = match trial.answer {
        Ok(Some(figures)) => format!("finds {}", text::measure(model, figures)),
        Ok(None) => "finds no solution".into(),
        Err(stop) => format!("is stopped by {stop}"),
    };
    format!("In all it expands {}, and {answer}.", counted(trial.stats.expanded, "node"))
}

fn left_out(shown: usize, contents: &Contents) -> Option<String> {
    if contents.has_more {
        return Some(format!("This page has {}, and there are more.", counted(shown, "solution")));
    }
    (shown < contents.found).then(|| {
        format!("This page has the first {} of {}.", grouped(shown), counted(contents.found, "solution"))
    })
}

/// As they are written.
fn rules(puzzle: &Puzzle) -> Vec<String> {
    let written = puzzle.rules.iter().take(MOST_RULES).map(|span| {
        let source = puzzle.sources.get(span.source);
        let line_start = source.line_bytes(source.line_of(span.start())).start;
        let text = cropped(source.text()[line_start..span.end()].trim(), LONGEST_RULE);
        text.lines().map(|line| printable(&line.replace('\t', "  "))).collect::<Vec<_>>().join("\n")
    });
    let more = puzzle.rules.len().saturating_sub(MOST_RULES);
    written.chain((more > 0).then(|| format!("… and {} more", grouped(more)))).collect()
}

/// The lines that a terminal gets.
fn explanation(puzzle: &Puzzle, explanation: &Explanation) -> Vec<String> {
    let mut bytes = vec![];
    text::explanation(&mut Printer::new(&mut bytes, false), puzzle, explanation)
        .expect("a list takes any bytes");
    String::from_utf8_lossy(&bytes)
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.replace('`', ""))
        .collect()
}
