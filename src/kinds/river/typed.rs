//! Reads a crossing as a person types it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::evaluator::CrossingEvaluator;
use super::{Party, River};
use crate::diagnostic::words::choices;
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::list::{contents, unquoted};
use crate::kinds::typed::{TypedLine, TypedMove, TypedMoves, find_typed, folded, unknown};
use crate::search::{Meter, SearchError};

impl TypedMoves for River {
    /// A line is one crossing, since commas and arrows have their meanings within it.
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t> {
        let crossing = unquoted(contents(line, |word| self.find_entity(word).is_ok()));
        if crossing.is_empty() { Box::new(std::iter::empty()) } else { TypedMove::once(crossing).alone() }
    }

    /// A number in front of several alike is their headcount.
    fn takes_number(&self, typed: &str) -> bool {
        let first = typed.split([',', ' ', '\t', '-', '→']).next().unwrap_or_default();
        self.find_entity(first).is_ok_and(|entity| self.entities[entity].count > 1)
    }

    fn names_state(&self, _: &[u64], _: &str) -> bool {
        false
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        let (who, destination) = self.split_at_arrow(typed);
        let to = self.read_destination(self.placing.boat(state), destination.trim());
        match (to, self.read_load(&who, meter)?) {
            (Ok(to), Ok(load)) => {
                self.attempt(&mut CrossingEvaluator::new(self, state).within(meter), &load, to)
            }
            (_, Err(refusal)) | (Err(refusal), _) => Ok(Attempt::refused(typed, refusal)),
        }
    }

    fn move_menu(&self, _: usize) -> Vec<&str> {
        vec![]
    }
}

impl River {
    /// An arrow points whichever way the sides were drawn, so either kind only parts who from where.
    fn split_at_arrow(&self, typed: &str) -> (String, String) {
        let mut typed = typed.replace(['→', '←'], "->").replace("<-", "->");
        if !typed.contains("->") && self.find_entity("to").is_err() {
            typed = typed.replacen(" to ", " -> ", 1);
        }
        let typed = typed.trim().trim_start_matches("->");
        let (who, destination) = typed.split_once("->").unwrap_or((typed, ""));
        (who.into(), destination.into())
    }

    fn read_destination(&self, from: usize, typed: &str) -> Result<usize, Refusal> {
        if !typed.is_empty() {
            let sides = self.sides.iter().map(String::as_str);
            return find_typed(typed, sides.clone()).ok_or_else(|| unknown("side", typed, sides));
        }
        match &self.destinations(from).collect_vec()[..] {
            [only] => Ok(*only),
            [] => Err(Refusal::because(format!("no route leads from {}", self.sides[from]))),
            several => {
                let arrows = several.iter().map(|&side| format!("-> {}", self.sides[side]));
                Err(Refusal::because(format!("say where the boat goes: {}", choices(arrows))))
            }
        }
    }

    fn read_load(&self, typed: &str, meter: &Meter) -> Result<Result<Vec<Party>, Refusal>, SearchError> {
        let mut load: BTreeMap<usize, i64> = BTreeMap::new();
        let mut amount = None;
        // `horses × 1` is one horse, as `horses` is.
        let typed =
            typed.split(',').map(|party| party.trim_end().strip_suffix("× 1").unwrap_or(party)).join(",");
        for word in words(&typed).map(unquoted).filter(|word| !word.eq_ignore_ascii_case("and")) {
            meter.work(self.entities.len())?;
            if word.contains(['"', '\'']) {
                return Ok(Err(Refusal::unreadable("each crossing needs a line of its own")));
            }
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &word[..word.len() - name.len()];
            if !digits.is_empty() {
                if amount.is_some() {
                    return Ok(Err(Refusal::unreadable("two numbers stand in a row")));
                }
                amount = Some(digits.parse().unwrap_or(i64::MAX));
            }
            if !name.is_empty() {
                let aboard = match self.find_entity(name) {
                    Ok(entity) => load.entry(entity).or_default(),
                    Err(refusal) => return Ok(Err(refusal)),
                };
                *aboard = aboard.saturating_add(amount.take().unwrap_or(1));
            }
        }
        if amount.is_some() {
            return Ok(Err(Refusal::unreadable("a number stands in front of the name that it counts")));
        }
        Ok(Ok(load.into_iter().filter(|&(_, amount)| amount > 0).collect()))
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
