//! Arithmetic on numbers and on points.

use super::lists::cannot_join;
use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::Span;
use crate::expr::tree::{ChainLink, Node, Operation, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Arithmetic, Expr};

impl Lowerer<'_> {
    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Lowered<Value> {
        let (mut kind, start) = match self.data(first) {
            Ok(Value::Scalar(kind, start)) => (kind, start),
            Ok(Value::List(list)) if rest.iter().all(|(operator, _)| *operator == Arithmetic::Add) => {
                return self.joined((&list, first.span), rest.iter().map(|(_, operand)| operand));
            }
            Ok(Value::Varying(_)) if rest.iter().all(|(operator, _)| *operator == Arithmetic::Add) => {
                return Err(cannot_join(first.span).into());
            }
            Ok(list) => return Err(self.wrong_type(&list, &Type::Number, first.span).into()),
            // It has no type for the rest to be held against.
            Err(fault @ NoValue::Fault(_)) => {
                for (_, operand) in rest {
                    if let Err(error @ (NoValue::Error(_) | NoValue::Stopped(_))) = self.data(operand) {
                        return Err(error);
                    }
                }
                return Err(fault);
            }
            Err(reason) => return Err(reason),
        };
        self.require_arithmetic(&kind, &start, first.span)?;
        let mut links = vec![];
        let mut so_far = first.span;
        for (operator, operand) in rest {
            links.push(self.link((&mut kind, so_far), *operator, operand)?);
            so_far = so_far.to(operand.span);
        }
        Ok(Value::Scalar(kind, Node::arithmetic(start, links)))
    }

    pub(super) fn require_arithmetic(&self, kind: &Type, node: &Node, span: Span) -> Lowered<()> {
        if matches!(kind, Type::Number | Type::Point | Type::Direction) {
            return Ok(());
        }
        Err(self.wrong_type(&Value::Scalar(kind.clone(), node.clone()), &Type::Number, span).into())
    }

    /// One more operation on a value, whose type becomes that of the result.
    pub(super) fn link(
        &mut self,
        (kind, value): (&mut Type, Span),
        operator: Arithmetic,
        operand: &Expr,
    ) -> Lowered<ChainLink> {
        let span = value.to(operand.span);
        if matches!(kind, Type::Point | Type::Direction) {
            // What comes of a direction is no longer shown by name.
            *kind = Type::Point;
            let (operation, wanted) = match operator {
                Arithmetic::Add => (Operation::AddPoint, Type::Point),
                Arithmetic::Subtract => (Operation::SubtractPoint, Type::Point),
                Arithmetic::Multiply => (Operation::PointTimesNumber, Type::Number),
                Arithmetic::Divide | Arithmetic::Remainder => {
                    let error = self.mismatch("a number", &Value::constant(Type::Point, 0), value);
                    return Err(error
                        .help("divide its parts, as in `(row(p) / 2, column(p) % width)`")
                        .into());
                }
            };
            return Ok(ChainLink { operation, operand: self.typed(operand, &wanted)?, span });
        }
        match (operator, self.single(operand)?) {
            (Arithmetic::Multiply, (Type::Point | Type::Direction, point)) => {
                *kind = Type::Point;
                Ok(ChainLink { operation: Operation::NumberTimesPoint, operand: point, span })
            }
            // The product might have been a point.
            (Arithmetic::Multiply, (_, Node::Fault(fault))) => Err(NoValue::Fault(fault)),
            (_, (found, node)) => {
                let operand = self.as_type(Value::Scalar(found, node), &Type::Number, operand.span)?;
                Ok(ChainLink { operation: operator.into(), operand, span })
            }
        }
    }

    pub(super) fn power(&mut self, tower: &[Expr]) -> Lowered<Value> {
        let (top, bases) = tower.split_last().expect("a power has operands");
        let exponent = self.number(top)?;
        let mut links = vec![];
        for base in bases.iter().rev() {
            links.push(ChainLink {
                operation: Operation::Raise,
                operand: self.number(base)?,
                span: base.span.to(top.span),
            });
        }
        Ok(Value::Scalar(Type::Number, Node::arithmetic(exponent, links)))
    }

    pub(super) fn negative(&mut self, inner: &Expr, span: Span) -> Lowered<Value> {
        let (kind, operand) = self.single(inner)?;
        self.require_arithmetic(&kind, &operand, inner.span)?;
        let operation = if kind == Type::Number { Operation::Subtract } else { Operation::SubtractPoint };
        Ok(Value::Scalar(kind, Node::arithmetic(Node::Const(0), [ChainLink { operation, operand, span }])))
    }
}
