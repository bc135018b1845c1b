//! What a viewer who has not read the file needs to know.

use itertools::Itertools;
use serde::Serialize;

use crate::diagnostic::words::{capitalised, cropped, grouped, printable, sentence};
use crate::kinds::{Briefing, Goal, Puzzle, Subject, goal_line};

const MOST_RULES: usize = 30;
const LONGEST_RULE: usize = 400;

#[derive(Serialize)]
pub struct Introduction {
    pub title: String,
    pub goal: String,
    /// How to play.
    pub sentences: Vec<String>,
    /// Those that are in words.
    pub rules: Vec<String>,
    /// All of them, as they are written.
    pub code: Vec<String>,
}

impl Introduction {
    pub fn of(puzzle: &Puzzle) -> Self {
        let file_name = puzzle.sources.main().name.rsplit(['/', '\\']).next();
        let Briefing { boat, goals, .. } = puzzle.briefing();
        let in_words = |goal: &Goal| {
            capitalised(goal.words.as_deref().unwrap_or("meet the goal that is written in the rules"))
        };
        let goal = goal_line(goals.iter().map(in_words).collect_vec().iter().map(String::as_str));
        let said = puzzle.sentences.on(Subject::Puzzle).map(|said| sentence(&said.text));
        Self {
            title: printable(puzzle.title.as_deref().or(file_name).unwrap_or_default()),
            goal: goal.map(|goal| printable(&sentence(&goal))).unwrap_or_default(),
            sentences: said.chain(boat).map(|sentence| printable(&sentence)).collect(),
            rules: puzzle
                .rules_in_words
                .iter()
                .take(MOST_RULES)
                .map(|rule| printable(&sentence(rule)))
                .collect(),
            code: rules(puzzle),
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
