//! Reads an expression as the type, or the constant, that is needed where it stands.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::Expr;

impl Lowerer<'_> {
    fn scalar(&mut self, value: Value, span: Span) -> Lowered<Value> {
        match value {
            Value::Crowd(_) | Value::Family(_) | Value::Member(..) => {
                Ok(Value::Scalar(Type::Number, self.headcount(&value, span)?))
            }
            Value::Attribute(_) => {
                let name = self.quote(span);
                Err(self
                    .mismatch("a number", &value, span)
                    .help(format!("write `sum({name})`, `min({name})` or `max({name})`"))
                    .into())
            }
            Value::Domain(_) | Value::Grid(_) | Value::Side(_) => {
                Err(self.mismatch("a value", &value, span).into())
            }
            Value::Scalar(..) | Value::List(_) | Value::Varying(_) => Ok(value),
        }
    }

    /// A single value, or a list of them.
    pub fn data(&mut self, expr: &Expr) -> Lowered<Value> {
        let value = self.value(expr)?;
        self.scalar(value, expr.span)
    }

    /// Likewise, where a fault counts only if the value is evaluated.
    pub(super) fn lazy_data(&mut self, expr: &Expr) -> Lowered<Value> {
        match self.data(expr) {
            Err(NoValue::Fault(fault)) => Ok(Value::Scalar(Type::Number, Node::Fault(fault))),
            value => value,
        }
    }

    pub fn typed(&mut self, expr: &Expr, wanted: &Type) -> Lowered<Node> {
        let value = match self.value(expr) {
            Err(NoValue::Fault(fault)) => return Ok(Node::Fault(fault)),
            value => value?,
        };
        self.as_type(value, wanted, expr.span)
    }

    /// A single value of any type. One that faults has no type to tell, and passes as a number.
    pub fn single(&mut self, expr: &Expr) -> Lowered<(Type, Node)> {
        match self.lazy_data(expr)? {
            Value::Scalar(kind, node) => Ok((kind, node)),
            list => Err(self.wrong_type(&list, &Type::Number, expr.span).into()),
        }
    }

    pub(super) fn as_type(&mut self, value: Value, wanted: &Type, span: Span) -> Lowered<Node> {
        let value = if *wanted == Type::Number { self.scalar(value, span)? } else { value };
        match value {
            Value::Scalar(kind, node) if kind == *wanted => Ok(node),
            other => Err(self.wrong_type(&other, wanted, span).into()),
        }
    }

    pub fn condition(&mut self, expr: &Expr) -> Lowered<Node> {
        self.typed(expr, &Type::Condition)
    }

    pub fn number(&mut self, expr: &Expr) -> Lowered<Node> {
        self.typed(expr, &Type::Number)
    }

    pub fn known(&self, node: Node, span: Span) -> Lowered<i64> {
        match node {
            Node::Const(value) => Ok(value),
            Node::Fault(fault) => Err(NoValue::Fault(fault)),
            _ => Err(self.not_constant(span).into()),
        }
    }

    pub fn integer(&mut self, expr: &Expr) -> Lowered<i64> {
        let node = self.number(expr)?;
        self.known(node, expr.span)
    }

    /// An integer that may not be below `least`. `what` names it in the error.
    pub fn at_least(&mut self, least: i64, expr: &Expr, what: &str) -> Lowered<i64> {
        match self.integer(expr)? {
            value if value >= least => Ok(value),
            value => Err(Diagnostic::new(Code::BadValue, format!("{what} must be at least {least}"))
                .at(expr.span, format!("this is {value}"))
                .into()),
        }
    }

    pub fn constant(&mut self, expr: &Expr) -> Lowered<Value> {
        let value = self.data(expr)?;
        if value.is_constant() { Ok(value) } else { Err(self.not_constant(expr.span).into()) }
    }
}
