//! The patterns of the table of leads, whose head says how they are written.

use std::collections::HashMap;
use std::ops::Range;

use crate::syntax::grammar::is_reserved;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::vocabulary;

/// The tokens that may be tried against one pattern, which several open runs would otherwise multiply.
const FUEL: usize = 5_000;

/// The wordings that each `<class>` stands for.
pub type Classes = HashMap<&'static str, Vec<Wording>>;
pub type Wording = Vec<&'static str>;

pub struct Pattern(Vec<Item>);

struct Item {
    kind: ItemKind,
    capture: Option<&'static str>,
    is_optional: bool,
}

enum ItemKind {
    OneOf(Vec<Wording>),
    One(&'static [TokenKind]),
    /// Tokens whose brackets balance.
    Run,
    Anything,
    /// The tokens on either side have no blank between them.
    Joint,
}

/// In tokens.
#[derive(Default)]
pub struct Match {
    pub whole: Range<usize>,
    captures: Vec<(&'static str, Range<usize>)>,
    /// What the pattern spells out.
    pub literals: Vec<Range<usize>>,
}

impl Match {
    pub fn capture(&self, name: &str) -> Option<Range<usize>> {
        self.captures.iter().find(|(known, _)| *known == name).map(|(_, tokens)| tokens.clone())
    }
}

impl Pattern {
    pub fn new(written: &'static str, classes: &Classes) -> Self {
        Self(written.split_whitespace().map(|item| Item::new(item, classes)).collect())
    }

    pub fn whole(&self, tokens: &[Token]) -> Option<Match> {
        Matcher { tokens, is_whole: true, fuel: FUEL, found: Match::default() }.at(&self.0, 0)
    }

    /// Each stays within a line.
    pub fn parts(&self, tokens: &[Token]) -> impl Iterator<Item = Match> {
        let mut matcher = Matcher { tokens, is_whole: false, fuel: FUEL, found: Match::default() };
        (0..tokens.len()).filter_map(move |start| matcher.at(&self.0, start))
    }

    /// The names of what it captures, or `None` if it lets some words go by unseen.
    #[cfg(test)]
    pub fn captures(&self) -> Option<Vec<&'static str>> {
        let sees_all = self.0.iter().all(|item| !matches!(item.kind, ItemKind::Anything));
        sees_all.then(|| self.0.iter().filter_map(|item| item.capture).collect())
    }
}

impl Item {
    fn new(written: &'static str, classes: &Classes) -> Self {
        use TokenKind::{Number, String, Symbol, Word};
        let optional = written.strip_suffix('?').filter(|rest| !rest.is_empty());
        let body = optional.unwrap_or(written);
        let one_of = |choices: &'static str| {
            let wordings = |choice| classes.get(choice).cloned().unwrap_or_else(|| vec![vec![choice]]);
            ItemKind::OneOf(choices.split('|').flat_map(wordings).collect())
        };
        let (capture, kind) = match body.strip_prefix('$') {
            None if body == "..." => (None, ItemKind::Anything),
            None if body == "~" => (None, ItemKind::Joint),
            None => (None, one_of(body)),
            Some(name @ ("n" | "m")) => (Some(name), ItemKind::One(&[Number])),
            Some(name @ ("text" | "other")) => (Some(name), ItemKind::One(&[String])),
            Some(name @ ("a" | "b" | "c" | "name")) => (Some(name), ItemKind::One(&[Word, Number, String])),
            Some(name @ "mark") => (Some(name), ItemKind::One(&[Word, Number, Symbol])),
            Some(name) => match name.split_once('=') {
                Some((name, choices)) => (Some(name), one_of(choices)),
                None => (Some(name), ItemKind::Run),
            },
        };
        Self { kind, capture, is_optional: optional.is_some() }
    }
}

struct Matcher<'a> {
    tokens: &'a [Token<'a>],
    is_whole: bool,
    fuel: usize,
    found: Match,
}

impl Matcher<'_> {
    fn at(&mut self, items: &[Item], start: usize) -> Option<Match> {
        let end = self.rest(items, start)?;
        Some(Match { whole: start..end, ..std::mem::take(&mut self.found) })
    }

    /// Where a match of `items` from token `at` ends.
    fn rest(&mut self, items: &[Item], at: usize) -> Option<usize> {
        let Some((item, later)) = items.split_first() else {
            return (!self.is_whole || at == self.tokens.len()).then_some(at);
        };
        for length in self.lengths(item, at) {
            self.fuel = self.fuel.checked_sub(1)?;
            let taken = at..at + length;
            if !self.agrees_with_earlier_capture(item, taken.clone()) {
                continue;
            }
            let captures = self.found.captures.len();
            let literals = self.found.literals.len();
            if let Some(name) = item.capture {
                self.found.captures.push((name, taken.clone()));
            }
            if matches!(item.kind, ItemKind::OneOf(_)) && length > 0 {
                self.found.literals.push(taken.clone());
            }
            if let Some(end) = self.rest(later, taken.end) {
                return Some(end);
            }
            self.found.captures.truncate(captures);
            self.found.literals.truncate(literals);
        }
        None
    }

    /// How many tokens an item could take. A wording takes as many as it can, and a run as few.
    fn lengths(&self, item: &Item, at: usize) -> Vec<usize> {
        let rest = &self.tokens[at..];
        let mut lengths = match &item.kind {
            ItemKind::OneOf(wordings) => {
                let fitting = wordings.iter().filter(|wording| begins_with(rest, wording));
                fitting.map(Vec::len).collect()
            }
            ItemKind::Joint => match (at.checked_sub(1), rest.first()) {
                (Some(before), Some(next)) if self.tokens[before].end() == next.start => vec![0],
                _ => vec![],
            },
            ItemKind::One(_) if rest.first().is_some_and(is_language) => vec![],
            ItemKind::One(kinds) if rest.first().is_some_and(|token| kinds.contains(&token.kind)) => vec![1],
            ItemKind::One(_) => vec![],
            ItemKind::Run => self.balanced_lengths(rest),
            ItemKind::Anything => (0..=rest.len()).collect(),
        };
        if item.is_optional {
            lengths.push(0);
        }
        lengths.sort_unstable();
        if !matches!(item.kind, ItemKind::Run | ItemKind::Anything) {
            lengths.reverse();
        }
        lengths
    }

    fn balanced_lengths(&self, tokens: &[Token]) -> Vec<usize> {
        let mut lengths = vec![];
        let mut depth = 0;
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => break,
                ")" | "]" | "}" => depth -= 1,
                "\n" | ";" if depth == 0 && !self.is_whole => break,
                _ => {}
            }
            if depth == 0 {
                lengths.push(index + 1);
            }
        }
        lengths
    }

    fn agrees_with_earlier_capture(&self, item: &Item, taken: Range<usize>) -> bool {
        let words = |range: Range<usize>| self.tokens[range].iter().map(|token| token.text);
        let earlier = item.capture.and_then(|name| self.found.capture(name));
        earlier.is_none_or(|earlier| words(earlier).eq(words(taken)))
    }
}

/// Whether a word is reserved, or is the keyword that starts its statement.
fn is_language(word: &Token) -> bool {
    word.is_word() && (is_reserved(word.text) || word.start == 0 && vocabulary::example(word.text).is_some())
}

fn begins_with(tokens: &[Token], wording: &Wording) -> bool {
    let is = |(token, &word): (&Token, &&str)| match word {
        "⏎" => token.kind == TokenKind::LineBreak,
        "<text>" => token.kind == TokenKind::String,
        "<drawing>" => token.kind == TokenKind::Drawing,
        _ => token.is(word),
    };
    wording.len() <= tokens.len() && tokens.iter().zip(wording).all(is)
}
