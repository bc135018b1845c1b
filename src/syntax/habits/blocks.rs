//! Mistakes that span several lines: YAML lists, brace blocks and drawings without their quotes.

use itertools::Itertools;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, SourceId};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::layout::Passage;
use crate::syntax::token::{FENCE, TokenKind, tokens};
use crate::syntax::vocabulary;

/// Whether a line could be a row of a drawing: it has no word that a statement or comment would.
pub fn looks_like_row(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().unique().take(3).count() == 3 && run.chars().skip(1).all(|c| !c.is_uppercase())
            || vocabulary::example(run).is_some()
    };
    !line.contains(FENCE)
        && !line.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2 && is_word(run))
}

/// Recognises a broken statement as the start of such a block, and finds where the block ends.
pub fn foreign_block(
    entry: Rule,
    file: &str,
    source: SourceId,
    passage: &Passage,
) -> Option<(Diagnostic, usize)> {
    let start = passage.bytes.start;
    let mut lines = file[start..].split_inclusive('\n');
    let head = lines.next()?;
    let end_of = |belongs: &dyn Fn(&str) -> bool| {
        let body = lines.clone().take_while(|line| belongs(line.trim()));
        start + head.len() + body.map(str::len).sum::<usize>()
    };
    let words = tokens(head, 0).filter(|token| !token.is_trivia()).take(4).collect_vec();
    let first = *words.first()?;
    let habit = |message: &str| {
        Diagnostic::new(Code::Habit, message)
            .at(source.span(start..start + first.text.len()), "it starts here")
    };
    let is_heading = words[1..].iter().all(|token| token.is_any(&[":", "=", "|"]));
    let keyword = if first.is("grid") { "grid" } else { "maze" };
    let fences = format!("write `{keyword} {FENCE}`, then the rows, then `{FENCE}` on a line of its own");

    if let Some(length) = head
        .starts_with("/*")
        .then(|| file[start..].find("*/"))
        .flatten()
        .filter(|&length| length >= head.len())
    {
        return Some((
            habit("a comment starts with `#`").help("put `#` in front of each of its lines"),
            start + length + "*/".len(),
        ));
    }
    let parses =
        |line: &str| grammar::parse(entry, line.split('#').next().unwrap_or_default().trim()).is_ok();
    if let Some(list) = head.trim_end().strip_suffix(',').filter(|list| {
        parses(list)
            && lines
                .clone()
                .map(str::trim)
                .find(|line| !line.is_empty() && !line.starts_with('#'))
                .is_some_and(parses)
    }) {
        let comma = source.span(start + list.len()..start + list.len() + 1);
        let error = Diagnostic::new(Code::Syntax, "this comma joins the next statement to this one")
            .at(comma, "remove it")
            .fix(comma, "");
        return Some((error.help(format!("write `{}`", quoted(list))), start + head.len()));
    }
    let is_fenced = words.iter().any(|token| token.text.starts_with(FENCE));
    let opens_badly = words.get(1).is_some_and(|token| {
        token.is_any(&["{", "[", "'", "`", "“"]) || token.kind == TokenKind::Unclosed || token.is("\"\"")
    });
    if first.is_any(&["maze", "grid", "map"])
        && !is_fenced
        && !passage.text.contains(FENCE)
        && (is_heading || opens_badly)
    {
        return Some((habit("a drawing stands between two `\"\"\"`").help(fences), end_of(&looks_like_row)));
    }
    let next_line = lines.clone().next().unwrap_or_default().trim();
    let is_row = |line: &str| {
        line.len() > 1
            && looks_like_row(line)
            && !line.contains(['=', '}', '('])
            && !line.starts_with(['-', '/'])
    };
    if entry == Rule::statement && is_row(head.trim()) && (head.contains('#') || is_row(next_line)) {
        return Some((
            habit("this looks like a row of a maze, outside any drawing").help(fences),
            end_of(&looks_like_row),
        ));
    }
    if first.is_word() && is_heading && next_line.starts_with("- ") {
        let end = end_of(&|line| line.starts_with("- "));
        let mut items = file[start + head.len()..end].lines().map(|line| line.trim()[1..].trim());
        let help = match vocabulary::example(first.text) {
            Some(_) => format!("write `{}`", quoted(&format!("{} {}", first.text, items.join(", ")))),
            None => format!(
                "drop the heading and the dashes, and write one statement a line: `{}`",
                quoted(items.next().unwrap_or_default())
            ),
        };
        return Some((habit("this is not YAML: a list stands on one line, without dashes").help(help), end));
    }
    let takes_block = first.is_any(&["move", "each", "for"])
        || vocabulary::example(first.text).is_none()
            && words.get(1).is_none_or(|second| !second.is_any(&["{", ":"]));
    if passage.flaw.is_none() && !takes_block && tokens(&passage.text, 0).any(|token| token.is("{")) {
        let example =
            vocabulary::example(first.text).map_or(String::new(), |example| format!(", as in `{example}`"));
        let help = format!("drop the braces and write one statement a line{example}");
        return Some((
            habit("`{ }` holds only the effects of a `move` or of `each crossing`").help(help),
            passage.bytes.end,
        ));
    }
    None
}
