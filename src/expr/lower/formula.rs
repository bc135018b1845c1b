//! A long row of a table as one expression of its index. Evaluating that is far quicker than lowering each element.

use super::Lowerer;
use crate::diagnostic::Span;
use crate::expr::domain::Domain;
use crate::expr::eval::Reader;
use crate::expr::names::SymbolKind;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Binder, Expr, ExprKind};

const SHORTEST_ROW: usize = 64;
const MOST_NODES: usize = 64;

pub struct Formula {
    kind: Type,
    /// The index is slot 0.
    node: Node,
}

impl Formula {
    /// `None` at a fault, which lowering that element then reports.
    pub fn at(&self, index: i64) -> Option<Value> {
        Some(Value::constant(self.kind.clone(), Reader::of(&[index]).value(&self.node).ok()?))
    }
}

impl Lowerer<'_> {
    pub(super) fn formula(&mut self, element: &Expr, index: &Binder, row: &Domain) -> Option<Formula> {
        if row.len() < SHORTEST_ROW || self.variables.all_slots() > 0 || !self.chooses_plainly(element) {
            return None;
        }
        self.bind(index, Value::Scalar(row.kind.clone(), Node::Slot(0)));
        let spent = self.spent.clone();
        let value = self.value(element);
        self.spent = spent;
        // Whether a point is shown as a direction may differ from one element to the next.
        let Ok(Value::Scalar(kind @ (Type::Number | Type::Condition | Type::Text), node)) = value else {
            return None;
        };
        let is_fit = node.size() <= MOST_NODES && !node.reaches(&mut |node| matches!(node, Node::Tally(_)));
        is_fit.then_some(Formula { kind, node })
    }

    fn chooses_plainly(&self, expr: &Expr) -> bool {
        let ExprKind::If(branches, otherwise) = &expr.kind else { return self.is_plain(expr) };
        branches.iter().all(|(condition, value)| self.is_plain(condition) && self.is_plain(value))
            && self.chooses_plainly(otherwise)
    }

    /// Whether it makes no list, and runs no loop. Those are not lowered alike for a constant and for a variable.
    fn is_plain(&self, expr: &Expr) -> bool {
        let is_def = |name: Span| self.names.at(name).is_some_and(|symbol| symbol.kind == SymbolKind::Def);
        let are_plain = |parts: &[Expr]| parts.iter().all(|part| self.is_plain(part));
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::String(_) => true,
            ExprKind::Name(_) => !is_def(expr.span),
            ExprKind::Call(function, arguments) => !is_def(function.span) && are_plain(arguments),
            ExprKind::Bracketed(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => {
                self.is_plain(inner)
            }
            ExprKind::Point(pair) | ExprKind::Compare(_, pair) => are_plain(&pair[..]),
            ExprKind::Or(parts) | ExprKind::And(parts) | ExprKind::Power(parts) => are_plain(parts),
            ExprKind::Index(list, indices) => self.is_plain(list) && are_plain(indices),
            ExprKind::In(element, among) => {
                [&**element, &among.first].into_iter().chain(&among.last).all(|part| self.is_plain(part))
            }
            ExprKind::Arithmetic(first, rest) => {
                self.is_plain(first) && rest.iter().all(|(_, operand)| self.is_plain(operand))
            }
            _ => false,
        }
    }
}
