//! Matrices: integers parted by blanks, or integers and characters parted by commas.

use super::page::{ByteRange, graphemes};
use crate::diagnostic::{Code, Diagnostic, Fault, SourceId, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Open,
    Close,
    Comma,
    Integer,
    Character,
}

/// Each piece of a line. A quoted item is given without its quotes.
fn pieces(text: &str, line: ByteRange) -> impl Iterator<Item = (Piece, ByteRange)> {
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

fn item(text: &str, rest: ByteRange) -> (Piece, ByteRange) {
    let bytes = &text.as_bytes()[rest.clone()];
    let sign = usize::from(bytes[0] == b'-');
    let end = rest.start + sign + bytes[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if end > rest.start + sign {
        (Piece::Integer, rest.start..end)
    } else {
        (Piece::Character, graphemes(text, rest.clone()).next().unwrap_or(rest))
    }
}

pub fn items(text: &str, row: ByteRange) -> impl Iterator<Item = ByteRange> {
    pieces(text, row)
        .filter(|(piece, _)| matches!(piece, Piece::Integer | Piece::Character))
        .map(|(_, bytes)| bytes)
}

/// The rows, if the lines are a matrix. A row ends with its line or at a closing bracket.
pub fn rows(text: &str, lines: &[ByteRange], id: SourceId) -> Result<Option<Vec<ByteRange>>, Fault> {
    let is_bracketed = text[lines[0].clone()].trim_start().starts_with(['[', '{']);
    let mut rows = vec![];
    // Whether some row has two items.
    let mut is_wide = false;
    for line in lines {
        let mut row_start = line.start;
        let mut has_items = false;
        let mut previous = None;
        let mut previous_end = line.start;
        for (piece, bytes) in pieces(text, line.clone()) {
            if !may_follow(previous, piece, previous_end < bytes.start) {
                // A bracket and a whole row leave no doubt that a matrix was meant.
                return if is_bracketed && is_wide { Err(out_of_place(id.span(bytes))) } else { Ok(None) };
            }
            match piece {
                Piece::Integer | Piece::Character => {
                    is_wide |= has_items;
                    has_items = true;
                }
                Piece::Close if has_items => {
                    rows.push(row_start..bytes.end);
                    row_start = bytes.end;
                    has_items = false;
                }
                _ => {}
            }
            previous = Some(piece);
            previous_end = bytes.end;
        }
        if has_items {
            rows.push(row_start..line.end);
        }
    }
    let is_matrix = (is_wide || is_bracketed) && !rows.is_empty();
    Ok(is_matrix.then_some(rows))
}

fn may_follow(previous: Option<Piece>, piece: Piece, has_blank_between: bool) -> bool {
    use Piece::*;
    match (previous, piece) {
        (Some(Integer), Integer) => has_blank_between,
        (Some(Integer | Character), Integer | Character | Open) => false,
        (Some(Close), Integer | Character) => false,
        (None | Some(Comma | Open), Comma) => false,
        _ => true,
    }
}

fn out_of_place(span: Span) -> Fault {
    Diagnostic::new(Code::Drawing, "this is out of place in a matrix")
        .at(span, "not expected here")
        .help("a row is integers or single characters, with one comma between each two")
        .into()
}
