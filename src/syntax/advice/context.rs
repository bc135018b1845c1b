//! What the rest of a file tells about a statement in it.

use std::collections::HashSet;

use itertools::Itertools;

use crate::syntax::ast::{Expr, File, Kind, Legend, StatementKind};
use crate::syntax::grammar::Rule;
use crate::syntax::token::{tokens, written_string};

/// Of what is written by hand.
const MOST_LINES: usize = 300;
const LONGEST_LINE: usize = 300;

#[derive(Default)]
pub struct Context {
    /// Absent where nothing in the file tells.
    pub kind: Option<Kind>,
    /// The names that the file declares, in lower case.
    names: HashSet<String>,
    /// Each word outside the `entities` lines, and the token after it, in lower case.
    pairs: HashSet<(String, String)>,
    rowers: Vec<String>,
    sides: Vec<String>,
    keys: String,
}

impl Context {
    pub fn new<'a>(
        file: &File,
        text: &str,
        kind: Option<Kind>,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut context = Self { kind, names: names.map(str::to_lowercase).collect(), ..Self::default() };
        let lines = if context.may_be(Kind::River) { MOST_LINES } else { 0 };
        for line in text.lines().take(lines).filter(|line| line.len() <= LONGEST_LINE) {
            let words =
                tokens(line, 0).filter(|token| !token.is_trivia()).map(|token| token.text.to_lowercase());
            if words.clone().next().is_some_and(|first| first != "entities" && first != "entity") {
                context.pairs.extend(words.chain([String::new()]).tuple_windows::<(_, _)>());
            }
        }
        for statement in &file.statements {
            match &statement.kind {
                StatementKind::Rows(rowers) => {
                    context.rowers.extend(rowers.iter().filter_map(Expr::as_name).map(String::from));
                }
                StatementKind::Sides(sides) => {
                    context.sides = sides.iter().map(|side| side.text.clone()).collect();
                }
                StatementKind::Legend(Legend::Keys { keys, .. }) if keys.last.is_none() => {
                    context.keys += &keys.first.text;
                }
                _ => {}
            }
        }
        context
    }

    pub(in crate::syntax) fn of_rule(entry: Rule) -> Self {
        Self { kind: (entry == Rule::graph_statement).then_some(Kind::Graph), ..Self::default() }
    }

    /// The rule that the file's statements are read by.
    pub(super) fn entry(&self) -> Rule {
        if self.kind == Some(Kind::Graph) { Rule::graph_statement } else { Rule::statement }
    }

    pub(super) fn may_be(&self, kind: Kind) -> bool {
        self.kind.is_none_or(|own| own == kind)
    }

    pub(super) fn declares(&self, word: &str) -> bool {
        self.names.contains(&word.to_lowercase())
    }

    /// Whether a rule has `word` with anything but `next` after it.
    pub(super) fn uses_without(&self, word: &str, next: &str) -> bool {
        let [word, next] = [word, next].map(str::to_lowercase);
        self.pairs.iter().any(|pair| pair.0 == word && pair.1 != next)
    }

    /// Whether the lines that declare names could be read.
    pub(super) fn knows_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// What `$name` stands for in the table of leads, if this file has such a thing.
    pub(super) fn value_of(&self, name: &str) -> Option<String> {
        let is_named = |rower: &&String| !["anyone", "everyone"].contains(&rower.to_lowercase().as_str());
        let rowers = self.rowers.iter().filter(is_named).collect_vec();
        match name {
            "rower" => rowers.into_iter().exactly_one().ok().cloned(),
            "rowing" if !rowers.is_empty() => {
                Some(rowers.iter().map(|rower| format!("{rower} present")).join(" or "))
            }
            "far" => Some(self.sides.last().map_or("right", String::as_str).into()),
            "keys" if !self.keys.is_empty() => Some(written_string(&self.keys)),
            _ => None,
        }
    }
}
