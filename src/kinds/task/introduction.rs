//! What a reader of a solution needs, who has not read the file: the variables and the goal.

use itertools::Itertools;

use crate::diagnostic::words::{cropped, listed, quoted};
use crate::expr::{Datum, Lowerer, SymbolKind, Variable};
use crate::syntax::ast::{Declaration, Kind, Statement, StatementKind, Target};

const LONGEST_SENTENCE: usize = 300;

pub fn introduction(lowerer: &Lowerer) -> Vec<String> {
    let mut sentences = vec![];
    // A grid's picture shows its variables.
    if lowerer.file.drawing().is_none() {
        sentences.push(format!("Variables: {}", variables(lowerer)));
    }
    match (lowerer.file.kind(), goal(lowerer)) {
        (_, goal) if goal.is_empty() => {}
        (Kind::Maze, goal) => sentences.push(format!("At the goal: {goal}")),
        (_, goal) => sentences.push(format!("Goal: {goal}")),
    }
    sentences.iter().map(|sentence| cropped(sentence, LONGEST_SENTENCE)).collect()
}

fn variables(lowerer: &Lowerer) -> String {
    let declarations = lowerer.file.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Var(declaration) => Some(declaration),
        _ => None,
    });
    let described = declarations
        .zip(&lowerer.variables.declared)
        .map(|(written, variable)| describe(lowerer, written, variable));
    described.take(LONGEST_SENTENCE).join(", ")
}

/// `peg[disc in 1..3]: 1..3`, or each element on its own where their domains differ.
fn describe(lowerer: &Lowerer, written: &Declaration, variable: &Variable) -> String {
    let variables = &lowerer.variables;
    let slots = variable.elements().into_iter().map(|(slot, _)| slot).collect_vec();
    let named = variable.datum(&variables.initial);
    let Ok(domain) = slots.iter().map(|&slot| &variables.domains[slot]).all_equal_value() else {
        let described = |&slot: &usize| format!("{}: {}", variables.name_of(slot), variables.domains[slot]);
        return slots.iter().take(LONGEST_SENTENCE / 8).map(described).join(", ");
    };
    let domain = match (&written.capacity, variable.capacity()) {
        (_, Some(each)) => {
            format!("stack({each}) of {domain}")
        }
        (Some(capacity), _) => format!("stack({}) of {domain}", lowerer.quote(capacity.span)),
        (None, _) => domain.to_string(),
    };
    let mut indices = vec![];
    let mut level = &named.datum;
    for binder in &written.indices {
        let Datum::Array(values, items) = level else { break };
        indices.push(
            binder.name.as_ref().map_or(values.to_string(), |name| format!("{} in {values}", name.text)),
        );
        level = items.first().unwrap_or(level);
    }
    match &indices[..] {
        [] => format!("{}: {domain}", named.name),
        _ => format!("{}[{}]: {domain}", named.name, indices.join(", ")),
    }
}

/// As it is written, with the values of the parameters in it.
fn goal(lowerer: &Lowerer) -> String {
    let mut conditions = vec![];
    let mut spans = vec![];
    for Statement { kind, loops, .. } in &lowerer.file.statements {
        if let StatementKind::Goal(Target::Condition(condition)) = kind
            && conditions.len() < LONGEST_SENTENCE
        {
            let parts = std::iter::once(condition.span).chain(loops.iter().map(|over| over.span));
            conditions.push(
                parts
                    .clone()
                    .map(|span| lowerer.sources.text(span).split_whitespace().join(" "))
                    .join(" for "),
            );
            spans.extend(parts);
        }
    }
    let is_in_goal = |mention| spans.iter().any(|span| span.contains(mention));
    let parameters = lowerer
        .names
        .mentions()
        .filter(|&(mention, symbol)| symbol.kind == SymbolKind::Param && is_in_goal(mention));
    let values = parameters
        .sorted_by_key(|&(mention, _)| mention)
        .unique_by(|(_, symbol)| &symbol.name)
        .filter_map(|(mention, symbol)| {
            Some(format!("{} = {}", symbol.name, quoted(&lowerer.value_at(mention)?.show())))
        });
    let values = listed(values, "and");
    let goal = conditions.join("; ");
    if values.is_empty() { goal } else { format!("{goal}, where {values}") }
}
