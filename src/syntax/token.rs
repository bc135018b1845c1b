//! Cuts any text, valid or not, into tokens: enough to find where statements end,
//! to suggest corrections and to keep comments.

use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};

pub const FENCE: &str = "\"\"\"";

const PAIRS: &[&str] =
    &["==", "!=", "<=", ">=", "+=", "-=", "->", "..", "&&", "||", "//", "/*", "**", "<>", ":=", "=>", "++"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    String,
    Drawing,
    /// A string or drawing that is never closed.
    Unclosed,
    Comment,
    LineBreak,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    #[inline]
    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, TokenKind::Comment | TokenKind::LineBreak)
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

pub fn tokens(text: &str, from: usize) -> Tokens<'_> {
    Tokens { text, at: from }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        let first = rest.chars().next()?;
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let (kind, length) = match first {
            '\n' => (TokenKind::LineBreak, 1),
            '#' => (TokenKind::Comment, until(|c| c == '\n')),
            '"' if rest.starts_with(FENCE) => match rest[FENCE.len()..].find(FENCE) {
                Some(length) => (TokenKind::Drawing, length + 2 * FENCE.len()),
                None => (TokenKind::Unclosed, rest.len()),
            },
            '"' => string(rest),
            '0'..='9' => (TokenKind::Number, until(|c| !c.is_ascii_digit() && c != '_')),
            _ if first == '_' || is_xid_start(first) => (TokenKind::Word, until(|c| !is_xid_continue(c))),
            _ if rest.get(..2).is_some_and(|pair| PAIRS.contains(&pair)) => (TokenKind::Symbol, 2),
            _ => (TokenKind::Symbol, first.len_utf8()),
        };
        let start = self.text.len() - rest.len();
        self.at = start + length;
        Some(Token { kind, text: &rest[..length], start })
    }
}

/// A text as a file must write it, between quotes.
pub fn written_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn string(text: &str) -> (TokenKind, usize) {
    let mut escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        match character {
            '\n' => return (TokenKind::Unclosed, at),
            '"' if !escaped => return (TokenKind::String, at + 1),
            _ => escaped = character == '\\' && !escaped,
        }
    }
    (TokenKind::Unclosed, text.len())
}
