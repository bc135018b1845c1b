//! Finds the rows of an array as a program holds or prints it: `maze = [[0, 1], ...]`, or a list of strings.

use super::matrix::is_cell;
use super::numeral::is_numeral;
use super::page::{ByteRange, Page, is_one_character};
use super::{Hints, ShapeName};
use crate::diagnostic::{Code, Diagnostic, Fault};

pub enum Array<'a> {
    /// Each row from its first item to its last.
    Items(Page<'a>),
    /// What stands between each pair of quotes, which may have any shape.
    Strings(Page<'a>),
}

/// Whether a line gives an array a name, hands it to a function, or holds a part of it.
pub fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    let is_assignment = |(_, value): (&str, &str)| {
        value.is_empty() || value.contains(['[', '{', '"', '\'']) || value.trim_start().starts_with('(')
    };
    let is_list = line.starts_with(['[', '{', ']', '}', ')'])
        && (!line.ends_with(']') || line.contains([',', '"', '\'']));
    let is_string = line.starts_with(['"', '\'']) && !line.contains("\",\"");
    let is_preamble = line.starts_with("import ") || line.starts_with("/*");
    line.split_once(['=', '(']).is_some_and(is_assignment) || is_list || is_string || is_preamble
}

pub fn find<'a>(page: &Page<'a>, hints: &Hints) -> Result<Option<Array<'a>>, Fault> {
    let text = page.text();
    let mut scanner = Scanner { text, at: page.lines[0].start, end: page.bytes.end, ..Scanner::default() };
    if let Err(stray) = scanner.scan() {
        // A bracket and two items leave no doubt that an array was meant.
        let is_meant = scanner.depth_of_items.is_some_and(|depth| depth > 0)
            && (scanner.has_pair || !scanner.strings.is_empty());
        return if is_meant && hints.shape.is_none() { Err(out_of_place(page, stray)) } else { Ok(None) };
    }
    let rows = |lines| Page { lines, is_cropped: true, ..page.clone() };
    let Scanner { groups, strings, items, depth_of_items, has_pair, name, .. } = scanner;
    let is_bracketed = depth_of_items.is_some_and(|depth| depth > 0);
    let is_row = |string: &ByteRange| {
        let string = &text[string.clone()];
        let may_be_field = !is_bracketed && has_pair && is_numeral(string);
        !string.is_empty() && !is_one_character(string) && !may_be_field
    };
    if strings.len() == items && (groups.len() == 1 || groups.len() == items) && strings.iter().any(is_row) {
        let lines = strings.into_iter().flat_map(|string| between_line_ends(text, string));
        return Ok(Some(Array::Strings(rows(lines.collect()))));
    }
    if !is_bracketed || !hints.allows(ShapeName::Matrix) || !has_pair && hints.is_grid && groups.len() == 1 {
        return Ok(None);
    }
    if matches!(&groups[..], [only] if only.len() == 1) && name.is_some_and(|name| name.contains("][")) {
        return Err(out_of_place(page, groups[0][0].clone()));
    }
    let whole = |parts: &Vec<ByteRange>| parts[0].start..parts[parts.len() - 1].end;
    let is_list = has_pair || groups.iter().flatten().all(|item| is_cell(&text[item.clone()]));
    // Where no brackets part the rows, line ends and semicolons do.
    let lines = if let [only] = &groups[..] { only.clone() } else { groups.iter().map(whole).collect() };
    Ok(is_list.then(|| Array::Items(rows(lines))))
}

/// A string may hold several rows, with `\n` after each.
fn between_line_ends(text: &str, string: ByteRange) -> impl Iterator<Item = ByteRange> {
    let inside = &text[string.clone()];
    let mut start = string.start;
    inside.strip_suffix("\\n").unwrap_or(inside).split("\\n").map(move |row| {
        start += row.len() + 2;
        start - row.len() - 2..start - 2
    })
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    end: usize,
    /// For each innermost pair of brackets, the stretches of items between its line ends and semicolons.
    groups: Vec<Vec<ByteRange>>,
    strings: Vec<ByteRange>,
    items: usize,
    depth: usize,
    depth_of_items: Option<usize>,
    is_in_group: bool,
    is_in_stretch: bool,
    /// Two items stand on one line.
    has_pair: bool,
    /// The bracket around all the rows has closed.
    has_ended: bool,
    /// The last name that was assigned to.
    name: Option<&'a str>,
}

impl<'a> Scanner<'a> {
    /// Fails with what is out of place.
    fn scan(&mut self) -> Result<(), ByteRange> {
        const LONGEST_PREAMBLE: usize = 10_000;
        let (mut previous, top) = ('\n', self.at);
        while let Some(first) = self.rest().chars().next() {
            let start = self.at;
            let here = start..start + first.len_utf8();
            if first.is_whitespace() && first != '\n' {
                self.at = here.end;
                continue;
            }
            let skipped =
                self.remark_length().max(if previous == '\n' { self.assignment_length()? } else { 0 });
            if skipped > 0 {
                self.at += skipped;
                continue;
            }
            self.at = here.end;
            match first {
                _ if self.items == 0 && start - top > LONGEST_PREAMBLE => return Err(here),
                '[' | '{' | '(' if self.is_in_group => return Err(here),
                '[' | '{' | '(' => self.depth += 1,
                ']' | '}' | ')' => {
                    self.depth = self.depth.saturating_sub(1);
                    (self.is_in_group, self.is_in_stretch) = (false, false);
                    self.has_ended |= self.depth_of_items.is_some_and(|depth| self.depth + 1 < depth);
                }
                ',' if matches!(previous, ',' | '[' | '{' | '(') => return Err(here),
                ',' => {}
                '\n' | ';' => self.is_in_stretch = false,
                '+' | '\\' if !self.strings.is_empty() => {}
                _ => self.word(start)?,
            }
            previous = first;
        }
        match self.groups.last() {
            Some(group) if self.is_in_group && self.depth > 0 => Err(group[0].clone()),
            _ => Ok(()),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// An item, or the name of a type or a function, such as `np.array`.
    fn word(&mut self, start: usize) -> Result<(), ByteRange> {
        let text = &self.text[start..self.end];
        let closer =
            text.strip_prefix(['"', '\'']).and_then(|inside| inside.find([text.as_bytes()[0].into(), '\n']));
        if let Some(length) = closer.filter(|&length| !text[1 + length..].starts_with('\n')) {
            self.strings.push(start + 1..start + 1 + length);
            self.at = start + length + 2;
            return self.item(start..self.at);
        }
        let is_end = |c: char| c.is_whitespace() || ",;[]{}()".contains(c);
        self.at += self.rest().find(is_end).unwrap_or(self.rest().len());
        let word = &self.text[start..self.at];
        let is_name = word.starts_with(char::is_alphabetic) && word.len() > 1 && !is_numeral(word);
        let opens = self.rest().trim_start().starts_with(['[', '{', '(']);
        match word {
            _ if !self.is_in_group && is_name && (opens || word == "new") => Ok(()),
            _ if self.depth == 0 => Err(start..self.at),
            _ => self.item(start..self.at),
        }
    }

    fn item(&mut self, bytes: ByteRange) -> Result<(), ByteRange> {
        if self.has_ended || *self.depth_of_items.get_or_insert(self.depth) != self.depth {
            return Err(bytes);
        }
        self.items += 1;
        if !self.is_in_group {
            self.groups.push(vec![]);
        }
        let group = self.groups.last_mut().expect("one is open");
        match group.last_mut().filter(|_| self.is_in_stretch) {
            Some(stretch) => (stretch.end, self.has_pair) = (bytes.end, true),
            None => group.push(bytes),
        }
        (self.is_in_group, self.is_in_stretch) = (true, true);
        Ok(())
    }

    /// Of `maze =`. Several must number the rows in order, as `row[0] =` and `row[1] =` do.
    fn assignment_length(&mut self) -> Result<usize, ByteRange> {
        let line = self.rest().split('\n').next().unwrap_or_default();
        if self.depth > 0 || !line.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Ok(0);
        }
        let Some((name, _)) = line.split_once('=').filter(|(name, _)| !name.contains(['(', '"', '\'']))
        else {
            return Ok(0);
        };
        let parts = |name: &str| {
            let (digits, stem): (String, String) = name.trim().chars().partition(char::is_ascii_digit);
            (stem, digits.parse::<u32>().ok().map(u64::from))
        };
        let (stem, number) = parts(name);
        let is_row = number.is_some() && (stem.contains('[') || stem.contains("row"));
        let follows = |(earlier, before): (String, Option<u64>)| {
            is_row && earlier == stem && before.map(|n| n + 1) == number
        };
        if self.name.replace(name).is_some_and(|earlier| self.items > 0 && !follows(parts(earlier))) {
            return Err(self.at..self.at + name.trim_end().len());
        }
        Ok(name.len() + 1)
    }

    /// Of a comment, an import, or numpy's `dtype=int`.
    fn remark_length(&self) -> usize {
        let text = self.rest();
        let up_to = |ends: &[char]| text.find(ends).unwrap_or(text.len());
        let is_word =
            |rest: &[u8]| rest.get(..2).is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic));
        let is_in_row = self.is_in_stretch && self.strings.is_empty() || self.text[..self.at].ends_with('[');
        match text.as_bytes() {
            [b'/', b'/', ..] => up_to(&['\n']),
            [b'/', b'*', ..] => text.find("*/").map_or(text.len(), |end| end + 2),
            [b'#', rest @ ..] => match rest.trim_ascii_start() {
                // Then it is a wall.
                [b',' | b']' | b'}' | b')', ..] => 0,
                rest if is_in_row && !is_word(rest) => 0,
                _ => up_to(&['\n']),
            },
            _ if text.starts_with("dtype") => up_to(&['\n', ')']),
            _ if text.starts_with("import ") || text.starts_with("from ") => up_to(&['\n']),
            _ => 0,
        }
    }
}

fn out_of_place(page: &Page, bytes: ByteRange) -> Fault {
    Diagnostic::new(Code::Drawing, "this is out of place in an array")
        .at(page.id.span(bytes), "not expected here, or in a bracket that is never closed")
        .help("keep only the drawing: a pair of brackets for each row, with one comma between each two items")
        .into()
}
