//! A task's rules as shapes. Its things are its slots, and the facts that a small slot has a value.
//!
//! Outside a table, any use of a slot pins each of its values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::Things;
use super::tables::Settled;
use crate::expr::{
    ChainLink, List, Lookup, Node, Operation, Primitive, Reader, Type, Value, with_enough_stack,
};
use crate::kinds::symmetry::{Effort, Shape, Shapes};
use crate::kinds::task::compile::Compiler;

/// To give a node its shape takes as long as to evaluate so many.
pub const STEPS_TO_SHAPE: usize = 16;

pub struct Shaper<'a, 'm> {
    pub compiler: &'a Compiler<'a>,
    pub things: &'a Things,
    pub effort: &'a mut Effort<'m>,
    pub shapes: Shapes,
    /// The slots that the move in hand has given a value, which may be outside their domain for now.
    pub written: BTreeSet<usize>,
    /// Its `let`s, in the order met.
    pub lets: Vec<usize>,
    /// The slots that only one of its effects may set.
    pub set_once: BTreeSet<usize>,
    /// Those of its `let`s that need no more than a table.
    pub settled: BTreeMap<usize, Settled>,
    /// By thing, whether any move may change it or make it so.
    pub can_change: Vec<bool>,
    /// By slot.
    readings: Vec<Option<Shape>>,
    /// By address.
    constant_lists: HashMap<usize, Shape>,
    /// Slots in which to try an expression.
    pub scratch: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct Shaped {
    pub shape: Shape,
    /// It faults just where this does, and in the same way. `None` if it cannot fault.
    pub risk: Option<Shape>,
}

impl Shaped {
    pub fn new(shape: Shape, cannot_fault: bool) -> Self {
        Self { shape, risk: (!cannot_fault).then_some(shape) }
    }

    pub fn cannot_fault(&self) -> bool {
        self.risk.is_none()
    }
}

impl<'a, 'm> Shaper<'a, 'm> {
    pub fn new(compiler: &'a Compiler<'a>, things: &'a Things, effort: &'a mut Effort<'m>) -> Self {
        let slots = compiler.domains.len();
        Self {
            compiler,
            things,
            effort,
            shapes: Shapes::new(things.len()),
            written: BTreeSet::new(),
            lets: vec![],
            set_once: BTreeSet::new(),
            settled: BTreeMap::new(),
            can_change: vec![false; things.len()],
            readings: vec![None; slots],
            constant_lists: HashMap::new(),
            scratch: vec![0; compiler.task.variables.declared.all_slots()],
        }
    }

    /// That these facts belong to this slot.
    pub fn declaration(&mut self, slot: usize) -> Shape {
        let domain = &self.compiler.domains[slot];
        let parts = [slot, self.shapes.domain(domain), self.shapes.set(self.things.facts_of(slot))];
        self.shapes.ordered(("variable", (domain.kind == Type::Point).into()), parts)
    }

    pub fn expression(&mut self, node: &Node) -> Option<Shaped> {
        self.effort.spend(STEPS_TO_SHAPE)?;
        with_enough_stack(|| match node {
            Node::Slot(slot) if !self.settled.contains_key(slot) => Some(Shaped::new(self.slot(*slot), true)),
            _ => match (self.few_slots([node]), node) {
                (Some(slots), _) => self.table(node, &slots, |this, value| this.shapes.number(value)),
                (None, Node::Lookup(lookup)) => self.lookup(lookup),
                (None, _) => self.compound(node),
            },
        })
    }

    fn slot(&mut self, slot: usize) -> Shape {
        let Some(reading) = self.readings.get_mut(slot) else {
            if !self.lets.contains(&slot) {
                self.lets.push(slot);
            }
            let number = self.lets.iter().take_while(|&&other| other != slot).count();
            return self.shapes.ordered(("let", number as i64), []);
        };
        *reading
            .get_or_insert_with(|| self.shapes.ordered(("slot", 0), self.things.facts_of(slot).chain([slot])))
    }

    pub fn is_as_in_the_state(&self, slot: usize) -> bool {
        slot < self.readings.len() && !self.written.contains(&slot)
    }

    fn compound(&mut self, node: &Node) -> Option<Shaped> {
        let mut operands = vec![];
        node.for_each_operand(|operand| operands.push(operand));
        let shaped: Vec<Shaped> =
            operands.iter().map(|operand| self.expression(operand)).collect::<Option<_>>()?;
        let is_sum = |steps: &[ChainLink]| steps.iter().all(|step| step.operation == Operation::Add);
        let adds_no_fault = match node {
            Node::Arithmetic(_, steps) => {
                is_sum(steps) && operands.iter().all(|operand| is_condition(operand))
            }
            Node::If(..) => true,
            _ => is_condition(node),
        };
        let cannot_fault =
            adds_no_fault && shaped.iter().all(Shaped::cannot_fault) || self.is_proved_safe(node)?;
        if !cannot_fault && matches!(node, Node::All(_) | Node::Any(_)) {
            return Some(self.risky_junction(node, &shaped));
        }
        let shape = self.shapes.compound(node, shaped.iter().map(|it| it.shape).collect(), cannot_fault);
        Some(match shaped.iter().filter_map(|it| it.risk).dedup().exactly_one() {
            Ok(risk) if !cannot_fault && matches!(node, Node::Not(_) | Node::Compare(..)) => {
                Shaped { shape, risk: Some(risk) }
            }
            _ => Shaped::new(shape, cannot_fault),
        })
    }

    /// Neighbours with the same risk may still come in any order, as those of `p + d in points` may.
    fn risky_junction(&mut self, node: &Node, parts: &[Shaped]) -> Shaped {
        let runs = parts.chunk_by(|one, next| one.risk == next.risk);
        let runs = runs
            .map(|run| self.shapes.compound(node, run.iter().map(|it| it.shape).collect(), true))
            .collect();
        let shape = self.shapes.compound(node, runs, false);
        Shaped { shape, risk: parts.iter().map(|it| it.risk).all_equal_value().unwrap_or(Some(shape)) }
    }

    fn is_proved_safe(&mut self, node: &Node) -> Option<bool> {
        // Only the order of these operands is worth a proof.
        if !matches!(
            node,
            Node::All(_) | Node::Any(_) | Node::Arithmetic(..) | Node::Extreme(_) | Node::Compare(..)
        ) {
            return Some(false);
        }
        let mut nodes = 0;
        let reads_what_is_new = node.reaches(&mut |node| {
            nodes += 1;
            matches!(*node, Node::Slot(slot) if !self.is_as_in_the_state(slot))
        });
        self.effort.spend(nodes * STEPS_TO_SHAPE)?;
        Some(!reads_what_is_new && self.compiler.cannot_fault(node).ok()?)
    }

    /// The element for each value of the slot that picks it, so that the two may change places together.
    pub fn lookup(&mut self, lookup: &Lookup) -> Option<Shaped> {
        let indices = || lookup.indices.iter().map(|(index, _)| index);
        let Some(&[slot]) = self.few_slots(indices()).as_deref() else {
            let indices = indices().map(|index| Some(self.expression(index)?.shape));
            let mut parts: Vec<Shape> = indices.collect::<Option<_>>()?;
            parts.push(self.list(&lookup.list)?);
            return Some(Shaped::new(self.shapes.ordered(("lookup", 0), parts), false));
        };
        let mut cannot_fault = true;
        let mut cases = vec![];
        for (place, fact) in self.things.facts_of(slot).enumerate() {
            self.effort.spend(4 * STEPS_TO_SHAPE)?;
            let element = match lookup.resolved(&|index| self.case(index, place)) {
                Node::Lookup(unsettled)
                    if unsettled.indices.iter().any(|(it, _)| matches!(it, Node::Fault(_))) =>
                {
                    Reader::of(&[]).value(&Node::Lookup(unsettled)).map_or_else(Node::Fault, Node::Const)
                }
                element => element,
            };
            let element = self.expression(&element)?;
            cannot_fault &= element.cannot_fault();
            cases.push(self.shapes.ordered(("case", 0), [fact, element.shape]));
        }
        Some(Shaped::new(self.shapes.set(cases), cannot_fault))
    }

    fn list(&mut self, list: &Arc<List>) -> Option<Shape> {
        let address = Arc::as_ptr(list).addr();
        if let Some(&known) = self.constant_lists.get(&address) {
            return Some(known);
        }
        let mut parts = vec![self.shapes.domain(&list.indices)];
        for item in &list.items {
            parts.push(match item {
                Value::List(row) => self.list(row)?,
                Value::Scalar(_, element) => self.expression(element)?.shape,
                _ => unreachable!("a lookup has an index for each level of its list"),
            });
        }
        let shape = self.shapes.ordered(("list", list.indices.kind.is_cell().into()), parts);
        if list.is_constant {
            self.constant_lists.insert(address, shape);
        }
        Some(shape)
    }
}

/// Whether it is 0 or 1, and faults only where an operand does.
fn is_condition(node: &Node) -> bool {
    match node {
        Node::Not(_)
        | Node::OnGrid(_)
        | Node::All(_)
        | Node::Any(_)
        | Node::Compare(..)
        | Node::Const(0 | 1) => true,
        Node::Call(call) => matches!(call.function, Primitive::Among(_)),
        _ => false,
    }
}
