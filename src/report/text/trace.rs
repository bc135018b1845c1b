//! One step of `--trace`.

use std::io;

use itertools::Itertools;

use super::{Printer, Tone, scores};
use crate::analysis::Strategy;
use crate::analysis::narrate::Fate;
use crate::diagnostic::words::grouped;
use crate::kinds::Puzzle;
use crate::report::trace::TraceStep;
use crate::search::{Algorithm, Frontier, NodeOutcome, ScoredNode};

const MOST_IN_FRONTIER: usize = 20;

pub fn step(printer: &mut Printer, puzzle: &Puzzle, strategy: Strategy, step: &TraceStep) -> io::Result<()> {
    let rules = puzzle.model.rules();
    let frontier = strategy.algorithm().map_or(Frontier::Queue, Algorithm::frontier);
    let limit = strategy.bound_name();
    if let (1, Some(bound)) = (step.number, step.bound) {
        printer.say(Tone::Heading, &format!("Round with the {limit} at {bound}\n"))?;
    }
    let scored = |entry: ScoredNode| scores(entry).map_or(String::new(), |scores| format!("  ({scores})"));
    let node = |entry: ScoredNode| {
        format!("#{} {}{}", entry.node, rules.state_text(step.state(entry)), scored(entry))
    };
    printer.say(Tone::Heading, &format!("Step {}: take {}", step.number, node(step.taken)))?;
    match step.turn {
        NodeOutcome::Goal => return printer.say(Tone::Good, "  This is a goal."),
        NodeOutcome::CutOff => return printer.line(&format!("  The {limit} cuts it off.")),
        NodeOutcome::Expanded => {}
    }

    let width = step
        .branches
        .iter()
        .map(|branch| unicode_width::UnicodeWidthStr::width(&branch.text[..]))
        .max()
        .unwrap_or(0);
    for branch in &step.branches {
        let (tone, verb, detail) = match &branch.fate {
            Fate::Added(entry) => {
                (Tone::Good, if frontier == Frontier::Path { "try" } else { "add" }, node(*entry))
            }
            Fate::Seen(state) => (Tone::Quiet, "seen", rules.state_text(state)),
            Fate::Refused(refusal) => (Tone::Bad, "refuse", refusal.describe(&puzzle.sources)),
        };
        printer.write(tone, &format!("  {verb:7}"))?;
        printer.line(&format!(
            "{}{}  {detail}",
            branch.text,
            " ".repeat(width - unicode_width::UnicodeWidthStr::width(&branch.text[..]))
        ))?;
    }
    if step.is_cut() {
        printer.line("  … and perhaps more moves, which are not shown")?;
    }

    let brief = |entry: &ScoredNode| {
        let priority = [entry.g, entry.h].into_iter().flatten().reduce(|g, h| g.saturating_add(h));
        format!("#{}{}", entry.node, priority.map_or(String::new(), |priority| format!(" ({priority})")))
    };
    let shown = step.frontier.iter().take(MOST_IN_FRONTIER).map(brief);
    let more = (step.frontier_length > MOST_IN_FRONTIER)
        .then(|| format!("… {} more", grouped(step.frontier_length - MOST_IN_FRONTIER)));
    let name = match frontier {
        Frontier::Queue => "queue, front first",
        Frontier::Stack => "stack, top first",
        Frontier::PriorityQueue => "frontier, best first",
        Frontier::Path => "path, deepest first",
    };
    printer.line(&format!(
        "  {name}: {}",
        shown.chain(more).chain((step.frontier_length == 0).then(|| "empty".into())).join(", ")
    ))
}
