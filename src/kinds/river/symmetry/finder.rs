//! Finds the classes of interchangeable blocks.
//!
//! Candidates are guessed by colour refinement. Each is then proved: swapping two blocks must
//! leave the rules, the goal, the cost, the rowers and every attribute exactly as they were.

use itertools::Itertools;

use super::shape::{Colour, Shape, colour_of, mix};
use crate::kinds::river::River;
use crate::search::{Meter, SearchError};

/// The members of a block, matched by position with those of the blocks that it can swap with.
pub type Block = Vec<usize>;

pub struct Finder<'a> {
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
    pub fn new(river: &River, meter: &'a Meter) -> Option<Self> {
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
            let mut next = colours.iter().map(|&colour| mix(colour, 0)).collect_vec();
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
        marked[entity] = mix(colours[entity], 1);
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

    pub fn classes(&self) -> Result<Vec<Vec<Block>>, SearchError> {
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
