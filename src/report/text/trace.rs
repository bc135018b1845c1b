//! One step of `--trace`.

use std::io;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Printer, Tone, scores};
use crate::analysis::Strategy;
use crate::analysis::narrate::Fate;
use crate::diagnostic::words::grouped;
use crate::kinds::Puzzle;
use crate::report::trace::TraceStep;
use crate::search::{Algorithm, FrontierKind, Meter, NodeOutcome, ScoredNode};

const MOST_IN_FRONTIER: usize = 20;

pub fn step(
    printer: &mut Printer,
    puzzle: &Puzzle,
    strategy: Strategy,
    step: &TraceStep,
    meter: &Meter,
) -> io::Result<()> {
    let frontier = strategy.profile().algorithm.map_or(FrontierKind::Queue, Algorithm::frontier);
    let limit = strategy.bound_name();
    if let (1, Some(bound)) = (step.number, step.bound) {
        printer.say(Tone::Heading, &format!("Round with the {limit} at {bound}\n"))?;
    }
    let node = |scored: ScoredNode| {
        let scores = scores(scored).map_or(String::new(), |scores| format!("  ({scores})"));
        format!("#{} {}{scores}", scored.node, puzzle.model.view(step.search.state(scored)))
    };
    printer.say(Tone::Heading, &format!("Step {}: take {}", step.number, node(step.search.taken)))?;
    match step.search.outcome {
        NodeOutcome::Goal => return printer.say(Tone::Good, "  This is a goal."),
        NodeOutcome::CutOff => return printer.line(&format!("  The {limit} cuts it off.")),
        NodeOutcome::Expanded => {}
    }

    let names = step.branches.iter().map(|branch| branch.name.to_string()).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    for (branch, name) in meter.while_allowed(step.branches.iter().zip(&names)) {
        let (tone, verb, detail) = match &branch.fate {
            Fate::Added(child) if frontier == FrontierKind::Path => (Tone::Good, "try", node(*child)),
            Fate::Added(child) => (Tone::Good, "add", node(*child)),
            Fate::Seen(state) => (Tone::Quiet, "seen", puzzle.model.state_text(state)),
            Fate::Refused(refusal) => (Tone::Bad, "refuse", refusal.describe(&puzzle.sources)),
        };
        printer.write(tone, &format!("  {verb:7}"))?;
        printer.line(&format!("{name}{}  {detail}", " ".repeat(width - name.width())))?;
    }
    if step.is_cut() || meter.stop().is_some() {
        printer.line("  … and perhaps more moves, which are not shown")?;
    }
    printer.line(&frontier_line(frontier, step))
}

fn frontier_line(frontier: FrontierKind, step: &TraceStep) -> String {
    let name = match frontier {
        FrontierKind::Queue => "queue, front first",
        FrontierKind::Stack => "stack, top first",
        FrontierKind::PriorityQueue => "frontier, best first",
        FrontierKind::Path => "path, deepest first",
    };
    let brief = |waiting: &ScoredNode| match waiting.f().or(waiting.g).or(waiting.h) {
        Some(priority) => format!("#{} ({priority})", waiting.node),
        None => format!("#{}", waiting.node),
    };
    let mut items = step.frontier.iter().take(MOST_IN_FRONTIER).map(brief).collect_vec();
    let length = step.search.frontier.len();
    if length > MOST_IN_FRONTIER {
        items.push(format!("… {} more", grouped(length - MOST_IN_FRONTIER)));
    } else if length == 0 {
        items.push("empty".into());
    }
    format!("  {name}: {}", items.join(", "))
}
