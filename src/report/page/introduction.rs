//! What a viewer who has not read the file needs to know.

use serde::Serialize;

use crate::diagnostic::words::{cropped, grouped, printable};
use crate::kinds::Puzzle;

const MOST_RULES: usize = 30;
const LONGEST_RULE: usize = 400;

#[derive(Serialize)]
pub struct Introduction {
    pub title: String,
    pub sentences: Vec<String>,
    pub rules: Vec<String>,
}

impl Introduction {
    pub fn of(puzzle: &Puzzle) -> Self {
        let file_name = puzzle.sources.main().name.rsplit(['/', '\\']).next();
        let mut sentences = puzzle.model.introduction(&puzzle.sources);
        sentences.extend(puzzle.model.implied_goal());
        Self {
            title: printable(puzzle.title.as_deref().or(file_name).unwrap_or_default()),
            sentences: sentences.iter().map(|sentence| printable(sentence)).collect(),
            rules: rules(puzzle),
        }
    }
}

/// As they are written.
fn rules(puzzle: &Puzzle) -> Vec<String> {
    let written = puzzle.rules.iter().take(MOST_RULES).map(|span| {
        let source = puzzle.sources.get(span.source);
        let line_start = source.line_bytes(source.line_of(span.start())).start;
        let text = cropped(source.text()[line_start..span.end()].trim(), LONGEST_RULE);
        text.lines().map(|line| printable(&line.replace('\t', "  "))).collect::<Vec<_>>().join("\n")
    });
    let mut rules: Vec<String> = written.collect();
    if puzzle.rules.len() > MOST_RULES {
        rules.push(format!("… and {} more", grouped(puzzle.rules.len() - MOST_RULES)));
    }
    rules
}
