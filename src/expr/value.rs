//! What an expression stands for while a file is being checked.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::crowd::Crowd;
use super::node::Node;
use crate::diagnostic::{Code, Diagnostic, Fault, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Condition,
    Enum(Arc<Enum>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub values: Vec<String>,
}

impl Type {
    pub fn describe(&self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Condition => "a condition".into(),
            Self::Enum(declared) => format!("a value of `{}`", declared.name),
        }
    }

    pub fn show(&self, value: i64) -> String {
        match self {
            Self::Number => value.to_string(),
            Self::Condition => (value != 0).to_string(),
            Self::Enum(declared) => declared.values[value as usize].clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Type, Node),
    List(Arc<List>),
    Enum(Arc<Enum>),
    Crowd(Crowd),
    Family(Arc<Family>),
    /// The member of a family that the state picks.
    Member(Arc<Family>, Box<(Node, Span)>),
    Side(u8),
    Attribute(u32),
}

impl Value {
    pub fn number(value: i64) -> Self {
        Self::Scalar(Type::Number, Node::Const(value))
    }

    pub fn condition(node: Node) -> Self {
        Self::Scalar(Type::Condition, node)
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Scalar(kind, _) => kind.describe(),
            Self::List(list) if list.depth > 1 => "a list of lists".into(),
            Self::List(_) => "a list".into(),
            Self::Enum(_) => "an enum".into(),
            Self::Crowd(_) | Self::Family(_) | Self::Member(..) => "an entity".into(),
            Self::Side(_) => "a side".into(),
            Self::Attribute(_) => "an attribute".into(),
        }
    }

    /// As a file would write it. It is made of constants.
    pub fn show(&self) -> String {
        match self {
            Self::List(list) => {
                format!("[{}]", list.items.iter().map(Self::show).collect::<Vec<_>>().join(", "))
            }
            Self::Scalar(kind, Node::Const(value)) => kind.show(*value),
            other => other.describe(),
        }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Scalar(_, node) => node.constant().is_some(),
            Self::List(list) => list.is_constant,
            _ => false,
        }
    }

    /// How many lists deep its elements lie, and their type unless there are none.
    pub fn shape(&self) -> (usize, Option<&Type>) {
        match self {
            Self::Scalar(kind, _) => (0, Some(kind)),
            Self::List(list) => (list.depth, list.element.as_ref()),
            _ => (0, None),
        }
    }

    /// Whether they are of one type. An empty list is like any list that is at least as deep.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self.shape(), other.shape()) {
            ((depth, None), (deeper, _)) | ((deeper, _), (depth, None)) if depth > 0 && depth <= deeper => {
                true
            }
            (one, other) => one == other,
        }
    }

    pub fn leaves(&self) -> Vec<&Node> {
        match self {
            Self::Scalar(_, node) => vec![node],
            Self::List(list) => list.leaves(),
            _ => vec![],
        }
    }
}

/// The values that an index or a variable may take.
#[derive(Clone, Debug)]
pub struct Domain {
    pub kind: Type,
    pub values: RangeInclusive<i64>,
}

impl Domain {
    pub fn len(&self) -> usize {
        if self.values.is_empty() {
            0
        } else {
            (self.values.end().abs_diff(*self.values.start()) as usize).saturating_add(1)
        }
    }

    #[inline]
    pub fn position(&self, index: i64, span: Span) -> Result<usize, Fault> {
        if self.values.contains(&index) {
            Ok(index.abs_diff(*self.values.start()) as usize)
        } else {
            Err(self.bad_index(index, span))
        }
    }

    #[cold]
    fn bad_index(&self, index: i64, span: Span) -> Fault {
        let help = match self.len() {
            0 => "there is nothing in it".into(),
            _ => format!("the indices run from {} to {}", self.values.start(), self.values.end()),
        };
        Diagnostic::new(Code::BadIndex, format!("the index {index} is out of range"))
            .at(span, format!("this is {index}"))
            .help(help)
            .into()
    }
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
}

impl List {
    pub fn of(items: Vec<Value>) -> Self {
        Self::indexed(Domain { kind: Type::Number, values: 1..=items.len() as i64 }, items)
    }

    pub fn indexed(indices: Domain, items: Vec<Value>) -> Self {
        let mut size = 0_usize;
        let mut node_depth = 0;
        for item in &items {
            let (item_size, item_depth) = match item {
                Value::List(list) => (list.size.max(1), list.node_depth),
                Value::Scalar(_, node) => (1, node.depth()),
                _ => (1, 1),
            };
            size = size.saturating_add(item_size);
            node_depth = node_depth.max(item_depth);
        }
        Self {
            indices,
            element: items.iter().find_map(|item| item.shape().1).cloned(),
            depth: 1 + items.iter().map(|item| item.shape().0).max().unwrap_or(0),
            size,
            node_depth,
            is_constant: items.iter().all(Value::is_constant),
            items,
        }
    }

    pub fn leaves(&self) -> Vec<&Node> {
        self.items.iter().flat_map(Value::leaves).collect()
    }
}

/// Individuals such as `wife[1..3]`, numbered in a run.
#[derive(Debug)]
pub struct Family {
    pub first: usize,
    pub indices: Domain,
}

impl Family {
    pub fn crowd(&self) -> Crowd {
        Crowd::run(self.first..self.first + self.indices.len())
    }
}
