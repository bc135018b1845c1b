//! One self-contained page that replays solutions and searches. Its script only draws what it is given.

mod assets;
mod data;
mod grid;
mod icons;
mod introduction;
mod layer;
mod map;
mod recording;
mod replay;
mod scene;

pub use data::{Contents, Data};
pub use introduction::Introduction;
#[cfg(feature = "playground")]
pub use {recording::Totals, replay::Steps};

use askama::Template;

use super::json::encode;
use super::text::{self, Printer, Transcript};
use crate::analysis::explain::Explanation;
use crate::diagnostic::words::{counted, grouped};
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::search::SearchError;

pub const MOST_SOLUTIONS: usize = 100;
/// Side by side.
pub const MOST_SEARCHES: usize = 4;

#[derive(Template)]
#[template(path = "page/page.html")]
struct Page {
    introduction: Introduction,
    explanation: Vec<String>,
    /// JSON in which no `<` can end the script.
    data: String,
    style: &'static str,
    script: String,
}

pub fn page(puzzle: &Puzzle, contents: &Contents, limits: &Limits) -> Result<String, SearchError> {
    let data = Data::of(puzzle, contents, limits)?;
    let mut introduction = Introduction::of(puzzle);
    introduction.sentences.extend(contents.verdict.clone());
    introduction.sentences.extend(left_out(data.solutions.len(), contents));
    let page = Page {
        introduction,
        explanation: contents.explanation.map_or(vec![], |found| explanation(puzzle, found)),
        data: encode(&data).replace('<', "\\u003c"),
        style: assets::STYLE,
        script: assets::script(),
    };
    drop(data);
    Ok(page.to_string())
}

fn left_out(shown: usize, contents: &Contents) -> Option<String> {
    if contents.has_more {
        return Some(format!("This page has {}, and there are more.", counted(shown, "solution")));
    }
    (shown < contents.found).then(|| {
        format!("This page has the first {} of {}.", grouped(shown), counted(contents.found, "solution"))
    })
}

/// The lines that a terminal gets.
fn explanation(puzzle: &Puzzle, explanation: &Explanation) -> Vec<String> {
    let transcript =
        Transcript::of(|out| text::explanation(&mut Printer::transcribing(out), puzzle, explanation));
    let lines = transcript.pieces.iter().flat_map(|(_, text)| text.lines());
    lines.filter(|line| !line.is_empty()).map(|line| line.replace('`', "")).collect()
}
