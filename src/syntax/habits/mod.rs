//! What people write in place of the language: each habit proposes an edit that might undo it.

mod blocks;
mod graphs;
mod symbols;
mod wording;

use std::ops::Range;

pub use blocks::{foreign_block, looks_like_row};

use super::grammar::{ParseError, Rule};
use super::token::{Token, tokens};
use crate::diagnostic::Code;

#[derive(Clone)]
pub struct Proposal {
    pub code: Code,
    pub message: String,
    pub label: String,
    /// `{}` stands for the corrected text.
    pub help: String,
    pub blamed: Range<usize>,
    /// In the order of the text.
    pub edits: Vec<(Range<usize>, String)>,
    /// What to show in place of the blamed text, where that is not what gets parsed.
    pub corrected: Option<String>,
    /// The mistake is certain, whether or not the statement then parses.
    pub sure: bool,
    /// It is likely enough to be one of several mistakes on a line.
    pub chains: bool,
}

impl Proposal {
    fn replace(
        code: Code,
        message: impl Into<String>,
        bytes: Range<usize>,
        replacement: impl Into<String>,
    ) -> Self {
        let edits = vec![(bytes.clone(), replacement.into())];
        Self {
            code,
            message: message.into(),
            label: String::new(),
            help: "write {}".into(),
            blamed: bytes,
            edits,
            corrected: None,
            sure: false,
            chains: true,
        }
    }

    fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    fn sure(self) -> Self {
        Self { sure: true, ..self }
    }

    fn alone(self) -> Self {
        Self { chains: false, ..self }
    }
}

/// A statement that failed to parse.
struct Scene<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// The token at which parsing failed, or the number of tokens if it ran out.
    at: usize,
    expected: &'a [Rule],
}

impl<'a> Scene<'a> {
    fn found(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at).copied()
    }

    fn before(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at.checked_sub(1)?).copied()
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn starts_with(&self, words: &[&str]) -> bool {
        self.tokens.first().is_some_and(|first| first.is_any(words))
    }

    /// The tokens that may have led the parser astray, nearest first.
    fn suspects(&self) -> impl Iterator<Item = Token<'a>> {
        let recent = self.tokens.iter().take(self.at + 1).skip(1).rev().take(4);
        self.tokens.first().into_iter().chain(recent).copied()
    }
}

/// The likeliest first.
pub fn proposals(entry: Rule, text: &str, failure: &ParseError) -> Vec<Proposal> {
    let tokens: Vec<Token> = tokens(text, 0).collect();
    let at = tokens.partition_point(|token| token.end() <= failure.at);
    let scene = Scene { text, tokens, at, expected: &failure.expected };
    let mut proposals = vec![];
    proposals.extend(symbols::comment(&scene));
    proposals.extend(symbols::quotes(&scene));
    if entry == Rule::graph_statement && !scene.starts_with(&["puzzle", "param", "def", "enum", "expect"]) {
        proposals.extend(graphs::proposals(&scene));
        proposals.extend(wording::misspellings(&scene));
        return proposals;
    }
    proposals.extend(symbols::foreign_symbol(&scene));
    proposals.extend(wording::reserved_name(&scene));
    proposals.extend(wording::articles(&scene));
    proposals.extend(wording::phrases(&scene));
    proposals.extend(wording::misspellings(&scene));
    proposals.extend(symbols::notation(&scene));
    proposals.extend(symbols::wrong_brackets(&scene));
    proposals.extend(symbols::quoted_names(&scene));
    proposals.extend(symbols::confusions(&scene));
    proposals.extend(symbols::unquoted(&scene));
    proposals.extend(wording::unknown_verb(&scene));
    proposals.extend(symbols::omissions(&scene));
    proposals.extend(wording::missing_keyword(&scene));
    proposals.extend(symbols::strays(&scene));
    proposals
}
