//! What each token is in its statement, which its spelling alone cannot tell.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::grammar::{self, Rule};
use super::graph::statement_rule;
use super::layout::passages;
use super::token::{Token, TokenKind, tokens};
use super::vocabulary;
use crate::diagnostic::SourceId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Keyword,
    Name,
    Number,
    Text,
    Comment,
    Punctuation,
}

/// Every token of a file, with the grammar's rule for it where its statement parses.
pub fn ruled_tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Option<Rule>)> {
    let entry = statement_rule(text);
    let mut rules = HashMap::new();
    for passage in passages(text, SourceId::MAIN).filter(|passage| passage.flaw.is_none()) {
        if let Ok(statement) = grammar::parse_all(entry, &passage.text) {
            // Parents come before their children, so each offset keeps its innermost rule.
            let pairs = statement.flatten();
            rules.extend(pairs.map(|pair| (passage.bytes.start + pair.as_span().start(), pair.as_rule())));
        }
    }
    let ruled = tokens(text, 0).map(move |token| (token, rules.get(&token.start).copied()));
    // Only the grammar knows that `<->`, `-2.5` or `Cluj-Napoca` is one token.
    ruled.coalesce(|(token, rule), (next, next_rule)| {
        let is_part = matches!(rule, Some(Rule::link | Rule::decimal | Rule::hyphenated | Rule::edge_form))
            && next_rule.is_none()
            && !next.is_trivia();
        if !is_part || next.start != token.end() {
            return Err(((token, rule), (next, next_rule)));
        }
        let kind = if token.is_word() { token.kind } else { next.kind };
        Ok((Token { kind, text: &text[token.start..next.end()], ..token }, rule))
    })
}

/// In a statement that does not parse, the spelling is all there is to go by.
fn is_keyword(word: Token, rule: Option<Rule>) -> bool {
    match rule {
        Some(rule) => !matches!(rule, Rule::name | Rule::hyphenated),
        None => vocabulary::is_keyword(word.text),
    }
}

pub fn classify(text: &str) -> impl Iterator<Item = (Range<usize>, Role)> {
    ruled_tokens(text).filter_map(|(token, rule)| {
        let role = match token.kind {
            TokenKind::Word if is_keyword(token, rule) => Role::Keyword,
            TokenKind::Word => Role::Name,
            TokenKind::Number => Role::Number,
            TokenKind::String | TokenKind::Drawing | TokenKind::Unclosed => Role::Text,
            TokenKind::Comment => Role::Comment,
            TokenKind::Symbol => Role::Punctuation,
            TokenKind::LineBreak => return None,
        };
        Some((token.bytes(), role))
    })
}
