//! Arrays as a program holds or prints them: `maze = [[0, 1], ...]`, lists of strings, and rows of decimals.

mod token;

use itertools::Itertools;

use super::numeral::{is_decimal, is_numeral};
use super::page::{ByteRange, Page, is_one_character};
use crate::diagnostic::{Code, Diagnostic, Fault};
use token::{Token, tokens, with_quotes};

pub enum Array {
    Items {
        rows: Vec<ByteRange>,
        has_decimals: bool,
    },
    /// What stands between each pair of quotes.
    Strings(Vec<ByteRange>),
}

pub fn items(text: &str, row: ByteRange) -> impl Iterator<Item = ByteRange> {
    tokens(text, row, true).filter(|(token, _)| token.is_item()).map(|(_, bytes)| bytes)
}

/// Whether a line gives an array a name, or hands it to a function.
pub fn is_head(line: &str) -> bool {
    line.contains(['=', '(']) && line.contains(['[', '{']) || line.ends_with(['=', '('])
}

/// Where the array starts: after any comments and imports, and after `maze =`.
fn start(page: &Page) -> Option<usize> {
    let is_preamble = |line: &str| {
        let line = line.trim_start();
        let is_comment = line.starts_with("/*") && line.ends_with("*/");
        line.is_empty()
            || is_comment
            || ["#", "//", "import ", "from "].iter().any(|opening| line.starts_with(opening))
    };
    const MOST_LINES: usize = 20;
    let first = page.line_texts().take(MOST_LINES).position(|line| !is_preamble(line))?;
    let line = page.line(first);
    let is_named = line.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '_');
    match line.split_once('=') {
        Some((name, _)) if is_named && !name.contains(['(', '"', '\'']) => {
            Some(page.lines[first].start + name.len() + 1)
        }
        // Above anything but an array, a line that starts with `#` is a row.
        _ if first > 0 && !is_head(line) && !line.trim_start().starts_with(['[', '{', '"', '\'']) => None,
        _ => Some(page.lines[first].start),
    }
}

pub fn find(page: &Page) -> Option<Result<Array, Fault>> {
    let text = page.text();
    let stretch = start(page)?..page.bytes.end;
    let is_opening = |token: &Token| !matches!(token, Token::Name | Token::LineEnd);
    let opening = tokens(text, stretch.clone(), false).map(|(token, _)| token).find(is_opening)?;
    let is_bare = !matches!(opening, Token::Open | Token::Quoted);
    if is_bare && !may_be_bare_array(page.line(0)) {
        return None;
    }
    let mut parser = Parser::default();
    if let Err(stray) = parser.read(text, stretch) {
        // A bracket and two items leave no doubt that an array was meant.
        let is_meant = opening == Token::Open && parser.items > 1;
        return if is_meant { Some(Err(out_of_place(page, stray))) } else { None };
    }
    if let Some(strings) = parser.strings(text) {
        return Some(Ok(Array::Strings(strings)));
    }
    if let Some(string) = parser.first_string {
        return Some(Err(out_of_place(page, string)));
    }
    let rows = match &parser.groups[..] {
        [only] => rows_by_line(text, only.clone()),
        _ => match parser.first_semicolon {
            Some(semicolon) => return Some(Err(out_of_place(page, semicolon))),
            None => parser.groups,
        },
    };
    let width = |row: &ByteRange| items(text, row.clone()).count();
    let is_wide = width(rows.first()?) > 1;
    let is_matrix = if is_bare {
        // In a single column, `1.1` is more likely three cells than one.
        let is_whole = |row: &ByteRange| text[row.clone()].ends_with(".0") || text[row.clone()].contains('+');
        let is_punctuated = parser.has_decimals || parser.first_semicolon.is_some();
        parser.numbers > parser.items / 2
            && (is_wide || rows.iter().all(is_whole))
            && (is_punctuated || rows.iter().map(width).all_equal())
    } else {
        is_wide || parser.first_semicolon.is_none() && opening == Token::Open
    };
    is_matrix.then_some(Ok(Array::Items { rows, has_decimals: parser.has_decimals }))
}

/// With no brackets or quotes, its first line must hold several items or a decimal.
fn may_be_bare_array(first: &str) -> bool {
    first.contains(|c: char| c.is_ascii_digit()) && first.trim().contains([' ', '\t', ',', ';', '.'])
}

#[derive(Default)]
struct Parser {
    /// The items in each innermost pair of brackets.
    groups: Vec<ByteRange>,
    open_group: Option<ByteRange>,
    /// Where each bracket that is open stands.
    brackets: Vec<ByteRange>,
    /// How many brackets stand around the items.
    item_depth: Option<usize>,
    /// The bracket around all the rows has closed.
    has_ended: bool,
    items: usize,
    numbers: usize,
    quoted: usize,
    has_decimals: bool,
    /// The first that is no single item, and the first among items.
    first_string: Option<ByteRange>,
    first_semicolon: Option<ByteRange>,
}

impl Parser {
    /// Fails with what is out of place.
    fn read(&mut self, text: &str, stretch: ByteRange) -> Result<(), ByteRange> {
        let mut previous = (Token::LineEnd, stretch.start..stretch.start);
        for (token, bytes) in tokens(text, stretch, false) {
            // Java joins its strings so.
            if token == Token::Character && self.quoted > 0 && &text[bytes.clone()] == "+" {
                continue;
            }
            if previous.0 == Token::Name && !matches!(token, Token::Name | Token::Open) {
                return Err(previous.1);
            }
            let is_in_place = match token {
                Token::Name | Token::Open => self.open_group.is_none(),
                Token::Close => !self.brackets.is_empty(),
                Token::Comma => !matches!(previous.0, Token::Comma | Token::Open),
                Token::Semicolon | Token::LineEnd => true,
                Token::Number | Token::Quoted | Token::Character => {
                    let touches = previous.0.is_item() && previous.1.end == bytes.start;
                    let depth = *self.item_depth.get_or_insert(self.brackets.len());
                    !touches && !self.has_ended && depth == self.brackets.len()
                }
            };
            if !is_in_place {
                return Err(bytes);
            }
            self.take(text, token, bytes.clone());
            previous = (token, bytes);
        }
        self.groups.extend(self.open_group.take());
        match self.brackets.pop() {
            Some(never_closed) => Err(never_closed),
            None if previous.0 == Token::Name => Err(previous.1),
            None => Ok(()),
        }
    }

    fn take(&mut self, text: &str, token: Token, bytes: ByteRange) {
        match token {
            Token::Open => self.brackets.push(bytes),
            Token::Close => {
                self.brackets.pop();
                self.groups.extend(self.open_group.take());
                self.has_ended |= self.item_depth.is_some_and(|depth| self.brackets.len() + 1 < depth);
            }
            Token::Semicolon if self.open_group.is_some() => _ = self.first_semicolon.get_or_insert(bytes),
            Token::Number | Token::Quoted | Token::Character => self.take_item(text, token, bytes),
            _ => {}
        }
    }

    fn take_item(&mut self, text: &str, token: Token, bytes: ByteRange) {
        let item = &text[bytes.clone()];
        self.items += 1;
        if token == Token::Number {
            self.numbers += 1;
            self.has_decimals |= is_decimal(item);
        } else if token == Token::Quoted {
            self.quoted += 1;
            if item.len() > 1 && !is_one_character(item) && !is_numeral(item) {
                self.first_string.get_or_insert(bytes.clone());
            }
        }
        let whole = with_quotes(token, bytes);
        self.open_group.get_or_insert(whole.clone()).end = whole.end;
    }

    /// The rows, if this is one list of strings, or a list for each.
    fn strings(&self, text: &str) -> Option<Vec<ByteRange>> {
        if self.quoted < self.items || self.groups.len() != 1 && self.groups.len() != self.items {
            return None;
        }
        let all = self.groups.iter().flat_map(|group| tokens(text, group.clone(), true));
        let quoted = all.filter(|(token, _)| *token == Token::Quoted);
        let without_line_end =
            |row: ByteRange| row.start..row.start + text[row].trim_end_matches("\\n").len();
        let rows = quoted.map(|(_, row)| without_line_end(row)).collect_vec();
        let is_long = |row: &ByteRange| !row.is_empty() && !is_one_character(&text[row.clone()]);
        rows.iter().any(is_long).then_some(rows)
    }
}

/// Where no brackets part the rows, line ends and semicolons do.
fn rows_by_line(text: &str, group: ByteRange) -> Vec<ByteRange> {
    let mut rows = vec![];
    let mut row: Option<ByteRange> = None;
    for (token, bytes) in tokens(text, group, true) {
        if token.is_item() {
            let whole = with_quotes(token, bytes);
            row.get_or_insert(whole.clone()).end = whole.end;
        } else if token != Token::Comma {
            rows.extend(row.take());
        }
    }
    rows.extend(row);
    rows
}

fn out_of_place(page: &Page, bytes: ByteRange) -> Fault {
    let is_bracket = matches!(&page.text()[bytes.clone()], "[" | "{" | "(");
    Diagnostic::new(Code::Drawing, "this is out of place in a matrix")
        .at(
            page.id.span(bytes),
            if is_bracket { "not expected here, or never closed" } else { "not expected here" },
        )
        .help("a row is numbers or single characters, with one comma between each two")
        .into()
}
