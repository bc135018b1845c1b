//! A maze that should be a grid, and a grid that should be a maze.

use std::any::Any;

use itertools::Itertools;

use super::trials::Trials;
use crate::diagnostic::{Code, Diagnostic, SourceId, Span};
use crate::kinds::edits::Edit;
use crate::kinds::maze::Maze;

const MOST_LINES_OF_DRAWING: usize = 14;

/// Where the rules are all there already, and only the drawing's keyword is wrong.
pub fn keyword_in_the_way(error: &Diagnostic, trials: &mut Trials) -> Option<Diagnostic> {
    let declaration = match error.code {
        Code::WrongKind => error.related.as_ref()?.span,
        Code::Missing => error.span()?,
        _ => return None,
    };
    let for_rules = "a maze's rules are fixed; for rules of your own, write `grid` in place of `maze`";
    let for_walking =
        "a `grid` has only the rules that you give it; to walk a maze, write `maze` in its place";
    let (span, replacement, help) = match keyword_of(declaration, "maze", trials.text) {
        Some(keyword) => (keyword, "grid", for_rules),
        None => (keyword_of(declaration, "grid", trials.text)?, "maze", for_walking),
    };
    let edit = Edit { span, replacement: replacement.into() };
    trials.of_edits([&edit].into_iter())?.model?;
    Some(error.clone().fix(edit.span, edit.replacement).help(help))
}

fn keyword_of(statement: Span, word: &str, text: &str) -> Option<Span> {
    let keyword = statement.source.span(statement.start()..statement.start() + word.len());
    let is_there =
        statement.source == SourceId::MAIN && text.get(keyword.bytes())?.eq_ignore_ascii_case(word);
    is_there.then_some(keyword)
}

/// `edits` make a maze of the file. The `wanted` statements are added if the grid can have them.
pub fn as_grid(edits: &[Edit], wanted: &[Span], trials: &mut Trials) -> Option<String> {
    let text = trials.text;
    let reading = trials.of_edits(edits.iter())?;
    let model = reading.model?;
    let rules = (&*model as &dyn Any).downcast_ref::<Maze>()?.rules_as_grid()?;
    let maze = reading.statements.iter().find(|&&statement| keyword_of(statement, "maze", text).is_some())?;
    let drawing = format!("grid{}", &text[maze.bytes()]["maze".len()..]);

    let with_own = [rules.as_str()].into_iter().chain(wanted.iter().map(|own| &text[own.bytes()])).join("\n");
    let is_valid = |rules: &&String| {
        trials.of_text(format!("{drawing}\n{rules}")).is_some_and(|reading| reading.model.is_some())
    };
    let rules = [&with_own, &rules].into_iter().find(is_valid)?;
    let drawing = if drawing.lines().count() > MOST_LINES_OF_DRAWING || drawing.len() > 600 {
        "grid \"\"\"\n…\n\"\"\""
    } else {
        &drawing
    };
    Some(drawing.lines().chain(rules.lines()).map(|line| format!("    {line}")).join("\n"))
}
