//! `heuristics`.

use std::io;

use super::{Printer, Tone, stopped};
use crate::analysis::heuristics::{Appraisal, Appraised, Assessment, Findings, Overestimate, Violation};
use crate::diagnostic::words::{cropped, grouped};
use crate::kinds::Model;
use crate::search::Cost;

const HEADING: [&str; 6] =
    ["heuristic", "admissible", "consistent", "A* expands", "branching", "never below"];

pub fn assessment(printer: &mut Printer, model: &dyn Model, assessment: &Assessment) -> io::Result<()> {
    if assessment.heuristics.is_empty() {
        return printer.line("This file has no `heuristic`. Give one with --heuristic, such as `derived`.");
    }
    let rows = assessment.heuristics.iter().map(row);
    printer.table(std::iter::once(HEADING.map(String::from).to_vec()).chain(rows), |column| {
        (3..=4).contains(&column)
    })?;
    let mut remarks = vec![];
    for Appraisal { name, findings, .. } in &assessment.heuristics {
        let flaws = findings.iter().flat_map(|findings| flaws(model, findings));
        remarks.extend(flaws.map(|flaw| format!("`{name}` {flaw}")));
    }
    remarks.extend(assessment.stop.map(stopped));
    if !remarks.is_empty() {
        printer.line("")?;
    }
    remarks.iter().try_for_each(|remark| printer.say(Tone::Unsure, remark))?;
    nodes(printer, model, assessment)
}

fn nodes(printer: &mut Printer, model: &dyn Model, assessment: &Assessment) -> io::Result<()> {
    let Assessment { heuristics, nodes, states, .. } = assessment;
    if nodes.is_empty() {
        return Ok(());
    }
    let names = heuristics.iter().map(|heuristic| heuristic.name.clone());
    let heading =
        ["node".into(), "true cost".into()].into_iter().chain(names).chain([String::new()]).collect();
    let row = |Appraised { state, true_cost, estimates }: &Appraised| {
        let true_cost = true_cost.unwrap_or(Cost::INFINITE);
        let remark =
            if estimates.iter().any(|&estimate| estimate > true_cost) { "overestimated" } else { "" };
        let figures = [&true_cost].into_iter().chain(estimates).map(Cost::to_string);
        [cropped(&model.state_text(state), 100)].into_iter().chain(figures).chain([remark.into()]).collect()
    };
    printer.line("")?;
    printer.table(std::iter::once(heading).chain(nodes.iter().map(row)), |column| {
        (1..=heuristics.len() + 1).contains(&column)
    })?;
    if *states > nodes.len() {
        printer.say(
            Tone::Quiet,
            &format!("… and {} more; --max-nodes lists them.", grouped(states - nodes.len())),
        )?;
    }
    Ok(())
}

fn row(Appraisal { name, effort, findings }: &Appraisal) -> Vec<String> {
    let verdict = |holds: fn(&Findings) -> bool| match findings.as_ref().map(holds) {
        Some(true) => "yes".into(),
        Some(false) => "no".into(),
        None => "unknown".into(),
    };
    vec![
        name.clone(),
        verdict(|findings| findings.overestimate.is_none()),
        verdict(|findings| findings.violation.is_none()),
        effort.as_ref().map_or("-".into(), |effort| grouped(effort.expanded)),
        effort
            .as_ref()
            .and_then(|effort| effort.branching)
            .map_or("-".into(), |factor| format!("{factor:.2}")),
        findings.as_ref().map_or(String::new(), |findings| findings.dominates.join(", ")),
    ]
}

/// Each completes a sentence that begins with the heuristic's name.
fn flaws(model: &dyn Model, findings: &Findings) -> Vec<String> {
    let at = |state: &[u64]| cropped(&model.state_text(state), 300);
    let mut flaws = vec![];
    if let Some(Overestimate { state, estimate, true_cost }) = &findings.overestimate {
        flaws.push(format!(
            "is not admissible: it gives {estimate} at {}, where the true cost is {true_cost}.",
            at(state)
        ));
    }
    match &findings.violation {
        Some(Violation { state, estimate, fall: Some(fall) }) => {
            let (from, to) = (at(state), at(&fall.next_state));
            let name = fall.name.to_string();
            let along = if name == to { format!("{from} -> {to}") } else { format!("`{name}` from {from}") };
            let next = fall.next_estimate;
            let cost = fall.cost;
            flaws.push(format!(
                "is not consistent: along {along} it falls from {estimate} to {next}, but that costs {cost}."
            ));
        }
        Some(Violation { state, estimate, fall: None }) => {
            flaws.push(format!(
                "is not consistent: it gives {estimate} at the goal {}, and not 0.",
                at(state)
            ));
        }
        None => {}
    }
    if let Some((state, estimate)) = &findings.negative {
        flaws.push(format!(
            "is negative: it gives {estimate} at {}, where 0 would be nearer the truth.",
            at(state)
        ));
    }
    flaws
}
