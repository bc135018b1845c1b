//! An expression of one or two small slots is known only by its results. So it may be worded in any way, and
//! their values may change places too. Such a table reads the state before the move.

use itertools::{Itertools, iproduct};

use super::shaper::{STEPS_TO_SHAPE, Shaped, Shaper};
use crate::expr::{Node, Reader};
use crate::kinds::symmetry::Shape;

const MOST_SLOTS_IN_A_TABLE: usize = 2;
const MOST_ENTRIES: usize = 1 << 14;

/// A `let` that one slot of the state settles, with its value for each of that slot's.
pub struct Settled {
    pub source: usize,
    pub values: Vec<i64>,
}

impl<'a> Shaper<'a, '_> {
    /// The slots that they read, if a table of those would be small.
    pub fn few_slots<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> Option<Vec<usize>> {
        let mut slots = vec![];
        let mut is_one_too_many = |node: &Node| match *node {
            Node::Slot(slot) => {
                let source = self.source(slot);
                if !slots.contains(&source) {
                    slots.push(source);
                }
                let is_small = self.is_as_in_the_state(slot) && !self.things.facts_of(slot).is_empty();
                slots.len() > MOST_SLOTS_IN_A_TABLE || source == slot && !is_small
            }
            Node::Lookup(ref lookup) => !lookup.list.is_constant && lookup.list.size > MOST_SLOTS_IN_A_TABLE,
            _ => false,
        };
        let are_few = !nodes.into_iter().any(|node| node.reaches(&mut is_one_too_many));
        (are_few && self.entries(&slots) <= MOST_ENTRIES).then_some(slots)
    }

    /// The slot of the state that settles this one, which may be itself.
    fn source(&self, slot: usize) -> usize {
        self.settled.get(&slot).map_or(slot, |settled| settled.source)
    }

    /// Where its source has the value at this place in its domain.
    fn value_at(&self, slot: usize, place: usize) -> i64 {
        match self.settled.get(&slot) {
            Some(settled) => settled.values[place],
            None => self.compiler.domains[slot].value_at(place as u64),
        }
    }

    /// An expression that one slot settles, where that has the value at this place in its domain.
    pub fn case(&self, node: &Node, place: usize) -> Node {
        node.substituted(&|slot| Some(Node::Const(self.value_at(slot, place))))
    }

    /// `None` unless one small slot settles it, and it cannot fault.
    pub fn settle(&mut self, value: &Node) -> Option<Settled> {
        let [source] = self.few_slots([value])?[..] else { return None };
        let places = 0..self.compiler.domains[source].len();
        self.effort.spend(places.len() * STEPS_TO_SHAPE * value.size())?;
        Some(Settled {
            source,
            values: places.map(|place| self.case(value, place).constant()).collect::<Option<_>>()?,
        })
    }

    fn entries(&self, slots: &[usize]) -> usize {
        slots.iter().map(|&slot| self.compiler.domains[slot].len()).product()
    }

    /// The place in its domain of each slot, for one entry of their table.
    fn places<'s>(
        &self,
        slots: &'s [usize],
        mut entry: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<'s, 'a> {
        let domains = self.compiler.domains;
        slots.iter().map(move |&slot| {
            let place = entry % domains[slot].len();
            entry /= domains[slot].len();
            (slot, place)
        })
    }

    /// The facts that give each result, but for one that most entries have.
    pub fn table(
        &mut self,
        node: &Node,
        slots: &[usize],
        shape_of: impl Fn(&mut Self, i64) -> Shape,
    ) -> Option<Shaped> {
        let entries = self.entries(slots);
        self.effort.spend(entries * node.size())?;
        let mut cannot_fault = true;
        let mut results = vec![];
        let mut last = None;
        // Each slot that it reads, with the one of the table's that settles it and its value for each of that one's.
        let columns = node.slots().into_iter().map(|slot| {
            let source = self.source(slot);
            let values = (0..self.compiler.domains[source].len()).map(|place| self.value_at(slot, place));
            (slot, usize::from(source != slots[0]), values.collect_vec())
        });
        let columns = columns.collect_vec();
        let size = |nth: usize| slots.get(nth).map_or(1, |&slot| self.compiler.domains[slot].len());
        for (second, first) in iproduct!(0..size(1), 0..size(0)) {
            for (slot, nth, values) in &columns {
                self.scratch[*slot] = values[[first, second][*nth]];
            }
            results.push(match (Reader::of(&self.scratch).value(node), last) {
                (Ok(value), Some((same, shape))) if value == same => shape,
                (Ok(value), _) => last.insert((value, shape_of(self, value))).1,
                (Err(fault), _) => {
                    self.effort.spend(4 * STEPS_TO_SHAPE)?;
                    cannot_fault = false;
                    self.shapes.fault(&fault)
                }
            });
        }
        let usual = majority(&results);
        let mut exceptions = vec![];
        for (entry, result) in results.into_iter().enumerate().filter(|&(_, result)| Some(result) != usual) {
            self.effort.spend(STEPS_TO_SHAPE)?;
            let facts = self.places(slots, entry).map(|(slot, place)| self.things.fact(slot, place));
            let facts = self.shapes.set(facts.collect_vec());
            exceptions.push(self.shapes.ordered(("entry", 0), [facts, result]));
        }
        let exceptions = self.shapes.set(exceptions);
        Some(Shaped::new(
            self.shapes.ordered(("table", 0), usual.into_iter().chain([exceptions])),
            cannot_fault,
        ))
    }
}

/// What more than half of them are, by Boyer and Moore's vote.
fn majority(results: &[Shape]) -> Option<Shape> {
    let (leader, _) = results.iter().fold((0, 0), |(leader, lead), &result| match lead {
        0 => (result, 1),
        _ => (leader, if result == leader { lead + 1 } else { lead - 1 }),
    });
    (2 * results.iter().filter(|&&result| result == leader).count() > results.len()).then_some(leader)
}
