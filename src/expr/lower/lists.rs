//! Lists and indexing.

use std::sync::Arc;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::crowd::Crowd;
use crate::expr::tree::{List, Lookup, Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Expr, ExprKind};

impl Lowerer<'_> {
    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Lowered<Value> {
        self.elements += items.len();
        Ceiling::ELEMENTS.check(self.elements, span)?;
        let mut values: Vec<Value> = Vec::with_capacity(items.len());
        // The element that the others must be like: the first whose type is known, as `[]`'s is not.
        let mut model = 0;
        for item in items {
            let value = self.data(item)?;
            if let Some(first) = values.get(model) {
                self.require_alike(
                    (first, items[model].span),
                    (&value, item.span),
                    "the elements of a list must be of one type",
                )?;
                if first.shape().1.is_none() {
                    model = values.len();
                }
            }
            values.push(value);
        }
        let list = List::of(values);
        Ceiling::ELEMENTS.check(list.size, span)?;
        Ceiling::NESTING.check(list.depth, span)?;
        Ok(Value::List(list.into()))
    }

    pub(super) fn index(&mut self, base: &Expr, indices: &[Expr]) -> Lowered<Value> {
        let whole = self.value(base)?;
        self.index_into(whole, base, indices)
    }

    /// `len(rows[i])` looks the length up, so the state may choose among rows that differ in it.
    pub(super) fn length(&mut self, expr: &Expr) -> Lowered<Value> {
        let (base, indices) = if let ExprKind::Index(base, indices) = &expr.kind {
            (&**base, &indices[..])
        } else {
            (expr, &[][..])
        };
        match self.value(base)? {
            Value::List(list) if list.depth > indices.len() => {
                self.spend_nodes(rows(&list, indices.len()).len(), expr.span)?;
                self.index_into(lengths(&list, indices.len()), base, indices)
            }
            Value::Family(family) if indices.is_empty() => Ok(Value::number(family.indices.len() as i64)),
            other => {
                let found = self.index_into(other, base, indices)?;
                Err(self.mismatch("a list", &found, expr.span).into())
            }
        }
    }

    fn index_into(&mut self, mut value: Value, base: &Expr, indices: &[Expr]) -> Lowered<Value> {
        for (done, index) in indices.iter().enumerate() {
            let domain = match &value {
                Value::List(list) => &list.indices,
                Value::Family(family) => &family.indices,
                _ => return Err(self.not_a_list(base, &value, done, index.span).into()),
            };
            let node = self.typed(index, &domain.kind)?;
            let position = match &node {
                Node::Const(known) => Some(domain.position(*known, index.span).map_err(NoValue::Fault)?),
                Node::Fault(fault) => return Err(NoValue::Fault(fault.clone())),
                _ => None,
            };
            value = match (&value, position, node) {
                (Value::List(list), Some(position), _) => list.items[position].clone(),
                (Value::List(list), None, node) => {
                    return self.look_up(list, vec![(node, index.span)], base, &indices[done + 1..]);
                }
                (Value::Family(family), Some(position), _) => {
                    Value::Crowd(Crowd::one(family.first + position))
                }
                (Value::Family(family), None, node) => {
                    Value::Member(family.clone(), Box::new((node, index.span)))
                }
                _ => unreachable!("only lists and families have a domain"),
            };
        }
        if let Value::Scalar(_, node) = &value {
            self.spend_nodes(node.size() - 1, base.span)?;
        }
        Ok(value)
    }

    /// Indexing by the state. `chosen` holds the indices read so far.
    fn look_up(
        &mut self,
        list: &Arc<List>,
        mut chosen: Vec<(Node, Span)>,
        base: &Expr,
        rest: &[Expr],
    ) -> Lowered<Value> {
        for index in rest {
            let Some(row) = rows(list, chosen.len()).pop() else {
                return Err(self.not_a_list(base, &Value::number(0), chosen.len(), index.span).into());
            };
            chosen.push((self.typed(index, &row.indices.kind)?, index.span));
        }
        self.spend_nodes(chosen.iter().map(|(index, _)| index.size()).sum(), base.span)?;
        if chosen.len() == list.depth {
            let kind = list.element.clone().unwrap_or(Type::Number);
            return Ok(Value::Scalar(
                kind,
                Node::Lookup(Box::new(Lookup { list: list.clone(), indices: chosen })),
            ));
        }
        let rows = rows(list, chosen.len());
        if rows.iter().any(|row| row.indices.values != rows[0].indices.values) {
            let ragged =
                Diagnostic::new(Code::Type, "rows that the state chooses between must be equally long")
                    .at(base.span, "its rows differ in length");
            return Err(ragged.help("index down to a single element").into());
        }
        let indices = rows[0].indices.clone();
        let items = indices.values.clone().map(|index| {
            self.look_up(list, [chosen.clone(), vec![(Node::Const(index), base.span)]].concat(), base, &[])
        });
        Ok(Value::List(List::indexed(indices.clone(), items.collect::<Lowered<_>>()?).into()))
    }

    fn not_a_list(&self, base: &Expr, value: &Value, indices: usize, span: Span) -> Diagnostic {
        let name = self.quote(base.span);
        let error = match indices {
            0 => {
                Diagnostic::new(Code::Type, format!("`{name}` is {}, which takes no index", value.describe()))
            }
            _ => Diagnostic::new(Code::Type, format!("`{name}` does not take so many indices")),
        };
        let error = error.at(span, "one index too many");
        match value {
            Value::Crowd(_) if indices == 0 => error
                .help(format!("counted entities are all alike; to tell them apart, declare `{name}[1..3]`")),
            _ => error,
        }
    }
}

/// The lists that lie `depth` indices down.
fn rows(list: &Arc<List>, depth: usize) -> Vec<&Arc<List>> {
    let mut level = vec![list];
    for _ in 0..depth {
        let items = level.into_iter().flat_map(|list| &list.items);
        level = items.filter_map(|item| if let Value::List(row) = item { Some(row) } else { None }).collect();
    }
    level
}

/// The list with each row at `depth` replaced by its length.
fn lengths(list: &List, depth: usize) -> Value {
    let Some(below) = depth.checked_sub(1) else { return Value::number(list.items.len() as i64) };
    let items = list
        .items
        .iter()
        .map(|item| if let Value::List(row) = item { lengths(row, below) } else { Value::number(0) });
    Value::List(List::indexed(list.indices.clone(), items.collect()).into())
}
