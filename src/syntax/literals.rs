//! The texts that a statement spells out, whether or not they are ever evaluated.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::token::{FENCE, Token, TokenKind, tokens};

pub enum Literal {
    /// A string, or the inside of a drawing.
    Text(String),
    Range(RangeInclusive<char>),
}

pub fn literals(statement: &str) -> Vec<Literal> {
    let tokens = tokens(statement, 0).filter(|token| !token.is_trivia()).collect_vec();
    let character = |token| text_of(token)?.chars().exactly_one().ok();
    let ranges = tokens.iter().tuple_windows().filter(|(_, dots, _)| dots.is(".."));
    let ranges = ranges.filter_map(|(first, _, last)| Some(character(first)?..=character(last)?));
    tokens.iter().filter_map(text_of).map(Literal::Text).chain(ranges.map(Literal::Range)).collect()
}

fn text_of(token: &Token) -> Option<String> {
    let inside = |quotes: usize| &token.text[quotes..token.text.len() - quotes];
    match token.kind {
        TokenKind::String => Some(inside(1).replace("\\\"", "\"").replace("\\\\", "\\")),
        TokenKind::Drawing => Some(inside(FENCE.len()).into()),
        _ => None,
    }
}
