//! Reads a path as a person types it: by the names of its nodes.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::alphabet::PlaceInAlphabet;
use super::{Graph, node, road_between};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::{TypedLine, TypedMove, TypedMoves, unknown};
use crate::search::{Meter, SearchError};

impl TypedMoves for Graph {
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t> {
        Box::new((!line.is_empty()).then_some(TypedMove::once(line)).into_iter())
    }

    fn takes_number(&self, _: &str) -> bool {
        true
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        self.find_node(typed) == Some(node(state))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        let names = &self.network.names;
        let from = node(state);
        meter.work(self.network.roads[from].len())?;
        let Some(to) = self.find_node(typed) else {
            return Ok(Attempt::refused(typed, unknown("node", typed, names.iter().map(String::as_str))));
        };
        Ok(match road_between(&self.network, from, to) {
            Some(road) => self.attempt(road),
            None => {
                let detail = format!("no edge leads from {} to {}", names[from], names[to]);
                Attempt::refused(&names[to], Refusal::because(detail))
            }
        })
    }

    fn move_menu(&self, _: usize) -> Vec<&str> {
        vec![]
    }
}

impl Graph {
    /// The node spelled exactly so, or else the only one that differs just in letter case.
    fn find_node(&self, typed: &str) -> Option<usize> {
        let names = &self.network.names;
        let typed: String = typed.nfc().collect();
        let place = PlaceInAlphabet::of(&typed);
        let first = names.partition_point(|name| PlaceInAlphabet::of(name) < place);
        let alike = (first..names.len()).take_while(|&node| PlaceInAlphabet::of(&names[node]) == place);
        alike.clone().find(|&node| names[node] == typed).or(alike.exactly_one().ok())
    }
}
