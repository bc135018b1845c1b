//! Variables, lists and the drawing, and picking among their elements.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::operand::{MOST_ENTRIES, Operand};
use super::{Addresses, Coder};
use crate::drawing::Grid;
use crate::expr::{Domain, List, Lookup, Node, Value};
use crate::kinds::packing::{Field, PackedVariables};
use crate::machine::{Label, Operator, Table, Word};

/// What a puzzle's programs share.
#[derive(Default)]
pub struct Tables {
    tables: HashSet<Rc<Table>>,
    /// Each is kept, so that no other list takes its address.
    lists: HashMap<*const List, (Arc<List>, Rc<FlatList>)>,
    single_slots: HashMap<usize, Rc<Slots>>,
    cells: Option<Rc<Table>>,
    /// By the address of a listed domain, which is kept too.
    places: HashMap<usize, (Domain, Option<Places>)>,
}

/// A domain around a listed one, and the place in the list of each of its values: counted from 1, or else 0.
type Places = (Domain, Rc<Table>);

/// Nested lists, with the items at each depth numbered in turn.
struct FlatList {
    levels: Vec<Level>,
    elements: Elements,
}

/// The rows at one depth.
struct Level {
    indices: Domains,
    first_items: Rc<Table>,
}

enum Elements {
    Constants(Rc<Table>),
    Slots(Rc<Slots>),
    Expressions,
}

/// Some variables or some `let`s, in rising order.
pub(super) struct Slots {
    numbers: Vec<usize>,
    place: Place,
}

enum Place {
    State(Fields),
    /// At these addresses.
    Memory(Rc<Table>),
}

struct Fields {
    words: Rc<Table>,
    shifts: Rc<Table>,
    masks: Rc<Table>,
    domains: Domains,
}

/// One for each of several things, or else one for them all.
struct Domains(Rc<[Domain]>);

pub(super) struct Element {
    slots: Rc<Slots>,
    position: Word,
}

impl Domains {
    fn of<'d>(domains: impl Iterator<Item = &'d Domain> + Clone) -> Self {
        let are_alike = domains.clone().tuple_windows().all(|(one, next)| one.has_places_of(next));
        Self(domains.take(if are_alike { 1 } else { usize::MAX }).cloned().collect())
    }
}

impl Tables {
    pub(super) fn of(&mut self, values: impl Iterator<Item = i64> + Clone) -> Rc<Table> {
        self.tables.get_or_insert(Table::of(values).into()).clone()
    }

    pub(super) fn places_in(&mut self, listed: &Domain) -> Option<Places> {
        let tabulate = |enclosure: Domain| {
            let place = |value| listed.place_of(value).map_or(0, |place| place as i64 + 1);
            let places = enclosure.values().map(place).collect_vec();
            (enclosure, Table::of(places.iter().copied()).into())
        };
        let known = self.places.entry(listed.address()?);
        known.or_insert_with(|| (listed.clone(), listed.enclosure().map(tabulate))).1.clone()
    }

    fn flattened(&mut self, list: &Arc<List>, variables: &PackedVariables) -> Rc<FlatList> {
        if let Some((_, flat)) = self.lists.get(&Arc::as_ptr(list)) {
            return flat.clone();
        }
        let mut levels = vec![];
        let mut rows = vec![&**list];
        while !rows.is_empty() {
            let first_items = rows
                .iter()
                .scan(0, |next, row| Some(std::mem::replace(next, *next + row.items.len() as i64)));
            let indices = Domains::of(rows.iter().map(|row| &row.indices));
            levels.push(Level { indices, first_items: self.of(first_items) });
            let items = rows.iter().flat_map(|row| &row.items);
            rows = items
                .filter_map(|item| if let Value::List(row) = item { Some(&**row) } else { None })
                .collect();
        }
        let leaves = list.leaves();
        let slot = |leaf: &&Node| if let Node::Slot(slot) = leaf { Some(*slot) } else { None };
        let are_alike = |numbers: &Vec<usize>| {
            numbers.is_sorted() && numbers.iter().map(|&slot| slot < variables.fields.len()).all_equal()
        };
        let elements = if list.is_constant {
            Elements::Constants(self.of(leaves.iter().filter_map(|leaf| leaf.constant())))
        } else {
            let numbers = leaves.iter().map(slot).collect::<Option<_>>().filter(are_alike);
            numbers.map_or(Elements::Expressions, |numbers| Elements::Slots(self.slots(numbers, variables)))
        };
        let flat = Rc::new(FlatList { levels, elements });
        self.lists.insert(Arc::as_ptr(list), (list.clone(), flat.clone()));
        flat
    }

    fn slots(&mut self, numbers: Vec<usize>, variables: &PackedVariables) -> Rc<Slots> {
        let fields = &variables.fields;
        if numbers[0] >= fields.len() {
            let addresses =
                self.of(numbers.iter().map(|slot| (Addresses::FIRST_LET + slot - fields.len()) as i64));
            return Slots { numbers, place: Place::Memory(addresses) }.into();
        }
        let mut table = |part: fn(Field) -> i64| self.of(numbers.iter().map(|&slot| part(fields[slot])));
        let place = Place::State(Fields {
            words: table(|field| field.word as i64),
            shifts: table(|field| field.shift.into()),
            masks: table(|field| field.mask as i64),
            domains: Domains::of(numbers.iter().map(|&slot| &variables.declared.domains[slot])),
        });
        Slots { numbers, place }.into()
    }
}

impl Coder<'_> {
    pub(super) fn text_at(&mut self, grid: &Grid, cell: Word) -> Operand {
        let texts = || grid.symbols.iter().map(|text| text.0);
        let cells = || Table::of(grid.cells.iter().map(|&symbol| symbol.into())).into();
        let symbol = self.code.read(self.tables.cells.get_or_insert_with(cells), cell);
        if grid.symbols.len() <= MOST_ENTRIES {
            return Operand::Entry(symbol, texts().collect());
        }
        Operand::Whole(self.pick(symbol, texts()))
    }

    /// The slots that it picks among, if its elements are all slots.
    pub(super) fn slots_of(&mut self, lookup: &Lookup) -> Option<Rc<Slots>> {
        match &self.tables.flattened(&lookup.list, &self.task.variables).elements {
            Elements::Slots(slots) => Some(slots.clone()),
            _ => None,
        }
    }

    fn place_among(&mut self, domains: &Domains, which: Word, operand: &Operand, outside: Label) -> Word {
        if let [domain] = &domains.0[..] {
            return self.place_in(domain, operand, outside);
        }
        let (domains, value) = (domains.0.clone(), self.word(operand));
        let place_of = move |which, value| Some(domains[which as usize].place_of(value)? as i64);
        self.code.call(place_of, [which, value], outside)
    }

    /// The number of the element that it picks.
    fn position(&mut self, lookup: &Lookup) -> Word {
        let flat = self.tables.flattened(&lookup.list, &self.task.variables);
        let mut position = self.code.constant(0);
        for (level, (index, _)) in flat.levels.iter().zip(&lookup.indices) {
            let index = self.operand(index);
            let is_by_cell = level.indices.0.iter().all(|indices| indices.kind.is_cell());
            let outside = if is_by_cell { self.off_grid } else { self.doubt };
            let place = self.place_among(&level.indices, position, &index, outside);
            let first = self.code.read(&level.first_items, position);
            position = self.code.apply(Operator::Add, place, first);
        }
        position
    }

    pub(super) fn look_up(&mut self, lookup: &Lookup) -> Operand {
        let position = self.position(lookup);
        match &self.tables.flattened(&lookup.list, &self.task.variables).elements {
            Elements::Constants(table) => Operand::Whole(self.code.read(table, position)),
            Elements::Slots(slots) => self.read(&Element { slots: slots.clone(), position }),
            Elements::Expressions => {
                let is_picked = |this: &mut Self, number: i64, fails| {
                    let is_this = this.code.apply_constant(Operator::Equal, position, number);
                    this.code.branch(is_this, false, fails);
                };
                Operand::Whole(self.first_that_holds((0..).zip(lookup.list.leaves()), is_picked))
            }
        }
    }

    pub(super) fn only(&mut self, slot: usize) -> Element {
        let known = self.tables.single_slots.get(&slot).cloned();
        let slots = known.unwrap_or_else(|| self.tables.slots(vec![slot], &self.task.variables));
        self.tables.single_slots.insert(slot, slots.clone());
        Element { slots, position: self.code.constant(0) }
    }

    pub(super) fn target(&mut self, target: &Node) -> Element {
        if let Node::Slot(slot) = target {
            return self.only(*slot);
        }
        if let Node::Lookup(lookup) = target
            && let Some(slots) = self.slots_of(lookup)
        {
            return Element { slots, position: self.position(lookup) };
        }
        self.code.jump(self.doubt);
        self.only(0)
    }

    pub(super) fn is_in_memory(&self, slot: usize) -> bool {
        self.in_memory.iter().any(|slots| slots.numbers.binary_search(&slot).is_ok())
    }

    pub(super) fn read_slot(&mut self, slot: usize) -> Operand {
        let element = self.only(slot);
        self.read(&element)
    }

    pub(super) fn read(&mut self, Element { slots, position }: &Element) -> Operand {
        let is_in_memory = self.is_in_memory(slots.numbers[0]);
        if let Some(value) = self.values.get(&slots.numbers[0]).filter(|_| !is_in_memory) {
            return value.clone();
        }
        let fields = match &slots.place {
            Place::State(fields) => fields,
            Place::Memory(addresses) => {
                let address = self.code.read(addresses, *position);
                return Operand::Whole(self.code.load(address));
            }
        };
        let [word, shift, mask] =
            [&fields.words, &fields.shifts, &fields.masks].map(|it| self.code.read(it, *position));
        let packed = if is_in_memory {
            let address = self.code.apply_constant(Operator::Add, word, self.next_state as i64);
            self.code.load(address)
        } else {
            self.code.read_state(word)
        };
        let shifted = self.code.apply(Operator::ShiftRight, packed, shift);
        let place = self.code.apply(Operator::And, shifted, mask);
        if let [domain] = &fields.domains.0[..] {
            return self.value_at(domain, place);
        }
        let domains = fields.domains.0.clone();
        let value_at = move |which, place| Some(domains[which as usize].value_at(place as u64));
        Operand::Whole(self.code.call(value_at, [*position, place], self.doubt))
    }

    /// A variable in memory has no room for a value outside its domain, even for a while.
    pub(super) fn write(&mut self, element: &Element, value: Operand) {
        let first = element.slots.numbers[0];
        match &element.slots.place {
            _ if !self.is_in_memory(first) => _ = self.values.insert(first, value),
            Place::State(_) => self.pack(element, &value, self.doubt),
            Place::Memory(addresses) => {
                let (address, value) = (self.code.read(addresses, element.position), self.word(&value));
                self.code.store(address, value);
            }
        }
    }

    /// Into the next state.
    pub(super) fn pack(&mut self, Element { slots, position }: &Element, value: &Operand, outside: Label) {
        let Place::State(fields) = &slots.place else { return };
        let place = self.place_among(&fields.domains, *position, value, outside);
        let [word, shift, mask] =
            [&fields.words, &fields.shifts, &fields.masks].map(|it| self.code.read(it, *position));
        let address = self.code.apply_constant(Operator::Add, word, self.next_state as i64);
        let [own_bits, new_bits] =
            [mask, place].map(|bits| self.code.apply(Operator::ShiftLeft, bits, shift));
        let other_bits = self.code.apply_constant(Operator::Xor, own_bits, -1);
        let old = self.code.load(address);
        let cleared = self.code.apply(Operator::And, old, other_bits);
        let new = self.code.apply(Operator::Or, cleared, new_bits);
        self.code.store(address, new);
    }
}
