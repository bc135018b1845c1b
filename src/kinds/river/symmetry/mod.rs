//! Individuals, or blocks of them such as couples, that the puzzle cannot tell apart.
//!
//! Candidates are guessed by colour refinement. Each is then proved: swapping two blocks must
//! leave the rules, the goal, the cost, the rowers and every attribute exactly as they were.

mod shape;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;
use num_bigint::BigUint;

use super::River;
use crate::kinds::packing::Field;
use crate::search::{Meter, SearchError};
use shape::Shape;

/// Past these, looking for symmetry could cost more than the search.
const MOST_ENTITIES: usize = 128;
const MOST_NODES: usize = 20_000;

/// The members of a block, matched by position with those of the blocks that it can swap with.
type Block = Vec<usize>;

#[derive(Clone)]
pub struct Symmetry {
    classes: Vec<Class>,
    /// Room to work in.
    keys: Vec<u64>,
}

/// A set of interchangeable blocks.
#[derive(Clone)]
struct Class {
    /// Each block, as the fields that say which side its members are on.
    blocks: Vec<Vec<Field>>,
    /// Each block, as its entities.
    members: Vec<Block>,
}

impl Class {
    /// `None` unless each block is made of individuals whose sides together fit in a key.
    fn of(river: &River, blocks: &[Block]) -> Option<Self> {
        let mut class = Self { blocks: vec![], members: blocks.to_vec() };
        for block in blocks {
            let fields: Vec<Field> =
                block.iter().map(|&entity| river.placing.side_field(entity)).collect::<Option<_>>()?;
            if fields.iter().map(|field| field.mask.count_ones()).sum::<u32>() > u64::BITS {
                return None;
            }
            class.blocks.push(fields);
        }
        Some(class)
    }

    fn keys(&self, state: &[u64]) -> impl Iterator<Item = u64> {
        self.blocks.iter().map(|block| key(block, state))
    }

    /// The distinct ways to deal out the blocks' positions among them: a multinomial coefficient.
    fn arrangements(&self, state: &[u64]) -> BigUint {
        let factorial = |number: usize| (1..=number).product::<BigUint>();
        factorial(self.blocks.len())
            / self.keys(state).counts().into_values().map(factorial).product::<BigUint>()
    }
}

impl Symmetry {
    /// At a limit it gives up, and leaves the search to notice the limit again.
    pub(super) fn of(river: &River, meter: &Meter) -> Option<Self> {
        let nodes: usize = river.rules.iter().map(|rule| rule.constraint.broken.size()).sum();
        if river.entities.len() > MOST_ENTITIES
            || nodes > MOST_NODES
            || !river.is_fault_free()
            || river.bounds(&river.goal.condition).is_none()
        {
            return None;
        }
        let found = Finder::new(river, meter)?.classes().ok()?;
        let classes = found.iter().filter_map(|blocks| Class::of(river, blocks)).collect_vec();
        (!classes.is_empty()).then_some(Self { classes, keys: vec![] })
    }

    /// The first members of blocks who are on a side, grouped where their blocks stand alike, each group under its first.
    /// Which of a group cross makes no difference, only how many.
    pub(super) fn queues(&self, state: &[u64], side: usize) -> HashMap<usize, Vec<usize>> {
        let mut queues = HashMap::new();
        for Class { blocks, members } in &self.classes {
            let here = blocks.iter().zip(members).filter(|(block, _)| block[0].get(state) == side as u64);
            let by_key = here.map(|(block, members)| (key(block, state), members[0])).into_group_map();
            queues.extend(by_key.into_values().map(|queue| (queue[0], queue)));
        }
        queues
    }

    /// Those whom no load needs. One that takes from a later block of those that stand
    /// alike is like one that takes from an earlier, and it can take from no more blocks than it has seats.
    pub(super) fn spare_members(&self, state: &[u64], seats: usize) -> Vec<usize> {
        let mut spare = vec![];
        for class in &self.classes {
            let by_key = class.keys(state).zip(&class.members).into_group_map();
            spare.extend(by_key.into_values().flat_map(|alike| alike.into_iter().skip(seats)).flatten());
        }
        spare
    }

    /// How many states a state stands for.
    pub fn orbit_size(&self, state: &[u64]) -> BigUint {
        self.classes.iter().map(|class| class.arrangements(state)).product()
    }

    /// Rewrites a state as the one that stands for all those like it. Like states differ only in
    /// the order of each class's keys, so sorting those makes them equal.
    pub fn canonicalise(&mut self, state: &mut [u64]) {
        cov_mark::hit!(symmetry);
        for class in &self.classes {
            self.keys.clear();
            self.keys.extend(class.keys(state));
            self.keys.sort_unstable();
            for (block, &key) in class.blocks.iter().zip(&self.keys) {
                set_key(block, key, state);
            }
        }
    }
}

/// Where a block's members stand, as one number.
#[inline]
fn key(block: &[Field], state: &[u64]) -> u64 {
    block.iter().fold(0, |key, field| key * (field.mask + 1) + field.get(state))
}

#[inline]
fn set_key(block: &[Field], mut key: u64, state: &mut [u64]) {
    for field in block.iter().rev() {
        field.set(state, key & field.mask);
        key >>= field.mask.trailing_ones();
    }
}

type Colour = u64;

fn colour_of(value: impl std::hash::Hash) -> Colour {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

struct Finder<'a> {
    meter: &'a Meter,
    /// Everything that mentions an entity, as one sorted list.
    statements: Vec<Shape>,
    /// What each entity is, apart from how the statements use it.
    traits: Vec<Traits>,
}

#[derive(PartialEq, Hash)]
struct Traits {
    count: i64,
    attributes: Vec<Option<i64>>,
}

impl<'a> Finder<'a> {
    fn new(river: &River, meter: &'a Meter) -> Option<Self> {
        let mut statements = vec![
            Shape::role("cost", Shape::of(&river.cost)?),
            Shape::role("rows", Shape::crowd(&river.rowers)),
        ];
        for rule in &river.rules {
            statements.push(Shape::rule(rule.places, Shape::of(&rule.constraint.broken)?));
        }
        for part in river.goal.condition.conjuncts() {
            statements.push(Shape::role("goal", Shape::of(part)?));
        }
        statements.sort();
        statements.dedup();
        let traits = river.entities.iter().enumerate().map(|(number, entity)| Traits {
            count: entity.count,
            attributes: river.attributes.iter().map(|attribute| attribute.of(number)).collect(),
        });
        Some(Self { meter, statements, traits: traits.collect() })
    }

    /// Tells entities apart by how the statements use them, until that tells no more.
    fn refined(&self, mut colours: Vec<Colour>) -> Result<Vec<Colour>, SearchError> {
        loop {
            let mut next = colours.iter().map(|&colour| shape::mix(colour, 0)).collect_vec();
            for statement in &self.statements {
                self.meter.work(statement.size())?;
                statement.credit(&colours, 0, &mut next);
            }
            if next.iter().unique().count() <= colours.iter().unique().count() {
                return Ok(colours);
            }
            colours = next;
        }
    }

    /// An entity, with those who become unique once it is singled out, in order of their colours.
    fn block_of(&self, entity: usize, colours: &[Colour]) -> Result<Block, SearchError> {
        let mut marked = colours.to_vec();
        marked[entity] = shape::mix(colours[entity], 1);
        let marked = self.refined(marked)?;
        let is_unique = |colours: &[Colour], member: usize| {
            colours.iter().filter(|&&colour| colour == colours[member]).count() == 1
        };
        // Of just two alike, singling out one singles out the other, who is no part of its block.
        let follows = |&member: &usize| {
            is_unique(&marked, member)
                && !is_unique(colours, member)
                && (member == entity || colours[member] != colours[entity])
        };
        Ok((0..colours.len()).filter(follows).sorted_by_key(|&member| marked[member]).collect())
    }

    fn classes(&self) -> Result<Vec<Vec<Block>>, SearchError> {
        let colours = self.refined(self.traits.iter().map(colour_of).collect())?;
        let mut is_placed = vec![false; colours.len()];
        let mut classes = vec![];
        for first in 0..colours.len() {
            let alike = (first + 1..colours.len())
                .filter(|&other| colours[other] == colours[first] && !is_placed[other])
                .collect_vec();
            if is_placed[first] || alike.is_empty() {
                continue;
            }
            let mut class = vec![self.block_of(first, &colours)?];
            for other in alike {
                let block = self.block_of(other, &colours)?;
                let is_apart = class.iter().flatten().chain(&block).all_unique()
                    && class[0].iter().chain(&block).all(|&member| !is_placed[member]);
                if is_apart && self.can_swap(&class[0], &block)? {
                    class.push(block);
                }
            }
            if class.len() > 1 {
                for &member in class.iter().flatten() {
                    is_placed[member] = true;
                }
                classes.push(class);
            }
        }
        Ok(classes)
    }

    fn can_swap(&self, one: &Block, other: &Block) -> Result<bool, SearchError> {
        if one.len() != other.len() || one.iter().zip(other).any(|(&a, &b)| self.traits[a] != self.traits[b])
        {
            return Ok(false);
        }
        let mut renaming = (0..self.traits.len()).collect_vec();
        for (&a, &b) in one.iter().zip(other) {
            renaming.swap(a, b);
        }
        for statement in &self.statements {
            self.meter.work(statement.size())?;
            if self.statements.binary_search(&statement.renamed(&renaming)).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
