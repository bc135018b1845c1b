//! How far a range may run whose ends the state decides.

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use super::{Lowered, Lowerer};
use crate::diagnostic::Span;
use crate::expr::bounds::Bounds;
use crate::expr::eval::Reader;
use crate::expr::primitive::Primitive;
use crate::expr::spelling::Letter;
use crate::expr::tree::{Node, Operation};

/// An expression of one variable with no more values than this is worked out for each.
const MOST_TRIED: usize = 1 << 20;

/// What a slot after the variables holds.
#[derive(Clone)]
pub enum Held {
    Value(Node),
    Within(Bounds),
}

/// Each node is kept, so that the addresses in its letters stay its own.
pub type Extents = HashMap<Vec<Letter>, (Node, Bounds)>;

impl Lowerer<'_> {
    /// Bounds on its value, wherever it has one and each variable is within its domain.
    pub(super) fn extent(&mut self, node: &Node, span: Span) -> Lowered<Bounds> {
        let variables = self.variables.len();
        Ok(match node {
            &Node::Const(value) => Bounds { low: value, high: value },
            &Node::Slot(slot) if slot < variables => self.variables.bounds[slot],
            &Node::Slot(slot) => match self.lets.get(slot - variables).cloned() {
                Some(Held::Value(value)) => self.extent(&value, span)?,
                Some(Held::Within(bounds)) => bounds,
                None => Bounds::ANY,
            },
            Node::Not(_) | Node::OnGrid(_) | Node::All(_) | Node::Any(_) | Node::Compare(..) => {
                Bounds::CONDITION
            }
            _ => match node.only_slot().filter(|&slot| slot < variables) {
                Some(slot) if self.variables.domains[slot].len() <= MOST_TRIED => {
                    self.tried(node, slot, span)?
                }
                _ => self.extent_by_parts(node, span)?,
            },
        })
    }

    fn tried(&mut self, node: &Node, slot: usize, span: Span) -> Lowered<Bounds> {
        let mut letters = vec![];
        let is_spelled = node.spell(&mut letters);
        if let Some(&(_, bounds)) = self.extents.get(&letters).filter(|_| is_spelled) {
            return Ok(bounds);
        }
        if node.reaches(&mut |node| matches!(node, Node::Tally(_))) {
            return self.extent_by_parts(node, span);
        }
        let domain = self.variables.domains[slot].clone();
        self.spend_turns(domain.len(), span)?;
        self.check_limits(domain.len())?;
        let alone = node.substituted(&|_| Some(Node::Slot(0)));
        let values = domain.values().filter_map(|value| Reader::of(&[value]).value(&alone).ok());
        let bounds = Bounds::around(values);
        if is_spelled {
            self.extents.insert(letters, (node.clone(), bounds));
        }
        Ok(bounds)
    }

    fn extent_by_parts(&mut self, node: &Node, span: Span) -> Lowered<Bounds> {
        Ok(match node {
            Node::Arithmetic(first, steps) => {
                let mut bounds = self.extent(first, span)?;
                for step in steps {
                    bounds = after(bounds, step.operation, self.extent(&step.operand, span)?);
                }
                bounds
            }
            Node::If(branches, otherwise) => {
                self.hull(branches.iter().map(|(_, value)| value).chain([&**otherwise]), span)?
            }
            Node::Lookup(lookup) => {
                self.spend_turns(lookup.list.size, span)?;
                self.hull(lookup.list.leaves(), span)?
            }
            Node::Extreme(extreme) => {
                let mut bounds = self.hull(extreme.candidates.iter().map(|(_, value)| value), span)?;
                for (_, value) in extreme.candidates.iter().filter(|(counts, _)| counts.constant().is_some())
                {
                    let own = self.extent(value, span)?;
                    if extreme.greatest {
                        bounds.low = bounds.low.max(own.low);
                    } else {
                        bounds.high = bounds.high.min(own.high);
                    }
                }
                bounds
            }
            Node::Call(call) => {
                let first = self.extent(&call.first, span)?;
                let size_of = |bounds: Bounds| bounds.low.saturating_abs().max(bounds.high.saturating_abs());
                let size = size_of(first);
                let other = call
                    .second
                    .as_ref()
                    .map(|second| self.extent(second, span))
                    .transpose()?
                    .map_or(0, size_of);
                match call.function {
                    Primitive::Abs => Bounds { low: 0, high: size },
                    Primitive::Gcd => Bounds { low: 0, high: size.max(other) },
                    Primitive::Lcm => Bounds { low: 0, high: size.saturating_mul(other) },
                    Primitive::Sqrt => Bounds { low: 0, high: size.isqrt() },
                    Primitive::Number | Primitive::Length => {
                        self.extent_over_texts(node, &call.first, span)?
                    }
                    _ => Bounds::ANY,
                }
            }
            _ => Bounds::ANY,
        })
    }

    /// Of a function of a text that is read from the grid or from a list.
    fn extent_over_texts(&mut self, call: &Node, text: &Node, span: Span) -> Lowered<Bounds> {
        let (Node::Call(call), Some(texts)) = (call, self.possible_values(text, span)?) else {
            return Ok(Bounds::ANY);
        };
        Ok(Bounds::around(texts.into_iter().filter_map(|text| call.function.apply(text, 0, span).ok())))
    }

    /// Each once, if it only reads a variable, a list or the grid.
    pub(super) fn possible_values(&mut self, node: &Node, span: Span) -> Lowered<Option<Vec<i64>>> {
        let variables = self.variables.len();
        let parts = match node {
            Node::Const(value) => return Ok(Some(vec![*value])),
            Node::Fault(_) => return Ok(Some(vec![])),
            &Node::Slot(slot) if slot < variables => {
                self.spend_turns(self.variables.domains[slot].len(), span)?;
                return Ok(Some(self.variables.domains[slot].values().collect()));
            }
            &Node::Slot(slot) => match self.lets.get(slot - variables).cloned() {
                Some(Held::Value(value)) => return self.possible_values(&value, span),
                _ => return Ok(None),
            },
            Node::Call(call) => {
                let Primitive::Drawn(grid) = &call.function else { return Ok(None) };
                return Ok(Some(grid.symbols.iter().map(|symbol| symbol.0).collect()));
            }
            Node::If(branches, otherwise) => {
                branches.iter().map(|(_, value)| value).chain([&**otherwise]).collect()
            }
            Node::Lookup(lookup) => lookup.list.leaves(),
            _ => return Ok(None),
        };
        self.spend_turns(parts.len(), span)?;
        let mut values = vec![];
        for part in parts {
            let Some(more) = self.possible_values(part, span)? else { return Ok(None) };
            values.extend(more);
        }
        Ok(Some(values.into_iter().unique().collect()))
    }

    fn hull<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>, span: Span) -> Lowered<Bounds> {
        let mut parts = vec![];
        for node in nodes.into_iter().filter(|node| !matches!(node, Node::Fault(_))) {
            parts.push(Some(self.extent(node, span)?));
        }
        Ok(Bounds::hull(parts).unwrap_or(Bounds { low: 0, high: 0 }))
    }
}

fn after(value: Bounds, operation: Operation, operand: Bounds) -> Bounds {
    let by_corners = |apply: fn(i64, i64) -> i64| {
        let corners = iproduct!([value.low, value.high], [operand.low, operand.high]);
        Bounds::around(corners.map(|(one, other)| apply(one, other)))
    };
    match operation {
        Operation::Add => by_corners(i64::saturating_add),
        Operation::Subtract => by_corners(i64::saturating_sub),
        Operation::Multiply => by_corners(i64::saturating_mul),
        Operation::Divide if operand.low >= 0 => by_corners(|one, other| one.div_euclid(other.max(1))),
        Operation::Remainder => Bounds { low: operand.low.min(0), high: operand.high.max(0) },
        _ => Bounds::ANY,
    }
}
