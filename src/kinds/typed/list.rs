//! Takes apart a line that lists several things, as a person or a program writes one.

use itertools::Itertools;

/// All but the first can be nothing else. `→` may also be a step to the right.
pub const ARROWS: [&str; 8] = ["→", "-->", "->", "=>", "⇒", "⟶", "➔", "➜"];

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];
const QUOTES: [(char, char); 4] = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];

/// A line without its label and its list's brackets, either of which may be on another line.
pub fn contents(line: &str, is_move: impl Fn(&str) -> bool) -> &str {
    unbracketed(unlabelled(line, is_move).trim()).trim().trim_end_matches(',')
}

/// Whether a line only heads those below it, as `Order:` does.
pub fn is_label(line: &str) -> bool {
    line.ends_with(':') && unlabelled(line, |_| false).is_empty()
}

/// Drops `Shortest path:` or `found =`. Other words before a colon may be moves gone wrong, so they stay.
fn unlabelled(line: &str, is_move: impl Fn(&str) -> bool) -> &str {
    const LONGEST_LABEL: usize = 100;
    const NOUNS: &str =
        "path route moves steps actions solution answer order expanded goal depth limit round";
    let Some((label, list)) = line.split_once([':', '=']) else { return line };
    if label.len() > LONGEST_LABEL || list.starts_with('>') {
        return line;
    }
    let words = label.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect_vec();
    // In `Path from S to G` and `Order with the bound on f at 2`, what might be a move is only spoken of.
    let is_spoken_of = |at: usize| {
        at > 0 && (matches!(words[at - 1], "from" | "to" | "on") || words[at].parse::<u32>().is_ok())
    };
    let has_move = words.iter().enumerate().any(|(at, word)| is_move(word) && !is_spoken_of(at));
    let has_noun =
        label.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| NOUNS.split(' ').contains(&word));
    let is_assignment = words.len() == 1 && list.trim_start().starts_with('[');
    if !has_move && (has_noun || is_assignment) { list } else { line }
}

fn unbracketed(list: &str) -> &str {
    let mut inside = list;
    for (opener, closer) in BRACKETS {
        // An empty pair is left to be refused, since it may stand for a move, such as an empty boat's.
        if list.chars().eq([opener, closer]) {
            return list;
        }
        inside = inside.strip_prefix(opener).unwrap_or(inside);
        if inside.matches(closer).count() > inside.matches(opener).count() {
            inside = inside.strip_suffix(closer).unwrap_or(inside);
        }
    }
    inside
}

/// What commas, semicolons and these arrows part. A list that is wrapped may begin or end with an arrow.
pub fn items<'t>(list: &'t str, arrows: &'t [&str]) -> impl Iterator<Item = &'t str> {
    let after_arrow = |text: &'t str| arrows.iter().find_map(|arrow| text.strip_prefix(arrow));
    let mut rest = after_arrow(list).filter(|rest| !rest.is_empty()).unwrap_or(list);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let (item, after) =
            first_part(rest, |text| text.starts_with([',', ';']) || after_arrow(text).is_some())?;
        rest = after_arrow(after).unwrap_or(after);
        Some(item.trim_end())
    })
}

pub fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

/// Splits a text where `ends` first holds of the rest, outside quotes and brackets. No part is empty.
pub fn first_part<'t>(text: &'t str, ends: impl Fn(&'t str) -> bool) -> Option<(&'t str, &'t str)> {
    if text.is_empty() {
        return None;
    }
    let unquoted_from = quotation(text).map_or(0, |(_, after)| text.len() - after.len());
    let mut depth = 0_usize;
    for (at, character) in text.char_indices().skip_while(|&(at, _)| at < unquoted_from) {
        if at > 0 && depth == 0 && ends(&text[at..]) {
            return Some(text.split_at(at));
        }
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Some((text, ""))
}

/// What stands in the quotes that a text begins with, and what follows them.
pub fn quotation(text: &str) -> Option<(&str, &str)> {
    QUOTES.iter().find_map(|&(opener, closer)| text.strip_prefix(opener)?.split_once(closer))
}

pub fn unquoted(item: &str) -> &str {
    match quotation(item) {
        Some((inside, "")) if !inside.trim_matches(is_gap).is_empty() => inside.trim(),
        _ => item,
    }
}
