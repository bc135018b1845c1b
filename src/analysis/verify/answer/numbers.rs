//! The numbers that stand beside moves: counts, and values of places.

use super::words::{Words, has_any, is_among, is_number, plain};

pub const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The whole number that a text begins with, and what follows it.
pub fn split_digits(text: &str) -> Option<(u64, &str)> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_decimal =
        after.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    // A wall or a limit is met long before the greatest count.
    let number = text[..text.len() - after.len()].parse().unwrap_or(u64::MAX);
    (after.len() < text.len() && !is_decimal).then_some((number, after))
}

pub struct Prefix {
    pub number: u64,
    /// A sign or the move itself follows at once, so it numbers no step.
    pub is_count: bool,
}

/// A number in front of a move: `2`, `2x`, or the `2` of `2R`.
pub fn prefix(words: Words) -> Option<(Prefix, Words)> {
    let (number, after) = split_digits(&words.line[words.start()..])?;
    let signed = after.trim_start().strip_prefix(TIMES);
    if signed.unwrap_or(after).trim_start().starts_with('(') && (signed.is_some() || after.starts_with('(')) {
        return None;
    }
    let is_count = signed.is_some() || after.starts_with(char::is_alphabetic);
    Some((Prefix { number, is_count }, words.before(signed.unwrap_or(after))))
}

/// A count that can be nothing else: `x2`, `* 2`, `(x2)`, `2 times` or `twice`.
pub fn count(words: Words) -> Option<(u64, Words)> {
    let text = words.line[words.at..].trim_start();
    let text = text.strip_prefix('(').unwrap_or(text);
    if let Some(after) = text.strip_prefix("twice") {
        return Some((2, words.before(after)));
    }
    let (times, after) = match text.strip_prefix(TIMES) {
        Some(number) => split_digits(number.trim_start())?,
        None => split_digits(text).and_then(|(times, after)| Some((times, after.strip_prefix(" times")?)))?,
    };
    Some((times, words.before(after)))
}

/// What stands in the brackets that come next, if it is such as `(6)` or `[g: 2, h: 4]`.
pub fn bracketed_value(words: Words<'_>) -> Option<(&str, Words<'_>)> {
    const LONGEST: usize = 60;
    let text = words.line[words.at..].trim_start().strip_prefix(|c| "([".contains(plain(c)))?;
    let (length, closer) = text.char_indices().take(LONGEST).find(|&(_, c)| ")]".contains(plain(c)))?;
    let mut parts = Words::of(&text[..length]).texts();
    let is_value = !has_any(&text[..length], "([")
        && parts.clone().any(is_number)
        && parts.all(|word| is_number(word) || is_among(word, "f g h d n cost depth km"));
    is_value.then(|| (&text[..length], words.before(&text[length + closer.len_utf8()..])))
}

/// Such as `f = 6`.
pub fn named_value(mut words: Words<'_>) -> Option<(&str, Words<'_>)> {
    let start = words.start();
    let is_named = matches!(words.next_text()?, "f" | "g" | "h") && has_any(words.gap(), "=");
    words.next_text().filter(|&number| is_named && is_number(number))?;
    Some((&words.line[start..words.at], words))
}
