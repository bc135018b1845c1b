//! Logic, comparison, arithmetic and `if`.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::node::{ChainLink, Node, Operation, Scale};
use crate::expr::value::{List, Type, Value};
use crate::syntax::ast::{Arithmetic, Comparison, Expr, ExprKind};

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
        self.require_alike(
            (&one, left.span),
            (&other, right.span),
            "only two values of one type can be compared",
        )?;
        let equal = self.equality(one, other, left.span.to(right.span))?;
        Ok(if comparison == Comparison::Equal { equal } else { equal.negated() })
    }

    fn equality(&mut self, one: Value, other: Value, span: Span) -> Lowered<Node> {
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
        Err(Diagnostic::new(Code::Type, message)
            .at(second.1, describe(second.0))
            .also(first.1, describe(first.0))
            .into())
    }

    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Lowered<Value> {
        let steps =
            rest.iter().map(|(operator, operand)| ((*operator).into(), operand, first.span.to(operand.span)));
        self.chain(first, steps)
    }

    pub(super) fn power(&mut self, tower: &[Expr]) -> Lowered<Value> {
        let (top, bases) = tower.split_last().expect("a power has operands");
        self.chain(top, bases.iter().rev().map(|base| (Operation::Raise, base, base.span.to(top.span))))
    }

    fn chain<'e>(
        &mut self,
        first: &Expr,
        steps: impl Iterator<Item = (Operation, &'e Expr, Span)>,
    ) -> Lowered<Value> {
        let first = self.number(first)?;
        let steps = steps.map(|(operation, operand, span)| {
            Ok(ChainLink { operation, operand: self.number(operand)?, span })
        });
        Ok(Value::Scalar(Type::Number, Node::arithmetic(first, steps.collect::<Lowered<Vec<_>>>()?)))
    }

    pub(super) fn negative(&mut self, inner: &Expr, span: Span) -> Lowered<Value> {
        let step = ChainLink { operation: Operation::Subtract, operand: self.number(inner)?, span };
        Ok(Value::Scalar(Type::Number, Node::arithmetic(Node::Const(0), [step])))
    }

    pub(super) fn conditional(&mut self, branches: &[(Expr, Expr)], otherwise: &Expr) -> Lowered<Value> {
        let mut options: Vec<(Node, Lowered<Value>)> = vec![];
        let mut model: Option<(Value, Span)> = None;
        for (condition, result) in
            branches.iter().map(|(condition, result)| (Some(condition), result)).chain([(None, otherwise)])
        {
            let condition = condition.map_or(Ok(Node::TRUE), |condition| self.condition(condition))?;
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
    fn merge(&mut self, mut options: Vec<(Node, Lowered<Value>)>, span: Span) -> Lowered<Value> {
        let model =
            options.iter().find_map(|(_, value)| value.as_ref().ok()).filter(|_| options.len() > 1).cloned();
        match model {
            None => options.remove(0).1,
            Some(Value::List(model)) => {
                self.spend_nodes(
                    model.items.len()
                        * options.iter().map(|(condition, _)| condition.measure().0).sum::<usize>(),
                    span,
                )?;
                let element = |value: &Lowered<Value>, at: usize| match value {
                    Ok(Value::List(list)) if list.items.len() == model.items.len() => {
                        Ok(list.items[at].clone())
                    }
                    Ok(_) => Err(Diagnostic::new(
                        Code::Type,
                        "lists that the state chooses between must be equally long",
                    )
                    .at(span, "the lengths differ")
                    .into()),
                    Err(fault) => Err(fault.clone()),
                };
                let items = (0..model.items.len()).map(|at| {
                    self.merge(
                        options
                            .iter()
                            .map(|(condition, value)| (condition.clone(), element(value, at)))
                            .collect(),
                        span,
                    )
                });
                Ok(Value::List(List::indexed(model.indices.clone(), items.collect::<Lowered<_>>()?).into()))
            }
            Some(model) => {
                let kind = model.shape().1.cloned().unwrap_or(Type::Number);
                let branches = options.into_iter().map(|(condition, value)| match value {
                    Err(NoValue::Fault(fault)) => Ok((condition, Node::Fault(fault))),
                    value => Ok((condition, self.as_type(value?, &kind, span)?)),
                });
                let node = Node::choose(branches.collect::<Lowered<Vec<_>>>()?, Node::FALSE);
                Ok(Value::Scalar(kind, node))
            }
        }
    }
}
