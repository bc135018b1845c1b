//! Reads a file's drawing, with the help of its statements.

use std::sync::Arc;

use itertools::Itertools;

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Sources};
use crate::drawing::{self, Drawing, Hints, ShapeName};
use crate::syntax::ast::{DrawingSource, File, Kind, Legend, StatementKind};
use crate::syntax::{Literal, literals};

/// `None` if the file has none, or its file could not be read. `level` takes the place of its own.
pub fn drawing_of(file: &File, sources: &Sources, level: Option<usize>) -> Result<Option<Drawing>, Fault> {
    let mut shape = None;
    if let Some(word) = file.shape() {
        let unknown = || {
            Diagnostic::new(Code::UnknownName, format!("there is no shape called `{}`", word.text))
                .at(word.span, "not a shape")
                .help(format!("it can be {}", choices(ShapeName::ALL)))
        };
        shape = Some((ShapeName::named(&word.text).ok_or_else(unknown)?, word.span));
    }
    let Some(&DrawingSource::Text(span)) = file.drawing() else { return Ok(None) };
    let has_costs = file
        .statements
        .iter()
        .any(|statement| matches!(statement.kind, StatementKind::Legend(Legend::TerrainDigits)));
    let hints =
        Hints { shape, strings: strings(file, sources), is_grid: file.kind() != Kind::Maze, has_costs };
    if let Some(number) = level.or(file.level()) {
        return drawing::read(sources, drawing::level(sources, span, number)?, &hints).map(Some);
    }
    drawing::read(sources, span, &hints).map(Some).map_err(|mut error| {
        if let levels @ 2.. = drawing::levels(sources, span).len() {
            error.add_help(&format!(
                "if it holds {levels} levels, pick one with `--level 1`, or with the statement `level 1`"
            ));
        }
        error
    })
}

/// Those of its legend and its rules, with the characters of each range.
fn strings(file: &File, sources: &Sources) -> Vec<String> {
    use StatementKind::{Grid, Maze, Title};
    let rules = file.statements.iter().filter(|line| !matches!(line.kind, Title(_) | Maze(_) | Grid(_)));
    let string = |literal| match literal {
        Literal::Text(text) => text,
        Literal::Range(range) => range.take(Ceiling::RANGE.most).join(" "),
    };
    rules.flat_map(|rule| literals(sources.text(rule.whole_span()))).map(string).collect()
}

impl Lowerer<'_> {
    /// Comes first, since a `param` may read it.
    pub fn declare_drawing(&mut self, level: Option<usize>) {
        self.drawing = self.attempt(|this| this.even_drawing(level)).flatten().map(Arc::new);
    }

    /// A maze's legend says whether its short rows are filled. A grid has none, so it is checked here.
    fn even_drawing(&mut self, level: Option<usize>) -> Lowered<Option<Drawing>> {
        let drawing = drawing_of(self.file, self.sources, level)?;
        if level.or(self.file.level()).is_some() && self.file.drawing().is_none() {
            self.report_missing(Diagnostic::new(
                Code::Missing,
                "a level is one of a grid's or a maze's drawings, and this puzzle has neither",
            ));
        }
        if let Some(word) = self.file.shape().filter(|_| self.file.drawing().is_none()) {
            let error =
                Diagnostic::new(Code::Missing, "`shape` needs a grid").at(word.span, "this file has none");
            self.report_missing(error.help("remove this line"));
        }
        let Some(drawing) = drawing else { return Ok(None) };
        self.diagnostics.extend(drawing.left_out.iter().cloned());
        if self.file.kind() == Kind::Maze || drawing.may_have_lost_spaces() {
            return Ok(Some(drawing));
        }
        self.diagnostics.extend(drawing.ragged_rows("grid"));
        self.explain_shape(&drawing);
        Err(NoValue::Reported)
    }

    /// Tells the first error that may come of the drawing's shape which one was taken.
    pub fn explain_shape(&mut self, drawing: &Drawing) {
        use Code::*;
        let mut found = std::mem::take(self.diagnostics).into_sorted();
        let may_follow =
            |error: &&mut Diagnostic| matches!(error.code, NoRole | Ragged | Placement | Missing);
        if let Some((error, assumption)) = found.iter_mut().find(may_follow).zip(drawing.assumption()) {
            error.add_help(&assumption);
        }
        self.diagnostics.extend(found);
    }
}
