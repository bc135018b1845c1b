//! `verify`.

use std::io;

use super::{Printer, Tone, from_start, measure, stopped};
use crate::analysis::verify::{Correction, Judgement, Ruling};
use crate::diagnostic::words::{capitalised, cropped, quoted};
use crate::kinds::{Model, Puzzle};
use crate::limits::Limits;

pub fn judgement(
    printer: &mut Printer,
    puzzle: &Puzzle,
    judgement: &Judgement,
    shows_rule: bool,
    limits: &Limits,
) -> io::Result<()> {
    ruling(printer, puzzle, judgement, shows_rule, limits)?;
    correction(&*puzzle.model, judgement)
        .map_or(Ok(()), |words| printer.line(&format!("{}.", capitalised(&words))))
}

pub fn correction(model: &dyn Model, judgement: &Judgement) -> Option<String> {
    let Correction { at, right } = judgement.correction.as_ref()?;
    let right = quoted(&right.captioned());
    Some(match judgement.ruling {
        Ruling::Valid(_) => {
            format!("it first strays at move {at}, where a {} way has `{right}`", model.objective().best())
        }
        _ if *at == judgement.next_move() => format!("move {at} could be `{right}`"),
        _ => format!("no goal can be reached after move {at}, which could be `{right}`"),
    })
}

fn ruling(
    printer: &mut Printer,
    puzzle: &Puzzle,
    judgement: &Judgement,
    shows_rule: bool,
    limits: &Limits,
) -> io::Result<()> {
    let model = &*puzzle.model;
    let own = measure(model, judgement.figures()) + &from_start(model, &judgement.path);
    let state = cropped(&model.state_text(judgement.path.last()), 1_000);
    match &judgement.ruling {
        Ruling::Illegal { line, name, refusal } => {
            let number = judgement.next_move();
            let name = quoted(&name.captioned());
            printer.say(
                Tone::Bad,
                &format!("Move {number} is illegal: `{name}`, on line {line} of the solution."),
            )?;
            printer.line(&format!("The state before it: {state}"))?;
            let lead = if refusal.statement.is_some() { "It is refused by" } else { "It is refused:" };
            printer.line(&format!("{lead} {}", puzzle.reason_or_line(refusal)))?;
            match refusal.statement {
                Some(_) if shows_rule => {
                    printer.line(&format!("The rule is on {}", refusal.quote(&puzzle.sources)))
                }
                Some(_) if puzzle.reason(refusal).is_none() => {
                    printer.say(Tone::Quiet, "--show-rule quotes that line.")
                }
                _ => Ok(()),
            }
        }
        Ruling::Unreadable(unreadable) => {
            printer.say(Tone::Unsure, &format!("Unreadable: {}", unreadable.describe(&puzzle.sources)))?;
            let first = model.attempts(model.start(), 1, &model.meter(limits)).unwrap_or_default();
            match first.first() {
                Some(attempt) => {
                    printer.line(&format!("A move is written like `{}`.", quoted(&attempt.name.to_string())))
                }
                None => Ok(()),
            }
        }
        Ruling::Wrong(misstatement) => {
            printer.say(Tone::Bad, &format!("Wrong: the moves reach the goal, but {misstatement}."))
        }
        Ruling::Unfinished => {
            printer.say(
                Tone::Bad,
                &format!("Unfinished: every move is legal, but after {own} the goal is not reached."),
            )?;
            printer.line(&format!("The last state: {state}"))
        }
        Ruling::Valid(best) => {
            printer.say(Tone::Good, &format!("Valid: it reaches the goal in {own}."))?;
            let better = model.objective().better();
            match best {
                Ok(_) if judgement.is_optimal() => {
                    printer.line(&format!("It is optimal: no solution is {better}."))
                }
                Ok(best) => {
                    printer.line(&format!("A {better} solution exists, in {}.", measure(model, *best)))
                }
                Err(stop) => {
                    printer.say(Tone::Unsure, &format!("Is there a {better} one? {}", stopped(*stop)))
                }
            }
        }
    }
}
