//! Logic, comparison and `if`.

use std::sync::Arc;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::domain::Domain;
use crate::expr::tree::{List, Node, Scale, Value, VaryingList};
use crate::expr::types::Type;
use crate::syntax::ast::{Comparison, Expr, ExprKind};

/// A condition, and the value where it holds, which may be a fault.
type Choice = (Node, Lowered<Value>);

impl Lowerer<'_> {
    /// `and`, `or` or `not`, whose operands `operand` reads.
    pub(super) fn logic(
        &mut self,
        expr: &Expr,
        operand: fn(&mut Self, &Expr) -> Lowered<Node>,
    ) -> Lowered<Node> {
        let mut each =
            |parts: &[Expr]| parts.iter().map(|part| operand(self, part)).collect::<Lowered<Vec<_>>>();
        match &expr.kind {
            ExprKind::And(parts) => each(parts).map(Node::all),
            ExprKind::Or(parts) => each(parts).map(Node::any),
            ExprKind::Not(inner) => operand(self, inner).map(Node::negated),
            _ => operand(self, expr),
        }
    }

    pub(super) fn comparison(&mut self, comparison: Comparison, [left, right]: &[Expr; 2]) -> Lowered<Node> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            return Ok(Node::compare(comparison, self.number(left)?, self.number(right)?));
        }
        let (one, other) = match (self.data(left), self.data(right)) {
            (Err(error @ NoValue::Error(_)), _) | (_, Err(error @ NoValue::Error(_))) => return Err(error),
            (one, other) => (one?, other?),
        };
        let other = other.laid_like(&one);
        let one = one.laid_like(&other);
        self.require_alike(
            (&one, left.span),
            (&other, right.span),
            "only two values of one type can be compared",
        )?;
        let equal = self.equality(one, other, left.span.to(right.span))?;
        Ok(if comparison == Comparison::Equal { equal } else { equal.negated() })
    }

    pub(super) fn equality(&mut self, one: Value, other: Value, span: Span) -> Lowered<Node> {
        Ok(match (one, other) {
            (Value::Scalar(kind, one), Value::Scalar(_, other)) => {
                Node::equal(one, other, if kind == Type::Number { Scale::Numeric } else { Scale::Nominal })
            }
            (one, other) => {
                let (Some(one_length), Some(other_length)) = (one.length(), other.length()) else {
                    return Ok(Node::FALSE);
                };
                let mut parts = vec![Node::equal(one_length, other_length, Scale::Numeric)];
                if parts[0].constant() == Some(0) {
                    return Ok(Node::FALSE);
                }
                let pairs = one.terms().into_iter().flatten().zip(other.terms().into_iter().flatten());
                for ((is_in_one, one), (is_in_other, other)) in pairs {
                    // The lengths are equal by now, so either tells whether both have the item.
                    let exists = if is_in_one.constant().is_some() { is_in_one } else { is_in_other };
                    self.spend_nodes(exists.size(), span)?;
                    parts.push(Node::any([exists.negated(), self.equality(one, other, span)?]));
                }
                Node::all(parts)
            }
        })
    }

    pub(super) fn require_alike(
        &self,
        first: (&Value, Span),
        second: (&Value, Span),
        message: &str,
    ) -> Lowered<()> {
        if first.0.is_like(second.0) {
            return Ok(());
        }
        let describe = |value: &Value| match value.shape() {
            (1.., Some(element)) => format!("{}, each {}", value.describe(), element.describe()),
            _ => value.describe(),
        };
        let mut error = Diagnostic::new(Code::Type, message)
            .at(second.1, describe(second.0))
            .also(first.1, describe(first.0));
        if let (Value::Scalar(wanted @ (Type::Point | Type::Direction | Type::Text), _), Value::Scalar(..)) =
            (first.0, second.0)
        {
            error.help = self.how_to_convert(second.0, wanted, second.1);
        }
        Err(error.into())
    }

    pub(super) fn conditional(&mut self, branches: &[(Expr, Expr)], otherwise: &Expr) -> Lowered<Value> {
        let mut options: Vec<Choice> = vec![];
        let mut model: Option<(Value, Span)> = None;
        let conditions = branches.iter().map(|(condition, result)| (Some(condition), result));
        for (condition, result) in conditions.chain([(None, otherwise)]) {
            let condition = match condition {
                Some(condition) => self.condition(condition)?,
                None => Node::TRUE,
            };
            let value = self.data(result);
            match (&value, &model) {
                (Err(NoValue::Fault(_)), _) => {}
                (Err(_), _) => return value,
                (Ok(value), Some((first, span))) => self.require_alike(
                    (first, *span),
                    (value, result.span),
                    "the branches of an `if` must be of one type",
                )?,
                (Ok(value), None) => model = Some((value.clone(), result.span)),
            }
            let is_decided = options.last().is_some_and(|(last, _)| last.constant().is_some());
            if !is_decided && condition.constant() != Some(0) {
                options.push((condition, value));
            }
        }
        self.merge(options, otherwise.span)
    }

    /// One value that is the first option whose condition holds. The last condition always does.
    fn merge(&mut self, mut options: Vec<Choice>, span: Span) -> Lowered<Value> {
        let model = options.iter().find_map(|(_, value)| value.as_ref().ok());
        match model {
            Some(model) if options.len() > 1 && model.room().is_some() => self.merge_lists(&options, span),
            Some(model) if options.len() > 1 => {
                let kind = model.shape().1.cloned().unwrap_or(Type::Number);
                self.merge_scalars(options, kind, span)
            }
            _ => options.remove(0).1,
        }
    }

    /// A choice between lists is a list of choices.
    fn merge_lists(&mut self, options: &[Choice], span: Span) -> Lowered<Value> {
        let rooms = || options.iter().filter_map(|(_, value)| value.as_ref().ok()?.room());
        let longest = rooms().rev().max_by_key(|room| room.items.len()).expect("one of them is a list");
        let conditions: usize = options.iter().map(|(condition, _)| condition.size()).sum();
        self.spend_nodes(longest.items.len().saturating_mul(conditions), span)?;
        let parts = |part: &dyn Fn(&Value) -> Value| {
            let each = |(condition, value): &Choice| {
                (condition.clone(), value.as_ref().map(part).map_err(NoValue::clone))
            };
            options.iter().map(each).collect::<Vec<_>>()
        };
        let mut items = vec![];
        for (at, model) in longest.items.iter().enumerate() {
            let item = |list: &Value| list.room().and_then(|room| room.items.get(at)).cloned();
            items.push(
                self.merge(
                    parts(&|list| item(list).unwrap_or_else(|| model.only_where(&Node::FALSE))),
                    span,
                )?,
            );
        }
        let length = |list: &Value| Value::Scalar(Type::Number, list.length().unwrap_or(Node::Const(0)));
        let lengths = parts(&length);
        let is_full = |length: &Value| length.leaves()[0].constant() == Some(items.len() as i64);
        let is_fixed = lengths.iter().all(|(_, length)| length.as_ref().map_or(true, is_full));
        let indices = if is_fixed {
            longest.indices.clone()
        } else {
            Domain::range(Type::Number, 1..=items.len() as i64)
        };
        let is_unlike = |room: &Arc<List>| {
            if is_fixed { !room.indices.has_places_of(&indices) } else { !room.counts_from_one() }
        };
        let is_doubtful = rooms().any(|room| room.has_doubtful_indices || is_unlike(room));
        let mut merged = List::indexed(indices, items);
        merged.has_doubtful_indices |= is_doubtful;
        if is_fixed {
            return Ok(Value::List(merged.into()));
        }
        let length = self.merge_scalars(lengths, Type::Number, span)?.leaves()[0].clone();
        Ok(Value::Varying(VaryingList::of(merged, length).into()))
    }

    fn merge_scalars(&mut self, options: Vec<Choice>, kind: Type, span: Span) -> Lowered<Value> {
        let mut branches = vec![];
        for (condition, value) in options {
            let node = match value {
                Err(NoValue::Fault(fault)) => Node::Fault(fault),
                value => self.as_type(value?, &kind, span)?,
            };
            branches.push((condition, node));
        }
        Ok(Value::Scalar(kind, Node::choose(branches, Node::FALSE)))
    }
}
