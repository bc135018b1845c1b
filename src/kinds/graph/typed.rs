//! Reads a path as a person types it: by the names of its nodes.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::alphabet::PlaceInAlphabet;
use super::{Graph, node, road_between};
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::list::{contents, quotation};
use crate::kinds::typed::{LONGEST_MOVE, TypedLine, TypedMove, TypedMoves, unknown};
use crate::search::{Meter, SearchError};

impl TypedMoves for Graph {
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t> {
        if self.is_node(line) {
            return TypedMove::once(line).alone();
        }
        let mut rest = contents(line, |word| self.is_node(word));
        let names = std::iter::from_fn(move || {
            let (name, after) = self.leading_name(rest.trim_start_matches(is_gap))?;
            rest = after;
            Some(name)
        });
        let names = names.filter(|name| *name != "to" || self.is_node(name));
        Box::new(names.flat_map(|name| self.spelled_out(name)))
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
    /// The name that a text begins with, and what follows it. It may have gaps in it, as `Rimnicu Vilcea` has.
    fn leading_name<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        const MOST_GAPS: usize = 8;
        if text.is_empty() {
            return None;
        }
        if let Some(quoted) = quotation(text) {
            return Some(quoted);
        }
        let gaps = text.match_indices(is_gap).map(|(at, _)| at);
        let ends = gaps.chain([text.len()]).take(MOST_GAPS + 1).collect_vec();
        let longest = ends.iter().rfind(|&&end| self.is_node(&text[..end]));
        Some(text.split_at(*longest.or(ends.first())?))
    }

    /// `SAG` is three nodes, where every name is one character.
    fn spelled_out<'t>(&self, word: &'t str) -> TypedLine<'t> {
        let letters = || word.split_inclusive(|_| true);
        let is_run = (2..=LONGEST_MOVE).contains(&word.len())
            && !self.is_node(word)
            && self.network.names.iter().all(|name| name.chars().count() == 1)
            && letters().all(|letter| self.is_node(letter));
        if is_run { Box::new(letters().map(TypedMove::once)) } else { TypedMove::once(word).alone() }
    }

    fn is_node(&self, typed: &str) -> bool {
        typed.len() <= LONGEST_MOVE && self.find_node(typed).is_some()
    }

    /// The node spelled exactly so, or else the only one that differs just in letter case.
    fn find_node(&self, typed: &str) -> Option<usize> {
        let names = &self.network.names;
        let typed: String = typed.nfc().collect();
        let place = PlaceInAlphabet::of(&typed);
        let first = names.partition_point(|name| PlaceInAlphabet::of(name) < place);
        let alike = (first..names.len()).take_while(|&node| PlaceInAlphabet::of(&names[node]) == place);
        // `01` has the place of `1`, but is another name.
        let alike = alike.filter(|&node| names[node].to_lowercase() == typed.to_lowercase());
        alike.clone().find(|&node| names[node] == typed).or(alike.exactly_one().ok())
    }
}

/// Any arrow that points onwards is made of these.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;-–—=>→⇒⟶➔➜".contains(character)
}
