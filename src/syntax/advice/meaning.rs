//! Whether a change to a statement keeps what the statement says.
//!
//! That the file then checks is no proof: without its comma, `cost 1,5` checks too. So no fix is offered
//! that loses a number, a declared name or a negation, or that makes two entities out of one name.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, is_nfkc};

use super::Context;
use crate::syntax::token::{Token, TokenKind, tokens};

/// What denies, in the language or in English.
const DENIALS: &[&str] = &[
    "not", "no", "nor", "neither", "none", "nobody", "never", "cannot", "unless", "without", "except", "!",
    "!=", "<>", "≠",
];
/// The language's words that have a denial in them.
const PROHIBITIONS: &[&str] = &["forbid", "absent", "harm", "harms", "unsolvable"];
const DENYING_PREFIXES: &[&str] = &["un", "non", "not", "no", "in", "dis", "non_", "not_", "no_"];
/// Names that are built in, and are plain English too: "left alone".
const PLAIN_WORDS: &[&str] = &["left", "everyone", "anyone"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It mends a word or a symbol, so all else must stay as often as it is there.
    Slip,
    /// It may say once what was said twice.
    Rewording,
}

pub fn keeps_meaning(old: &str, new: &str, change: Change, context: &Context) -> bool {
    let is_name = |token: &Token| {
        let is_multiplier =
            token.text.strip_prefix(['x', 'X']).is_some_and(|rest| rest.parse::<u64>().is_ok());
        token.is_word() && context.declares(token.text) && !token.is_any(PLAIN_WORDS) && !is_multiplier
    };
    let names = tokens(old, 0).filter(is_name).flat_map(|name| pieces(name.text));
    let numbers = pieces(old).into_iter().filter(|piece| piece.starts_with(|c: char| c.is_ascii_digit()));
    let wanted =
        names.filter(|piece| !piece.starts_with(|c: char| c.is_ascii_digit())).chain(numbers).counts();
    let found: HashMap<String, usize> = pieces(new).into_iter().counts();
    let is_kept = |(piece, &times): (&String, &usize)| {
        found.get(piece).is_some_and(|&now| change == Change::Rewording || now >= times)
    };
    let parts_a_number = change == Change::Slip && commas_in_numbers(new) < commas_in_numbers(old);
    wanted.iter().all(is_kept)
        && !parts_a_number
        && keeps_denials(old, new)
        && !changes_a_word(old, new, context)
        && !splits_a_name(old, new, context)
}

/// The runs of letters, of digits and of raised digits, so that `x3` has a 3, and `2³` no 23.
fn pieces(text: &str) -> Vec<String> {
    let class = |c: &char| (c.is_alphabetic(), c.is_numeric(), is_raised_digit(*c));
    let runs = text.chars().chunk_by(class);
    let runs = runs.into_iter().filter(|&((is_letter, is_digit, _), _)| is_letter || is_digit);
    runs.map(|(_, run)| run.nfkc().collect::<String>().to_lowercase()).collect()
}

fn commas_in_numbers(text: &str) -> usize {
    let is_in_number =
        |&(last, mark, next): &(u8, u8, u8)| last.is_ascii_digit() && mark == b',' && next.is_ascii_digit();
    text.bytes().tuple_windows().filter(is_in_number).count()
}

pub(super) fn is_raised_digit(character: char) -> bool {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(character)
}

fn keeps_denials(old: &str, new: &str) -> bool {
    let has = |text, words: &[&str]| tokens(text, 0).any(|token| token.is_any(words));
    // What has become a comment was never a part of the statement.
    let has_comment = |text| tokens(text, 0).any(|token| token.kind == TokenKind::Comment);
    !has(old, DENIALS) || has(new, DENIALS) || has(new, PROHIBITIONS) || has_comment(new) && !has_comment(old)
}

/// `unlocked` is no slip for `locked`, nor `xy` or `xⁿ` for `x`.
fn changes_a_word(old: &str, new: &str, context: &Context) -> bool {
    let words = |text| tokens(text, 0).filter(Token::is_word).map(|word| word.text.to_lowercase()).counts();
    let [old, new] = [old, new].map(words);
    let lost = old.keys().filter(|&word| new.get(word) < old.get(word));
    let gained = new.keys().filter(|&word| old.get(word) < new.get(word));
    let denies = |one: &str, other| one.strip_suffix(other).is_some_and(|it| DENYING_PREFIXES.contains(&it));
    let is_operand = |part: &str| context.declares(part) || !is_nfkc(part);
    lost.cartesian_product(gained).any(|(was, is)| {
        // A key that is struck twice is a slip.
        let dropped = was.strip_prefix(is).or(was.strip_suffix(is)).filter(|part| part != is);
        denies(was, is.as_str())
            || denies(is, was.as_str())
            || context.declares(is) && dropped.is_some_and(is_operand)
    })
}

/// In a list that has its commas, `bag of corn` is one entity, unless the file uses those words apart.
fn splits_a_name(old: &str, new: &str, context: &Context) -> bool {
    let [old, new] = [old, new].map(|text| tokens(text, 0).collect_vec());
    if !old.first().is_some_and(|first| first.is_any(&["entities", "entity"]))
        || !old.iter().any(|it| it.is(","))
    {
        return false;
    }
    let is_parted = |one: &Token, next: &Token| {
        new.iter()
            .tuple_windows()
            .any(|(a, comma, b)| a.text == one.text && comma.is(",") && b.text == next.text)
    };
    old.iter().tuple_windows().any(|(one, next)| {
        one.is_word() && next.is_word() && is_parted(one, next) && !context.uses_without(one.text, next.text)
    })
}
