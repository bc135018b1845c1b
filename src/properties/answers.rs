//! An answer means the same however it is laid out, and a stray word is never taken for a move.

use std::fmt;

use itertools::Itertools;

use super::dice::Dice;
use super::runner::{Verdict, for_all};
use crate::analysis::verify::{Ruling, verify};
use crate::kinds::testing::load;
use crate::limits::Limits;
use crate::search::States;

const PUZZLES: [&str; 6] = [
    "S - A 2, S - B 3, A - C 3, B - C 1, C - G 4, A - G 9",
    "Arad - \"Rimnicu Vilcea\" 2.5, Arad - \"Cluj-Napoca\", \"Cluj-Napoca\" - Iasi\nstart Arad\ngoal Iasi",
    "maze \"\"\"\nS..\n.#E\n\"\"\"",
    "maze \"\"\"\nS..\n..E\n\"\"\"\nmoves king",
    "var x: 0..4 = 0\nmove add(n in -1..2) if x + n in 0..4 { x += n }\nmove reset { x = 0 }\ngoal x == 3",
    "entities 2 sheep, dog\nboat capacity 2\nanyone rows",
];

/// A random walk, written down.
#[derive(Debug)]
struct Written {
    puzzle: &'static str,
    path: States,
    text: String,
    misstates_cost: bool,
    has_stray_word: bool,
}

impl fmt::Display for Written {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n---\n{}", self.puzzle, self.text)
    }
}

fn written(dice: &mut Dice) -> Written {
    let puzzle = dice.pick(&PUZZLES);
    let model = load(puzzle).unwrap().model;
    let meter = model.meter(&Limits::default());
    let mut path = States::starting_at(model.start());
    let mut cost = 0.0;
    let mut moves = vec![];
    while moves.is_empty() || moves.len() < 8 && !model.is_goal(path.last()).unwrap() {
        let attempts = model.attempts(path.last(), 99, &meter).unwrap().into_iter();
        let legal = attempts.filter_map(|attempt| Some((attempt.name, attempt.result.ok()?))).collect_vec();
        let (name, next) = &legal[dice.roll(0, legal.len() - 1)];
        path.push(&next.state, &meter).unwrap();
        cost += next.cost.to_f64();
        moves.push(name.to_string());
    }
    let has_stray_word = dice.one_in(4);
    if has_stray_word {
        moves.insert(dice.roll(1, moves.len()), dice.pick(&["banana", "not", "?", "Zq"]).into());
    }

    let is_river = puzzle.starts_with("entities");
    let separator = match is_river {
        true => dice.pick(&["\n", "; ", "\n\n"]),
        false => dice.pick(&["\n", ", ", ",", "; ", " -> ", "->", " => ", " | ", "，", " then ", ",\n"]),
    };
    // Blanks alone do not tell a diagonal of two words from two moves.
    let gap = if separator == " then " { "_" } else { dice.pick(&["_", " ", "-"]) };
    let forms: &[&str] = match separator {
        "\n" => &["{}", "#. {}", "#) {}", "Step #: {}", "- {}", "{}.", "(#) {}"],
        _ => &["{}", "'{}'", "\"{}\""],
    };
    let form = dice.pick(forms);
    let is_shouted = dice.one_in(3);
    let mut items = (1..).zip(&moves).map(|(number, name)| {
        let name = if is_shouted { name.to_uppercase() } else { name.clone() };
        form.replace('#', &format!("{number}")).replace("{}", &name.replace('_', gap))
    });
    let list = items.join(separator);
    let heading = dice.pick(&["", "", "Name: Student 17\n", "Ann Lee\n\n", "Homework 3\n", "# mine\n"]);
    let label = dice.pick(&["", "", "Path:\n", "Answer: ", "My solution is ", "moves = "]);
    let label = if list.contains('\n') {
        label.replace(": ", ":\n").replace("is ", "is:\n").replace("= ", "=\n")
    } else {
        label.into()
    };
    let misstates_cost = dice.one_in(4);
    let claim = if misstates_cost || dice.one_in(2) {
        dice.pick(&["\nCost: #", "\nTotal cost = #", "\n(cost #)"])
    } else {
        ""
    };
    let claim = claim.replace('#', &(cost + f64::from(misstates_cost)).to_string());
    Written { puzzle, path, text: format!("{heading}{label}{list}{claim}"), misstates_cost, has_stray_word }
}

#[test]
fn an_answer_is_the_same_in_every_layout() {
    for_all(1_500, written, |written| {
        let model = load(written.puzzle).unwrap().model;
        let judgement = verify(&*model, &written.text, &model.meter(&Limits::default())).unwrap();
        let is_finished = model.is_goal(written.path.last()).unwrap();
        match judgement.ruling {
            Ruling::Unreadable(_) if written.has_stray_word => return Verdict::Holds,
            Ruling::Unreadable(why) => panic!("{}: {}", why.text, why.refusal.detail),
            Ruling::Valid(_) => assert!(is_finished && !written.misstates_cost),
            Ruling::Wrong(_) => assert!(is_finished && written.misstates_cost),
            Ruling::Unfinished => assert!(!is_finished),
            Ruling::Illegal { refusal, .. } => panic!("{}", refusal.detail),
        }
        assert!(!written.has_stray_word);
        assert_eq!(judgement.path, written.path);
        Verdict::Holds
    });
}
