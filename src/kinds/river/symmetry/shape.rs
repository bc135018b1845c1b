//! An expression in a normal form, so that two with equal shapes mean the same.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use itertools::Itertools;

use crate::expr::{Crowd, Node, Operation, Primitive, Tally};
use crate::kinds::river::Places;
use crate::search::hash;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Sorted.
    Crowd(Vec<usize>),
    /// If it commutes, its operands are sorted.
    Operator { tag: Tag, colour: Colour, commutes: bool, operands: Vec<Shape> },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tag {
    Named(&'static str, i64),
    Arithmetic(Vec<Operation>),
    Rule(Places),
}

pub type Colour = u64;

pub fn colour_of(value: impl Hash) -> Colour {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub fn mix(colour: Colour, with: Colour) -> Colour {
    hash(&[colour, with])
}

impl Shape {
    fn operator(tag: Tag, commutes: bool, mut operands: Vec<Self>) -> Self {
        if commutes {
            operands.sort();
        }
        Self::Operator { colour: colour_of(&tag), tag, commutes, operands }
    }

    pub fn rule(places: Places, broken: Self) -> Self {
        Self::operator(Tag::Rule(places), false, vec![broken])
    }

    pub fn role(role: &'static str, shape: Self) -> Self {
        Self::operator(Tag::Named(role, 0), false, vec![shape])
    }

    pub fn crowd(crowd: &Crowd) -> Self {
        Self::Crowd(crowd.members().collect())
    }

    /// Of an expression that cannot fault, so the order of evaluation does not matter.
    pub fn of(node: &Node) -> Option<Self> {
        let mut operands = vec![];
        node.for_each_operand(|operand| operands.push(Self::of(operand)));
        let mut operands: Vec<Self> = operands.into_iter().collect::<Option<_>>()?;
        let (tag, commutes) = match node {
            Node::Const(value) => (Tag::Named("number", *value), false),
            Node::Slot(slot) => (Tag::Named("slot", *slot as i64), false),
            Node::Not(_) => (Tag::Named("not", 0), false),
            Node::Call(call) if matches!(call.function, Primitive::Abs) => (Tag::Named("abs", 0), false),
            Node::If(..) => (Tag::Named("if", 0), false),
            Node::All(_) => (Tag::Named("all", 0), true),
            Node::Any(_) => (Tag::Named("any", 0), true),
            Node::Compare(comparison, _, _) => (Tag::Named("compare", *comparison as i64), false),
            Node::Extreme(extreme) => (Tag::Named("extreme", extreme.greatest.into()), false),
            Node::Arithmetic(_, steps) => (
                Tag::Arithmetic(steps.iter().map(|step| step.operation).collect()),
                steps.iter().all(|step| step.operation == Operation::Add),
            ),
            Node::Call(_) | Node::Lookup(_) | Node::OnGrid(_) | Node::Fault(_) => return None,
            Node::Tally(tally) => {
                let (name, number, crowd) = match tally {
                    Tally::Here(crowd) => ("here", 0, Some(crowd)),
                    Tally::On(crowd, side) => ("on", u32::from(*side), Some(crowd)),
                    Tally::Sum(attribute, _) => ("sum", *attribute, None),
                    Tally::Min(attribute) => ("min", *attribute, None),
                    Tally::Max(attribute) => ("max", *attribute, None),
                    Tally::Leaving(side) => ("leaving", u32::from(*side), None),
                    Tally::Reaching(side) => ("reaching", u32::from(*side), None),
                };
                if let Some(crowd) = crowd {
                    operands.push(Self::crowd(crowd));
                }
                (Tag::Named(name, number.into()), false)
            }
        };
        Some(Self::operator(tag, commutes, operands))
    }

    /// Its operators and the members of its crowds.
    pub fn size(&self) -> usize {
        match self {
            Self::Crowd(members) => members.len(),
            Self::Operator { operands, .. } => 1 + operands.iter().map(Self::size).sum::<usize>(),
        }
    }

    pub fn renamed(&self, renaming: &[usize]) -> Self {
        match self {
            Self::Crowd(members) => {
                Self::Crowd(members.iter().map(|&member| renaming[member]).sorted().collect())
            }
            Self::Operator { tag, commutes, operands, .. } => Self::operator(
                tag.clone(),
                *commutes,
                operands.iter().map(|operand| operand.renamed(renaming)).collect(),
            ),
        }
    }

    /// A hash in which each entity is known only by its colour.
    fn colour(&self, colours: &[Colour]) -> Colour {
        match self {
            Self::Crowd(members) => {
                members.iter().fold(0, |sum: Colour, &member| sum.wrapping_add(colours[member]))
            }
            Self::Operator { colour, commutes, operands, .. } => {
                let placed = operands
                    .iter()
                    .zip(0..)
                    .map(|(operand, place)| mix(operand.colour(colours), if *commutes { 0 } else { place }));
                placed.fold(*colour, Colour::wrapping_add)
            }
        }
    }

    /// Adds to each entity's next colour a hash of every place that it stands in.
    pub fn credit(&self, colours: &[Colour], context: Colour, next: &mut [Colour]) {
        let context = mix(context, self.colour(colours));
        match self {
            Self::Crowd(members) => {
                for &member in members {
                    next[member] = next[member].wrapping_add(context);
                }
            }
            Self::Operator { commutes, operands, .. } => {
                for (operand, place) in operands.iter().zip(0..) {
                    operand.credit(colours, mix(context, if *commutes { 0 } else { place }), next);
                }
            }
        }
    }
}
