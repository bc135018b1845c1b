//! One step of `--trace`.

use std::io;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::boards::board;
use super::{Printer, Tone, scores};
use crate::analysis::narrate::{Branch, Fate};
use crate::analysis::{Plan, Strategy};
use crate::diagnostic::words::grouped;
use crate::kinds::{Model, Puzzle};
use crate::report::trace::TraceStep;
use crate::search::{FrontierKind, Meter, NodeId, NodeOutcome, ScoredNode, SearchStep};
use crate::view::View;

const MOST_IN_FRONTIER: usize = 20;
/// A state any wider is told in the frontier by its number alone.
const SHORT_STATE: usize = 20;

pub fn step(
    printer: &mut Printer,
    puzzle: &Puzzle,
    plan: Plan,
    step: &TraceStep,
    meter: &Meter,
) -> io::Result<()> {
    let model = &*puzzle.model;
    let search = step.search;
    let limit = plan.bound_name();
    if let (1, Some(bound)) = (step.number, step.bound) {
        printer.say(Tone::Heading, &format!("Round with the {limit} at {bound}\n"))?;
    }
    for &skipped in &step.skipped {
        let node = node_text(model, plan, search, skipped.into());
        printer.say(Tone::Quiet, &format!("Skip {node}: its state has been met since it was added.\n"))?;
    }
    let side = if search.is_backward { ", from the goal's end" } else { "" };
    let taken = node_text(model, plan, search, search.taken);
    printer.say(Tone::Heading, &format!("Step {}: take {taken}{side}", step.number))?;
    board(printer, model, search.state(search.taken))?;
    match search.outcome {
        NodeOutcome::Goal => return printer.say(Tone::Good, "  This is a goal."),
        NodeOutcome::CutOff => return printer.line(&format!("  The {limit} cuts it off.")),
        NodeOutcome::Expanded | NodeOutcome::Reaches(_) => branch_lines(printer, puzzle, plan, step, meter)?,
    }
    if !search.dropped.is_empty() {
        let verb = if plan.frontier() == FrontierKind::Beam { "left out" } else { "replaced" };
        let dropped = |&node: &NodeId| node_text(model, plan, search, node.into());
        let shown = search.dropped.iter().take(MOST_IN_FRONTIER).map(dropped);
        printer.say(Tone::Quiet, &format!("  {verb}: {}", first_of(shown, search.dropped.len())))?;
    }
    if search.outcome == NodeOutcome::Expanded {
        printer.line(&frontier_line(model, plan, step))?;
    }
    Ok(())
}

fn node_text(model: &dyn Model, plan: Plan, search: &SearchStep, scored: ScoredNode) -> String {
    let scores = scores(scored, plan).map_or(String::new(), |scores| format!("  ({scores})"));
    format!("#{} {}{scores}", scored.node, model.view(search.state(scored)))
}

fn branch_lines(
    printer: &mut Printer,
    puzzle: &Puzzle,
    plan: Plan,
    step: &TraceStep,
    meter: &Meter,
) -> io::Result<()> {
    let model = &*puzzle.model;
    let is_told = |branch: &&Branch| !matches!(&branch.fate, Fate::Refused(refusal) if refusal.is_by_guard());
    let branches = step.branches.iter().filter(is_told).collect_vec();
    // In a graph a move is called what its state is.
    let names_moves = !matches!(model.view(model.start()), View::Place(_));
    let name =
        |branch: &&Branch| if names_moves { format!("{}  ", branch.name.captioned()) } else { String::new() };
    let names = branches.iter().map(name).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let node = |scored: &ScoredNode| node_text(model, plan, step.search, *scored);
    for (branch, name) in meter.while_allowed(branches.iter().zip(&names)) {
        let (tone, verb, detail) = match &branch.fate {
            Fate::Added(child) if plan.frontier() == FrontierKind::Path => (Tone::Good, "try", node(child)),
            Fate::Added(child) => (Tone::Good, "add", node(child)),
            Fate::Reached(last) if plan.strategy == Strategy::Bidirectional => {
                (Tone::Good, "meet", node(last))
            }
            Fate::Reached(last) => (Tone::Good, "goal", node(last)),
            Fate::Seen(state) => (Tone::Quiet, "seen", model.state_text(state)),
            Fate::Refused(refusal) => (Tone::Bad, "refuse", puzzle.reason_or_code(refusal)),
        };
        printer.write(tone, &format!("  {verb:7}"))?;
        printer.line(&format!("{name}{}{detail}", " ".repeat(width - name.width())))?;
    }
    if step.is_cut() || meter.stop().is_some() {
        printer.line("  … and perhaps more moves, which are not shown")?;
    }
    Ok(())
}

pub(super) fn frontier_name(plan: Plan) -> &'static str {
    match plan.frontier() {
        _ if plan.strategy == Strategy::Bidirectional => "this end's queue, then the other's",
        FrontierKind::Queue | FrontierKind::Beam => "queue, front first",
        FrontierKind::Stack => "stack, top first",
        FrontierKind::PriorityQueue => "frontier, best first",
        FrontierKind::Path => "path, deepest first",
    }
}

fn frontier_line(model: &dyn Model, plan: Plan, step: &TraceStep) -> String {
    let brief = |&waiting: &ScoredNode| {
        let mut text = format!("#{}", waiting.node);
        let state = model.state_text(step.search.state(waiting));
        if state.width() <= SHORT_STATE {
            text += &format!(" {state}");
        }
        if let Some(priority) = waiting.weighted_f(plan.conventions.weight).or(waiting.g).or(waiting.h) {
            text += &format!(" ({priority})");
        }
        text
    };
    let shown = step.frontier.iter().take(MOST_IN_FRONTIER).map(brief);
    format!("  {}: {}", frontier_name(plan), first_of(shown, step.search.frontier.len()))
}

/// The first items of a list that has so many in all.
fn first_of(mut shown: impl Iterator<Item = String>, length: usize) -> String {
    match length {
        0 => "empty".into(),
        1..=MOST_IN_FRONTIER => shown.join(", "),
        _ => format!("{}, … {} more", shown.join(", "), grouped(length - MOST_IN_FRONTIER)),
    }
}
