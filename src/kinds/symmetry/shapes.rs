//! Rules in a normal form, so that two with the same shape mean the same.

use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;

use crate::diagnostic::Fault;
use crate::expr::{Domain, Node, Operation, Primitive};
use crate::search::hash;
use crate::syntax::ast::Comparison;

/// What may change places. Each is also the shape of the same number.
pub type Thing = usize;

/// A number, which is greater than those of its operands.
pub type Shape = usize;

type Tag = (&'static str, i64);

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Operator {
    pub tag: u64,
    /// Its operands are then sorted.
    pub commutes: bool,
    pub operands: Vec<Shape>,
}

pub struct Shapes {
    pub(super) things: usize,
    pub(super) operators: IndexSet<Operator, hashbrown::DefaultHashBuilder>,
    tags: IndexSet<Tag, hashbrown::DefaultHashBuilder>,
    /// By the address of their list.
    listed_domains: HashMap<usize, Shape>,
}

impl Shapes {
    pub fn new(things: usize) -> Self {
        let (operators, tags, listed_domains) = Default::default();
        Self { things, operators, tags, listed_domains }
    }

    fn operator(&mut self, tag: Tag, commutes: bool, mut operands: Vec<Shape>) -> Shape {
        if commutes {
            operands.sort_unstable();
        }
        let tag = self.tags.insert_full(tag).0 as u64;
        self.things + self.operators.insert_full(Operator { tag, commutes, operands }).0
    }

    pub fn ordered(&mut self, tag: Tag, operands: impl IntoIterator<Item = Shape>) -> Shape {
        self.operator(tag, false, operands.into_iter().collect())
    }

    pub fn unordered(&mut self, tag: Tag, operands: impl IntoIterator<Item = Shape>) -> Shape {
        self.operator(tag, true, operands.into_iter().collect())
    }

    /// A repeat counts once.
    pub fn set(&mut self, members: impl IntoIterator<Item = Shape>) -> Shape {
        self.unordered(("set", 0), members.into_iter().sorted_unstable().dedup())
    }

    pub fn number(&mut self, value: i64) -> Shape {
        self.ordered(("number", value), [])
    }

    pub fn fault(&mut self, fault: &Fault) -> Shape {
        self.ordered(("fault", fault.code.is_like_leaving_grid().into()), [])
    }

    pub fn domain(&mut self, domain: &Domain) -> Shape {
        let Some(address) = domain.address() else {
            let (low, high) = domain.extremes();
            let ends = [self.number(low), self.number(high)];
            return self.ordered(("span", domain.grid_size().is_some().into()), ends);
        };
        if let Some(&known) = self.listed_domains.get(&address) {
            return known;
        }
        let values = domain.values().map(|value| self.number(value)).collect_vec();
        let shape = self.ordered(("listed", 0), values);
        self.listed_domains.insert(address, shape);
        shape
    }

    /// Of a node that reads nothing itself, given the shapes of its operands. Their order counts wherever it may fault.
    pub fn compound(&mut self, node: &Node, mut operands: Vec<Shape>, cannot_fault: bool) -> Shape {
        let (tag, commutes) = match node {
            Node::Const(value) => return self.number(*value),
            Node::Fault(fault) => return self.fault(fault),
            Node::Not(_) => (("not", 0), false),
            Node::OnGrid(_) => (("on grid", 0), false),
            Node::If(..) => (("if", 0), false),
            Node::All(_) => (("all", 0), true),
            Node::Any(_) => (("any", 0), true),
            Node::Compare(comparison, ..) => (
                ("compare", *comparison as i64),
                matches!(comparison, Comparison::Equal | Comparison::NotEqual),
            ),
            Node::Arithmetic(_, steps) if steps.iter().all(|step| step.operation == Operation::Add) => {
                (("sum", 0), true)
            }
            Node::Arithmetic(_, steps) => {
                operands.extend(steps.iter().map(|step| self.number(step.operation as i64)));
                (("chain", 0), false)
            }
            Node::Extreme(extreme) => {
                operands = operands.chunks(2).map(|pair| self.ordered(("if", 0), pair.to_vec())).collect();
                (("extreme", extreme.greatest.into()), true)
            }
            Node::Call(call) => {
                operands.push(self.function(&call.function));
                (("call", 0), false)
            }
            Node::Slot(_) | Node::Tally(_) | Node::Lookup(_) => unreachable!("each kind reads its own state"),
        };
        self.operator(tag, commutes && cannot_fault, operands)
    }

    fn function(&mut self, function: &Primitive) -> Shape {
        let tag = match function {
            Primitive::Among(domain) => return self.domain(domain),
            Primitive::PathLength(paths) => ("path length", Arc::as_ptr(paths).addr() as i64),
            Primitive::Abs => ("abs", 0),
            Primitive::Sqrt => ("sqrt", 0),
            Primitive::Gcd => ("gcd", 0),
            Primitive::Lcm => ("lcm", 0),
            Primitive::Point => ("point", 0),
            Primitive::Row => ("row", 0),
            Primitive::Column => ("column", 0),
            Primitive::Distance => ("distance", 0),
            Primitive::Clockwise => ("clockwise", 0),
            Primitive::Number => ("as number", 0),
            Primitive::Code => ("code", 0),
            Primitive::Length => ("length", 0),
            Primitive::Character => ("character", 0),
            // A puzzle has one grid.
            Primitive::Drawn(_) => ("drawn", 0),
            Primitive::Wall(_) => ("wall", 0),
        };
        self.ordered(tag, [])
    }

    /// Whether the shape stays what it is once each thing is renamed.
    pub(super) fn is_kept_by(&self, renaming: Vec<Thing>, whole: Shape) -> bool {
        let mut images = renaming.into_iter().map(Some).collect_vec();
        for Operator { tag, commutes, operands } in &self.operators {
            if operands.iter().all(|&operand| images[operand] == Some(operand)) {
                images.push(Some(images.len()));
                continue;
            }
            let renamed: Option<Vec<Shape>> = operands.iter().map(|&operand| images[operand]).collect();
            images.push(renamed.and_then(|mut operands| {
                if *commutes {
                    operands.sort_unstable();
                }
                let renamed = Operator { tag: *tag, commutes: *commutes, operands };
                Some(self.things + self.operators.get_index_of(&renamed)?)
            }));
        }
        images[whole] == Some(whole)
    }
}

impl Operator {
    /// Each operand, with a hash of its part in this.
    pub fn roles(&self) -> impl Iterator<Item = (Shape, u64)> {
        let places = self.operands.iter().zip(1..);
        places.map(|(&operand, place)| {
            (operand, hash(&[self.tag << 32 | if self.commutes { 0 } else { place }]))
        })
    }
}
