//! `verify --order`.

use std::io;

use itertools::Itertools;

use super::trace::frontier_name;
use super::{Printer, Tone, scores};
use crate::analysis::Plan;
use crate::analysis::order::has_brief_states;
use crate::analysis::verify::order::{Difference, Flaw, Frontier, OrderJudgement};
use crate::diagnostic::words::{cropped, grouped, listed};
use crate::kinds::{Model, Puzzle};
use crate::search::ScoredNode;

const WIDEST_STATE: usize = 1_000;

pub fn order_judgement(printer: &mut Printer, puzzle: &Puzzle, judgement: &OrderJudgement) -> io::Result<()> {
    let (model, plan) = (&*puzzle.model, judgement.plan);
    let difference = match &judgement.flaw {
        Some(Flaw::Differs(difference)) => difference,
        Some(Flaw::Misstates(misstatement)) => {
            return printer.say(Tone::Bad, &format!("Wrong: the order is right, but {misstatement}."));
        }
        Some(Flaw::Unreadable(unreadable)) => {
            return printer
                .say(Tone::Unsure, &format!("Unreadable: {}", unreadable.describe(&puzzle.sources)));
        }
        None => {
            return printer
                .say(Tone::Good, &format!("Valid: {} takes its nodes in this order.", plan.title()));
        }
    };
    let place = judgement.failed_at().unwrap_or_default();
    printer.say(Tone::Bad, &format!("Wrong at place {place}: {}.", what_differs(model, difference)))?;
    let Some(frontier) = &difference.frontier else { return Ok(()) };
    printer.line(&format!("{} at that point ({}):", plan.title(), frontier_name(plan)))?;
    for node in nodes(model, plan, frontier) {
        printer.line(&format!("  {node}"))?;
    }
    Ok(())
}

/// For a row of a table, which has room for the frontier only where states are brief.
pub fn remark_on_order(model: &dyn Model, plan: Plan, difference: &Difference) -> String {
    let mut remark = what_differs(model, difference);
    if let Some(frontier) = &difference.frontier
        && has_brief_states(model)
    {
        let frontier = nodes(model, plan, frontier).iter().join(", ");
        remark += &format!("; {}: {frontier}", frontier_name(plan));
    }
    remark
}

fn what_differs(model: &dyn Model, difference: &Difference) -> String {
    let answer = match &difference.written {
        Some((line, text)) => format!("line {line} has `{text}`"),
        None => "the answer ends".into(),
    };
    let answer = if difference.frontier.is_some() {
        answer
    } else {
        format!("the order is right; in the path, {answer}")
    };
    match &difference.expected {
        Some(state) => {
            let right = std::iter::once(state).chain(&difference.also_right);
            let right = right.map(|state| format!("`{}`", cropped(&model.state_text(state), WIDEST_STATE)));
            format!("{answer}, but {} comes next", listed(right.sorted(), "or"))
        }
        None => format!("{answer}, but the search has ended"),
    }
}

fn nodes(model: &dyn Model, plan: Plan, frontier: &Frontier) -> Vec<String> {
    let node = |(state, scored): &(Vec<u64>, ScoredNode)| {
        let scores = scores(*scored, plan).map_or(String::new(), |scores| format!(" ({scores})"));
        cropped(&model.state_text(state), WIDEST_STATE) + &scores
    };
    let mut nodes = frontier.first.iter().map(node).collect_vec();
    if frontier.length > nodes.len() {
        nodes.push(format!("… {} more", grouped(frontier.length - nodes.len())));
    }
    if nodes.is_empty() {
        nodes.push("empty".into());
    }
    nodes
}
