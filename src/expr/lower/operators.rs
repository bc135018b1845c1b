//! Logic, comparison and `if`.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::tree::{List, Node, Scale, Value};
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
            (Value::List(one), Value::List(other)) if one.items.len() == other.items.len() => {
                self.spend_nodes(one.items.len(), span)?;
                let pairs = one.items.iter().cloned().zip(other.items.iter().cloned());
                Node::all(
                    pairs.map(|(one, other)| self.equality(one, other, span)).collect::<Lowered<Vec<_>>>()?,
                )
            }
            _ => Node::FALSE,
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
            Some(Value::List(model)) if options.len() > 1 => self.merge_lists(&options, model, span),
            Some(model) if options.len() > 1 => {
                let kind = model.shape().1.cloned().unwrap_or(Type::Number);
                self.merge_scalars(options, kind, span)
            }
            _ => options.remove(0).1,
        }
    }

    /// A choice between lists is a list of choices.
    fn merge_lists(&mut self, options: &[Choice], model: &List, span: Span) -> Lowered<Value> {
        let length = model.items.len();
        let conditions: usize = options.iter().map(|(condition, _)| condition.size()).sum();
        self.spend_nodes(length.saturating_mul(conditions), span)?;
        let element = |value: &Lowered<Value>, at: usize| match value {
            Ok(Value::List(list)) if list.items.len() == length => Ok(list.items[at].clone()),
            Ok(_) => {
                let message = "lists that the state chooses between must be equally long";
                Err(Diagnostic::new(Code::Type, message).at(span, "the lengths differ").into())
            }
            Err(fault) => Err(fault.clone()),
        };
        let mut items = vec![];
        for at in 0..length {
            let choices = options.iter().map(|(condition, value)| (condition.clone(), element(value, at)));
            items.push(self.merge(choices.collect(), span)?);
        }
        let mut merged = List::indexed(model.indices.clone(), items);
        merged.has_doubtful_indices |= options.iter().any(|(_, value)| {
            matches!(value, Ok(Value::List(list)) if list.has_doubtful_indices || !list.indices.has_places_of(&model.indices))
        });
        Ok(Value::List(merged.into()))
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
