//! Reads a crossing as a person types it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::evaluator::CrossingEvaluator;
use super::{Party, River};
use crate::diagnostic::words::choices;
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::{Term, TypedMoves, find_typed, folded, is_among, unknown};
use crate::search::{Meter, SearchError};

/// One that comes first is said of the rower.
const VERBS: &str =
    "take takes bring brings carry carries cross crosses return returns go goes come comes row rows";
const WORDING: &str = "and with the alone back across over from";

impl TypedMoves for River {
    fn term(&self, typed: &str) -> Option<Term> {
        self.read_crossing(typed).ok().map(|_| Term::Action)
    }

    fn no_such_move(&self, typed: &str) -> Refusal {
        self.read_crossing(typed).err().unwrap_or_else(|| Refusal::because("it is no crossing"))
    }

    fn names_near(&self, _: &str) -> Vec<&str> {
        self.entities.iter().map(|entity| entity.name.as_str()).collect()
    }

    fn has_single_letters(&self) -> bool {
        false
    }

    fn names_state(&self, _: &[u64], _: &str) -> bool {
        false
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        meter.work(self.entities.len() * typed.len())?;
        let from = self.placing.boat(state);
        let crossing = self
            .read_crossing(typed)
            .and_then(|(load, to)| Ok((load, to.map_or_else(|| self.only_destination(from), Ok)?)));
        match crossing {
            Ok((load, to)) => self.attempt(&mut CrossingEvaluator::new(self, state).within(meter), &load, to),
            Err(refusal) => Ok(Attempt::refused(typed, refusal)),
        }
    }

    fn move_menu(&self, _: usize) -> Vec<&str> {
        vec![]
    }
}

impl River {
    /// The load, and its destination if one is given.
    fn read_crossing(&self, typed: &str) -> Result<(Vec<Party>, Option<usize>), Refusal> {
        let (mut who, destination) = self.split_at_arrow(&typed.replace(['(', ')'], " "));
        let side = |typed: &str| {
            let bare =
                typed.trim().trim_start_matches("the ").trim_end_matches(" bank").trim_end_matches(" side");
            [typed, bare].into_iter().find_map(|typed| self.find_side(typed))
        };
        if destination.trim().is_empty() {
            return Ok((self.read_load(&who)?, None));
        }
        let sides = self.sides.iter().map(String::as_str);
        let to = side(&destination).ok_or_else(|| unknown("side", destination.trim(), sides))?;
        // Between two sides, where it comes from adds nothing.
        if let Some((load, last)) = who.trim_end().rsplit_once(' ')
            && self.sides.len() == 2
            && side(last).is_some_and(|from| from != to)
            && self.find_entity(last).is_err()
        {
            who = load.into();
        }
        Ok((self.read_load(&who)?, Some(to)))
    }

    fn find_side(&self, typed: &str) -> Option<usize> {
        let sides = self.sides.iter().map(String::as_str);
        find_typed(typed, sides.clone()).or_else(|| by_initial(typed.trim(), sides))
    }

    /// An arrow points whichever way the sides were drawn, so either kind only parts who from where.
    fn split_at_arrow(&self, typed: &str) -> (String, String) {
        let arrows = ["<--", "-->", "<-", "->", "=>", "←", "<", ">"];
        let mut typed = arrows.iter().fold(typed.to_owned(), |typed, arrow| typed.replace(arrow, "→"));
        if !typed.contains('→') && self.find_entity("to").is_err() {
            typed = typed.replacen(" to ", " → ", 1);
        }
        let typed = typed.trim().trim_start_matches('→');
        let (who, destination) = typed.split_once('→').unwrap_or((typed, ""));
        (who.into(), destination.into())
    }

    fn only_destination(&self, from: usize) -> Result<usize, Refusal> {
        match &self.destinations(from).collect_vec()[..] {
            [only] => Ok(*only),
            [] => Err(Refusal::because(format!("no route leads from {}", self.sides[from]))),
            several => {
                let arrows = several.iter().map(|&side| format!("-> {}", self.sides[side]));
                Err(Refusal::because(format!("say where the boat goes: {}", choices(arrows))))
            }
        }
    }

    fn read_load(&self, typed: &str) -> Result<Vec<Party>, Refusal> {
        let mut load: BTreeMap<usize, i64> = BTreeMap::new();
        let (mut amount, mut subject) = (None, None);
        // `horses × 1` is one horse, as `horses` is.
        let typed =
            typed.split(',').map(|party| party.trim_end().strip_suffix("× 1").unwrap_or(party)).join(",");
        let list = typed.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(&typed);
        for word in words(list) {
            let word = ['"', '\'']
                .iter()
                .find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote))
                .unwrap_or(word);
            if word.contains(['"', '\'']) {
                return Err(Refusal::because("each crossing needs a line of its own"));
            }
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &word[..word.len() - name.len()];
            if !digits.is_empty() && amount.replace(digits.parse().unwrap_or(i64::MAX)).is_some() {
                return Err(Refusal::because("two numbers stand in a row"));
            }
            let named = match self.find_entity(name) {
                Ok(entity) => vec![entity],
                Err(_) if name.is_empty() || is_among(name, WORDING) => continue,
                Err(_) if is_among(name, VERBS) && !load.is_empty() => continue,
                Err(refusal) if is_among(name, VERBS) => {
                    let rower = self.rowers.members().exactly_one().ok();
                    subject = Some(rower.filter(|&rower| self.entities[rower].count == 1).ok_or(refusal)?);
                    continue;
                }
                Err(refusal) => self.by_initials(name).ok_or(refusal)?,
            };
            for entity in named {
                let aboard = load.entry(entity).or_default();
                *aboard = aboard.saturating_add(amount.take().unwrap_or(1));
                if self.entities[entity].count == 1 && *aboard != 1 {
                    return Err(Refusal::because(format!(
                        "there is only one `{}`",
                        self.entities[entity].name
                    )));
                }
            }
        }
        load.extend(subject.map(|rower| (rower, 1)));
        if amount.is_some() {
            return Err(Refusal::because("a number stands in front of the name that it counts"));
        }
        if load.is_empty() {
            return Err(Refusal::because("it names nobody"));
        }
        Ok(load.into_iter().filter(|&(_, amount)| amount > 0).collect())
    }

    /// `FG` or `MMC`.
    fn by_initials(&self, word: &str) -> Option<Vec<usize>> {
        let names = self.entities.iter().map(|entity| entity.name.as_str());
        word.split_inclusive(|_| true).map(|letter| by_initial(letter, names.clone())).collect()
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

/// The only name that begins with a letter, which must be written as a capital.
fn by_initial<'a>(letter: &str, names: impl Iterator<Item = &'a str>) -> Option<usize> {
    let letter = letter.chars().exactly_one().ok().filter(char::is_ascii_uppercase)?;
    names.positions(|name| name.starts_with([letter, letter.to_ascii_lowercase()])).exactly_one().ok()
}

/// Parted by commas, blanks or the like, except in and before an index.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_gap = |c: char| ",，、+&(){}".contains(c) || c.is_whitespace();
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
