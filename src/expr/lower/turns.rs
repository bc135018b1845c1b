//! The turns that a binder takes. Where the state decides them, there is one for each that it may take.

use std::sync::Arc;

use itertools::Itertools;

use super::domains::Iterable;
use super::folds::Term;
use super::{Lowered, Lowerer};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::primitive::Primitive;
use crate::expr::tree::{List, Lookup, Node, Scale, Value, VaryingList};
use crate::expr::types::Type;
use crate::syntax::ast::Comparison;

pub type Turns = Box<dyn Iterator<Item = Term<Value>>>;

impl Lowerer<'_> {
    pub(super) fn turns(&mut self, iterable: Iterable, span: Span) -> Lowered<Turns> {
        match iterable {
            Iterable::Domain(values) => {
                self.spend_turns(values.len(), span)?;
                Ok(Box::new(
                    values
                        .values()
                        .map(move |value| (Node::TRUE, Value::constant(values.kind.clone(), value))),
                ))
            }
            Iterable::Range(ends) => self.turns_between(ends, span),
            Iterable::List(list) => {
                self.spend_turns(list.room().map_or(0, |room| room.items.len()), span)?;
                Ok(Box::new(list.terms().into_iter().flatten()))
            }
        }
    }

    /// A move is named by its binders' values, so each turn has a constant.
    pub(super) fn constant_turns(&mut self, iterable: Iterable, span: Span) -> Lowered<Turns> {
        if let Iterable::List(list) = &iterable
            && let Some(row) =
                list.room().and_then(|room| room.row_of.as_ref()).filter(|row| row.list.is_constant)
        {
            self.spend_turns(row.list.size, span)?;
            return Ok(Box::new(turns_of_every_row(row).into_iter()));
        }
        let mut turns = vec![];
        for (exists, item) in self.turns(iterable, span)? {
            if item.is_constant() {
                turns.push((exists, item));
                continue;
            }
            let Value::Scalar(kind, node) = item else { return Err(self.not_constant(span).into()) };
            let values = match self.possible_values(&node, span)? {
                Some(values) => values,
                None if matches!(kind, Type::Number | Type::Condition) => {
                    let (low, high) = self.reach_of([&node; 2], span)?;
                    (low..=high).collect()
                }
                None => return Err(self.not_constant(span).into()),
            };
            self.spend_nodes(values.len() * (exists.size() + node.size()), span)?;
            turns.extend(values.into_iter().map(|value| {
                let is_it = Node::equal(node.clone(), Node::Const(value), Scale::Nominal);
                (Node::all([exists.clone(), is_it]), Value::constant(kind.clone(), value))
            }));
        }
        Ok(Box::new(turns.into_iter()))
    }

    fn turns_between(&mut self, [first, last]: [Node; 2], span: Span) -> Lowered<Turns> {
        let (low, high) = self.reach_of([&first, &last], span)?;
        self.spend_nodes((low..=high).count() * (first.size() + last.size()), span)?;
        let at_most =
            |one: &Node, other: &Node| Node::compare(Comparison::AtMost, one.clone(), other.clone());
        // Only among effects can a variable be outside its domain, and so an end out of reach.
        let fault = self.is_in_effects.then(|| {
            let is_within =
                Node::all([at_most(&Node::Const(low), &first), at_most(&last, &Node::Const(high))]);
            let overruns = Node::all([is_within.negated(), at_most(&first, &last)]);
            (Node::choose([(overruns, overrun(low, high, span))], Node::FALSE), Value::number(low))
        });
        let turn = move |value| {
            let is_taken =
                Node::all([at_most(&first, &Node::Const(value)), at_most(&Node::Const(value), &last)]);
            (is_taken, Value::number(value))
        };
        Ok(Box::new(fault.into_iter().chain((low..=high).map(turn))))
    }

    /// The least that one end can be, and the greatest that the other can.
    fn reach_of(&mut self, [first, last]: [&Node; 2], span: Span) -> Lowered<(i64, i64)> {
        let (low, high) = (self.extent(first, span)?.low, self.extent(last, span)?.high);
        let turns = usize::try_from((i128::from(high) - i128::from(low) + 1).max(0)).unwrap_or(usize::MAX);
        if turns > Ceiling::TURNS.most {
            let error = Diagnostic::new(Code::NotConstant, "there is no telling how far this range may run")
                .at(span, "the state decides its ends")
                .help("bound it, as in `max(a, 1)..min(b, 99)`, or give the variables that it reads smaller domains");
            return Err(error.into());
        }
        self.spend_turns(turns, span)?;
        Ok((low, high))
    }

    /// Of a text that the state decides.
    pub(super) fn characters_in(&mut self, text: &Node, span: Span) -> Lowered<Value> {
        let mut length = self.length_of_text(text.clone(), span)?;
        let (_, most) = self.reach_of([&Node::Const(1), &length], span)?;
        self.spend_nodes(most as usize * text.size(), span)?;
        let character =
            |place| Node::call(Primitive::Character, text.clone(), Some(Node::Const(place)), span);

        if self.is_in_effects {
            let is_too_long = Node::compare(Comparison::More, length.clone(), Node::Const(most));
            length = Node::choose([(is_too_long, overrun(1, most, span))], length);
        }
        let room = List::of((1..=most).map(|place| Value::Scalar(Type::Text, character(place))).collect());
        Ok(Value::Varying(VaryingList::of(room, length).into()))
    }
}

fn overrun(low: i64, high: i64, span: Span) -> Node {
    let fault = Diagnostic::new(Code::OutsideDomain, format!("this range runs outside {low}..{high}"))
        .at(span, "a variable that it reads is outside its domain here");
    Node::Fault(fault.help("widen that variable's domain").into())
}

/// Each item of each row that a lookup may pick in a constant list, where it picks that row.
fn turns_of_every_row(lookup: &Lookup) -> Vec<Term<Value>> {
    let mut rows = vec![(Node::TRUE, &lookup.list)];
    for (index, _) in &lookup.indices {
        let below = rows.into_iter().flat_map(|(is_picked, row)| {
            row.indices.values().zip(row.items.iter().filter_map(Value::room)).map(move |(value, inner)| {
                (
                    Node::all([
                        is_picked.clone(),
                        Node::equal(index.clone(), Node::Const(value), Scale::Nominal),
                    ]),
                    inner,
                )
            })
        });
        rows = below.collect();
    }
    let items = |(is_picked, row): (Node, &Arc<List>)| {
        row.shown_items().map(|item| (is_picked.clone(), item)).collect_vec()
    };
    let mut turns = rows.into_iter().flat_map(items).collect_vec();
    // One turn looks the row up, so that a bad index is still a fault.
    if let (Some((is_picked, _)), Some(rows)) = (turns.first_mut(), lookup.list.rows_at(lookup.indices.len()))
    {
        let length =
            Node::Lookup(Lookup { list: rows.lengths.clone(), indices: lookup.indices.clone() }.into());
        *is_picked = Node::all([Node::compare(Comparison::More, length, Node::Const(0)), is_picked.clone()]);
    }
    turns
}
