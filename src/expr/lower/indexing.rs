//! Picks an item of a list, a character of a text or a cell of the grid.

use std::sync::Arc;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::expr::Bounds;
use crate::expr::crowd::Crowd;
use crate::expr::primitive::Primitive;
use crate::expr::tree::{List, Lookup, Node, Value, VaryingList};
use crate::expr::types::Type;
use crate::syntax::ast::{Comparison, Expr, ExprKind};

type Index = (Node, Span);

impl Lowerer<'_> {
    pub(super) fn index(&mut self, base: &Expr, indices: &[Expr]) -> Lowered<Value> {
        let whole = self.value(base)?;
        self.refuse_place_below_stack(&whole, base, indices)?;
        self.index_into(whole, base, indices)
    }

    /// Such a read would only ever refuse its move, in silence.
    fn refuse_place_below_stack(&self, whole: &Value, base: &Expr, indices: &[Expr]) -> Lowered<()> {
        let mut levels = std::iter::successors(Some(whole), |level| level.room()?.items.first());
        let place = levels.position(|level| level.as_stack().is_some()).and_then(|depth| indices.get(depth));
        let is_below = |place: &&Expr| match &place.kind {
            ExprKind::Negate(inner) => matches!(inner.kind, ExprKind::Number(_)),
            other => matches!(other, ExprKind::Number(0)),
        };
        let Some(place) = place.filter(is_below) else { return Ok(()) };
        let error = Diagnostic::new(
            Code::BadIndex,
            format!("the items of `{}` count from 1, at the bottom", self.quote(base.span)),
        );
        Err(error.at(place.span, "there is never such an item").help("the last is read with `top`").into())
    }

    /// `len(rows[i])` looks the length up, whatever indices the rows have.
    pub(super) fn length(&mut self, expr: &Expr) -> Lowered<Value> {
        let (base, indices) = if let ExprKind::Index(base, indices) = &expr.kind {
            (&**base, &indices[..])
        } else {
            (expr, &[][..])
        };
        let whole = self.value(base)?;
        if let (Value::List(list), [_, ..]) = (&whole, indices)
            && !list.indices.kind.is_cell()
            && !list.has_doubtful_indices
            && let Some(rows) = list.rows_at(indices.len())
        {
            return self.index_into(Value::List(rows.lengths.clone()), base, indices);
        }
        let length = match self.index_into(whole, base, indices)? {
            Value::Family(family) => Node::Const(family.indices.len() as i64),
            Value::Scalar(Type::Text, text) => self.length_of_text(text, expr.span)?,
            grid @ Value::Grid(_) => {
                return Err(self
                    .mismatch("a list", &grid, expr.span)
                    .help("its size is `height` by `width`")
                    .into());
            }
            found => found.length().ok_or_else(|| self.mismatch("a list", &found, expr.span))?,
        };
        Ok(Value::Scalar(Type::Number, length))
    }

    /// The last item of a stack, or of any list.
    pub(super) fn top(&mut self, expr: &Expr, span: Span) -> Lowered<Value> {
        let list = self.value(expr)?;
        let Some((room, length)) = list.room().zip(list.length()) else {
            return Err(self.mismatch("a stack", &list, expr.span).into());
        };
        let is_empty = Node::compare(Comparison::Less, length.clone(), Node::Const(1));
        let fault = self.past_stack("is empty", expr.span, span);
        let Some(last) = room.items.last() else { return Err(NoValue::Fault(fault)) };
        let top = if length.constant().is_some() {
            last.clone()
        } else {
            self.item(room, (length, span), expr, &[])?
        };
        self.unless_faulty(top, is_empty, fault, span)
    }

    /// `state` completes "the stack ...".
    pub(super) fn past_stack(&self, state: &str, stack: Span, blamed: Span) -> Fault {
        let name = self.quote(stack);
        Diagnostic::new(Code::PastStack, format!("the stack `{name}` {state}"))
            .at(blamed, "so this cannot be done")
            .help(format!("only a move may try that; test its length first, as in `len({name}) > 0 and ...`"))
            .into()
    }

    fn index_into(&mut self, mut value: Value, base: &Expr, indices: &[Expr]) -> Lowered<Value> {
        let mut rest = indices;
        while let [next, ..] = rest {
            value = match value {
                // It has no type to tell, and whatever is asked of it is not there.
                Value::List(list) if list.items.is_empty() => {
                    return Err(NoValue::Fault(list.indices.nothing_at(next.span)));
                }
                Value::List(list) => {
                    let index = self.next_index(&list.indices.kind, base, &mut rest)?;
                    if index.0.constant().is_none() {
                        return self.item(&list, index, base, rest);
                    }
                    self.item(&list, index, base, &[])?
                }
                Value::Varying(list) => {
                    let index = self.next_index(&Type::Number, base, &mut rest)?;
                    self.item_within_length(&list, index, base)?
                }
                Value::Scalar(Type::Text, text) => {
                    let index = self.next_index(&Type::Number, base, &mut rest)?;
                    self.character_at(text, index, base.span)?
                }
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

    /// `rest` are further indices, after one that the state decides.
    fn item(&mut self, list: &Arc<List>, index: Index, base: &Expr, rest: &[Expr]) -> Lowered<Value> {
        if list.has_doubtful_indices {
            let error = Diagnostic::new(Code::Type, "the state chooses between lists whose indices differ")
                .at(base.span, "so it cannot be indexed");
            return Err(error.help("index each list instead, as in `if c then a[i] else b[i]`").into());
        }
        match (index, &list.row_of) {
            ((Node::Const(index), span), _) => {
                Ok(list.items[list.indices.position(index, span).map_err(NoValue::Fault)?].clone())
            }
            ((Node::Fault(fault), _), _) => Err(NoValue::Fault(fault)),
            (index, Some(row)) => self.look_up(&row.list, row.at(index).indices, base, rest),
            (index, None) => self.look_up(list, vec![index], base, rest),
        }
    }

    fn item_within_length(
        &mut self,
        list: &VaryingList,
        (index, span): Index,
        base: &Expr,
    ) -> Lowered<Value> {
        let fault =
            if list.is_stack { self.past_stack("has no such item", base.span, span) } else { past_end(span) };
        if list.room.items.is_empty()
            || index.constant().is_some_and(|index| !list.room.indices.contains(index))
        {
            return Err(NoValue::Fault(fault));
        }
        let is_outside = is_outside(&index, list.length.clone());
        let item = self.item(&list.room, (index, span), base, &[])?;
        self.unless_faulty(item, is_outside, fault, span)
    }

    /// A constant for a variable whose texts are all as long, as the words of a ladder are.
    pub(super) fn length_of_text(&mut self, text: Node, span: Span) -> Lowered<Node> {
        // Among effects a variable may be outside its domain.
        let is_variable = matches!(text, Node::Slot(_)) && !self.is_in_effects;
        let length = Node::call(Primitive::Length, text, None, span);
        if !is_variable {
            return Ok(length);
        }
        let Bounds { low, high } = self.extent(&length, span)?;
        Ok(if low == high { Node::Const(low) } else { length })
    }

    fn character_at(&mut self, text: Node, (index, span): Index, base: Span) -> Lowered<Value> {
        let is_outside = is_outside(&index, self.length_of_text(text.clone(), base)?);
        let character = Value::Scalar(Type::Text, Node::call(Primitive::Character, text, Some(index), span));
        if is_outside.constant() == Some(0) {
            return Ok(character);
        }
        self.unless_faulty(character, is_outside, past_end(span), span)
    }

    fn unless_faulty(&mut self, value: Value, is_faulty: Node, fault: Fault, span: Span) -> Lowered<Value> {
        self.spend_nodes(value.leaves().len() * is_faulty.size(), span)?;
        let checked =
            |node: &Node| Node::choose([(is_faulty.clone(), Node::Fault(fault.clone()))], node.clone());
        Ok(value.mapped(&mut { checked }))
    }

    /// Takes one index from the front of `written`. A point may be written as two: `grid[r, c]`.
    fn next_index(&mut self, kind: &Type, base: &Expr, written: &mut &[Expr]) -> Lowered<Index> {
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
        mut chosen: Vec<Index>,
        base: &Expr,
        mut rest: &[Expr],
    ) -> Lowered<Value> {
        while !rest.is_empty()
            && let Some(rows) = list.rows_at(chosen.len()).filter(|rows| !rows.vary)
        {
            chosen.push(self.next_index(&rows.longest.indices.kind, base, &mut rest)?);
        }
        self.spend_nodes(chosen.iter().map(|(index, _)| index.size()).sum(), base.span)?;
        let lookup = Lookup { list: list.clone(), indices: chosen };
        let picked = self.picked(lookup, base)?;
        match (rest, &picked) {
            ([next, ..], Value::Scalar(kind, _)) if *kind != Type::Text => {
                Err(self.not_a_list(base, &picked, list.depth, next.span).into())
            }
            _ => self.index_into(picked, base, rest),
        }
    }

    /// An element, or a row as the list of its own lookups.
    fn picked(&mut self, lookup: Lookup, base: &Expr) -> Lowered<Value> {
        let Lookup { list, indices } = &lookup;
        let from = |list| Node::Lookup(Box::new(Lookup { list, indices: indices.clone() }));
        let Some(rows) = list.rows_at(indices.len()) else {
            return Ok(Value::Scalar(list.element.clone().unwrap_or(Type::Number), from(list.plain())));
        };
        if !rows.have_same_indices && !rows.count_from_one {
            let uneven =
                Diagnostic::new(Code::Type, "rows that the state chooses between must have the same indices")
                    .at(base.span, "those of its rows differ");
            return Err(uneven.help("index down to a single element").into());
        }
        let length = from(rows.lengths.clone());
        let mut items = vec![];
        for (place, index) in rows.longest.indices.values().enumerate() {
            let mut item =
                self.look_up(list, lookup.at((Node::Const(index), base.span)).indices, base, &[])?;
            if place >= rows.least_room {
                let exists = Node::compare(Comparison::AtLeast, length.clone(), Node::Const(index));
                self.spend_nodes(item.leaves().len() * exists.size(), base.span)?;
                item = item.only_where(&exists);
            }
            items.push(item);
        }
        let room = Arc::new(List {
            row_of: Some(lookup.clone()),
            ..List::indexed(rows.longest.indices.clone(), items)
        });
        if rows.have_same_indices && !rows.vary {
            return Ok(Value::List(room));
        }
        Ok(Value::Varying(
            VaryingList { room, length, is_stack: rows.are_stacks, filler: rows.filler }.into(),
        ))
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

fn is_outside(index: &Node, length: Node) -> Node {
    Node::any([
        Node::compare(Comparison::Less, index.clone(), Node::Const(1)),
        Node::compare(Comparison::More, index.clone(), length),
    ])
}

fn past_end(index: Span) -> Fault {
    Diagnostic::new(Code::BadIndex, "this index is out of range")
        .at(index, "there is nothing here")
        .help("the indices run from 1 to the length, which `len` gives")
        .into()
}
