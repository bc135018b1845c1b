//! Finds names that are one slip apart, without comparing every two.

use std::borrow::Cow;

use hashbrown::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Every two names are compared while that takes no more than this.
const COMPARISONS: usize = 1 << 18;
const SHORTEST_WORD: usize = 4;

/// A name that is near several others is one of a family, such as the words of a ladder, and no slip.
pub fn slips(names: &[String]) -> Vec<[usize; 2]> {
    let keys = names.iter().map(|name| folded(name)).collect_vec();
    let reach = (COMPARISONS / keys.len().max(1)).max(2);
    let mut pairs = vec![];
    let mut compare_neighbours = |order: &[usize]| {
        for (place, &one) in order.iter().enumerate() {
            let near =
                order[place + 1..].iter().take(reach).filter(|&&other| is_slip(&keys[one], &keys[other]));
            pairs.extend(near.map(|&other| [one.min(other), one.max(other)]));
        }
    };
    // A slip leaves a long beginning or a long end alone, so its two names are close in one of these orders.
    let mut order = (0..keys.len()).collect_vec();
    order.sort_by_key(|&name| &keys[name]);
    compare_neighbours(&order);
    order.sort_by_cached_key(|&name| ending(&keys[name]));
    compare_neighbours(&order);

    pairs.sort_unstable();
    pairs.dedup();
    let near = pairs.iter().flatten().copied().counts();
    pairs.retain(|&[one, other]| keys[one] == keys[other] || near[&one] == 1 && near[&other] == 1);
    pairs
}

/// Those that differ only in case, accents, spacing or a final point.
pub fn respellings(names: &[String]) -> Vec<[usize; 2]> {
    let mut last_with_key = HashMap::with_capacity(names.len());
    let pair = |(later, name): (usize, &String)| Some([last_with_key.insert(folded(name), later)?, later]);
    names.iter().enumerate().filter_map(pair).collect()
}

/// Its last bytes, backwards.
fn ending(key: &str) -> [u8; 16] {
    let mut bytes = key.bytes().rev();
    std::array::from_fn(|_| bytes.next().unwrap_or(0))
}

/// In lower case and without accents, with one space between its words, even those of `NewYork`. `1.0` is `1`.
fn folded(name: &str) -> Box<str> {
    let mut key = String::with_capacity(name.len());
    let mut previous = ' ';
    let plain: Cow<str> =
        if name.is_ascii() { name.into() } else { name.nfkd().filter(|&mark| !is_accent(mark)).collect() };
    for character in plain.trim_end_matches(".0").trim_end_matches('.').chars() {
        if previous.is_lowercase() && character.is_uppercase() {
            key.push(' ');
        }
        if !matches!(character, '_' | '-') && !character.is_whitespace() {
            key.extend(character.to_lowercase());
        } else if !key.ends_with(' ') {
            key.push(' ');
        }
        previous = character;
    }
    key.into()
}

/// A mark that is a letter itself, as a vowel sign is, tells words apart.
fn is_accent(character: char) -> bool {
    is_combining_mark(character) && !character.is_alphabetic()
}

/// A lost space between words; or, within a word that is not short, a lost letter, a wrong one or two swapped.
fn is_slip(one: &str, other: &str) -> bool {
    let (long, short) = if one.len() < other.len() { (other, one) } else { (one, other) };
    let start = shared_length(long.chars(), short.chars());
    let end = shared_length(long[start..].chars().rev(), short[start..].chars().rev());
    let differing = |name: &str| {
        let mut characters = name[start..name.len() - end].chars();
        [characters.next(), characters.next(), characters.next()]
    };
    let before = || long[..start].chars().rev().take_while(|character| character.is_alphabetic()).count();
    let after = || long[long.len() - end..].chars().take_while(|character| character.is_alphabetic()).count();
    match (differing(long), differing(short)) {
        ([None, ..], [None, ..]) => true,
        ([Some(' '), None, _], [None, ..]) => before() > 0 && after() > 0,
        ([Some(lost), None, _], [None, ..]) => {
            lost.is_alphabetic() && before() + 1 + after() >= SHORTEST_WORD
        }
        // Real words often differ in their first or last letter, or in one of only four.
        ([Some(right), None, _], [Some(wrong), None, _])
            if right.is_alphabetic() && wrong.is_alphabetic() =>
        {
            before() > 0 && after() > 0 && before() + after() >= SHORTEST_WORD
        }
        ([Some(first), Some(second), None], swapped) if swapped == [Some(second), Some(first), None] => {
            first.is_alphabetic() && second.is_alphabetic() && before() + 2 + after() >= SHORTEST_WORD
        }
        _ => false,
    }
}

/// In bytes.
fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(same, _)| same.len_utf8()).sum()
}
