//! What is written in a cell, or between quotes.

use std::fmt;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// A text as one number, which is what an expression works on. Equal texts have equal numbers.
///
/// One character is its code point, so that `"a".."z"` is a range. A matrix may hold millions of
/// different numbers, so those stand for themselves too. Only the few other texts need a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextId(pub i64);

/// The text "10" is 10 above this.
const NUMERAL_ZERO: i64 = 1 << 48;

/// The text at place 0 is -1, and so on downwards.
fn other_texts() -> MutexGuard<'static, IndexSet<String>> {
    static TEXTS: LazyLock<Mutex<IndexSet<String>>> = LazyLock::new(Mutex::default);
    TEXTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl TextId {
    pub fn of(text: &str) -> Self {
        if let &[ascii @ b' '..=b'~'] = text.as_bytes() {
            return Self(ascii.into());
        }
        let text = composed(text);
        if let Ok(only) = text.chars().exactly_one() {
            // As in a cell, every kind of space is the plain one.
            return Self(if only.is_whitespace() && only != '\t' { ' ' } else { only } as i64);
        }
        match text.parse::<i32>() {
            Ok(number) if number.to_string() == text => Self(NUMERAL_ZERO + i64::from(number)),
            _ => Self(-1 - other_texts().insert_full(text).0 as i64),
        }
    }

    /// Its code point, if it is one character.
    pub fn code(self) -> Option<i64> {
        (0..=char::MAX as i64).contains(&self.0).then_some(self.0)
    }

    /// In characters, as a reader sees them.
    pub fn length(self) -> usize {
        self.in_ascii(<[u8]>::len).unwrap_or_else(|| self.to_string().graphemes(true).count())
    }

    /// Counted from 1.
    pub fn character(self, place: i64) -> Option<Self> {
        let before = usize::try_from(place).ok()?.checked_sub(1)?;
        let in_ascii = self.in_ascii(|bytes| bytes.get(before).map(|&byte| Self(byte.into())));
        in_ascii.unwrap_or_else(|| self.to_string().graphemes(true).nth(before).map(Self::of))
    }

    /// Reads a text of the table in place, if each of its bytes is a character.
    fn in_ascii<T>(self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let place = usize::try_from(-1 - self.0).ok()?;
        let texts = other_texts();
        texts[place].is_ascii().then(|| read(texts[place].as_bytes()))
    }

    /// The number that it spells.
    #[inline]
    pub fn number(self) -> Option<i64> {
        match self.code() {
            Some(code) => char::from_u32(code as u32)?.to_digit(10).map(i64::from),
            None if self.0 > 0 => Some(self.0 - NUMERAL_ZERO),
            None => self.to_string().parse().ok(),
        }
    }
}

impl fmt::Display for TextId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.code() {
            Some(code) => {
                write!(out, "{}", char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            None if self.0 > 0 => write!(out, "{}", self.0 - NUMERAL_ZERO),
            None => out.write_str(&other_texts()[(-1 - self.0) as usize]),
        }
    }
}

/// Also without the selector that asks for an emoji.
fn composed(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).collect()
}

/// A cell's symbol as it is compared.
pub fn normal(symbol: &str) -> String {
    if symbol.trim().is_empty() && symbol != "\t" { " ".into() } else { composed(symbol) }
}

/// As a reader sees them.
pub fn characters(text: &str) -> Vec<String> {
    text.graphemes(true).map(normal).collect()
}

/// The default mark of a maze's start or goal.
pub fn is_end(symbol: &str) -> bool {
    matches!(symbol, "S" | "E" | "G")
}

pub fn is_number(symbol: &str) -> bool {
    symbol.parse::<i64>().is_ok()
}
