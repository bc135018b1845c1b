//! Several moves in few words: `right x2`, `RRDD` and `up up left`.

use super::compass::is_run;
use super::list::{first_part, is_gap, unquoted};
use super::{LONGEST_MOVE, TypedLine, TypedMove};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The move that a text is as it stands, or else with a count after it.
pub fn one_move(text: &str, is_move: impl Fn(&str) -> bool) -> Option<TypedMove<'_>> {
    if text.len() > LONGEST_MOVE {
        return None;
    }
    if is_move(text) {
        return Some(TypedMove::once(text));
    }
    let sign = text.rfind(TIMES)?;
    let (repeated, count) = text.split_at(text[..sign].strip_suffix('(').map_or(sign, str::len));
    let (times, after) = leading_count(count).filter(|&(times, _)| times > 0)?;
    let repeated = unquoted(repeated.trim_end());
    // A puzzle may have a move called `x2`.
    (after.is_empty() && is_move(repeated) && !is_move(count)).then_some(TypedMove { text: repeated, times })
}

/// The count that a text begins with, as `x2`, `* 2` or `(x2)`, and what follows it.
fn leading_count(text: &str) -> Option<(u64, &str)> {
    let bracketed = text.strip_prefix('(');
    let number = bracketed.unwrap_or(text).strip_prefix(TIMES)?.trim_start();
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &number[..number.len() - after.len()];
    if digits.is_empty() {
        return None;
    }
    let after = if bracketed.is_some() { after.strip_prefix(')')? } else { after };
    // A wall or a limit is met long before the greatest count.
    Some((digits.parse().unwrap_or(u64::MAX), after))
}

/// What blanks part. A count stays with the word before it.
pub fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let text = rest.trim_start_matches(is_gap);
        let (_, after) = first_part(text, |after| after.starts_with(is_gap))?;
        rest = match leading_count(after.trim_start()) {
            Some((_, beyond)) if beyond.is_empty() || beyond.starts_with(is_gap) => beyond,
            _ => after,
        };
        Some(unquoted(&text[..text.len() - rest.len()]))
    })
}

/// The moves that a word stands for. One that stands for none is passed on, to be refused.
pub fn spelled_out(word: &str, is_move: impl Fn(&str) -> bool) -> TypedLine<'_> {
    if let Some(only) = one_move(word, &is_move) {
        return only.alone();
    }
    let letters = || word.split_inclusive(|_| true);
    if is_run(word) && letters().next().is_some_and(is_move) {
        return Box::new(letters().map(TypedMove::once));
    }
    TypedMove::once(word).alone()
}
