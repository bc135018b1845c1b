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
use shape::Shape;

/// Past these, looking for symmetry could cost more than the search.
const MOST_ENTITIES: usize = 128;
const MOST_NODES: usize = 20_000;

/// The members of a block, matched by position with those of the blocks that it can swap with.
type Block = Vec<usize>;

#[derive(Clone)]
pub struct Symmetry {
    /// Sets of interchangeable blocks, as the fields that say which side each member is on.
    classes: Vec<Vec<Vec<Field>>>,
    /// The first member of each of those blocks.
    leaders: Vec<Vec<usize>>,
    keys: Vec<u64>,
}

impl Symmetry {
    pub(super) fn of(river: &River) -> Option<Self> {
        let nodes: usize = river.rules.iter().map(|rule| rule.constraint.broken.measure().0).sum();
        if river.entities.len() > MOST_ENTITIES
            || nodes > MOST_NODES
            || !river.is_fault_free()
            || river.bounds(&river.goal.condition).is_none()
        {
            return None;
        }
        let finder = Finder::new(river)?;
        let fields = |block: &Block| {
            block.iter().map(|&entity| river.placing.side_field(entity)).collect::<Option<Vec<_>>>()
        };
        let fits_a_key =
            |block: &Vec<Field>| block.iter().map(|field| field.mask.count_ones()).sum::<u32>() <= u64::BITS;
        let packed = |class: &Vec<Block>| {
            class.iter().map(|block| fields(block).filter(fits_a_key)).collect::<Option<Vec<_>>>()
        };
        let (classes, leaders): (Vec<_>, _) = finder
            .classes()
            .iter()
            .filter_map(|class| Some((packed(class)?, class.iter().map(|block| block[0]).collect_vec())))
            .unzip();
        (!classes.is_empty()).then_some(Self { classes, leaders, keys: vec![] })
    }

    /// The leaders on a side, grouped where their blocks stand alike, each group under its first.
    /// Which of a group cross makes no difference, only how many.
    pub(super) fn queues(&self, state: &[u64], side: usize) -> HashMap<usize, Vec<usize>> {
        let classes = self.classes.iter().zip(&self.leaders).flat_map(|(class, leaders)| {
            let here = class.iter().zip(leaders).filter(|(block, _)| block[0].get(state) == side as u64);
            here.map(|(block, &leader)| (key(block, state), leader)).into_group_map().into_values()
        });
        classes.map(|queue| (queue[0], queue)).collect()
    }

    /// How many states a state stands for.
    pub fn orbit_size(&self, state: &[u64]) -> BigUint {
        let arrangements = |class: &Vec<Vec<Field>>| {
            let repeats = class
                .iter()
                .map(|block| key(block, state))
                .counts()
                .into_values()
                .flat_map(|alike| 1..=alike);
            (1..=class.len()).product::<BigUint>() / repeats.product::<BigUint>()
        };
        self.classes.iter().map(arrangements).product()
    }

    /// Rewrites a state as the one that stands for all those like it.
    pub fn canonicalise(&mut self, state: &mut [u64]) {
        for class in &self.classes {
            self.keys.clear();
            self.keys.extend(class.iter().map(|block| key(block, state)));
            self.keys.sort_unstable();
            for (block, &key) in class.iter().zip(&self.keys) {
                block.iter().rfold(key, |key, field| {
                    field.set(state, key & field.mask);
                    key >> field.mask.trailing_ones()
                });
            }
        }
    }
}

#[inline]
fn key(block: &[Field], state: &[u64]) -> u64 {
    block.iter().fold(0, |key, field| key * (field.mask + 1) + field.get(state))
}

type Colour = u64;

fn colour_of(value: impl std::hash::Hash) -> Colour {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

struct Finder {
    /// Everything that mentions an entity, as one sorted list.
    statements: Vec<Shape>,
    /// What each entity is, apart from how the statements use it.
    traits: Vec<(i64, Vec<Option<i64>>)>,
}

impl Finder {
    fn new(river: &River) -> Option<Self> {
        let rules = river
            .rules
            .iter()
            .map(|rule| Some(Shape::rule(rule.places, Shape::of(&rule.constraint.broken)?)));
        let goals =
            river.goal.condition.conjuncts().iter().map(|part| Some(Shape::role("goal", Shape::of(part)?)));
        let others = [
            Shape::of(&river.cost).map(|cost| Shape::role("cost", cost)),
            Some(Shape::role("rows", Shape::crowd(&river.rowers))),
        ];
        let statements: Vec<Shape> = rules.chain(goals).chain(others).collect::<Option<_>>()?;
        let traits = |(number, entity): (usize, &super::Entity)| {
            (entity.count, river.attributes.iter().map(|attribute| attribute.of(number)).collect())
        };
        Some(Self {
            statements: statements.into_iter().sorted().dedup().collect(),
            traits: river.entities.iter().enumerate().map(traits).collect(),
        })
    }

    /// Tells entities apart by how the statements use them, until that tells no more.
    fn refined(&self, mut colours: Vec<Colour>) -> Vec<Colour> {
        loop {
            let mut next = colours.iter().map(|&colour| shape::mix(colour, 0)).collect_vec();
            self.statements.iter().for_each(|statement| statement.credit(&colours, 0, &mut next));
            if next.iter().unique().count() <= colours.iter().unique().count() {
                return colours;
            }
            colours = next;
        }
    }

    /// An entity, with those who become unique once it is singled out, in order of their colours.
    fn block_of(&self, entity: usize, colours: &[Colour]) -> Block {
        let mut marked = colours.to_vec();
        marked[entity] = shape::mix(colours[entity], 1);
        let marked = self.refined(marked);
        let is_unique = |colours: &[Colour], member: usize| {
            colours.iter().filter(|&&colour| colour == colours[member]).count() == 1
        };
        // Of just two alike, singling out one singles out the other, who is no part of its block.
        let follows = |&member: &usize| {
            is_unique(&marked, member)
                && !is_unique(colours, member)
                && (member == entity || colours[member] != colours[entity])
        };
        (0..colours.len()).filter(follows).sorted_by_key(|&member| marked[member]).collect()
    }

    fn classes(&self) -> Vec<Vec<Block>> {
        let colours = self.refined(self.traits.iter().map(colour_of).collect());
        let mut is_placed = vec![false; colours.len()];
        let mut classes = vec![];
        for first in 0..colours.len() {
            let alike = (first + 1..colours.len())
                .filter(|&other| colours[other] == colours[first] && !is_placed[other])
                .collect_vec();
            if is_placed[first] || alike.is_empty() {
                continue;
            }
            let mut class = vec![self.block_of(first, &colours)];
            for block in alike.into_iter().map(|other| self.block_of(other, &colours)) {
                let is_apart = class.iter().flatten().chain(&block).all_unique()
                    && class[0].iter().chain(&block).all(|&member| !is_placed[member]);
                if is_apart && self.can_swap(&class[0], &block) {
                    class.push(block);
                }
            }
            if class.len() > 1 {
                class.iter().flatten().for_each(|&member| is_placed[member] = true);
                classes.push(class);
            }
        }
        classes
    }

    fn can_swap(&self, one: &Block, other: &Block) -> bool {
        if one.len() != other.len() || one.iter().zip(other).any(|(&a, &b)| self.traits[a] != self.traits[b])
        {
            return false;
        }
        let mut renaming = (0..self.traits.len()).collect_vec();
        one.iter().zip(other).for_each(|(&a, &b)| renaming.swap(a, b));
        self.statements
            .iter()
            .all(|statement| self.statements.binary_search(&statement.renamed(&renaming)).is_ok())
    }
}
