//! Makes, compares and describes values.

use super::tree::{List, Node, Value};
use super::types::{Domain, Type};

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
}
