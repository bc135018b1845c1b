//! What the rows of a list are like, for when the state picks one of them.

use std::sync::Arc;

use itertools::Itertools;

use super::tree::{List, Node, Value};
use super::types::Type;

/// Those that lie so many indices down.
#[derive(Debug)]
pub struct Rows {
    /// The list, with the length of each in its place.
    pub lengths: Arc<List>,
    pub longest: Arc<List>,
    /// The fewest items that any has room for.
    pub least_room: usize,
    pub have_same_indices: bool,
    pub count_from_one: bool,
    /// Whether the state decides the length of any.
    pub vary: bool,
    pub are_stacks: bool,
    /// Of stacks that are all alike.
    pub filler: Option<i64>,
}

impl List {
    /// `None` where there is no row so deep.
    pub(super) fn rows_at(&self, depth: usize) -> Option<&Rows> {
        let all =
            self.known.rows.get_or_init(|| (1..self.depth).map_while(|depth| self.survey(depth)).collect());
        all.get(depth - 1)
    }

    /// With the whole room of each row whose length varies, which is what a lookup picks from.
    pub(super) fn plain(self: &Arc<Self>) -> Arc<Self> {
        if !self.has_varying_rows {
            return self.clone();
        }
        let item = |item: &Value| item.room().map_or_else(|| item.clone(), |room| Value::List(room.plain()));
        let make = || Self::indexed(self.indices.clone(), self.items.iter().map(item).collect()).into();
        self.known.plain.get_or_init(make).clone()
    }

    fn survey(&self, depth: usize) -> Option<Rows> {
        let mut rows = self.items.iter().collect_vec();
        for _ in 1..depth {
            rows = rows.into_iter().filter_map(Value::room).flat_map(|row| &row.items).collect();
        }
        let rooms = || rows.iter().filter_map(|row| row.room());
        let stacks =
            || rows.iter().map(|row| row.as_stack().map(|stack| (stack.room.items.len(), stack.filler)));
        let longest = rooms().max_by_key(|room| room.items.len())?.clone();
        Some(Rows {
            lengths: self.lengths(depth).into(),
            least_room: rooms().map(|room| room.items.len()).min()?,
            have_same_indices: rooms().all(|room| room.indices == longest.indices),
            count_from_one: rooms().all(|room| room.counts_from_one()),
            vary: rows.iter().any(|row| matches!(row, Value::Varying(_))),
            are_stacks: stacks().all(|stack| stack.is_some()),
            filler: stacks().all_equal_value().ok().flatten().and_then(|(_, filler)| filler),
            longest,
        })
    }

    fn lengths(&self, depth: usize) -> Self {
        let length = |item: &Value| match item.room() {
            Some(row) if depth > 1 => Value::List(row.lengths(depth - 1).into()),
            _ => Value::Scalar(Type::Number, item.length().unwrap_or(Node::Const(0))),
        };
        Self::indexed(self.indices.clone(), self.items.iter().map(length).collect())
    }

    pub(super) fn counts_from_one(&self) -> bool {
        self.indices.kind == Type::Number && self.indices.as_range().is_some_and(|(first, _)| first == 1)
    }
}
