//! What stands around the moves: headings, labels, step numbers, and the frame that `run` prints.

use std::ops::Range;

use itertools::Itertools;

use super::Vocabulary;
use super::words::{Words, is_among, is_number, plain};
use crate::kinds::Term;

const LONGEST_TALK: usize = 300;

const PERSONAL: &str = "name student author by id number no date email course class group section from";
const STARTS: &str = "start starting initial from";
const ENDS: &str = "start goal end node state";
const HEADINGS: &str =
    "question q problem exercise part task homework hw assignment lab quiz exam sheet week student";
pub const NOUNS: &str = "path route solution answer moves steps actions directions sequence order expansion expanded \
                         visited explored closed";

/// What a label says of the list after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    Order,
    /// One of a deepening search's, which the next goes on from.
    Round,
    Goal,
    /// The author, the start, or how the search went.
    Aside,
    Unnamed,
}

pub fn topic(label: &str) -> Topic {
    let mut words = Words::of(label).texts();
    let has = |list| words.clone().any(|word| is_among(word, list));
    if has("depth level limit round iteration bound threshold") && words.clone().any(is_number) {
        Topic::Round
    } else if has("expansion expanded") || has("order visited explored closed") && !has("path") {
        Topic::Order
    } else if has("path route solution") {
        Topic::Path
    } else if words.clone().all(|word| is_among(word, ENDS)) && !has("start") {
        Topic::Goal
    } else if words.all(|word| is_among(word, PERSONAL) || is_among(word, ENDS)) {
        Topic::Aside
    } else {
        Topic::Unnamed
    }
}

/// Whether a number after this label is surely no figure of the path.
pub fn is_other_figure(label: &str) -> bool {
    let lists = [HEADINGS, PERSONAL, "expanded generated visited explored time seconds attempt"];
    Words::of(label).texts().any(|word| lists.iter().any(|list| is_among(word, list)))
}

pub fn has_heading_word(text: &str) -> bool {
    let mut stems = Words::of(text).texts().map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    stems.any(|stem| is_among(stem, HEADINGS) || is_among(stem, NOUNS))
}

/// Whether a text has words, and no move among them but for those that it only speaks of: `Path from S to G`.
pub fn is_talk(text: &str, vocabulary: &Vocabulary) -> bool {
    if text.len() > LONGEST_TALK {
        return false;
    }
    let words = Words::of(text).texts().collect_vec();
    let is_known = |word: &str| [NOUNS, PERSONAL, ENDS].iter().any(|list| is_among(word, list));
    let is_wording = |word: &str| {
        is_known(word) || word.len() > 3 && is_number(word) || !is_number(word) && !vocabulary.is_slip(word)
    };
    let is_spoken_of = |at: usize| {
        let follows = |list| at > 0 && is_among(words[at - 1], list);
        let is_article = matches!(words[at], "A" | "a" | "I")
            && words.get(at + 1).is_some_and(|next| next.len() > 3 && is_wording(next));
        let is_initial = words[at].len() == 1
            && text.contains(&format!("{}.", words[at]))
            && words.iter().any(|word| word.len() > 2 && word.starts_with(char::is_uppercase));
        let is_figure = at > 0 && is_number(words[at]) && !is_number(words[0]);
        is_article
            || is_initial
            || is_figure
            || follows("from on")
            || follows(HEADINGS)
            || follows("to") && at > 2 && words[at - 3] == "from"
    };
    let has_move = (0..words.len()).any(|at| vocabulary.holds_moves(words[at]) && !is_spoken_of(at));
    let mut pairs = Words::of(text).tuple_windows().map(|(one, next)| &text[one.start..next.end]);
    !has_move
        && !pairs.any(|pair| vocabulary.term(pair).is_some())
        && words.iter().any(|word| is_wording(word))
}

/// The label that a line begins with, and the rest: `Path: S A G`, `found = [...]`, `The path is S A G`.
pub fn split_label<'a>(line: &'a str, vocabulary: &Vocabulary) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    for (at, mark) in line.char_indices().take_while(|&(at, _)| at <= LONGEST_TALK) {
        let rest = &line[at + mark.len_utf8()..];
        let label = &line[..at];
        let rest = match plain(mark) {
            '(' | '[' => {
                depth += 1;
                continue;
            }
            ')' | ']' => {
                depth -= 1;
                continue;
            }
            ':' | '=' if depth <= 0 && !rest.starts_with('>') => rest,
            ' ' if has_heading_word(label) => {
                match ["is ", "was ", "are "].iter().find_map(|verb| rest.strip_prefix(verb)) {
                    Some(rest) if !rest.contains(':') => rest,
                    _ => continue,
                }
            }
            _ => continue,
        };
        let is_route = label
            .split(" to ")
            .filter(|end| vocabulary.term(end.trim()).is_some() || end.trim().len() == 1)
            .count()
            == 2;
        return (is_route || is_talk(label, vocabulary)).then_some((label, rest));
    }
    None
}

/// What a line says that the start is: `Start node: B`, `starting at (0, 3)`, `x = 2`.
pub fn stated_start<'a>(line: &'a str, vocabulary: &Vocabulary) -> Option<&'a str> {
    if vocabulary.sets_variable(line) && !has_heading_word(line.split('=').next()?) {
        return Some(line);
    }
    let is_label = |word: &str| {
        (is_among(word, STARTS) || is_among(word, "at node state cell point position"))
            && vocabulary.term(word).is_none()
    };
    let mut label = Words::of(line).take_while(|word| is_label(&line[word.clone()]));
    let first = label.next().filter(|word| word.start == 0 && is_among(&line[word.clone()], STARTS))?;
    let rest = line[label.last().unwrap_or(first.clone()).end..].trim_start();
    let is_goal = |word: &Range<usize>| {
        is_among(&rest[word.clone()], "goal end") && rest[word.end..].contains([':', '='])
    };
    let stated = &rest[..Words::of(rest).find(is_goal).map_or(rest.len(), |word| word.start)];
    let stated = stated.trim_matches(|c: char| c.is_whitespace() || ":=,;".contains(c));
    let is_state = vocabulary.sets_variable(stated) || vocabulary.term(stated) == Some(Term::Place);
    // `From:` may name the author.
    let is_labelled = rest.starts_with([':', '=']) && !is_among(&line[first], "from") && !stated.is_empty();
    (is_state || is_labelled).then_some(stated)
}

/// The line without `3.`, `3)`, `(3)`, `Step 3:` or `a)`, and that number. A bare one must be `bare`.
pub fn split_step_number<'a>(line: &'a str, bare: bool, vocabulary: &Vocabulary) -> Option<(u64, &'a str)> {
    let mut words = Words::of(line);
    let lead = words.gap();
    let is_labelled = words
        .peek()
        .is_some_and(|word| is_among(word, "step move trip crossing") && vocabulary.term(word).is_none());
    let word = &line[words.nth(is_labelled.into())?];
    let rest = &line[words.at..];
    let mark = rest.trim_start().chars().next().map(plain);
    let list = without_mark(rest);
    // Among moves, a mark would come again.
    let is_item = |mark| ".)".contains(mark) && !list.trim_end_matches('.').contains('.') && !list.is_empty();
    let is_small = word.starts_with(char::is_lowercase);
    let is_letter = word.len() == 1 && word.starts_with(char::is_alphabetic) && (is_small || lead.is_empty());
    if is_letter
        && mark.is_some_and(is_item)
        && (is_small && mark == Some(')') || words.after_one().peek().is_some())
    {
        return Some((0, list));
    }
    let is_marked = matches!(mark, Some('.' | ')')) || mark == Some(':') && vocabulary.term(word).is_none();
    let is_numbered =
        is_labelled || is_marked && !lead.contains('[') || bare && rest.starts_with([' ', '\t', ':']);
    let number = word.parse().ok().filter(|_| is_numbered && words.peek().is_some())?;
    Some((number, list))
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || ".):".contains(plain(c)))
}

pub fn is_table_heading(line: &str) -> bool {
    line.split_whitespace().eq(["node", "cost", "total"])
}

/// The node, its cost and the total in `2  Sibiu  140  215`. The start's row is `Arad  0`.
pub fn table_row(line: &str) -> Option<(&str, Option<[&str; 2]>)> {
    let mut cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    if let Some((start, "0")) = cells.clone().collect_tuple() {
        return Some((start, None));
    }
    cells.next()?.parse::<usize>().ok()?;
    let (node, cost, total) = cells.collect_tuple()?;
    Some((node, Some([cost, total])))
}

/// If an answer is what `run` printed, the lines around its table, order or path, from 0: the title and
/// the picture above, and below, the verdict, the counts and any explanation.
pub fn framing(answer: &str) -> Option<[Range<usize>; 2]> {
    let is_counts = |line: &str| line.contains(" generated, ") && line.ends_with(" expanded.");
    let (at, (verdict, _)) = answer.lines().tuple_windows().find_position(|&(_, next)| is_counts(next))?;
    let is_first =
        |line: &str| is_table_heading(line) || line.starts_with("Order") || line.starts_with("Path:");
    let first = answer.lines().take(at).position(is_first)?;
    Some([0..first, at..if verdict.starts_with("Unsolvable") { usize::MAX } else { at + 2 }])
}
