//! Why a puzzle is unsolvable.

use std::io;

use super::boards::board;
use super::{Printer, Tone, measure};
use crate::analysis::explain::{Explanation, Remedy};
use crate::diagnostic::words::{counted, cropped};
use crate::kinds::Puzzle;

pub fn explanation(printer: &mut Printer, puzzle: &Puzzle, explanation: &Explanation) -> io::Result<()> {
    let model = &*puzzle.model;
    if let Some(proof) = &explanation.parity {
        printer.line("")?;
        printer.line("Parity rules it out.")?;
        for sentence in proof.split_inclusive(". ") {
            printer.line(&format!("  {}", sentence.trim_end()))?;
        }
        if explanation.states.is_none() {
            return explanation.remedy.as_ref().map_or(Ok(()), |found| remedy(printer, puzzle, found));
        }
    }
    printer.line("")?;
    printer.line(&match explanation.states {
        Some(1) => "Only 1 state was there to be searched, since no move leaves the start:".into(),
        Some(states) => format!(
            "All {} that can be reached were searched. The closest to the goal is:",
            counted(states, "state")
        ),
        None => "The states are too many to go through again. Of the first ones, the closest to the goal is:"
            .into(),
    })?;
    printer.line(&format!("  {}", cropped(&model.state_text(&explanation.closest), 1_000)))?;
    board(printer, model, &explanation.closest)?;
    if !explanation.blockers.is_empty() {
        printer.line("From there:")?;
    }
    for blocker in &explanation.blockers {
        let moves = if blocker.others == 0 {
            "is".into()
        } else {
            format!("and {} are", counted(blocker.others, "other move"))
        };
        let because = if blocker.refusal.statement.is_some() { " by" } else { ":" };
        printer.line(&format!(
            "  `{}` {moves} refused{because} {}",
            cropped(&blocker.example.captioned(), 100),
            puzzle.reason_or_code(&blocker.refusal)
        ))?;
    }
    let Some(found) = &explanation.remedy else {
        printer.line("")?;
        return printer.line("None of the small changes that were tried makes it solvable.");
    };
    remedy(printer, puzzle, found)
}

fn remedy(printer: &mut Printer, puzzle: &Puzzle, Remedy { wording, figures }: &Remedy) -> io::Result<()> {
    let verb = if wording.starts_with("if ") { "would be" } else { "is" };
    printer.line("")?;
    printer
        .say(Tone::Good, &format!("It {verb} solvable in {} {wording}.", measure(&*puzzle.model, *figures)))
}
