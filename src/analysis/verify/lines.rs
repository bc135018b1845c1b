//! The lines of an answer, without what only lays them out.

use crate::kinds::Model;

/// Each line with its number, less its comment, its step number and its closing punctuation. Some are empty.
pub fn lines<'a>(model: &'a dyn Model, answer: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    (1..).zip(answer.lines()).map(move |(number, line)| {
        let written = line.split('#').next().unwrap_or_default().trim().trim_end_matches(['.', ';', ',']);
        (number, without_step_number(model, written))
    })
}

/// Drops `3.`, `3)`, `(3)`, `3:`, `Step 3:`, a bullet, or a bare `3` that cannot be part of the move.
fn without_step_number<'a>(model: &dyn Model, written: &'a str) -> &'a str {
    let unbulleted =
        written.strip_prefix("- ").or(written.strip_prefix("* ")).unwrap_or(written).trim_start();
    let is_labelled = unbulleted.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("step "));
    let numbered = if is_labelled {
        unbulleted[5..].trim_start()
    } else {
        unbulleted.strip_prefix('(').unwrap_or(unbulleted)
    };
    let after_digits = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches([' ', '\t', '.', ')', ':']);
    if after_digits.len() == numbered.len() || rest.is_empty() || rest.starts_with(',') {
        return unbulleted;
    }
    let is_punctuated = is_labelled || after_digits.trim_start().starts_with(['.', ')']);
    if is_punctuated || !model.takes_number(after_digits.trim_start()) { rest } else { unbulleted }
}
