//! Matrices: integers parted by blanks, or integers and characters parted by commas.

use super::{Bytes, graphemes};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Open,
    Close,
    Comma,
    Integer,
    Character,
}

/// Each piece of a line. A quoted item is given without its quotes.
fn pieces(text: &str, line: Bytes) -> impl Iterator<Item = (Piece, Bytes)> {
    let mut at = line.start;
    std::iter::from_fn(move || {
        at = line.end - text[at..line.end].trim_start().len();
        let (piece, bytes) = match text.as_bytes()[at..line.end] {
            [] => return None,
            [b'[' | b'{', ..] => (Piece::Open, at..at + 1),
            [b']' | b'}', b';'] => (Piece::Close, at..at + 2),
            [b']' | b'}', ..] => (Piece::Close, at..at + 1),
            [b',', ..] => (Piece::Comma, at..at + 1),
            [quote @ (b'\'' | b'"'), _, ..] => {
                let (_, inner) = item(text, at + 1..line.end);
                if text.as_bytes()[inner.end..line.end].first() == Some(&quote) {
                    at = inner.end + 1;
                    return Some((Piece::Character, inner));
                }
                (Piece::Character, at..at + 1)
            }
            _ => item(text, at..line.end),
        };
        at = bytes.end;
        Some((piece, bytes))
    })
}

fn item(text: &str, rest: Bytes) -> (Piece, Bytes) {
    let bytes = &text.as_bytes()[rest.clone()];
    let sign = usize::from(bytes[0] == b'-');
    let end = rest.start + sign + bytes[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if end > rest.start + sign {
        (Piece::Integer, rest.start..end)
    } else {
        (Piece::Character, graphemes(text, rest.clone()).next().unwrap_or(rest))
    }
}

pub fn items(text: &str, row: Bytes) -> impl Iterator<Item = Bytes> {
    pieces(text, row)
        .filter(|(piece, _)| matches!(piece, Piece::Integer | Piece::Character))
        .map(|(_, bytes)| bytes)
}

/// The rows, if the lines are a matrix. A row ends with its line or at a closing bracket.
pub fn rows(text: &str, lines: &[Bytes], id: SourceId) -> Result<Option<Vec<Bytes>>, Fault> {
    let mut rows = vec![];
    let mut is_wide = false;
    for line in lines {
        let (mut row_start, mut previous): (usize, Option<(Piece, Bytes)>) = (line.start, None);
        let mut has_items = false;
        for (piece, bytes) in pieces(text, line.clone()) {
            let is_in_order = match (&previous, piece) {
                (Some((Piece::Integer, before)), Piece::Integer) => before.end < bytes.start,
                (
                    Some((Piece::Integer | Piece::Character, _)),
                    Piece::Integer | Piece::Character | Piece::Open,
                ) => false,
                (Some((Piece::Close, _)), Piece::Integer | Piece::Character)
                | (None | Some((Piece::Comma | Piece::Open, _)), Piece::Comma) => false,
                _ => true,
            };
            if !is_in_order {
                // A bracket and a whole row leave no doubt that a matrix was meant.
                let is_meant = is_wide && text[lines[0].clone()].trim_start().starts_with(['[', '{']);
                let error = Diagnostic::new(Code::Drawing, "this is out of place in a matrix")
                    .at(id.span(bytes), "not expected here");
                return if is_meant {
                    Err(error
                        .help("a row is integers or single characters, with one comma between each two")
                        .into())
                } else {
                    Ok(None)
                };
            }
            match piece {
                Piece::Integer | Piece::Character => is_wide |= std::mem::replace(&mut has_items, true),
                Piece::Close if std::mem::take(&mut has_items) => {
                    rows.push(std::mem::replace(&mut row_start, bytes.end)..bytes.end)
                }
                _ => {}
            }
            previous = Some((piece, bytes));
        }
        rows.extend(has_items.then_some(row_start..line.end));
    }
    let is_bracketed = text[lines[0].clone()].trim_start().starts_with(['[', '{']);
    Ok(((is_wide || is_bracketed) && !rows.is_empty()).then_some(rows))
}
