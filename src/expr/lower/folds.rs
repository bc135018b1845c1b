//! Makes one value of many: those of a fold's turns, or of a list.

use itertools::Itertools;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::expr::tree::{Node, Scale, Value, VaryingList};
use crate::expr::types::Type;
use crate::syntax::ast::{Binder, Fold, Loop, Text};
use crate::syntax::vocabulary::FoldKind;

/// The condition under which a value counts, and the value.
pub type Term<T = Node> = (Node, T);

impl Lowerer<'_> {
    pub(super) fn fold(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let kind = FoldKind::named(&fold.function.text).ok_or_else(|| unknown_fold(&fold.function))?;
        let body_type = match kind {
            FoldKind::List => return self.comprehension(fold, span),
            FoldKind::Distinct => return self.distinct_turns(fold, span),
            FoldKind::Sum | FoldKind::Min | FoldKind::Max => Type::Number,
            FoldKind::Count | FoldKind::All | FoldKind::Any => Type::Condition,
        };
        let mut terms = vec![];
        self.for_each(&fold.over.binders, fold.over.filter.as_ref(), &mut |this, condition| {
            terms.push((condition, this.typed(&fold.body, &body_type)?));
            Ok(())
        })?;
        Ok(combined(kind, terms, span))
    }

    /// The state may decide where the list ends, but it leaves no gap.
    fn comprehension(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let Loop { binders, filter, span: head } = &fold.over;
        let (mut items, mut conditions) = (vec![], vec![]);
        self.for_each(binders, filter.as_ref(), &mut |this, condition| {
            if condition.constant().is_some() {
                items.push((this.data(&fold.body)?, fold.body.span));
                conditions.push(condition);
                return Ok(());
            }
            let counts_from_constant = |this: &mut Self, Binder { domain, .. }: &Binder| {
                domain.last.is_none() || this.value(&domain.first).is_ok_and(|first| first.is_constant())
            };
            if filter.is_some() || binders.len() > 1 || !counts_from_constant(this, &binders[0]) {
                return this.known(condition, filter.as_ref().map_or(*head, |filter| filter.span)).map(drop);
            }
            match this.data(&fold.body) {
                // A turn that only reports a range's overrun has no item.
                _ if matches!(condition, Node::If(..)) => conditions.push(condition),
                Err(NoValue::Fault(fault)) => conditions.push(Node::all([condition, Node::Fault(fault)])),
                item => {
                    items.push((item?.only_where(&condition), fold.body.span));
                    conditions.push(condition);
                }
            }
            Ok(())
        })?;
        match (self.list_of(items, span)?, Node::sum(conditions, span)) {
            (Value::List(room), length) if length.constant().is_none() => {
                Ok(Value::Varying(VaryingList::of(room, length).into()))
            }
            (list, _) => Ok(list),
        }
    }

    fn distinct_turns(&mut self, fold: &Fold, span: Span) -> Lowered<Value> {
        let mut terms: Vec<Term<Value>> = vec![];
        self.for_each(&fold.over.binders, fold.over.filter.as_ref(), &mut |this, condition| {
            let value = this.lazy_data(&fold.body)?;
            if let Some((_, earlier)) = terms.iter().find(|(_, earlier)| !earlier.is_fault())
                && !value.is_fault()
            {
                let message = "only values of one type can be compared";
                this.require_alike((earlier, fold.body.span), (&value, fold.body.span), message)?;
            }
            terms.push((condition, value));
            Ok(())
        })?;
        self.distinct(&terms, span)
    }

    pub(super) fn distinct(&mut self, terms: &[Term<Value>], span: Span) -> Lowered<Value> {
        let known = |(condition, value): &Term<Value>| match (condition, value) {
            (Node::Const(1), Value::Scalar(_, node)) => node.constant(),
            _ => None,
        };
        if let Some(constants) = terms.iter().map(known).collect::<Option<Vec<_>>>() {
            return Ok(Value::condition(Node::Const(constants.iter().all_unique().into())));
        }
        let mut parts = vec![];
        for (place, (counts, value)) in terms.iter().enumerate() {
            let mut differences = vec![];
            for (earlier_counts, earlier) in &terms[..place] {
                self.spend_nodes(earlier_counts.size() + earlier.node_count() + value.node_count(), span)?;
                let is_same = match (earlier, value) {
                    (Value::Scalar(_, one), Value::Scalar(_, other)) => {
                        Node::equal(one.clone(), other.clone(), Scale::Nominal)
                    }
                    _ => self.equality(earlier.clone(), value.clone(), span)?,
                };
                differences.push(Node::all([earlier_counts.clone(), is_same]).negated());
            }
            parts.push(Node::any([counts.clone().negated(), Node::all(differences)]));
        }
        Ok(Value::condition(Node::all(parts)))
    }
}

/// Of numbers or of conditions, as the kind needs.
pub fn combined(kind: FoldKind, terms: Vec<Term>, span: Span) -> Value {
    let number = |node| Value::Scalar(Type::Number, node);
    let terms = terms.into_iter();
    match kind {
        FoldKind::All => {
            Value::condition(Node::all(terms.map(|(counts, holds)| Node::any([counts.negated(), holds]))))
        }
        FoldKind::Any => Value::condition(Node::any(terms.map(|(counts, holds)| Node::all([counts, holds])))),
        FoldKind::Min | FoldKind::Max => number(Node::extreme(kind == FoldKind::Max, terms, span)),
        _ => number(Node::sum(terms.map(|term| Node::choose([term], Node::Const(0))), span)),
    }
}

fn unknown_fold(name: &Text) -> Diagnostic {
    let unknown = Diagnostic::new(Code::UnknownName, format!("there is no fold called `{}`", name.text))
        .at(name.span, "not a fold")
        .help(format!("it can be {}", choices(FoldKind::NAMES)));
    match closest(&name.text.to_lowercase(), FoldKind::NAMES.iter().copied()) {
        Some(meant) => unknown.did_you_mean(name.span, meant),
        None => unknown,
    }
}
