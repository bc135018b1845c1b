//! The variables and the values that a task cannot tell apart.

mod moves;
mod naming;
mod shaper;
mod tables;

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::Task;
use super::compile::{Compiler, SMALL_DOMAIN};
use crate::expr::{Domain, Node};
use crate::kinds::symmetry::{self, Effort, Likeness, PackedBlock, Sorter, Thing, classes};
use crate::limits::Stop;
use crate::search::abstraction::Seating;
use crate::search::{Meter, Progress, SearchError};
use shaper::Shaper;

const LIKELY_STEPS_FOR_A_NODE: usize = 64;
/// In one state. Where there are more, an index passes over most.
const MOST_MOVES_TRIED: usize = 4_096;
/// No more would fit a key.
const MOST_SLOTS_IN_A_BLOCK: usize = 128;
/// A class of two only halves the states at best, so it must be quick to sort.
const MOST_MEMBERS_IN_A_PAIR: usize = 4;

#[derive(Default)]
pub struct Symmetry {
    classes: Vec<Vec<Block>>,
}

/// Its members are matched by position with those of the other blocks in its class.
struct Block {
    slots: Vec<usize>,
    /// Values of other slots, each after its slot.
    marks: Vec<(usize, i64)>,
}

/// The slots, and then the facts of each small one.
struct Things {
    /// By slot, and one past the last.
    first_facts: Vec<Thing>,
}

impl Things {
    fn of(domains: &[Domain]) -> Self {
        let mut first_facts = vec![domains.len()];
        for (slot, domain) in domains.iter().enumerate() {
            first_facts.push(first_facts[slot] + if domain.len() <= SMALL_DOMAIN { domain.len() } else { 0 });
        }
        Self { first_facts }
    }

    fn len(&self) -> usize {
        self.first_facts[self.first_facts.len() - 1]
    }

    /// None for a `let`.
    fn facts_of(&self, slot: usize) -> Range<Thing> {
        self.first_facts.get(slot + 1).map_or(0..0, |&end| self.first_facts[slot]..end)
    }

    fn fact(&self, slot: usize, place: usize) -> Thing {
        self.first_facts[slot] + place
    }

    /// Its slot and its place in that slot's domain. `None` if it is a slot itself.
    fn meaning(&self, thing: Thing) -> Option<(usize, usize)> {
        let slot = self.first_facts.partition_point(|&first| first <= thing).checked_sub(1)?;
        Some((slot, thing - self.first_facts[slot]))
    }
}

impl Task {
    /// `None` if it takes more than so many steps to tell.
    pub(super) fn symmetry(&self, steps: usize, meter: &Meter) -> Option<Symmetry> {
        let effort = &mut Effort::new(steps, meter);
        // So that no time is wasted on a task that is plainly too large.
        if self.size > steps / LIKELY_STEPS_FOR_A_NODE {
            return None;
        }
        let compiler = Compiler::new(self, meter);
        let things = Things::of(compiler.domains);
        effort.spend(things.len())?;
        let mut shaper = Shaper::new(&compiler, &things, effort);
        let slots = 0..compiler.domains.len();
        let declarations = slots.clone().map(|slot| shaper.declaration(slot)).collect_vec();
        let moves: Vec<_> = self.moves.iter().map(|step| shaper.step(step)).collect::<Option<_>>()?;
        let breaks_rule = Node::any(self.constraints.iter().map(|rule| rule.broken.clone()));
        let parts = [
            shaper.shapes.set(declarations),
            shaper.shapes.set(moves),
            shaper.expression(&breaks_rule)?.shape,
            shaper.expression(&self.goal)?.shape,
        ];
        let rules = shaper.shapes.ordered(("task", 0), parts);

        let Shaper { shapes, can_change, .. } = shaper;
        let facts = slots.clone().map(|slot| things.facts_of(slot));
        let leaders = [slots]
            .into_iter()
            .chain(facts)
            .map(|things| things.filter(|&thing| can_change[thing]).collect());
        let leaders = leaders.collect_vec();
        let found =
            classes(&shapes, rules, &leaders, |class| self.blocks_of(class, &things).is_some(), effort)?;
        Some(Symmetry { classes: found.iter().filter_map(|class| self.blocks_of(class, &things)).collect() })
    }

    /// `None` unless they are worth sorting, and a slot's values stay the same when it changes places.
    fn blocks_of(&self, class: &[symmetry::Block], things: &Things) -> Option<Vec<Block>> {
        let declared = &self.variables.declared;
        if class[0].iter().filter(|&&thing| things.meaning(thing).is_none()).count() > MOST_SLOTS_IN_A_BLOCK {
            return None;
        }
        let of_slot = |block: &[Thing], fact: Thing| {
            let (slot, place) = things.meaning(fact)?;
            Some((block.iter().position(|&member| member == slot)?, place))
        };
        let pattern =
            |block: &symmetry::Block| block.iter().map(|&thing| of_slot(block, thing)).collect_vec();
        let block = |members: &symmetry::Block| Block {
            slots: members.iter().copied().filter(|&thing| things.meaning(thing).is_none()).collect(),
            marks: members
                .iter()
                .filter_map(|&thing| things.meaning(thing).filter(|(slot, _)| !members.contains(slot)))
                .map(|(slot, place)| (slot, declared.domains[slot].value_at(place as u64)))
                .collect(),
        };
        let blocks = class.iter().map(block).collect_vec();
        let is_quick = |block: &Block| {
            block.slots.chunk_by(|one, next| one + 1 == *next).count() + block.marks.len()
                <= MOST_MEMBERS_IN_A_PAIR
        };
        let fields = blocks[0].slots.iter().map(|&slot| self.variables.fields[slot]);
        let is_usable = (blocks.len() > 2 || blocks.iter().all(is_quick))
            && PackedBlock::fits_a_key(fields, blocks[0].marks.len())
            && class.iter().map(pattern).all_equal();
        is_usable.then_some(blocks)
    }

    /// Where the symmetry takes long to find, the work begins without it. It starts again if one is found by the time
    /// that it has shown the search for it to be worth while.
    pub(super) fn up_to_symmetry<T>(
        &self,
        meter: &Meter,
        mut work: impl FnMut(&Symmetry, Progress) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let mut steps = meter.limits.tuning.first_steps_for_symmetry;
        if let Some(symmetry) = self.symmetry(steps, meter) {
            return work(&symmetry, &mut |_| Ok(()));
        }
        let mut found: Option<Symmetry> = None;
        let mut look_again = |_| {
            let moves_tried =
                8 * meter.generated() + self.moves.len().min(MOST_MOVES_TRIED) as u64 * meter.expanded();
            let affordable = usize::try_from(moves_tried)
                .unwrap_or(usize::MAX)
                .saturating_mul(meter.limits.tuning.later_steps_for_symmetry);
            if found.is_some() || affordable / 4 < steps {
                return Ok(());
            }
            steps = affordable;
            found = self.symmetry(steps, meter);
            if found.as_ref().is_none_or(Symmetry::is_empty) { Ok(()) } else { Err(Stop::GaveUp.into()) }
        };
        let ended = meter.lending(|| work(&Symmetry::default(), &mut look_again));
        match found.filter(|symmetry| !symmetry.is_empty()) {
            Some(symmetry) => {
                cov_mark::hit!(symmetry_is_found_late);
                work(&symmetry, &mut |_| Ok(()))
            }
            None => ended,
        }
    }
}

impl Symmetry {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    /// By slot, each value that it has in this state or in one like it, with the change of places that gives it that.
    pub fn seatings(&self, slots: &[i64]) -> Vec<Vec<(i64, Option<Seating>)>> {
        let mut values = vec![vec![]; slots.len()];
        for (class, blocks) in self.classes.iter().enumerate() {
            for ((thing, from), (seat, to)) in iproduct!(blocks.iter().enumerate(), blocks.iter().enumerate())
            {
                let whole = from.slots.iter().zip(&to.slots).map(|(&from, &to)| (to, slots[from]));
                let marks =
                    from.marks.iter().zip(&to.marks).filter(|((slot, value), _)| slots[*slot] == *value);
                for (slot, value) in whole.chain(marks.map(|(_, &mark)| mark)) {
                    values[slot].push((value, Some(Seating { class, thing, seat })));
                }
            }
        }
        for (values, &own) in values.iter_mut().zip(slots).filter(|(values, _)| values.is_empty()) {
            values.push((own, None));
        }
        values
    }

    /// How many change places whole.
    pub fn slots(&self) -> usize {
        self.classes.iter().flatten().map(|block| block.slots.len()).sum()
    }

    pub fn moves_any_of(&self, slots: &Range<usize>) -> bool {
        let moved = |block: &Block| {
            block.slots.iter().chain(block.marks.iter().map(|(slot, _)| slot)).any(|it| slots.contains(it))
        };
        self.classes.iter().flatten().any(moved)
    }

    /// Adds to each slot's values those that they may change places with.
    pub fn complete(&self, values: &mut [Vec<i64>]) {
        for class in &self.classes {
            for member in 0..class[0].slots.len() {
                let slots = class.iter().map(|block| block.slots[member]);
                let union = slots.clone().flat_map(|slot| values[slot].clone()).unique().collect_vec();
                slots.for_each(|slot| values[slot].clone_from(&union));
            }
            for member in 0..class[0].marks.len() {
                let marks = class.iter().map(|block| block.marks[member]);
                let (present, absent): (Vec<_>, Vec<_>) =
                    marks.partition(|(slot, it)| values[*slot].contains(it));
                for (slot, value) in absent.into_iter().filter(|_| !present.is_empty()) {
                    values[slot].push(value);
                }
            }
        }
    }

    /// For its own task, or for one that is narrowed to values that it has [completed](Self::complete).
    pub fn sorter(&self, task: &Task) -> Sorter {
        let (fields, declared) = (&task.variables.fields, &task.variables.declared);
        let mark =
            |&(slot, value): &(usize, i64)| Some((fields[slot], declared.domains[slot].place_of(value)?));
        let packed = |block: &Block| PackedBlock {
            fields: block.slots.iter().map(|&slot| fields[slot]).collect(),
            marks: block.marks.iter().filter_map(mark).collect(),
            name: block.name(declared),
        };
        let has_a_say =
            |block: &PackedBlock| !block.marks.is_empty() || block.fields.iter().any(|it| it.mask != 0);
        let classes = self.classes.iter().map(|class| class.iter().map(packed).collect_vec());
        Sorter { classes: classes.filter(|blocks| has_a_say(&blocks[0])).map(Likeness::new).collect() }
    }
}
