//! An expression with its names resolved, its loops unrolled and its constants folded.

use std::sync::Arc;

use super::crowd::Crowd;
use super::value::List;
use crate::diagnostic::{Fault, Span};
use crate::syntax::ast::{Arithmetic, Comparison};

/// Every value is an integer: a condition is 0 or 1, and an enum value is its place in the list.
#[derive(Clone, Debug)]
pub enum Node {
    Const(i64),
    /// A variable, or a `let` after them.
    Slot(usize),
    Tally(Tally),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Compare(Comparison, Box<[Node; 2]>, Scale),
    Arithmetic(Box<Node>, Box<[ChainLink]>),
    Abs(Box<Node>, Span),
    Extreme(Box<Extreme>),
    If(Box<[(Node, Node)]>, Box<Node>),
    Lookup(Box<Lookup>),
    /// A fault found while folding, which counts only if it is evaluated.
    Fault(Fault),
}

/// What the difference between two compared values says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// How far apart they are.
    Numeric,
    /// Nothing: they are enum values or conditions, which are only equal or not.
    Nominal,
}

/// What a river's rule can ask about a place or a crossing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tally {
    Here(Crowd),
    On(Crowd, u8),
    Sum(u32, Span),
    Min(u32),
    Max(u32),
    Leaving(u8),
    Reaching(u8),
}

#[derive(Clone, Debug)]
pub struct ChainLink {
    pub operation: Operation,
    pub operand: Node,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The operand to the power of the value so far, which lets a tower be read from its top.
    Raise,
}

impl From<Arithmetic> for Operation {
    fn from(arithmetic: Arithmetic) -> Self {
        match arithmetic {
            Arithmetic::Add => Self::Add,
            Arithmetic::Subtract => Self::Subtract,
            Arithmetic::Multiply => Self::Multiply,
            Arithmetic::Divide => Self::Divide,
            Arithmetic::Remainder => Self::Remainder,
        }
    }
}

/// The least or greatest of the values whose condition holds.
#[derive(Clone, Debug)]
pub struct Extreme {
    pub greatest: bool,
    pub candidates: Vec<(Node, Node)>,
    pub span: Span,
}

/// An element chosen by the state.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub list: Arc<List>,
    pub indices: Vec<(Node, Span)>,
}

impl Node {
    pub const TRUE: Self = Self::Const(1);
    pub const FALSE: Self = Self::Const(0);

    pub fn constant(&self) -> Option<i64> {
        match *self {
            Self::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            Self::Const(1) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The operands, leaving out the elements that a lookup chooses among.
    pub fn for_each_operand<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        match self {
            Self::Const(_) | Self::Slot(_) | Self::Tally(_) | Self::Fault(_) => {}
            Self::Not(inner) | Self::Abs(inner, _) => visit(inner),
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    visit(part);
                }
            }
            Self::Compare(_, sides, _) => {
                visit(&sides[0]);
                visit(&sides[1]);
            }
            Self::Arithmetic(first, steps) => {
                visit(first);
                for step in steps {
                    visit(&step.operand);
                }
            }
            Self::Extreme(extreme) => {
                for (condition, value) in &extreme.candidates {
                    visit(condition);
                    visit(value);
                }
            }
            Self::If(branches, otherwise) => {
                for (condition, value) in branches {
                    visit(condition);
                    visit(value);
                }
                visit(otherwise);
            }
            Self::Lookup(lookup) => {
                for (index, _) in &lookup.indices {
                    visit(index);
                }
            }
        }
    }

    /// Whether this node, or any that it may evaluate, passes `test`.
    pub fn reaches(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        let mut found = test(self);
        self.for_each_operand(&mut |operand| found = found || operand.reaches(test));
        match self {
            Self::Lookup(lookup) if !found && !lookup.list.is_constant => {
                lookup.list.leaves().into_iter().any(|leaf| leaf.reaches(test))
            }
            _ => found,
        }
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        let mut size = 1;
        self.for_each_operand(&mut |operand| size += operand.size());
        size
    }

    /// How deeply evaluating it may recurse, which for a lookup includes its elements.
    pub fn depth(&self) -> usize {
        let mut below = match self {
            Self::Lookup(lookup) => lookup.list.node_depth,
            _ => 0,
        };
        self.for_each_operand(&mut |operand| below = below.max(operand.depth()));
        below + 1
    }
}
