//! Small pieces of wording that messages and reports share.

use std::fmt::Display;

use itertools::Itertools;

/// Whether it commands a terminal, or changes the direction in which the text around it runs.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows control characters as visible marks, so that no text can command a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

fn printable_char(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\n' => '\n',
        '\t' => ' ',
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('?'),
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// At most `most` characters, with `…` where the rest was.
pub fn cropped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Source text as one short line.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 100;
    cropped(&text.split_whitespace().take(MOST).join(" "), MOST)
}

/// `spare_keys[2]` is "spare keys 2".
pub fn spoken(name: &str) -> String {
    name.replace(['_', '['], " ").replace(']', "")
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a capital, and a full stop unless it has an ending.
pub fn sentence(words: &str) -> String {
    capitalised(words) + if words.ends_with(['.', '!', '?', '…', '。', '！', '？']) { "" } else { "." }
}

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `1 step`, `2 steps`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a, b or c`, cut short if the list is long.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    let more = items.count();
    if more > 0 {
        shown.push(format!("{} more", grouped(more)));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// `` `a`, `b` or `c` ``.
pub fn choices(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items.into_iter().map(|item| format!("`{item}`")), "or")
}
