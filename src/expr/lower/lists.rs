//! Lists and indexing.

use std::sync::Arc;

use itertools::Itertools;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::crowd::Crowd;
use crate::expr::primitive::Primitive;
use crate::expr::tree::{List, Lookup, Node, Value};
use crate::expr::types::Type;
use crate::expr::value::total_size;
use crate::syntax::ast::{Expr, ExprKind};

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

    /// A copy of each single value in a list.
    pub(super) fn leaves(&mut self, list: &List, span: Span) -> Lowered<Vec<Node>> {
        let leaves = list.leaves();
        self.spend_nodes(total_size(leaves.iter().copied()), span)?;
        Ok(leaves.into_iter().cloned().collect())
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
            Value::List(list) if list.depth > indices.len() && !list.indices.kind.is_cell() => {
                self.spend_nodes(rows(&list, indices.len()).len(), expr.span)?;
                self.index_into(lengths(&list, indices.len()), base, indices)
            }
            Value::Family(family) if indices.is_empty() => Ok(Value::number(family.indices.len() as i64)),
            other => match self.index_into(other, base, indices)? {
                Value::List(list) => Ok(Value::number(list.items.len() as i64)),
                grid @ Value::Grid(_) => Err(self
                    .mismatch("a list", &grid, expr.span)
                    .help("its size is `height` by `width`")
                    .into()),
                found => Err(self.mismatch("a list", &found, expr.span).into()),
            },
        }
    }

    fn index_into(&mut self, mut value: Value, base: &Expr, indices: &[Expr]) -> Lowered<Value> {
        let mut rest = indices;
        while let [next, ..] = rest {
            value = match value {
                // It has no type to tell, and whatever is asked of it is not there.
                Value::List(list) if list.items.is_empty() => {
                    return Err(NoValue::Fault(list.indices.nothing_at(next.span)));
                }
                Value::List(list) if list.has_doubtful_indices => {
                    let error =
                        Diagnostic::new(Code::Type, "the state chooses between lists whose indices differ")
                            .at(base.span, "so it cannot be indexed");
                    return Err(error
                        .help("index each list instead, as in `if c then a[i] else b[i]`")
                        .into());
                }
                Value::List(list) => match self.next_index(&list.indices.kind, base, &mut rest)? {
                    (Node::Const(index), span) => {
                        list.items[list.indices.position(index, span).map_err(NoValue::Fault)?].clone()
                    }
                    (Node::Fault(fault), _) => return Err(NoValue::Fault(fault)),
                    chosen => return self.look_up(&list, vec![chosen], base, rest),
                },
                Value::Family(family) => match self.next_index(&family.indices.kind, base, &mut rest)? {
                    (Node::Const(index), span) => {
                        let place = family.indices.position(index, span).map_err(NoValue::Fault)?;
                        Value::Crowd(Crowd::one(family.first + place))
                    }
                    (Node::Fault(fault), _) => return Err(NoValue::Fault(fault)),
                    chosen => Value::Member(family, Box::new(chosen)),
                },
                Value::Grid(grid) => {
                    let (cell, span) = self.next_index(&Type::Point, base, &mut rest)?;
                    Value::Scalar(Type::Text, Node::call(Primitive::Drawn(grid), cell, None, span))
                }
                _ => return Err(self.not_a_list(base, &value, indices.len() - rest.len(), next.span).into()),
            };
        }
        if let Value::Scalar(_, node) = &value {
            self.spend_nodes(node.size() - 1, base.span)?;
        }
        Ok(value)
    }

    /// Takes one index from the front of `written`. A point may be written as two: `grid[r, c]`.
    fn next_index(&mut self, kind: &Type, base: &Expr, written: &mut &[Expr]) -> Lowered<(Node, Span)> {
        let first = written.split_off_first().expect("an index is left");
        let (Type::Point, [column, ..]) = (kind, *written) else {
            return Ok((self.index_of_type(kind, first, base)?, first.span));
        };
        match self.value(first)? {
            Value::Scalar(Type::Number, row) => {
                written.split_off_first();
                let span = first.span.to(column.span);
                Ok((self.point(row, column, span)?, span))
            }
            point => Ok((self.as_type(point, kind, first.span)?, first.span)),
        }
    }

    fn index_of_type(&mut self, kind: &Type, index: &Expr, base: &Expr) -> Lowered<Node> {
        let value = match self.value(index) {
            Err(NoValue::Fault(fault)) => return Ok(Node::Fault(fault)),
            value => value?,
        };
        let (Type::Number, Value::Scalar(Type::Enum(declared), _)) = (kind, &value) else {
            return self.as_type(value, kind, index.span);
        };
        let list = self.quote(base.span);
        let help = format!(
            "`{list}` is indexed by numbers; to index it by `{0}`, declare it as `{list}[{1} in {0}]`",
            declared.name,
            index.as_name().filter(|name| !declared.values.iter().any(|value| value == name)).unwrap_or("i")
        );
        Err(self.mismatch(&kind.describe(), &value, index.span).help(help).into())
    }

    /// Indexing by the state. `chosen` holds the indices read so far.
    fn look_up(
        &mut self,
        list: &Arc<List>,
        mut chosen: Vec<(Node, Span)>,
        base: &Expr,
        mut rest: &[Expr],
    ) -> Lowered<Value> {
        while let [next, ..] = rest {
            let Some(row) = last_row(list, chosen.len()) else {
                return Err(self.not_a_list(base, &Value::number(0), chosen.len(), next.span).into());
            };
            chosen.push(self.next_index(&row.indices.kind, base, &mut rest)?);
        }
        self.spend_nodes(chosen.iter().map(|(index, _)| index.size()).sum(), base.span)?;
        if chosen.len() == list.depth {
            let kind = list.element.clone().unwrap_or(Type::Number);
            return Ok(Value::Scalar(
                kind,
                Node::Lookup(Box::new(Lookup { list: list.clone(), indices: chosen })),
            ));
        }
        let last = last_row(list, chosen.len()).expect("an index is left");
        if !list.is_even && rows(list, chosen.len()).iter().any(|row| row.indices != last.indices) {
            let ragged =
                Diagnostic::new(Code::Type, "rows that the state chooses between must be equally long")
                    .at(base.span, "its rows differ in length");
            return Err(ragged.help("index down to a single element").into());
        }
        let indices = last.indices.clone();
        let items = indices.values().map(|index| {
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
            Value::Scalar(Type::Point | Type::Direction, _) if indices == 0 => {
                error.help(format!("its parts are `row({name})` and `column({name})`"))
            }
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

fn last_row(list: &Arc<List>, depth: usize) -> Option<&Arc<List>> {
    let Some(below) = depth.checked_sub(1) else { return Some(list) };
    list.items
        .iter()
        .rev()
        .find_map(|item| if let Value::List(row) = item { last_row(row, below) } else { None })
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
