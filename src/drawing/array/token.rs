//! Cuts an array's text into brackets, items and what parts them.

use crate::drawing::numeral::{self, is_numeral};
use crate::drawing::page::{ByteRange, graphemes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Open,
    Close,
    Comma,
    Semicolon,
    LineEnd,
    /// Of a type or a function, such as `np.array`.
    Name,
    Number,
    Quoted,
    Character,
}

impl Token {
    pub fn is_item(self) -> bool {
        matches!(self, Self::Number | Self::Quoted | Self::Character)
    }
}

/// Comments are left out, and a quoted item is given without its quotes.
pub fn tokens(
    text: &str,
    stretch: ByteRange,
    mut is_in_row: bool,
) -> impl Iterator<Item = (Token, ByteRange)> {
    let mut at = stretch.start;
    std::iter::from_fn(move || {
        let rest = loop {
            let rest = text[at..stretch.end].trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
            match remark_length(rest, is_in_row) {
                0 => break rest,
                length => at = stretch.end - rest.len() + length,
            }
        };
        let start = stretch.end - rest.len();
        let (token, length) = first_token(rest)?;
        at = start + length;
        // C and Java mark a float so.
        if token == Token::Number && rest[..length].contains('.') && rest[length..].starts_with(['f', 'F']) {
            at += 1;
        }
        is_in_row = token.is_item() || is_in_row && !matches!(token, Token::Open | Token::Close);
        Some((token, if token == Token::Quoted { start + 1..at - 1 } else { start..start + length }))
    })
}

/// The length of the comment, or of numpy's `dtype=int`, that a text starts with.
fn remark_length(text: &str, is_in_row: bool) -> usize {
    let up_to = |ends: &[char]| text.find(ends).unwrap_or(text.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => up_to(&['\n']),
        [b'/', b'*', ..] => text.find("*/").map_or(text.len(), |end| end + 2),
        [b'd', b't', b'y', b'p', b'e', ..] => up_to(&['\n', ')']),
        [b'#', rest @ ..] => match rest.trim_ascii_start() {
            // Then it is a wall.
            [b',' | b']' | b'}' | b')', ..] => 0,
            [first, second, ..] if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() => {
                up_to(&['\n'])
            }
            _ if is_in_row => 0,
            _ => up_to(&['\n']),
        },
        _ => 0,
    }
}

fn first_token(text: &str) -> Option<(Token, usize)> {
    let token = match *text.as_bytes().first()? {
        b'[' | b'{' | b'(' => Token::Open,
        b']' | b'}' | b')' => Token::Close,
        b',' => Token::Comma,
        b';' => Token::Semicolon,
        b'\n' => Token::LineEnd,
        quote @ (b'"' | b'\'') => match memchr::memchr2(quote, b'\n', &text.as_bytes()[1..]) {
            Some(length) if text.as_bytes()[1 + length] == quote => return Some((Token::Quoted, length + 2)),
            _ => Token::Character,
        },
        _ => return first_item(text),
    };
    Some((token, 1))
}

fn first_item(text: &str) -> Option<(Token, usize)> {
    let number = numeral::length(text);
    if number > 0 {
        return Some((Token::Number, number));
    }
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let name =
            text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.:!<>".contains(byte)).count();
        if name > 1 {
            return Some((if is_numeral(&text[..name]) { Token::Number } else { Token::Name }, name));
        }
    }
    Some((Token::Character, graphemes(text, 0..text.len()).next()?.end))
}

pub fn with_quotes(token: Token, bytes: ByteRange) -> ByteRange {
    if token == Token::Quoted { bytes.start - 1..bytes.end + 1 } else { bytes }
}
