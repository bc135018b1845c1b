//! A task while its statements are being checked.

use itertools::Itertools;

use super::canvas::canvas;
use super::compile::SMALL_DOMAIN;
use super::evaluator::MoveEvaluator;
use super::introduction::Introduction;
use super::{Move, MoveStatement, Price, Task};
use crate::diagnostic::{Ceiling, Span};
use crate::drawing::Point;
use crate::expr::{Domain, Lowered, Lowerer, Node, Owner, Type, Value};
use crate::kinds::constraint::Constraint;
use crate::kinds::heuristics::Guide;
use crate::kinds::packing::{Layout, PackedVariables};
use crate::kinds::rules::{Rules, objective_of};
use crate::limits::Limits;
use crate::syntax::ast::{self, RuleBody, Statement, StatementKind, Target};
use crate::view::{Aim, Canvas, Stroke};

#[derive(Default)]
pub struct Draft {
    pub moves: Vec<Move>,
    pub constraints: Vec<Constraint>,
    pub goals: Vec<Node>,
    /// The `goal` line of each, after any that a maze has of itself.
    pub goal_statements: Vec<Span>,
    /// Those that go under the file's own, if it has any.
    pub strokes: Vec<Stroke>,
}

fn check_starts(task: &Task, limits: &Limits) -> Lowered<()> {
    let mut evaluator = MoveEvaluator::new(task, task.start());
    for start in task.starts.iter() {
        limits.check()?;
        if let Some(rule) = evaluator.go_to(start).broken_rule()? {
            return Err(rule.broken_at_start("", &task.state_text(start)).into());
        }
        if let Some(canvas) = &task.canvas {
            canvas.check(evaluator.slots())?;
        }
    }
    Ok(())
}

impl Draft {
    /// The file's moves, rules and goals.
    pub fn add_statements(&mut self, lowerer: &mut Lowerer) {
        for statement in &lowerer.file.statements {
            if !matches!(statement.kind, StatementKind::Draw(_)) {
                lowerer.attempt(|lowerer| {
                    let mut add = |lowerer: &mut Lowerer, counts| self.add(lowerer, statement, counts);
                    lowerer.repeat_where(&statement.loops, Node::TRUE, &mut add)
                });
            }
        }
    }

    /// `None` if the file has an error.
    pub fn finish(mut self, lowerer: &mut Lowerer, guide: Guide<Node>) -> Option<Task> {
        let canvas = canvas(lowerer, &self.moves, std::mem::take(&mut self.strokes));
        if !lowerer.is_sound() {
            return None;
        }
        let task = lowerer.attempt(|lowerer| self.packed(lowerer, guide, canvas))?;
        lowerer.attempt(|lowerer| check_starts(&task, lowerer.limits))?;
        Some(task)
    }

    fn packed(self, lowerer: &mut Lowerer, guide: Guide<Node>, canvas: Option<Canvas>) -> Lowered<Task> {
        let introduction = Introduction::of(lowerer, &self.goals, &self.goal_statements);
        let move_statements = lowerer.file.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Move(step) => {
                let binders =
                    step.binders.iter().flat_map(|binder| &binder.name).map(|name| name.text.clone());
                Some(MoveStatement {
                    name: step.name.text.clone(),
                    binders: binders.collect(),
                    head: step.head,
                })
            }
            _ => None,
        });
        let mut layout = Layout::default();
        let variables = std::mem::take(&mut lowerer.variables);
        // With a walker on a large grid in the high bits, the states of one cell lie together in an array.
        let is_large_grid = |domain: &Domain| domain.grid_size().is_some() && domain.len() > SMALL_DOMAIN;
        let order = (0..variables.len()).sorted_by_key(|&slot| is_large_grid(&variables.domains[slot]));
        let variables = PackedVariables::in_order(variables, order, &mut layout);
        let starts = variables.starts(&layout.blank_state(), lowerer.limits)?;
        Ok(Task {
            variables,
            moves: self.moves,
            move_statements: move_statements.collect(),
            moves_by_words: Default::default(),
            constraints: self.constraints,
            goal: Node::all(self.goals),
            guide,
            canvas,
            setting: None,
            introduction,
            size: lowerer.size(),
            objective: objective_of(lowerer.file),
            layout,
            starts,
        })
    }

    /// `counts` is the condition under which the `for`s in front of it take this turn.
    fn add(&mut self, lowerer: &mut Lowerer, statement: &Statement, counts: Node) -> Lowered<()> {
        match &statement.kind {
            StatementKind::Move(declared) => self.add_moves(lowerer, declared)?,
            StatementKind::Goal(Target::Condition(goal)) => {
                self.goals.push(Node::any([counts.negated(), lowerer.condition(goal)?]));
                self.goal_statements.push(statement.span);
            }
            StatementKind::Rule(ast::Rule {
                body: body @ (RuleBody::Require(condition) | RuleBody::Forbid(condition)),
                ..
            }) => {
                Ceiling::RULES.check(self.constraints.len() + 1, statement.span)?;
                let condition = lowerer.condition(condition)?;
                let broken =
                    if matches!(body, RuleBody::Require(_)) { condition.negated() } else { condition };
                self.constraints.push(Constraint::new(Node::all([counts, broken]), statement, lowerer));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_moves(&mut self, lowerer: &mut Lowerer, declared: &ast::Move) -> Lowered<()> {
        let has_grid = lowerer.file.drawing().is_some();
        let first = self.moves.len();
        lowerer.for_each_turn(
            &declared.binders,
            declared.guard.as_ref(),
            Owner::Move,
            &mut |lowerer, turn, guard| {
                let values = &turn.values[..];
                Ceiling::MOVES.check(self.moves.len() + 1, declared.name.span)?;
                let cost = match &declared.cost {
                    Some(cost) => lowerer.number(cost)?,
                    None => Node::Const(1),
                };
                self.moves.push(Move {
                    name: move_name(declared, values.iter().map(Value::show)),
                    caption: if has_grid { None } else { caption(declared, values) },
                    arguments: values.iter().map(argument).collect::<Option<_>>().unwrap_or_default(),
                    aim: match values {
                        [Value::Scalar(Type::Point | Type::Direction, way)] => {
                            way.constant().map(Point::unpacked).map(Aim::Towards)
                        }
                        _ => None,
                    },
                    is_offered: turn.is_taken.clone().on_grid(),
                    guard,
                    price: Price::stated(cost, declared.cost.as_ref().map(|cost| cost.span)),
                    effects: lowerer.effects(&declared.effects)?,
                    head: declared.head,
                });
                Ok(())
            },
        )?;
        aim_at_cells(&mut self.moves[first..]);
        Ok(())
    }
}

fn argument(value: &Value) -> Option<(Type, i64)> {
    let Value::Scalar(kind, node) = value else { return None };
    Some((kind.clone(), node.constant()?))
}

/// The cell (0, 1) is the same point as `right`. Only the rest of a statement's points tell which is meant.
fn aim_at_cells(moves: &mut [Move]) {
    let point = |step: &Move| match step.aim? {
        Aim::Towards(point) | Aim::At(point) => Some(point),
    };
    let has_offsets = moves.iter().filter_map(point).any(|point| point.row < 0 || point.column < 0);
    if !has_offsets && moves.iter().filter_map(point).any(|point| point.name().is_none()) {
        for step in moves {
            step.aim = point(step).map(Aim::At);
        }
    }
}

/// `pour(2, 1)`, or the bare name where there are no binders.
fn move_name(declared: &ast::Move, mut values: impl Iterator<Item = String>) -> String {
    let name = &declared.name.text;
    if declared.binders.is_empty() { name.clone() } else { format!("{name}({})", values.join(", ")) }
}

/// `pour(from 2, to 1)`.
fn caption(declared: &ast::Move, values: &[Value]) -> Option<String> {
    let binders = declared.binders.iter().flat_map(|binder| &binder.name);
    let named = binders.zip(values).map(|(binder, value)| format!("{} {}", binder.text, value.show()));
    (!values.is_empty()).then(|| move_name(declared, named))
}
