//! Makes, compares and describes values.

use std::sync::Arc;

use super::domain::Domain;
use super::tree::{List, Node, Value, VaryingList};
use super::types::Type;
use crate::diagnostic::Ceiling;
use crate::syntax::ast::Comparison;

/// It stops counting past the ceiling, since a list may hold one large value very many times.
pub(super) fn total_size<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> usize {
    let mut total = 0;
    for node in nodes {
        total += node.size();
        if total > Ceiling::NODES.most {
            break;
        }
    }
    total
}

impl Value {
    pub fn number(value: i64) -> Self {
        Self::Scalar(Type::Number, Node::Const(value))
    }

    pub fn constant(kind: Type, value: i64) -> Self {
        Self::Scalar(kind, Node::Const(value))
    }

    pub fn constants(kind: &Type, values: impl IntoIterator<Item = i64>) -> Self {
        Self::List(List::of_constants(kind, values).into())
    }

    pub fn condition(node: Node) -> Self {
        Self::Scalar(Type::Condition, node)
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Scalar(kind, _) => kind.describe(),
            Self::List(list) if list.depth > 1 => "a list of lists".into(),
            Self::Varying(list) if list.is_stack => "a stack".into(),
            Self::List(_) | Self::Varying(_) => "a list".into(),
            Self::Domain(Domain { kind: Type::Enum(_), .. }) => "an enum".into(),
            Self::Domain(_) => "a domain".into(),
            Self::Grid(_) => "the grid".into(),
            Self::Crowd(_) | Self::Family(_) | Self::Member(..) => "an entity".into(),
            Self::Side(_) => "a side".into(),
            Self::Attribute(_) => "an attribute".into(),
        }
    }

    /// As a move or a rule is labelled with it. It is made of constants.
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

    /// The number of nodes in all its elements.
    pub(super) fn node_count(&self) -> usize {
        total_size(self.leaves())
    }

    /// How many lists deep its elements lie, and their type unless there are none.
    pub fn shape(&self) -> (usize, Option<&Type>) {
        match self {
            Self::Scalar(kind, _) => (0, Some(kind)),
            _ => self.room().map_or((0, None), |list| (list.depth, list.element.as_ref())),
        }
    }

    /// A list itself, or the room of one whose length varies.
    pub(super) fn room(&self) -> Option<&Arc<List>> {
        match self {
            Self::List(list) => Some(list),
            Self::Varying(list) => Some(&list.room),
            _ => None,
        }
    }

    /// Of a list.
    pub(super) fn length(&self) -> Option<Node> {
        match self {
            Self::Varying(list) => Some(list.length.clone()),
            _ => Some(Node::Const(self.room()?.items.len() as i64)),
        }
    }

    /// Each item that a list may have, with the condition under which it has.
    pub(super) fn terms(&self) -> Option<Vec<(Node, Self)>> {
        let length = self.length()?;
        let exists = |place| Node::compare(Comparison::AtLeast, length.clone(), Node::Const(place));
        Some((1..).map(exists).zip(self.room()?.shown_items()).collect())
    }

    /// Itself, or in a row at any depth.
    pub(super) fn has_varying_length(&self) -> bool {
        matches!(self, Self::Varying(_)) || self.room().is_some_and(|list| list.has_varying_rows)
    }

    pub fn as_stack(&self) -> Option<&VaryingList> {
        if let Self::Varying(list) = self { list.is_stack.then_some(list) } else { None }
    }

    /// An empty list's elements may be of any type.
    pub(super) fn is_list_of(&self, kind: &Type) -> bool {
        self.room().is_some_and(|list| list.element.as_ref().is_none_or(|element| element == kind))
    }

    pub(super) fn is_fault(&self) -> bool {
        matches!(self, Self::Scalar(_, Node::Fault(_)))
    }

    /// The same where a condition holds, and elsewhere something that cannot fault.
    pub(super) fn only_where(&self, condition: &Node) -> Self {
        self.mapped(&mut |node| Node::choose([(condition.clone(), node.clone())], Node::Const(0)))
    }

    /// An array over the whole grid may be written as a list of rows. This joins them, if it is one.
    pub(super) fn laid_over(self, indices: &Domain) -> Self {
        let (Self::List(rows), Some(width)) = (&self, indices.grid_width()) else { return self };
        let mut items = vec![];
        for row in &rows.items {
            match row {
                Self::List(row) if row.items.len() == width && row.depth == 1 => {
                    items.extend_from_slice(&row.items)
                }
                _ => return self,
            }
        }
        Self::List(List::of(items).into())
    }

    /// The same, where `array` is what it is compared with or assigned to.
    pub(super) fn laid_like(self, array: &Self) -> Self {
        match array {
            Self::List(array) if array.depth == 1 => self.laid_over(&array.indices),
            _ => self,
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
        Self::indexed(Domain::range(Type::Number, 1..=items.len() as i64), items)
    }

    /// It has their type even if there are none.
    pub(super) fn of_constants(kind: &Type, values: impl IntoIterator<Item = i64>) -> Self {
        let items = values.into_iter().map(|value| Value::constant(kind.clone(), value)).collect();
        Self { element: Some(kind.clone()), ..Self::of(items) }
    }

    pub fn indexed(indices: Domain, items: Vec<Value>) -> Self {
        let mut size = 0_usize;
        let mut node_depth = 0;
        let mut may_leave_grid = indices.kind.is_cell();
        for item in &items {
            let (item_size, item_depth, item_may_leave) = match item {
                Value::List(list) => (list.size.max(1), list.node_depth, list.may_leave_grid),
                Value::Varying(list) => {
                    let VaryingList { room, length, .. } = &**list;
                    (
                        room.size + 1,
                        room.node_depth.max(length.depth()),
                        room.may_leave_grid || length.may_leave_grid(),
                    )
                }
                Value::Scalar(_, node) => (1, node.depth(), node.may_leave_grid()),
                _ => (1, 1, false),
            };
            size = size.saturating_add(item_size);
            node_depth = node_depth.max(item_depth);
            may_leave_grid |= item_may_leave;
        }
        // Its points are directions only if all of them are.
        let mut elements = items.iter().filter_map(|item| item.shape().1);
        Self {
            indices,
            element: elements.clone().find(|element| element.is_cell()).or(elements.next()).cloned(),
            depth: 1 + items.iter().map(|item| item.shape().0).max().unwrap_or(0),
            size,
            node_depth,
            is_constant: items.iter().all(Value::is_constant),
            has_varying_rows: items.iter().any(Value::has_varying_length),
            has_doubtful_indices: items.iter().filter_map(Value::room).any(|row| row.has_doubtful_indices),
            may_leave_grid,
            row_of: None,
            known: Default::default(),
            items,
        }
    }

    /// Among other points, a direction is shown as they are.
    pub(super) fn shown_items(&self) -> impl Iterator<Item = Value> {
        self.items.iter().map(|item| match (item, &self.element) {
            (Value::Scalar(_, node), Some(kind)) => Value::Scalar(kind.clone(), node.clone()),
            _ => item.clone(),
        })
    }

    /// Its different items, if they are single constants.
    pub(super) fn as_domain(&self) -> Option<Domain> {
        if !self.is_constant || self.depth > 1 {
            return None;
        }
        let kind = self.element.clone().unwrap_or(Type::Number);
        let make = || Domain::listed(kind, self.leaves().into_iter().filter_map(Node::constant));
        Some(self.known.domain.get_or_init(make).clone())
    }
}

impl VaryingList {
    /// One that is no stack.
    pub(super) fn of(room: impl Into<Arc<List>>, length: Node) -> Self {
        Self { room: room.into(), length, is_stack: false, filler: None }
    }
}
