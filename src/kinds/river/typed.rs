//! Reads a crossing as a person types it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Party, River};
use crate::diagnostic::words::choices;
use crate::kinds::rules::{Refusal, find_typed, folded, unknown};

impl River {
    pub(super) fn read_crossing(&self, from: usize, typed: &str) -> Result<(Vec<Party>, usize), Refusal> {
        // An arrow points whichever way the sides were drawn, so either kind only parts who from where.
        let typed = typed.replace(['→', '←'], "->").replace("<-", "->");
        let typed = if typed.contains("->") || self.find_entity("to").is_ok() {
            typed
        } else {
            typed.replacen(" to ", " -> ", 1)
        };
        let (who, destination) = typed
            .trim()
            .trim_start_matches("->")
            .split_once("->")
            .unwrap_or((typed.trim().trim_start_matches("->"), ""));
        let sides = self.sides.iter().map(String::as_str);
        let to = match destination.trim() {
            "" => self.destinations(from).exactly_one().map_err(|others| {
                match others.map(|side| format!("-> {}", self.sides[side])).collect_vec() {
                    none if none.is_empty() => {
                        Refusal::because(format!("no route leads from {}", self.sides[from]))
                    }
                    several => Refusal::because(format!("say where the boat goes: {}", choices(several))),
                }
            })?,
            named => find_typed(named, sides.clone()).ok_or_else(|| unknown("side", named, sides))?,
        };

        let mut load: BTreeMap<usize, i64> = BTreeMap::new();
        let mut amount = None;
        for word in words(who).filter(|word| !word.eq_ignore_ascii_case("and")) {
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if name.len() < word.len()
                && amount.replace(word[..word.len() - name.len()].parse().unwrap_or(i64::MAX)).is_some()
            {
                return Err(Refusal::because("two numbers stand in a row"));
            }
            if !name.is_empty() {
                let aboard = load.entry(self.find_entity(name)?).or_default();
                *aboard = aboard.saturating_add(amount.take().unwrap_or(1));
            }
        }
        if amount.is_some() {
            return Err(Refusal::because("a number stands in front of the name that it counts"));
        }
        Ok((load.into_iter().filter(|&(_, amount)| amount > 0).collect(), to))
    }

    /// Whether a typed crossing begins with the name of several alike, which would take a number.
    pub fn opens_with_headcount(&self, typed: &str) -> bool {
        let first = typed.split([',', ' ', '\t', '-', '→']).next().unwrap_or_default();
        self.find_entity(first).is_ok_and(|entity| self.entities[entity].count > 1)
    }

    /// One of several alike may be named in the singular.
    fn find_entity(&self, typed: &str) -> Result<usize, Refusal> {
        let names = self.entities.iter().map(|entity| entity.name.as_str());
        let singular = folded(typed);
        let endings = [
            ("", "s"),
            ("", "es"),
            ("y", "ies"),
            ("f", "ves"),
            ("fe", "ves"),
            ("man", "men"),
            ("child", "children"),
        ];
        let plurals = endings
            .iter()
            .filter_map(|(one, many)| Some(format!("{}{many}", singular.strip_suffix(one)?)))
            .collect_vec();
        let by_plural = || {
            self.entities
                .iter()
                .position(|entity| entity.is_counted && plurals.contains(&folded(&entity.name)))
        };
        find_typed(typed, names.clone()).or_else(by_plural).ok_or_else(|| unknown("entity", typed, names))
    }
}

/// Parted by commas or blanks, except in and before an index.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        rest = rest.trim_start_matches(is_gap);
        let name = rest.find(|c| is_gap(c) || c == '[').unwrap_or(rest.len());
        let end = if rest[name..].trim_start().starts_with('[') {
            rest.find(']').filter(|&close| close > name).map_or(rest.len(), |close| close + 1)
        } else {
            name
        };
        let (word, after) = rest.split_at(end);
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}
