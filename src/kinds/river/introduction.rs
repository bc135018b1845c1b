//! What a reader of a solution needs, who has not read the file: the boat and the goal.

use itertools::Itertools;

use super::River;
use crate::diagnostic::Sources;
use crate::diagnostic::words::{listed, quoted, spoken};
use crate::kinds::Goal;
use crate::kinds::sentences::reads_as_words;

impl River {
    /// "The boat holds 2 and farmer rows."
    pub(super) fn boat_sentence(&self) -> String {
        let limits = self.capacities.iter().map(|capacity| self.capacity_text(capacity.most, capacity.by));
        format!("The boat holds {} and {}.", limits.format(", "), self.who_rows())
    }

    pub(super) fn who_rows(&self) -> String {
        let rowers = listed(self.rowers.members().map(|entity| spoken(&self.entities[entity].name)), "or");
        match self.rowers.len() {
            all if all == self.entities.len() => "anyone rows".into(),
            0 => "nobody rows".into(),
            _ if self.headcount(&self.rowers) == 1 => format!("{rowers} rows"),
            _ => format!("{rowers} row"),
        }
    }

    pub(super) fn capacity_text(&self, most: i64, by: Option<usize>) -> String {
        by.map_or(most.to_string(), |attribute| format!("{most} by {}", self.attributes[attribute].name))
    }

    pub(super) fn goals_in_words(&self, sources: &Sources) -> Vec<Goal> {
        let stated = self.goal.statements.iter().map(|&statement| {
            let code = quoted(sources.text(statement)["goal".len()..].trim_start_matches([' ', ':', '=']));
            let words = (reads_as_words(&code)).then(|| code.clone());
            Goal { statement: Some(statement), words, code, is_implied: false }
        });
        let mut goals = stated.collect_vec();
        if self.goal.includes_default {
            let words = format!("bring everyone to {}", self.side_in_words(self.sides.len() - 1));
            goals.push(Goal { is_implied: goals.is_empty(), ..Goal::implied(words) });
        }
        goals
    }

    /// "the left side", but "the side called here".
    pub(super) fn side_in_words(&self, side: usize) -> String {
        const ADJECTIVES: [&str; 8] = ["left", "right", "near", "far", "north", "south", "east", "west"];
        let name = &self.sides[side];
        if ADJECTIVES.contains(&&*name.to_lowercase()) {
            format!("the {name} side")
        } else {
            format!("the side called {name}")
        }
    }
}
