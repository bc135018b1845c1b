//! What a reader of a solution needs, who has not read the file: the variables and the goal.

use std::ops::Range;

use itertools::Itertools;

use super::Task;
use super::words::goal_in_words;
use crate::diagnostic::Span;
use crate::diagnostic::words::{cropped, listed, quoted};
use crate::expr::{Datum, Lowerer, Node, SymbolKind, Variable};
use crate::kinds::{Briefing, Goal};
use crate::syntax::ast::{Declaration, Statement, StatementKind, Target};

const LONGEST_SENTENCE: usize = 300;

#[derive(Clone, Debug)]
pub struct Introduction {
    variables: Option<String>,
    goals: Vec<GoalStatement>,
}

#[derive(Clone, Debug)]
struct GoalStatement {
    span: Span,
    code: String,
    /// Its places among the conjuncts of the task's goal.
    conjuncts: Range<usize>,
}

impl Introduction {
    /// The `statements` are those of the last of the `goals`.
    pub fn of(lowerer: &Lowerer, goals: &[Node], statements: &[Span]) -> Self {
        let (implied, stated) = goals.split_at(goals.len() - statements.len());
        let mut end: usize = implied.iter().map(|goal| goal.conjuncts().len()).sum();
        let mut turns = statements.iter().zip(stated).peekable();
        let mut goals = vec![];
        for statement in &lowerer.file.statements {
            let StatementKind::Goal(Target::Condition(condition)) = &statement.kind else { continue };
            let start = end;
            while let Some((_, goal)) = turns.next_if(|&(&span, _)| span == statement.span) {
                end += goal.conjuncts().len();
            }
            if goals.len() < LONGEST_SENTENCE {
                let code = goal_code(lowerer, statement, condition.span);
                goals.push(GoalStatement { span: statement.span, code, conjuncts: start..end });
            }
        }
        // A grid's picture shows its variables.
        let variables =
            lowerer.file.drawing().is_none().then(|| cropped(&variables(lowerer), LONGEST_SENTENCE));
        Self { variables, goals }
    }
}

impl Task {
    pub(super) fn briefing(&self) -> Briefing {
        let grid = self.canvas.as_ref().map(|canvas| &*canvas.grid);
        let stated = self.introduction.goals.iter().map(|GoalStatement { span, code, conjuncts }| {
            let conditions = self.goal.conjuncts().get(conjuncts.clone());
            let words =
                conditions.and_then(|conditions| goal_in_words(conditions, &self.variables.declared, grid));
            Goal { statement: Some(*span), words, code: code.clone(), is_implied: false }
        });
        let mut goals =
            self.setting.iter().map(|setting| setting.goal_in_words()).chain(stated).collect_vec();
        if let [first, _, ..] = &mut goals[..] {
            first.is_implied = false;
        }
        Briefing { variables: self.introduction.variables.clone(), goals, boat: None }
    }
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
fn goal_code(lowerer: &Lowerer, statement: &Statement, condition: Span) -> String {
    let spans = std::iter::once(condition).chain(statement.loops.iter().map(|over| over.span)).collect_vec();
    let goal =
        spans.iter().map(|&span| lowerer.sources.text(span).split_whitespace().join(" ")).join(" for ");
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
    cropped(&if values.is_empty() { goal } else { format!("{goal}, where {values}") }, LONGEST_SENTENCE)
}
