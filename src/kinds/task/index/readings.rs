//! What the `if`s of many moves read alike: a variable, or an element such as `next[at]` of a constant list or
//! `word[2]` of a text.
//! Each such element is read once in a state, into a slot after the variables.

use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::diagnostic::Fault;
use crate::expr::{Bounds, Node, Primitive, Reader, Variables};
use crate::kinds::task::Task;

/// What fewer moves read, such as each one's own `seen[n]`, is not worth looking up.
const FEWEST_READERS: usize = 16;
const MOST_ELEMENTS: usize = 64;

pub struct Readings {
    elements: IndexMap<Element, Node>,
    /// By slot.
    pub bounds: Vec<Bounds>,
    /// By variable.
    readers: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct Element {
    of: Whole,
    indices: Vec<Index>,
}

#[derive(PartialEq, Eq, Hash)]
enum Whole {
    /// By its address.
    List(usize),
    /// The first index is the text. With no other, the element is its length.
    Text,
}

#[derive(PartialEq, Eq, Hash)]
enum Index {
    Constant(i64),
    Variable(usize),
}

impl Element {
    fn of(node: &Node) -> Option<Self> {
        let (of, indices): (_, Vec<&Node>) = match node {
            Node::Lookup(lookup) if lookup.list.is_constant => (
                Whole::List(Arc::as_ptr(&lookup.list).addr()),
                lookup.indices.iter().map(|(index, _)| index).collect(),
            ),
            Node::Call(call) if matches!(call.function, Primitive::Length | Primitive::Character) => {
                (Whole::Text, std::iter::once(&call.first).chain(&call.second).collect())
            }
            _ => return None,
        };
        let indices = indices.into_iter().map(|index| match *index {
            Node::Const(value) => Some(Index::Constant(value)),
            Node::Slot(slot) => Some(Index::Variable(slot)),
            _ => None,
        });
        Some(Self { of, indices: indices.collect::<Option<_>>()? })
    }
}

impl Readings {
    pub fn shared_by(task: &Task) -> Self {
        let variables = &task.variables.declared;
        let mut readers = vec![0; variables.len()];
        let mut found = HashMap::new();
        let mut readings =
            Self { elements: IndexMap::new(), bounds: variables.bounds.clone(), readers: vec![] };
        let mut unvisited: Vec<&Node> = task.moves.iter().map(|step| &step.guard).collect();
        while let Some(node) = unvisited.pop() {
            node.for_each_operand(|operand| unvisited.push(operand));
            if let Node::Slot(slot) = *node
                && let Some(readers) = readers.get_mut(slot)
            {
                *readers += 1;
            }
            let Some(element) = Element::of(node) else { continue };
            let times = found.entry(element).or_insert(0);
            *times += 1;
            if *times == FEWEST_READERS && readings.elements.len() < MOST_ELEMENTS {
                readings.add(node, variables);
            }
        }
        Self { readers, ..readings }
    }

    fn add(&mut self, node: &Node, variables: &Variables) {
        let Some(element) = Element::of(node) else { return };
        let values = match (node, node.only_slot()) {
            (Node::Lookup(lookup), _) => {
                lookup.list.leaves().into_iter().filter_map(Node::constant).collect_vec()
            }
            (_, Some(slot)) => {
                let at = |text| node.substituted(&|_| Some(Node::Const(text))).constant();
                variables.domains[slot].values().filter_map(at).collect()
            }
            _ => return,
        };
        self.bounds.push(Bounds::around(values));
        self.elements.insert(element, node.clone());
    }

    pub fn is_shared(&self, slot: usize) -> bool {
        self.readers.get(slot).is_none_or(|&readers| readers >= FEWEST_READERS)
    }

    /// With a slot in place of each of these elements.
    pub fn as_slots(&self, guard: &Node) -> Node {
        guard.rewritten(&|_| None, &|part| {
            let number = Element::of(&part).and_then(|element| self.elements.get_index_of(&element));
            match number.map(|number| self.readers.len() + number) {
                Some(slot) if self.bounds[slot].low == self.bounds[slot].high => {
                    Node::Const(self.bounds[slot].low)
                }
                Some(slot) => Node::Slot(slot),
                None => part,
            }
        })
    }

    pub fn read(&self, variables: &[i64], slots: &mut Vec<i64>) -> Result<(), Fault> {
        slots.clear();
        slots.extend(&variables[..self.readers.len()]);
        for element in self.elements.values() {
            slots.push(Reader::of(variables).value(element)?);
        }
        Ok(())
    }
}
