//! Files that are merely untidy.

use std::fmt;

use super::dice::Dice;
use super::generate::{any_puzzle, gallery};
use super::runner::{Verdict, for_all, small_limits};
use crate::analysis::{Strategy, solve};
use crate::diagnostic::Source;
use crate::kinds::formatted;
use crate::kinds::testing::load;
use crate::limits::Limits;
use crate::search::{Cost, Meter};
use crate::syntax::{Role, classify};

/// A file, and the same typed carelessly.
#[derive(Debug)]
struct Retyped {
    original: String,
    untidy: String,
}

impl fmt::Display for Retyped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.untidy)
    }
}

/// Comments are numbered, so that none can go missing unnoticed.
fn retyped(dice: &mut Dice, original: String) -> Retyped {
    let mut untidy = String::new();
    let mut at = 0;
    for (number, (bytes, role)) in classify(&original).enumerate() {
        let gap = &original[at..bytes.start];
        let is_after_comment = untidy.lines().last().is_some_and(|line| line.contains('#'));
        if !gap.contains('\n') {
            untidy += &dice.fill(&format!("{gap}«|||  »"));
        } else if is_after_comment {
            untidy += gap;
        } else {
            untidy += &dice.fill(&format!("«||  # note {number}|\n\n\n# note {number}»{gap}«||   |\t»"));
        }

        let token = &original[bytes.clone()];
        if role == Role::Keyword && dice.one_in(4) {
            untidy += &token.to_uppercase();
        } else {
            untidy += token;
        }
        match token {
            "," | "(" | "and" if dice.one_in(6) => untidy += &format!(" # note {number}\n"),
            "capacity" | "goal" | "entities" if role == Role::Keyword && dice.one_in(2) => {
                untidy += &dice.fill("«:| =|:\n»")
            }
            _ => {}
        }
        at = bytes.end;
    }
    Retyped { original, untidy }
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments = vec![];
    for (bytes, role) in classify(text) {
        if role == Role::Comment {
            comments.push(text[bytes].trim_end());
        }
    }
    comments
}

#[derive(Debug, PartialEq)]
struct Answer {
    moves: Option<Vec<(String, Cost)>>,
    generated: u64,
    expectations: usize,
}

fn answer(text: &str) -> Option<Answer> {
    let puzzle = load(text).ok()?;
    let model = &*puzzle.model;
    let meter = Meter::new(&Limits { max_states: 300, ..small_limits() }, 0);
    let moves = match solve(model, Strategy::Ucs, &meter) {
        Ok(Some(solution)) => {
            Some(solution.moves(model).map(|step| (step.name.to_string(), step.cost)).collect())
        }
        _ => None,
    };
    Some(Answer { moves, generated: meter.stats().generated, expectations: puzzle.expectations.len() })
}

fn tidied(text: &str) -> String {
    formatted(Source::new("", text), &Limits::default()).unwrap()
}

#[test]
fn formatting_is_idempotent_and_keeps_every_comment_and_answer() {
    let gallery = gallery();
    let generate = |dice: &mut Dice| {
        let original = if dice.one_in(2) { dice.pick(&gallery) } else { any_puzzle(dice) };
        retyped(dice, original)
    };
    for_all(600, generate, |Retyped { original, untidy }| {
        let tidy = tidied(untidy);
        assert_eq!(tidied(&tidy), tidy);
        assert_eq!(comments(&tidy), comments(untidy));
        let wanted = answer(original);
        assert_eq!(answer(untidy), wanted);
        assert_eq!(answer(&tidy), wanted);
        Verdict::Holds
    });
}
