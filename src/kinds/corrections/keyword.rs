//! A grid that should be a maze.

use super::trials::Trials;
use crate::diagnostic::{Code, Diagnostic, SourceId, Span};
use crate::kinds::edits::Edit;

/// Where the rules are all there already, and only the drawing's keyword is wrong.
pub fn keyword_in_the_way(error: &Diagnostic, trials: &mut Trials) -> Option<Diagnostic> {
    let declaration = match error.code {
        Code::WrongKind => error.related.as_ref()?.span,
        Code::Missing => error.span()?,
        _ => return None,
    };
    let help = "a `grid` has only the rules that you give it; to walk a maze, write `maze` in its place";
    let edit = Edit { span: keyword_of(declaration, "grid", trials.text)?, replacement: "maze".into() };
    trials.of_edits([&edit].into_iter())?.model?;
    Some(error.clone().fix(edit.span, edit.replacement).help(help))
}

fn keyword_of(statement: Span, word: &str, text: &str) -> Option<Span> {
    let keyword = statement.source.span(statement.start()..statement.start() + word.len());
    let is_there =
        statement.source == SourceId::MAIN && text.get(keyword.bytes())?.eq_ignore_ascii_case(word);
    is_there.then_some(keyword)
}
