//! A file as its author wrote it, and the edits that give it another start.

use itertools::Itertools;

use super::edits::Edit;
use crate::diagnostic::{SourceId, Sources};
use crate::drawing::Point;
use crate::expr::{Datum, NamedDatum, Names, SymbolKind, Type};
use crate::syntax::ast::{Declaration, ExprKind, File, Statement, StatementKind};
use crate::view::View;

/// Whether the edited text has no error and no new warning, and its start passes a test.
type Trial<'a> = &'a dyn Fn(&[Edit], &dyn Fn(&View) -> bool) -> bool;

/// All of its text is in the main source, which ends in a line break.
pub struct Script<'a> {
    pub file: &'a File,
    pub sources: &'a Sources,
    pub names: &'a Names,
    pub starts_so: Trial<'a>,
}

/// Takes out the whole lines that a statement stands on.
pub fn removal(statement: &Statement, sources: &Sources) -> Edit {
    let source = sources.main();
    let start = source.line_bytes(source.line_of(statement.whole_span().start())).start;
    let end = source.line_bytes(source.line_of(statement.span.end())).end;
    Edit { span: SourceId::MAIN.span(start..source.text().len().min(end + 1)), replacement: String::new() }
}

impl Script<'_> {
    /// Puts a line in place of the `start` lines, or else at the end.
    pub fn starting(&self, line: &str) -> Vec<Edit> {
        let starts =
            self.file.statements.iter().filter(|statement| matches!(statement.kind, StatementKind::Start(_)));
        let mut edits = starts.map(|start| removal(start, self.sources)).collect_vec();
        match edits.first_mut() {
            Some(first) => first.replacement = format!("{line}\n"),
            None => edits.push(self.appending(line)),
        }
        edits
    }

    pub fn appending(&self, line: &str) -> Edit {
        let end = self.sources.main().text().len();
        Edit { span: SourceId::MAIN.span(end..end), replacement: format!("{line}\n") }
    }

    /// Gives each variable its new first value, unless that is its `old` one. Those are by variable, and may be none.
    pub fn initialising(&self, old: &[NamedDatum], new: &[NamedDatum]) -> Vec<Edit> {
        let declarations = self.file.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Var(declared) => Some(declared),
            _ => None,
        });
        let mut edits = vec![];
        for (number, (declared, new)) in declarations.zip(new).enumerate() {
            let replacement = self.initial_value(declared, &new.datum);
            if matches!(declared.initial.kind, ExprKind::AnyOf(_))
                || old.get(number).is_none_or(|old| replacement != self.initial_value(declared, &old.datum))
            {
                edits.push(Edit { span: declared.initial.span, replacement });
            }
        }
        edits
    }

    /// A few cells are read more easily than a board of `true` and `false`.
    fn initial_value(&self, declared: &Declaration, datum: &Datum) -> String {
        if let ([index], Datum::Array(cells, items)) = (&declared.indices[..], datum)
            && let Some(binder) = index.name.as_ref().filter(|_| cells.kind.is_cell())
            && items.iter().all(|item| item.as_condition().is_some())
        {
            let holding = cells.values().zip(items).filter(|(_, item)| item.as_condition() == Some(true));
            let listed = holding.map(|(cell, _)| Point::unpacked(cell)).join(", ");
            return if listed.is_empty() { "false".into() } else { format!("{} in [{listed}]", binder.text) };
        }
        self.literal(datum)
    }

    fn literal(&self, datum: &Datum) -> String {
        let list = |items: &[Datum]| format!("[{}]", items.iter().map(|item| self.literal(item)).join(", "));
        match datum {
            Datum::Single(kind @ Type::Direction, value) if !self.declares(&kind.show(*value)) => {
                kind.show(*value)
            }
            Datum::Single(kind, value) => kind.literal(*value),
            Datum::Stack(items) => list(items),
            Datum::Array(indices, items) => match (indices.grid_width(), items.first()) {
                (Some(width), Some(Datum::Single(..))) => {
                    format!("[{}]", items.chunks(width).map(list).join(", "))
                }
                _ => list(items),
            },
        }
    }

    /// Such a list may look like the start, and be kept for its length.
    pub fn has_list_parameter(&self) -> bool {
        self.file.statements.iter().any(|statement| {
            matches!(&statement.kind, StatementKind::Param(param) if self.sources.text(param.initial.span).starts_with('['))
        })
    }

    fn declares(&self, word: &str) -> bool {
        let mut own = self
            .names
            .symbols
            .iter()
            .filter(|symbol| symbol.span.is_some() && symbol.kind != SymbolKind::Move);
        own.any(|symbol| symbol.name.eq_ignore_ascii_case(word))
    }
}
