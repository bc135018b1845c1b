//! The strings that a file's statements hold.

use itertools::Itertools;

use super::ast::{File, StatementKind};
use super::token::{Token, TokenKind, tokens};
use crate::diagnostic::{Ceiling, Sources};

/// Those of its legend and its rules, with the characters of each range such as `"a".."z"`.
pub fn strings(file: &File, sources: &Sources) -> Vec<String> {
    use StatementKind::{Grid, Maze, Title};
    let inside = |token: &Token| {
        let inside = (token.kind == TokenKind::String).then(|| &token.text[1..token.text.len() - 1])?;
        Some(inside.replace("\\\"", "\"").replace("\\\\", "\\"))
    };
    let character = |token: &Token| inside(token)?.chars().exactly_one().ok();
    let mut strings = vec![];
    for statement in file.statements.iter().filter(|line| !matches!(line.kind, Title(_) | Maze(_) | Grid(_)))
    {
        let tokens = tokens(sources.text(statement.whole_span()), 0);
        strings.extend(tokens.clone().filter_map(|token| inside(&token)));
        for (first, _, last) in tokens.tuple_windows().filter(|(_, dots, _)| dots.is("..")) {
            if let Some((first, last)) = character(&first).zip(character(&last)) {
                strings.push((first..=last).take(Ceiling::RANGE.most).join(" "));
            }
        }
    }
    strings
}
