//! Lists, written out or joined.

use itertools::Itertools;

use super::folds::Term;
use super::{Lowered, Lowerer};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::tree::{List, Node, Value};
use crate::expr::value::total_size;
use crate::syntax::ast::Expr;

impl Lowerer<'_> {
    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Lowered<Value> {
        Ceiling::ELEMENTS.check(self.spent.elements + items.len(), span)?;
        let items = items.iter().map(|item| Ok((self.data(item)?, item.span))).collect::<Lowered<_>>()?;
        self.list_of(items, span)
    }

    pub(super) fn list_of(&mut self, items: Vec<(Value, Span)>, span: Span) -> Lowered<Value> {
        self.spend_elements(items.len(), span)?;
        // The element that the others must be like: the first whose type is known, as `[]`'s is not.
        if let Some((model, model_span)) = items.iter().find(|(item, _)| item.shape().1.is_some()) {
            for (item, item_span) in &items {
                let message = "the elements of a list must be of one type";
                self.require_alike((model, *model_span), (item, *item_span), message)?;
            }
        }
        let list = List::of(items.into_iter().map(|(item, _)| item).collect());
        Ceiling::ELEMENTS.check(list.size, span)?;
        Ceiling::NESTING.check(list.depth, span)?;
        Ok(Value::List(list.into()))
    }

    /// `directions + diagonals`.
    pub(super) fn joined<'e>(
        &mut self,
        (first, first_span): (&List, Span),
        rest: impl Iterator<Item = &'e Expr>,
    ) -> Lowered<Value> {
        let mut items = first.items.iter().map(|item| (item.clone(), first_span)).collect_vec();
        for operand in rest {
            let more = match self.data(operand)? {
                Value::List(more) => more,
                Value::Varying(_) => return Err(cannot_join(operand.span).into()),
                single => {
                    let list = self.quote(first_span);
                    let item = self.quote(operand.span);
                    let help = format!(
                        "join two lists, as in `{list} + [{item}]`; or pick one element of `{list}` to add to"
                    );
                    return Err(self.mismatch("a list", &single, operand.span).help(help).into());
                }
            };
            Ceiling::ELEMENTS.check(items.len() + more.items.len(), operand.span)?;
            items.extend(more.items.iter().map(|item| (item.clone(), operand.span)));
        }
        let nodes = total_size(items.iter().flat_map(|(item, _)| item.leaves()));
        self.spend_nodes(nodes, first_span)?;
        self.list_of(items, first_span)
    }

    /// A copy of each single value in a list, with the condition under which it is there.
    pub(super) fn leaves(&mut self, list: &Value, span: Span) -> Lowered<Vec<Term>> {
        self.spend_nodes(list.node_count(), span)?;
        let mut leaves = vec![];
        add_leaves(list, &Node::TRUE, &mut leaves);
        Ok(leaves)
    }
}

fn add_leaves(value: &Value, exists: &Node, into: &mut Vec<Term>) {
    if let Value::Scalar(_, node) = value {
        into.push((exists.clone(), node.clone()));
    }
    for (is_within, item) in value.terms().into_iter().flatten() {
        add_leaves(&item, &Node::all([exists.clone(), is_within]), into);
    }
}

pub fn cannot_join(list: Span) -> Diagnostic {
    Diagnostic::new(Code::Type, "a list whose length the state decides cannot be joined to another")
        .at(list, "its length varies")
        .help("add to a stack with `push s, x`; or, for each of several, with `for x in xs { push s, x }`")
}
