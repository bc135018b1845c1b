//! Nodes, which are expressions ready to run, and values, which are what expressions stand for while
//! a file is checked. A value holds nodes and a lookup holds a list of values, so they are one tree.

use std::sync::{Arc, OnceLock};

use super::crowd::{Crowd, Family};
use super::domain::Domain;
use super::primitive::Primitive;
use super::rows::Rows;
use super::types::Type;
use crate::diagnostic::{Fault, Span};
use crate::drawing::Grid;
use crate::syntax::ast::{Arithmetic, Comparison};

/// An expression with its names resolved, its loops unrolled and its constants folded.
/// Every value is an integer: a condition is 0 or 1, an enum value is its place in the list, a point
/// is its two parts packed, and a text is its `TextId`.
#[derive(Clone, Debug)]
pub enum Node {
    Const(i64),
    /// A variable, or a `let` or scratch variable after them.
    Slot(usize),
    Tally(Tally),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Compare(Comparison, Box<[Node; 2]>, Scale),
    Arithmetic(Box<Node>, Box<[ChainLink]>),
    Call(Box<Call>),
    /// A condition that does not hold if it reads off the grid.
    OnGrid(Box<Node>),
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
    /// Nothing: they are no numbers, and so only equal or not.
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
    AddPoint,
    SubtractPoint,
    PointTimesNumber,
    NumberTimesPoint,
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

#[derive(Clone, Debug)]
pub struct Call {
    pub function: Primitive,
    pub first: Node,
    pub second: Option<Node>,
    pub span: Span,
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

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Type, Node),
    List(Arc<List>),
    Varying(Arc<VaryingList>),
    /// An enum, `bool` or `cell`.
    Domain(Domain),
    Grid(Arc<Grid>),
    Crowd(Crowd),
    Family(Arc<Family>),
    /// The member of a family that the state picks.
    Member(Arc<Family>, Box<(Node, Span)>),
    Side(u8),
    Attribute(u32),
}

/// A list, or an array of variables.
#[derive(Debug)]
pub struct List {
    pub indices: Domain,
    pub items: Vec<Value>,
    pub element: Option<Type>,
    pub depth: usize,
    /// Its elements at every depth.
    pub size: usize,
    pub node_depth: usize,
    pub is_constant: bool,
    /// At any depth.
    pub has_varying_rows: bool,
    /// Whether the state chooses it, or a row of it, among lists whose indices differ.
    pub has_doubtful_indices: bool,
    /// Whether picking an element may read off the grid.
    pub may_leave_grid: bool,
    /// Where the state picks it from, if it is a row of another list.
    pub row_of: Option<Lookup>,
    pub(super) known: Known,
}

/// What has been worked out of a list, each when it was first asked for.
#[derive(Debug, Default)]
pub(super) struct Known {
    pub domain: OnceLock<Domain>,
    pub rows: OnceLock<Vec<Rows>>,
    pub plain: OnceLock<Arc<List>>,
}

/// A list whose length the state decides, such as a stack. It is indexed from 1.
#[derive(Debug)]
pub struct VaryingList {
    /// The most items that it can have. Those past its length mean nothing, and never fault.
    pub room: Arc<List>,
    pub length: Node,
    pub is_stack: bool,
    /// What a stack holds past its length. Without one it cannot be changed.
    pub filler: Option<i64>,
}

impl Value {
    /// With the length of each list whose length varies, before its room.
    pub fn leaves(&self) -> Vec<&Node> {
        match self {
            Self::Scalar(_, node) => vec![node],
            Self::List(list) => list.leaves(),
            Self::Varying(list) => [vec![&list.length], list.room.leaves()].concat(),
            _ => vec![],
        }
    }
}

impl List {
    pub fn leaves(&self) -> Vec<&Node> {
        self.items.iter().flat_map(Value::leaves).collect()
    }
}

impl Lookup {
    /// With one more index.
    pub(super) fn at(&self, index: (Node, Span)) -> Self {
        Self { list: self.list.clone(), indices: self.indices.iter().cloned().chain([index]).collect() }
    }
}
