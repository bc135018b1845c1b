//! What a viewer who has not read the file needs to know.

use itertools::Itertools;
use serde::Serialize;

use crate::diagnostic::words::{capitalised, cropped, grouped, printable, sentence};
use crate::kinds::{Briefing, Goal, Puzzle, Subject, goal_line};
use crate::report::text::has_costs;
use crate::search::Objective;

const MOST_RULES: usize = 30;
const MOST_LEADING_RULES: usize = 3;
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
        let said = puzzle.sentences.on(Subject::Puzzle).map(|said| sentence(&said.text)).collect_vec();
        let rules_in_words = puzzle
            .rules_in_words
            .iter()
            .take(MOST_RULES)
            .map(|rule| printable(&sentence(rule)))
            .collect_vec();
        // Nothing in a river's picture hints at its rules, so a few stand at the top.
        let (leading, other_rules) = if boat.is_some() && rules_in_words.len() <= MOST_LEADING_RULES {
            (rules_in_words, vec![])
        } else {
            (vec![], rules_in_words)
        };
        let better = if puzzle.model.objective() == Objective::Least { "lower" } else { "higher" };
        let scoring = (said.is_empty() && has_costs(&*puzzle.model))
            .then(|| format!("The {better} the total cost, the better."));
        Self {
            title: printable(puzzle.title.as_deref().or(file_name).unwrap_or_default()),
            goal: goal.map(|goal| printable(&sentence(&goal))).unwrap_or_default(),
            sentences: said
                .into_iter()
                .chain(boat)
                .chain(leading)
                .chain(scoring)
                .map(|sentence| printable(&sentence))
                .collect(),
            rules: other_rules,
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
