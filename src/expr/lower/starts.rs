//! A variable that may start as `any of` several values.

use indexmap::IndexSet;

use super::domains::Iterable;
use super::{Lowered, Lowerer};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::{Choice, Value};
use crate::syntax::ast;

impl Lowerer<'_> {
    /// There is one at least.
    pub(super) fn options(&mut self, among: &ast::Domain) -> Lowered<Vec<Value>> {
        let options: Vec<Value> = match self.iterable(among)? {
            Iterable::Domain(domain) => {
                Ceiling::STARTS.check(domain.len(), among.span)?;
                domain.values().map(|value| Value::constant(domain.kind.clone(), value)).collect()
            }
            Iterable::List(Value::List(list)) if list.is_constant => list.shown_items().collect(),
            _ => return Err(self.not_constant(among.span).into()),
        };
        if options.is_empty() {
            let error = Diagnostic::new(Code::BadValue, "there is nothing to start from");
            return Err(error.at(among.span, "this is empty").into());
        }
        Ok(options)
    }

    /// `declare` adds the same slots for each option, and only their first values differ.
    pub(super) fn choice(
        &mut self,
        options: Vec<Value>,
        span: Span,
        mut declare: impl FnMut(&mut Self, Value) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let first_slot = self.variables.len();
        let mut alternatives = IndexSet::new();
        let mut shape = None;
        for option in options {
            self.check_limits(1)?;
            self.variables.truncate(first_slot);
            shape = Some(declare(self, option)?);
            alternatives.insert(self.variables.initial[first_slot..].to_vec());
        }
        let slots = first_slot..self.variables.len();
        self.variables.initial[slots.clone()].copy_from_slice(&alternatives[0]);
        self.variables
            .add_choice(Choice { slots, alternatives: alternatives.into_iter().collect() }, span)?;
        Ok(shape.expect("there is an option"))
    }
}

pub fn misplaced_choice(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Misplaced, "only a variable of the state can start as `any of` several values")
        .at(span, "not for a scratch variable")
        .help("let the move choose, with a binder: `move pick(x in 1..3)`")
}
