//! Checks a custom puzzle's statements and builds its model.

use itertools::Itertools;

use super::evaluator::MoveEvaluator;
use super::{Custom, Move};
use crate::diagnostic::{Ceiling, Code, Diagnostic};
use crate::expr::{Lowered, Lowerer, Node};
use crate::kinds::constraint::Constraint;
use crate::kinds::heuristics::{Guide, choose};
use crate::kinds::packing::{Layout, PackedVariables};
use crate::kinds::rules::Rules;
use crate::syntax::ast::{self, RuleBody, Statement, StatementKind, Target};

/// What the statements have said so far.
#[derive(Default)]
struct CustomBuilder {
    moves: Vec<Move>,
    constraints: Vec<Constraint>,
    goals: Vec<Node>,
}

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Custom> {
    let statements = &lowerer.file.statements;
    if statements.is_empty() {
        return None;
    }
    lowerer.declare_variables();
    let mut builder = CustomBuilder::default();
    for statement in statements {
        lowerer.attempt(|lowerer| {
            lowerer.repeat(&statement.loops, &mut |lowerer| builder.add(lowerer, statement))
        });
    }
    let guide = choose(lowerer, heuristic, |lowerer, definition| definition.as_node(lowerer));
    report_missing_statements(lowerer);
    if !lowerer.is_sound() {
        return None;
    }
    let custom = builder.finish(lowerer, guide);
    lowerer.attempt(|_| check_start(&custom))?;
    Some(custom)
}

fn report_missing_statements(lowerer: &mut Lowerer) {
    let statements = &lowerer.file.statements;
    if !statements.iter().any(|statement| matches!(statement.kind, StatementKind::Move(_))) {
        lowerer.report_missing(
            Diagnostic::new(Code::Missing, "this puzzle has no `move`")
                .help("say how the variables can change, as in `move step if x < 3 { x += 1 }`"),
        );
    }
    if !statements.iter().any(|statement| matches!(statement.kind, StatementKind::Goal(_))) {
        lowerer.report_missing(
            Diagnostic::new(Code::Missing, "this puzzle has no `goal`")
                .help("say when it is solved, as in `goal x == 3`"),
        );
    }
}

fn check_start(custom: &Custom) -> Lowered<()> {
    match MoveEvaluator::new(custom, &custom.start).broken_rule()? {
        Some(rule) => Err(rule.broken_at_start("", &custom.state_text(&custom.start)).into()),
        None => Ok(()),
    }
}

impl CustomBuilder {
    fn finish(self, lowerer: &mut Lowerer, guide: Guide<Node>) -> Custom {
        let declared = lowerer.file.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Move(step) => Some((step.name.text.clone(), step.head)),
            _ => None,
        });
        let mut layout = Layout::default();
        let variables = PackedVariables::new(std::mem::take(&mut lowerer.variables), &mut layout);
        let mut start = layout.blank_state();
        variables.pack_initial(&mut start);
        Custom {
            variables,
            moves: self.moves,
            declared: declared.collect(),
            constraints: self.constraints,
            goal: Node::all(self.goals),
            guide,
            size: lowerer.size(),
            layout,
            start,
        }
    }

    fn add(&mut self, lowerer: &mut Lowerer, statement: &Statement) -> Lowered<()> {
        match &statement.kind {
            StatementKind::Move(declared) => self.add_moves(lowerer, declared)?,
            StatementKind::Goal(Target::Condition(goal)) => self.goals.push(lowerer.condition(goal)?),
            StatementKind::Rule(ast::Rule {
                body: body @ (RuleBody::Require(condition) | RuleBody::Forbid(condition)),
                ..
            }) => {
                Ceiling::RULES.check(self.constraints.len() + 1, statement.span)?;
                let condition = lowerer.condition(condition)?;
                let broken =
                    if matches!(body, RuleBody::Require(_)) { condition.negated() } else { condition };
                self.constraints.push(Constraint::new(broken, statement, lowerer));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_moves(&mut self, lowerer: &mut Lowerer, declared: &ast::Move) -> Lowered<()> {
        lowerer.for_each(&declared.binders, declared.guard.as_ref(), &mut |lowerer, values, guard| {
            Ceiling::MOVES.check(self.moves.len() + 1, declared.name.span)?;
            let mut name = declared.name.text.clone();
            if !values.is_empty() {
                name += &format!("({})", values.iter().map(|value| value.show()).format(", "));
            }
            let cost = match &declared.cost {
                Some(cost) => lowerer.number(cost)?,
                None => Node::Const(1),
            };
            let cost_span = declared.cost.as_ref().map(|cost| cost.span);
            self.moves.push(Move {
                name,
                guard,
                cost,
                effects: lowerer.effects(&declared.effects)?,
                head: declared.head,
                cost_span,
            });
            Ok(())
        })
    }
}
