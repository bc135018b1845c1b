//! A rule, once its loops are unrolled.

use super::rules::Refusal;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::{Lowerer, Node};
use crate::syntax::ast::Statement;

#[derive(Clone, Debug)]
pub struct Constraint {
    pub broken: Node,
    pub span: Span,
    /// The values of its `for`s, such as `i = 2`.
    bindings: Box<str>,
}

impl Constraint {
    pub fn new(broken: Node, statement: &Statement, lowerer: &Lowerer) -> Self {
        Self { broken, span: statement.span, bindings: lowerer.bindings(&statement.loops).into() }
    }

    /// `place` is where it is broken, or empty.
    pub fn refusal(&self, place: &str, words: Option<String>) -> Refusal {
        let parts = [&*self.bindings, place].into_iter().filter(|part| !part.is_empty());
        Refusal::by_rule(self.span, parts.collect::<Vec<_>>().join(", "), words)
    }

    pub fn broken_at_start(&self, place: &str, start: &str) -> Diagnostic {
        let label = format!("broken {}", self.refusal(place, None).detail);
        Diagnostic::new(Code::IllegalStart, "the start already breaks this rule")
            .at(self.span, label.trim())
            .help(format!("the start is {start}"))
    }
}
