//! The words of a line, and the gaps between them.

use std::ops::Range;

pub use crate::kinds::is_among;

/// A full-width mark as its plain one.
pub fn plain(character: char) -> char {
    match character {
        '、' => ',',
        '。' => '.',
        '！'..='～' if !character.is_alphanumeric() => {
            char::from_u32(character as u32 - 0xfee0).unwrap_or(character)
        }
        _ => character,
    }
}

pub fn has_any(text: &str, marks: &str) -> bool {
    text.chars().any(|character| marks.contains(plain(character)))
}

/// Whether a gap is more than a blank, so that a move of several words is unlikely to span it.
pub fn is_break(gap: &str) -> bool {
    has_any(gap, ",;|/.>→⇒⟶➔➜'\"‘’“”")
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub line: &'a str,
    /// Where the last word ended.
    pub at: usize,
    /// Whether `→` and `>` are steps to the right. Otherwise they only part two words.
    pub has_arrow_moves: bool,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        Self { line, at: 0, has_arrow_moves: false }
    }

    pub fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.map(move |bytes| &self.line[bytes])
    }

    pub fn next_text(&mut self) -> Option<&'a str> {
        self.next().map(|bytes| &self.line[bytes])
    }

    pub fn peek(mut self) -> Option<&'a str> {
        self.next_text()
    }

    pub fn after_one(mut self) -> Self {
        self.next();
        self
    }

    /// Of the next word, or else the end of the line.
    pub fn start(self) -> usize {
        let mut characters =
            self.line[self.at..].char_indices().map(|(at, character)| (self.at + at, character));
        characters.find(|&(at, character)| !self.is_gap(at, character)).map_or(self.line.len(), |(at, _)| at)
    }

    pub fn gap(self) -> &'a str {
        &self.line[self.at..self.start()]
    }

    pub fn is_at_break(self) -> bool {
        self.peek().is_none() || is_break(self.gap())
    }

    pub fn from(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// Those of `rest`, with which the line ends.
    pub fn before(self, rest: &str) -> Self {
        self.from(self.line.len() - rest.len())
    }

    fn is_gap(self, at: usize, character: char) -> bool {
        if character.is_alphanumeric() {
            return false;
        }
        let (before, after) = (&self.line[..at], &self.line[at + character.len_utf8()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        match plain(character) {
            '.' => !before.ends_with(is_digit) || !after.starts_with(is_digit),
            // It is emphasis, but for `A*` and `R*2`.
            '*' if before.ends_with('*') || after.starts_with('*') => true,
            '*' => !before.ends_with(char::is_alphanumeric) && !after.trim_start().starts_with(is_digit),
            '→' | '>' => !self.has_arrow_moves,
            mark => mark.is_whitespace() || ",;|/:=-–—+⇒⟶➔➜()[]{}'\"‘’“”`•!\u{fe0f}\u{200b}".contains(mark),
        }
    }
}

impl Iterator for Words<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let start = Some(self.start()).filter(|&start| start < self.line.len())?;
        let mut characters = self.line[start..].char_indices().map(|(at, character)| (start + at, character));
        self.at = characters
            .find(|&(at, character)| self.is_gap(at, character))
            .map_or(self.line.len(), |(at, _)| at);
        Some(start..self.at)
    }
}

/// Where a stretch of a line ends once its brackets are closed, if their closers come next and it has no others.
pub fn closed(line: &str, start: usize, mut end: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for mark in line[start..end].chars().map(plain) {
        depth =
            if "([".contains(mark) { depth + 1 } else { depth.checked_sub(")]".contains(mark).into())? };
    }
    for _ in 0..depth {
        let rest =
            line[end..].trim_start_matches([' ', '"', '\'']).strip_prefix(|c| ")]".contains(plain(c)))?;
        end = line.len() - rest.len();
    }
    Some(end)
}
