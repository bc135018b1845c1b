//! What the goal says of each variable on its own.

use super::Compiler;
use super::variant::{Allowed, pinned};
use crate::expr::Node;
use crate::kinds::packing::Pattern;
use crate::search::SearchError;

/// In nodes. A larger one is not looked into.
const LARGEST_GOAL: usize = 300_000;

#[derive(Clone)]
pub struct GoalOutline {
    /// Every goal matches it.
    pub pattern: Pattern,
    /// The only goal, if it pins every variable to one value and says no more.
    pub only_state: Option<Vec<u64>>,
}

impl Compiler<'_> {
    pub fn goal_outline(&self) -> Result<GoalOutline, SearchError> {
        let task = self.task;
        let fields = &task.variables.fields;
        let mut pins = vec![];
        let mut state = task.layout.blank_state();
        let mut is_only_goal = false;
        if task.goal.size() <= LARGEST_GOAL {
            let filter = self.filter(&task.goal, Allowed::new())?;
            for &slot in filter.allowed.keys() {
                if let Some(place) = pinned(&filter.allowed, slot) {
                    pins.push((fields[slot], place as u64));
                    fields[slot].set(&mut state, place as u64);
                }
            }
            is_only_goal = pins.len() == fields.len() && filter.rest.is_empty();
        }
        Ok(GoalOutline { pattern: Pattern::of(task.layout, pins), only_state: is_only_goal.then_some(state) })
    }

    /// What it allows of each slot on its own, and the parts that say more than that.
    pub fn goal_parts(&self) -> Result<(Allowed, Vec<Node>), SearchError> {
        let filter = self.filter(&self.task.goal, Allowed::new())?;
        Ok((filter.allowed, filter.rest))
    }

    pub fn nothing_but_moves_can_fault(&self) -> Result<bool, SearchError> {
        Ok(self.task.goal.size() <= LARGEST_GOAL
            && self.cannot_fault(&self.task.goal)?
            && self.rules_cannot_fault()?)
    }
}
