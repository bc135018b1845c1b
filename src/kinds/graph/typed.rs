//! Reads a path as a person types it: by the names of its nodes.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::alphabet::PlaceInAlphabet;
use super::{Graph, node, road_between};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::{Term, TypedMoves, unknown};
use crate::search::{Meter, SearchError};

impl TypedMoves for Graph {
    fn term(&self, typed: &str) -> Option<Term> {
        self.find_node(typed).map(|_| Term::Place)
    }

    fn no_such_move(&self, typed: &str) -> Refusal {
        unknown("node", typed, self.names_near(typed))
    }

    /// In the alphabet, so that a slip costs no more in a large graph.
    fn names_near(&self, typed: &str) -> Vec<&str> {
        const EITHER_SIDE: usize = 50;
        let names = self.network.names.iter().skip(self.place_of(typed).saturating_sub(EITHER_SIDE));
        names.take(2 * EITHER_SIDE).map(String::as_str).collect()
    }

    fn has_single_letters(&self) -> bool {
        self.network.names.iter().all(|name| name.chars().count() == 1)
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        self.find_node(typed) == Some(node(state))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        let names = &self.network.names;
        let from = node(state);
        meter.work(self.network.roads[from].len())?;
        let Some(to) = self.find_node(typed) else {
            return Ok(Attempt::refused(typed, self.no_such_move(typed)));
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
    /// The first node that does not come before a name in the alphabet.
    fn place_of(&self, typed: &str) -> usize {
        let place = PlaceInAlphabet::of(typed);
        self.network.names.partition_point(|name| PlaceInAlphabet::of(name) < place)
    }

    /// The node spelled exactly so, or else the only one that differs just in letter case.
    fn find_node(&self, typed: &str) -> Option<usize> {
        let names = &self.network.names;
        let typed: String = typed.nfc().collect();
        let place = PlaceInAlphabet::of(&typed);
        let alike = (self.place_of(&typed)..names.len())
            .take_while(|&node| PlaceInAlphabet::of(&names[node]) == place);
        // `01` has the place of `1`, but is another name.
        let alike = alike.filter(|&node| names[node].to_lowercase() == typed.to_lowercase());
        alike.clone().find(|&node| names[node] == typed).or(alike.exactly_one().ok())
    }
}
