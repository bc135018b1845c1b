//! Unrolls binders, and folds over them.

use super::{Lowered, Lowerer, Reads};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::tree::{Node, Value};
use crate::expr::types::{Domain, Type};
use crate::syntax::ast::{self, Binder, Fold, Loop};
use crate::syntax::vocabulary::FoldKind;

/// Called once a turn, with the values that the binders have.
type LoopBody<'t, L> = &'t mut dyn FnMut(&mut L, &[Value]) -> Lowered<()>;

/// Likewise, with what is left of the filter once those values are put in.
type FilteredBody<'t, L> = &'t mut dyn FnMut(&mut L, &[Value], Node) -> Lowered<()>;

/// What stands after `in`.
enum Iterable {
    Domain(Domain),
    /// A list, or else a mistake.
    Other(Value),
}

impl Lowerer<'_> {
    /// A range, `bool` or an enum.
    pub fn domain(&mut self, domain: &ast::Domain) -> Lowered<Domain> {
        match self.iterable(domain)? {
            Iterable::Domain(domain) => Ok(domain),
            Iterable::Other(found) => {
                let error = self.mismatch("a range, `bool` or an enum", &found, domain.span);
                Err(error.help("a range is written `0..3`").into())
            }
        }
    }

    fn iterable(&mut self, domain: &ast::Domain) -> Lowered<Iterable> {
        if let Some(last) = &domain.last {
            let values = self.integer(&domain.first)?..=self.integer(last)?;
            return Ok(Iterable::Domain(Domain { kind: Type::Number, values }));
        }
        if domain.first.is_word("bool") && self.names.at(domain.first.span).is_none() {
            return Ok(Iterable::Domain(Domain { kind: Type::Condition, values: 0..=1 }));
        }
        match self.value(&domain.first)? {
            Value::Enum(declared) => {
                let values = 0..=declared.values.len() as i64 - 1;
                Ok(Iterable::Domain(Domain { kind: Type::Enum(declared), values }))
            }
            other => Ok(Iterable::Other(other)),
        }
    }

    /// Gives a binder its next value.
    pub fn bind(&mut self, binder: &Binder, value: Value) {
        if let Some(name) = &binder.name {
            self.define(name, Ok(value));
        }
    }

    /// The values that a binder runs over, each of which is counted as a turn.
    fn values_in(&mut self, domain: &ast::Domain) -> Lowered<Box<dyn Iterator<Item = Value>>> {
        let span = domain.span;
        match self.iterable(domain)? {
            Iterable::Domain(domain) => {
                self.spend_turns(domain.len(), span)?;
                let Domain { kind, values } = domain;
                Ok(Box::new(values.map(move |value| Value::Scalar(kind.clone(), Node::Const(value)))))
            }
            Iterable::Other(Value::List(list)) if list.is_constant => {
                self.spend_turns(list.items.len(), span)?;
                Ok(Box::new((0..list.items.len()).map(move |at| list.items[at].clone())))
            }
            Iterable::Other(Value::List(_)) => Err(self.not_constant(span).into()),
            Iterable::Other(other) => {
                let error = self.mismatch("a range, a list, an enum or `bool`", &other, span);
                Err(error.help("a range is written `1..3`").into())
            }
        }
    }

    fn unroll(&mut self, binders: &[Binder], bound: &mut Vec<Value>, body: LoopBody<Self>) -> Lowered<()> {
        let Some((binder, inner)) = binders.split_first() else { return body(self, bound) };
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
        let outer = std::mem::take(&mut self.reads);
        let mut has_run = false;
        let result = self.unroll(binders, &mut vec![], &mut |this, bound| {
            let condition = match filter {
                Some(filter) => this.condition(filter)?,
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

    /// A loop that reads a parameter or an outer binder may well run for other values of it.
    fn warn_if_always_empty(&mut self, binders: &[Binder], reads: Reads) {
        let (Some(first), Some(last)) = (binders.first(), binders.last()) else { return };
        let own = first.name.as_ref().and_then(|name| self.names.id_at(name.span));
        let reads_outer_binder = reads.outermost_local.zip(own).is_some_and(|(read, own)| read < own);
        if reads.param || reads_outer_binder {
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
        let shown = names.filter_map(|name| {
            let value = self.values[self.names.id_at(name.span)?].as_ref()?.as_ref().ok()?;
            Some(format!("{} = {}", name.text, value.show()))
        });
        shown.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn fold(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let kind = FoldKind::named(&fold.function.text).ok_or_else(|| unknown_fold(&fold.function))?;
        let body_type = match kind {
            FoldKind::Sum | FoldKind::Min | FoldKind::Max => Type::Number,
            FoldKind::Count | FoldKind::All | FoldKind::Any => Type::Condition,
        };
        let mut terms = vec![];
        self.for_each(&fold.over.binders, fold.over.filter.as_ref(), &mut |this, _, condition| {
            terms.push((condition, this.typed(&fold.body, &body_type)?));
            Ok(())
        })?;
        let terms = terms.into_iter();
        Ok(match kind {
            FoldKind::All => {
                let implications = terms.map(|(condition, body)| Node::any([condition.negated(), body]));
                Value::condition(Node::all(implications))
            }
            FoldKind::Any => {
                Value::condition(Node::any(terms.map(|(condition, body)| Node::all([condition, body]))))
            }
            FoldKind::Min => Value::Scalar(Type::Number, Node::extreme(false, terms, span)),
            FoldKind::Max => Value::Scalar(Type::Number, Node::extreme(true, terms, span)),
            FoldKind::Sum | FoldKind::Count => {
                let addends = terms.map(|term| Node::choose([term], Node::Const(0)));
                Value::Scalar(Type::Number, Node::sum(addends, span))
            }
        })
    }
}

fn unknown_fold(name: &ast::Text) -> Diagnostic {
    let unknown = Diagnostic::new(Code::UnknownName, format!("there is no fold called `{}`", name.text))
        .at(name.span, "not a fold");
    match closest(&name.text.to_lowercase(), FoldKind::NAMES.iter().copied()) {
        Some(meant) => unknown.did_you_mean(name.span, meant),
        None => unknown.help(format!("it can be {}", choices(FoldKind::NAMES))),
    }
}
