//! The texts and numbers that a statement spells out, whether or not they are ever evaluated.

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

/// Each with its sign. For `> 5` it is 6, and for `< 0` it is -1.
pub fn numbers(statement: &str) -> Vec<i64> {
    let tokens = tokens(statement, 0).filter(|token| !token.is_trivia()).collect_vec();
    let number = |(earlier, last, token): (&Token, &Token, &Token)| {
        let size: i64 = token.text.replace('_', "").parse().ok()?;
        let is_negative = last.is("-") && earlier.kind == TokenKind::Symbol && !earlier.is_any(&[")", "]"]);
        let (value, operator) = if is_negative { (-size, earlier) } else { (size, last) };
        Some(match operator.text {
            "^" => earlier.text.parse::<i64>().ok()?.checked_pow(value.try_into().ok()?)?,
            "*" => earlier.text.parse().map_or(value, |factor| value.saturating_mul(factor)),
            ">" => value.saturating_add(1),
            "<" if value <= 0 => value - 1,
            _ => value,
        })
    };
    tokens.iter().tuple_windows().filter_map(number).collect()
}

fn text_of(token: &Token) -> Option<String> {
    let inside = |quotes: usize| &token.text[quotes..token.text.len() - quotes];
    match token.kind {
        TokenKind::String => Some(inside(1).replace("\\\"", "\"").replace("\\\\", "\\")),
        TokenKind::Drawing => Some(inside(FENCE.len()).into()),
        _ => None,
    }
}
