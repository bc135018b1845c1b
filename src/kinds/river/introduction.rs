//! What a reader of a solution needs, who has not read the file: the boat and the goal.

use itertools::Itertools;

use super::River;
use crate::diagnostic::Sources;
use crate::diagnostic::words::{listed, quoted};

impl River {
    /// "The boat holds 2 and farmer rows."
    pub(super) fn boat_sentence(&self) -> String {
        let limits = self.capacities.iter().map(|capacity| self.capacity_text(capacity.most, capacity.by));
        let rowers = listed(self.rowers.members().map(|entity| &self.entities[entity].name), "or");
        let rows = match self.rowers.len() {
            all if all == self.entities.len() => "anyone rows".into(),
            0 => "nobody rows".into(),
            _ if self.headcount(&self.rowers) == 1 => format!("{rowers} rows"),
            _ => format!("{rowers} row"),
        };
        format!("The boat holds {} and {rows}.", limits.format(", "))
    }

    pub(super) fn capacity_text(&self, most: i64, by: Option<usize>) -> String {
        by.map_or(most.to_string(), |attribute| format!("{most} by {}", self.attributes[attribute].name))
    }

    /// The goal, unless it is just that everyone crosses.
    pub(super) fn goal_sentence(&self, sources: &Sources) -> Option<String> {
        if self.goal.statements.is_empty() {
            return None;
        }
        let stated = self.goal.statements.iter().map(|&span| &sources.text(span)["goal".len()..]);
        let mut parts = stated.map(|text| quoted(text.trim_start_matches([' ', ':', '=']))).collect_vec();
        if self.goal.includes_default {
            parts.push(format!("everyone on {}", self.sides[self.sides.len() - 1]));
        }
        Some(format!("The goal is {}.", parts.join("; ")))
    }
}
