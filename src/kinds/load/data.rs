//! Reads the files of data that a puzzle's statements and options name.

use super::{FileLoader, Parsed};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, SourceId, Sources, Span};
use crate::expr::{Override, OverrideValue};
use crate::kinds::Error;
use crate::limits::{Limits, Stop};
use crate::syntax::ast::{DataFile, Expr, ExprKind, StatementKind, Text};
use crate::syntax::data;

#[derive(Clone)]
pub struct Attachment {
    pub path: String,
    pub source: SourceId,
    /// The statement that stands for its edges or estimates.
    pub import: Option<Span>,
}

/// Gives the source at a path, or else adds to the refusals.
type Finder<'a> =
    &'a mut dyn FnMut(&Text, &mut Sources, &mut Vec<Diagnostic>) -> Result<Option<SourceId>, Stop>;

pub fn load(path: &Text, loader: FileLoader, refusals: &mut Vec<Diagnostic>) -> Result<Option<Source>, Stop> {
    match loader(&path.text) {
        Ok(source) => return Ok(Some(source)),
        Err(Error::Stopped(stop)) => return Err(stop),
        Err(Error::Invalid(unread) | Error::Fault(unread)) => {
            refusals.extend(unread.diagnostics.into_iter().map(|error| error.at(path.span, "named here")));
        }
    }
    Ok(None)
}

impl Parsed {
    pub(super) fn load_data(&mut self, loader: FileLoader, limits: &Limits) -> Result<(), Stop> {
        self.attach(limits, &mut |path, sources, refusals| {
            Ok(load(path, loader, refusals)?.map(|source| sources.add(source)))
        })
    }

    /// Takes the data that another reading of the same file has loaded.
    pub(super) fn share_data(&mut self, original: &Self, limits: &Limits) -> Result<(), Stop> {
        let find = |path: &Text| original.attachments.iter().find(|known| known.path == path.text);
        self.attach(limits, &mut |path, _, _| Ok(find(path).map(|known| known.source)))
    }

    pub(super) fn attach(&mut self, limits: &Limits, find: Finder) -> Result<(), Stop> {
        let Self { file, sources, refusals, attachments, diagnostics, .. } = self;
        let mut found = Diagnostics::default();
        let mut find = |path: &Text, import, sources: &mut Sources| {
            let source = find(path, sources, refusals)?;
            attachments.extend(source.map(|source| Attachment { path: path.text.clone(), source, import }));
            Ok(source)
        };
        for statement in &mut file.statements {
            if let StatementKind::Param(param) = &mut statement.kind
                && let ExprKind::File(data) = &mut param.initial.kind
                && let Some(source) = find(&data.path, None, sources)?
            {
                data.lines = data::list(sources, source, limits)?.map_err(|error| found.push(*error)).ok();
            }
        }
        if file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Import(_))) {
            data::import_all(file, sources, &mut found, limits, |import, span, sources| {
                find(&import.path, Some(span), sources)
            })?;
        }
        let (errors, warnings): (Vec<_>, Vec<_>) =
            found.into_sorted().into_iter().partition(Diagnostic::is_error);
        refusals.extend(errors);
        diagnostics.extend(warnings);
        Ok(())
    }

    /// Replaces a `param` with a file's lines. Any file of its own need not be there.
    pub fn set_from(&mut self, name: &str, file: Source, limits: &Limits) -> Result<(), Stop> {
        let setting = self.sources.add(Source::new("--set", format!("{name}=@{}", file.name)));
        let span = setting.span(name.len() + 1..self.sources.whole(setting).end());
        let path = Text { text: file.name.clone(), span };
        let source = self.sources.add(file);
        let lines =
            data::list(&self.sources, source, limits)?.map_err(|error| self.refusals.push(*error)).ok();
        let value =
            OverrideValue::Written(Expr { kind: ExprKind::File(DataFile { path, lines }.into()), span });
        let name = Text { text: name.trim().into(), span: setting.span(0..name.len()) };
        for statement in &self.file.statements {
            if matches!(&statement.kind, StatementKind::Param(param) if param.name.text.eq_ignore_ascii_case(&name.text))
            {
                self.refusals.retain(|error| !error.span().is_some_and(|span| statement.span.contains(span)));
            }
        }
        self.overrides.push(Override { name, value });
        Ok(())
    }
}
