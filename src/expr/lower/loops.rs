//! Unrolls binders, and folds over them.

use super::{Lowered, Lowerer, Reads};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Binder, ExprKind, Fold, Loop};
use crate::syntax::vocabulary::FoldKind;

/// Called once a turn, with the values that the binders have.
type LoopBody<'t, L> = &'t mut dyn FnMut(&mut L, &[Value]) -> Lowered<()>;

/// Likewise, with what is left of the filter once those values are put in.
type FilteredBody<'t, L> = &'t mut dyn FnMut(&mut L, &[Value], Node) -> Lowered<()>;

impl Lowerer<'_> {
    /// Gives a binder its next value.
    pub fn bind(&mut self, binder: &Binder, value: Value) {
        if let Some(name) = &binder.name {
            self.define(name, Ok(value));
        }
    }

    fn unroll(&mut self, binders: &[Binder], bound: &mut Vec<Value>, body: LoopBody<Self>) -> Lowered<()> {
        let Some((binder, inner)) = binders.split_first() else { return body(self, bound) };
        self.refuse_countdown(&binder.domain)?;
        for value in self.values_in(&binder.domain)? {
            self.check_limits(1)?;
            self.bind(binder, value.clone());
            bound.push(value);
            self.unroll(inner, bound, body)?;
            bound.pop();
        }
        Ok(())
    }

    /// Runs `body` for each combination of the binders' values that `filter` does not rule out,
    /// and warns if there is none whatever the parameters are.
    pub fn for_each(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        body: FilteredBody<Self>,
    ) -> Lowered<()> {
        self.filtered(binders, filter, Self::condition, body)
    }

    /// The same for a move or its effects, where a filter that reads off the grid does not hold.
    pub fn for_each_in_move(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        body: FilteredBody<Self>,
    ) -> Lowered<()> {
        self.filtered(binders, filter, Self::move_condition, body)
    }

    fn filtered(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        read: fn(&mut Self, &ast::Expr) -> Lowered<Node>,
        body: FilteredBody<Self>,
    ) -> Lowered<()> {
        let outer = std::mem::take(&mut self.reads);
        let mut has_run = false;
        let result = self.unroll(binders, &mut vec![], &mut |this, bound| {
            let condition = match filter {
                Some(filter) => read(this, filter)?,
                None => Node::TRUE,
            };
            if condition.constant() == Some(0) {
                return Ok(());
            }
            has_run = true;
            body(this, bound, condition)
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
        self.for_each(&over.binders, over.filter.as_ref(), &mut |this, _, condition| {
            this.known(condition, over.filter.as_ref().map_or(over.span, |filter| filter.span))?;
            this.repeat(inner, body)
        })
    }

    /// The values that the binders of `loops` have now, such as `i = 2`.
    pub fn bindings(&self, loops: &[Loop]) -> String {
        let names = loops.iter().flat_map(|over| &over.binders).flat_map(|binder| &binder.name);
        let shown =
            names.filter_map(|name| Some(format!("{} = {}", name.text, self.value_at(name.span)?.show())));
        shown.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn fold(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let kind = FoldKind::named(&fold.function.text).ok_or_else(|| unknown_fold(&fold.function))?;
        let number = |node| Value::Scalar(Type::Number, node);
        let total = |terms: Vec<_>| {
            Node::sum(terms.into_iter().map(|term| Node::choose([term], Node::Const(0))), span)
        };
        Ok(match kind {
            FoldKind::All => {
                let terms = self.terms(fold, &Type::Condition)?.into_iter();
                Value::condition(Node::all(
                    terms.map(|(condition, body)| Node::any([condition.negated(), body])),
                ))
            }
            FoldKind::Any => {
                let terms = self.terms(fold, &Type::Condition)?.into_iter();
                Value::condition(Node::any(terms.map(|(condition, body)| Node::all([condition, body]))))
            }
            FoldKind::Min => number(Node::extreme(false, self.terms(fold, &Type::Number)?, span)),
            FoldKind::Max => number(Node::extreme(true, self.terms(fold, &Type::Number)?, span)),
            FoldKind::Sum => number(total(self.terms(fold, &Type::Number)?)),
            FoldKind::Count => number(total(self.terms(fold, &Type::Condition)?)),
            FoldKind::List => self.comprehension(fold, span)?,
        })
    }

    /// Each turn's body, and the condition under which it counts.
    fn terms(&mut self, fold: &Fold, body_type: &Type) -> Lowered<Vec<(Node, Node)>> {
        let mut terms = vec![];
        self.for_each(&fold.over.binders, fold.over.filter.as_ref(), &mut |this, _, condition| {
            terms.push((condition, this.typed(&fold.body, body_type)?));
            Ok(())
        })?;
        Ok(terms)
    }

    fn comprehension(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let mut items = vec![];
        self.repeat(std::slice::from_ref(&fold.over), &mut |this| {
            items.push((this.data(&fold.body)?, fold.body.span));
            Ok(())
        })?;
        self.list_of(items, span)
    }
}

fn written_number(expr: &ast::Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Number(number) => Some(*number),
        ExprKind::Negate(inner) => written_number(inner)?.checked_neg(),
        _ => None,
    }
}

fn unknown_fold(name: &ast::Text) -> Diagnostic {
    let unknown = Diagnostic::new(Code::UnknownName, format!("there is no fold called `{}`", name.text))
        .at(name.span, "not a fold")
        .help(format!("it can be {}", choices(FoldKind::NAMES)));
    match closest(&name.text.to_lowercase(), FoldKind::NAMES.iter().copied()) {
        Some(meant) => unknown.did_you_mean(name.span, meant),
        None => unknown,
    }
}
