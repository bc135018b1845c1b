//! Unrolls binders.

use std::cell::RefCell;

use super::domains::Iterable;
use super::{Lowered, Lowerer, NoValue, Reads};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::effect::Effect;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Binder, ExprKind, Loop};

/// One combination of values for a loop's binders.
#[derive(Clone)]
pub struct Turn {
    pub values: Vec<Value>,
    /// Whether the binders take these values, where the state decides that.
    pub is_taken: Node,
}

/// Called once a turn, with the condition under which it counts: that it is taken, and what is left of the filter.
type Body<'t, L> = &'t mut dyn FnMut(&mut L, &Turn, Node) -> Lowered<()>;

/// Whose binders they are. In a move and its effects, a condition that reads off the grid does not hold.
#[derive(Clone, Copy)]
pub enum Owner<'e> {
    Expression,
    Move,
    /// What a binder runs over is read into these when its loop begins, so the loop's own effects cannot change it.
    Effects(&'e RefCell<Vec<Effect>>),
}

impl Lowerer<'_> {
    /// Gives a binder its next value.
    pub fn bind(&mut self, binder: &Binder, value: Value) {
        if let Some(name) = &binder.name {
            self.define(name, Ok(value));
        }
    }

    fn unroll(&mut self, binders: &[Binder], owner: Owner, turn: &mut Turn, body: Body<Self>) -> Lowered<()> {
        let Some((binder, inner)) = binders.split_first() else {
            return body(self, turn, turn.is_taken.clone());
        };
        self.refuse_countdown(&binder.domain)?;
        let (span, outer) = (binder.domain.span, turn.is_taken.clone());
        let iterable = match self.iterable(&binder.domain) {
            // It counts only in the states that come this far.
            Err(NoValue::Fault(fault)) if outer.constant().is_none() && !matches!(owner, Owner::Move) => {
                turn.is_taken = Node::all([outer, Node::Fault(fault.clone())]);
                for name in binders.iter().flat_map(|binder| &binder.name) {
                    self.define(name, Err(NoValue::Fault(fault.clone())));
                }
                return body(self, turn, turn.is_taken.clone());
            }
            iterable => iterable?,
        };
        let turns = match owner {
            Owner::Expression => self.turns(iterable, span)?,
            Owner::Move => self.constant_turns(iterable, span)?,
            Owner::Effects(into) => {
                let held = self.held(iterable, &outer, span, &mut into.borrow_mut())?;
                self.turns(held, span)?
            }
        };
        for (is_taken, value) in turns {
            self.check_limits(1)?;
            self.bind(binder, value.clone());
            turn.is_taken =
                if outer.constant() == Some(1) { is_taken } else { Node::all([outer.clone(), is_taken]) };
            self.spend_nodes(turn.is_taken.size() - 1, span)?;
            turn.values.push(value);
            self.unroll(inner, owner, turn, body)?;
            turn.values.pop();
        }
        Ok(())
    }

    fn held(
        &mut self,
        iterable: Iterable,
        is_read: &Node,
        span: Span,
        into: &mut Vec<Effect>,
    ) -> Lowered<Iterable> {
        Ok(match iterable {
            Iterable::Range(ends) => Iterable::Range(ends.map(|end| match end {
                Node::Const(_) => end,
                _ => self.hold_node(&Node::choose([(is_read.clone(), end)], Node::Const(0)), span, into),
            })),
            Iterable::List(list) if !list.is_constant() => {
                Iterable::List(self.hold(&list.only_where(is_read), span, into)?)
            }
            constant => constant,
        })
    }

    /// Runs `body` for each combination of the binders' values that `filter` does not rule out, with the condition
    /// under which that counts.
    pub fn for_each(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        body: &mut dyn FnMut(&mut Self, Node) -> Lowered<()>,
    ) -> Lowered<()> {
        self.for_each_turn(binders, filter, Owner::Expression, &mut |this, _, condition| {
            body(this, condition)
        })
    }

    /// It warns if there is no turn, whatever the parameters are.
    pub fn for_each_turn(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        owner: Owner,
        body: Body<Self>,
    ) -> Lowered<()> {
        let outer = std::mem::take(&mut self.reads);
        let mut has_run = false;
        let mut first = Turn { values: vec![], is_taken: Node::TRUE };
        let result = self.unroll(binders, owner, &mut first, &mut |this, turn, is_taken| {
            let mut condition = match filter {
                Some(filter) => Node::all([is_taken, this.condition(filter)?]),
                None => is_taken,
            };
            if !matches!(owner, Owner::Expression) {
                condition = condition.on_grid();
            }
            if condition.constant() == Some(0) {
                return Ok(());
            }
            has_run = true;
            body(this, turn, condition)
        });
        let inner = self.reads;
        self.reads = outer.with(inner);
        result?;
        if !has_run {
            self.warn_if_always_empty(binders, inner);
        }
        Ok(())
    }

    fn reads_outer_binder(&self, first: &Binder, reads: Reads) -> bool {
        let own = first.name.as_ref().and_then(|name| self.names.id_at(name.span));
        reads.outermost_local.zip(own).is_some_and(|(read, own)| read < own)
    }

    /// `1..0` is the usual empty range, and `k..3` may be empty for some `k`. But `4..2` and `n..1` are meant to
    /// count down.
    pub(super) fn refuse_countdown(&mut self, range: &ast::Domain) -> Lowered<()> {
        let ast::Domain { first, last: Some(last), span } = range else { return Ok(()) };
        let Some(low) = written_number(last) else { return Ok(()) };
        let outer = std::mem::take(&mut self.reads);
        let from = self.value(first);
        let reads_binder = std::mem::replace(&mut self.reads, outer).outermost_local.is_some();
        let Ok(Value::Scalar(Type::Number, Node::Const(from))) = from else { return Ok(()) };
        if reads_binder || from <= low.saturating_add(1) || written_number(first).is_none() && low > 2 {
            return Ok(());
        }
        let high = self.quote(first.span);
        let help =
            format!("write `{low}..{high}`; to go downwards, run `k` over that and use `{high} + {low} - k`");
        Err(Diagnostic::new(Code::BadValue, "a range counts upwards, so this one is empty")
            .at(*span, "it counts down")
            .help(help)
            .into())
    }

    /// A loop that reads a parameter or an outer binder may well run for other values of it.
    fn warn_if_always_empty(&mut self, binders: &[Binder], reads: Reads) {
        let (Some(first), Some(last)) = (binders.first(), binders.last()) else { return };
        if reads.param || self.reads_outer_binder(first, reads) {
            return;
        }
        let warning = Diagnostic::new(Code::EmptyLoop, "this loop never runs")
            .at(first.domain.span.to(last.domain.span), "no value gets through")
            .help("a range counts upwards and includes both ends: `1..3` is 1, 2, 3");
        self.diagnostics.push(warning);
    }

    /// Repeats a statement under the `for`s in front of it.
    pub fn repeat(&mut self, loops: &[Loop], body: &mut dyn FnMut(&mut Self) -> Lowered<()>) -> Lowered<()> {
        let Some((over, inner)) = loops.split_first() else { return body(self) };
        self.for_each(&over.binders, over.filter.as_ref(), &mut |this, condition| {
            this.known(condition, over.filter.as_ref().map_or(over.span, |filter| filter.span))?;
            this.repeat(inner, body)
        })
    }

    /// Likewise, where the state may decide which turns count. `body` is given the condition for each.
    pub fn repeat_where(
        &mut self,
        loops: &[Loop],
        outer: Node,
        body: &mut dyn FnMut(&mut Self, Node) -> Lowered<()>,
    ) -> Lowered<()> {
        let Some((over, inner)) = loops.split_first() else { return body(self, outer) };
        self.for_each(&over.binders, over.filter.as_ref(), &mut |this, condition| {
            this.repeat_where(inner, Node::all([outer.clone(), condition]), body)
        })
    }

    /// The values that the binders of `loops` have now, such as `i = 2`.
    pub fn bindings(&self, loops: &[Loop]) -> String {
        let names = loops.iter().flat_map(|over| &over.binders).flat_map(|binder| &binder.name);
        let shown = names.filter_map(|name| {
            let value = self.value_at(name.span).filter(|value| value.is_constant())?;
            Some(format!("{} = {}", name.text, value.show()))
        });
        shown.collect::<Vec<_>>().join(", ")
    }
}

fn written_number(expr: &ast::Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Number(number) => Some(*number),
        ExprKind::Negate(inner) => written_number(inner)?.checked_neg(),
        _ => None,
    }
}
