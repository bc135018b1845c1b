//! Unrolls binders, and folds over them.

use super::{Lowered, Lowerer, Reads};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::node::Node;
use crate::expr::value::{Domain, Type, Value};
use crate::syntax::ast::{self, Binder, Fold, Loop};
use crate::syntax::vocabulary::FoldKind;

/// Called once a turn, with the values that the binders have.
type Turn<'t, L> = &'t mut dyn FnMut(&mut L, &[Value]) -> Lowered<()>;

/// Likewise, with what is left of the filter once those values are put in.
type FilteredTurn<'t, L> = &'t mut dyn FnMut(&mut L, &[Value], Node) -> Lowered<()>;

impl Lowerer<'_> {
    /// A range, `bool` or an enum.
    pub fn domain(&mut self, domain: &ast::Domain) -> Lowered<Domain> {
        self.domain_or_list(domain)?.map_err(|found| {
            self.mismatch("a range, `bool` or an enum", &found, domain.span)
                .help("a range is written `0..3`")
                .into()
        })
    }

    fn domain_or_list(&mut self, domain: &ast::Domain) -> Lowered<Result<Domain, Value>> {
        Ok(match &domain.last {
            Some(last) => {
                Ok(Domain { kind: Type::Number, values: self.integer(&domain.first)?..=self.integer(last)? })
            }
            None if domain.first.is_word("bool") && self.names.at(domain.first.span).is_none() => {
                Ok(Domain { kind: Type::Condition, values: 0..=1 })
            }
            None => match self.value(&domain.first)? {
                Value::Enum(declared) => {
                    Ok(Domain { values: 0..=declared.values.len() as i64 - 1, kind: Type::Enum(declared) })
                }
                other => Err(other),
            },
        })
    }

    /// Gives a binder its next value.
    pub fn bind(&mut self, binder: &Binder, value: Value) {
        if let Some(name) = &binder.name {
            self.define(name, Ok(value));
        }
    }

    fn unroll(&mut self, binders: &[Binder], bound: &mut Vec<Value>, turn: Turn<Self>) -> Lowered<()> {
        let Some((binder, inner)) = binders.split_first() else { return turn(self, bound) };
        let span = binder.domain.span;
        let (length, values): (usize, Box<dyn Iterator<Item = Value>>) = match self
            .domain_or_list(&binder.domain)?
        {
            Ok(domain) => (
                domain.len(),
                Box::new(
                    domain.values.map(move |value| Value::Scalar(domain.kind.clone(), Node::Const(value))),
                ),
            ),
            Err(Value::List(list)) if list.is_constant => {
                (list.items.len(), Box::new((0..list.items.len()).map(move |at| list.items[at].clone())))
            }
            Err(Value::List(_)) => return Err(self.not_constant(span).into()),
            Err(other) => {
                return Err(self
                    .mismatch("a range, a list, an enum or `bool`", &other, span)
                    .help("a range is written `1..3`")
                    .into());
            }
        };
        self.spend_turns(length, span)?;
        for value in values {
            self.check_limits(1)?;
            self.bind(binder, value.clone());
            bound.push(value);
            self.unroll(inner, bound, turn)?;
            bound.pop();
        }
        Ok(())
    }

    /// Runs `turn` for each combination of the binders' values that `filter` does not rule out,
    /// and warns if there is none whatever the parameters are.
    pub fn for_each(
        &mut self,
        binders: &[Binder],
        filter: Option<&ast::Expr>,
        turn: FilteredTurn<Self>,
    ) -> Lowered<()> {
        let outer = std::mem::take(&mut self.reads);
        let mut is_empty = true;
        let result = self.unroll(binders, &mut vec![], &mut |this, bound| match filter
            .map_or(Ok(Node::TRUE), |filter| this.condition(filter))?
        {
            Node::Const(0) => Ok(()),
            condition => {
                is_empty = false;
                turn(this, bound, condition)
            }
        });
        let reads = self.reads;
        let outermost_local = reads.outermost_local.into_iter().chain(outer.outermost_local).min();
        self.reads = Reads {
            param: reads.param || outer.param,
            entity: reads.entity || outer.entity,
            outermost_local,
        };

        if let (Ok(()), true, [first, ..]) = (&result, is_empty && !reads.param, binders) {
            let own = first.name.as_ref().and_then(|name| self.names.id_at(name.span));
            if reads.outermost_local.is_none() || reads.outermost_local >= own {
                let empty = Diagnostic::new(Code::EmptyLoop, "this loop never runs").at(
                    first.domain.span.to(binders[binders.len() - 1].domain.span),
                    "no value gets through",
                );
                self.diagnostics
                    .push(empty.help("a range counts upwards and includes both ends: `1..3` is 1, 2, 3"));
            }
        }
        result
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
            Some(format!(
                "{} = {}",
                name.text,
                self.values[self.names.id_at(name.span)?].as_ref()?.as_ref().ok()?.show()
            ))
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
