//! A puzzle as one text that needs no option and no other file, and its variants with other starts.

use std::cell::Cell;

use itertools::Itertools;

use super::{Parsed, Puzzle};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::drawing;
use crate::expr::{Names, OverrideValue, SymbolKind, resolve};
use crate::kinds::Error;
use crate::kinds::edits::{Edit, Edits};
use crate::kinds::script::{Script, removal};
use crate::limits::Limits;
use crate::syntax::ast::{DrawingSource, ExprKind, StatementKind};
use crate::syntax::data::{written_import, written_list};
use crate::view::View;

const FENCE: &str = "\"\"\"";

/// It has no `expect` lines.
pub struct Template {
    pub(super) parsed: Parsed,
    pub(super) puzzle: Puzzle,
    /// What the author's own file declared and never read.
    unread: Vec<String>,
}

impl Template {
    pub fn new(original: &Parsed, limits: &Limits) -> Result<Self, Error> {
        let name = &original.sources.main().name;
        if original.drawing_apart()?.is_some_and(|span| original.sources.text(span).contains(FENCE)) {
            let message = format!("a drawing with `{FENCE}` in it cannot be written into a `.puzzle` file");
            return Err(Error::unread(
                name,
                Diagnostic::new(Code::File, message).help("take those marks out of it"),
            ));
        }
        let text = format!("{}\n", original.standalone()?.trim_end());
        let parsed = Parsed::without_files(Source::new(name, text), limits)?;
        Ok(Self {
            puzzle: parsed.check(limits)?,
            parsed,
            unread: unread(&original.names()).map(|(name, _)| name).collect(),
        })
    }

    /// The text of the puzzle from a state that it [can start at](crate::kinds::Model::can_start_at), with lines added.
    pub fn variant(&self, state: &[u64], last_lines: &str, limits: &Limits) -> Result<String, Error> {
        let Parsed { file, sources, .. } = &self.parsed;
        let read = |text: &str| Parsed::without_files(Source::new(&sources.main().name, text), limits);
        let edited = |edits: &[Edit]| Some(Edits::new(edits.iter())?.applied_to(sources.main().text()));
        let stop = Cell::new(None);
        let starts_so = |edits: &[Edit], test: &dyn Fn(&View) -> bool| {
            let Some(text) = edited(edits) else { return false };
            let loaded = read(&text).and_then(|parsed| parsed.model(self.puzzle.warnings.len(), limits));
            let model = loaded.inspect_err(|&met| stop.set(Some(met))).ok().flatten();
            model.is_some_and(|model| model.starts().len() == 1 && test(&model.view(model.start())))
        };
        let model = &self.puzzle.model;
        let edits = model.start_edits(
            state,
            &Script { file, sources, names: &self.parsed.names(), starts_so: &starts_so },
        );
        if let Some(stop) = stop.get() {
            return Err(stop.into());
        }
        let variant = self.finished(read(&edited(&edits).unwrap_or_default())?, limits)?;
        let written = variant.check(limits)?.model;
        if written.state_text(written.start()) != model.state_text(state) {
            let message = format!("the start {} cannot be written into this file", model.state_text(state));
            let help = "draw the floor as `.`, and list the keys and doors one by one";
            return Err(Error::unread(&sources.main().name, Diagnostic::new(Code::File, message).help(help)));
        }
        Ok(format!("{}\n\n{last_lines}", variant.sources.main().text().trim_end()))
    }

    pub(super) fn finished(&self, mut variant: Parsed, limits: &Limits) -> Result<Parsed, Error> {
        while let Some(text) = self.without_leftover(&variant) {
            variant = Parsed::without_files(Source::new(&variant.sources.main().name, text), limits)?;
        }
        Ok(variant)
    }

    /// Takes out a declaration that only the old start or the `expect` lines read, since it would mislead.
    fn without_leftover(&self, variant: &Parsed) -> Option<String> {
        let (_, statement) = unread(&variant.names()).find(|(name, _)| !self.unread.contains(name))?;
        let edit = removal(&variant.file.statements[statement], &variant.sources);
        Some(Edits::new([&edit].into_iter())?.applied_to(variant.sources.main().text()))
    }
}

/// Each constant that nothing reads, and the number of its statement.
fn unread(names: &Names) -> impl Iterator<Item = (String, usize)> {
    let constants = names
        .symbols
        .iter()
        .filter(|symbol| matches!(symbol.kind, SymbolKind::Param | SymbolKind::Def | SymbolKind::Group));
    constants
        .filter(|symbol| symbol.last_read.is_none())
        .map(|symbol| (symbol.name.clone(), symbol.statement))
}

impl Parsed {
    /// Its drawing, if that stands in another file or among other levels.
    fn drawing_apart(&self) -> Result<Option<Span>, Error> {
        let Some(&DrawingSource::Text(span)) = self.file.drawing() else { return Ok(None) };
        match self.level.or(self.file.level()) {
            Some(number) => drawing::level(&self.sources, span, number)
                .map(Some)
                .map_err(|error| Error::unread(&self.sources.main().name, *error)),
            None => Ok((span.source != self.home).then_some(span)),
        }
    }

    /// With its drawing, its data and its settings written in, and without its `expect` lines.
    fn standalone(&self) -> Result<String, Error> {
        let sources = &self.sources;
        let drawing = self.drawing_apart()?;
        let fenced = |keyword: &str| {
            drawing
                .map(|span| format!("{keyword} {FENCE}\n{}\n{FENCE}", sources.text(span).trim_matches('\n')))
        };
        if let Some(maze) = fenced("maze").filter(|_| self.is_bare()) {
            return Ok(format!("{maze}\n{}", sources.get(self.home).text()));
        }
        let names = resolve(&self.file, &[], &self.overrides_and(&[]), &mut Default::default());
        let mut edits = self.file.expectations.iter().map(|line| removal(line, sources)).collect_vec();
        for statement in &self.file.statements {
            let (span, replacement) = match &statement.kind {
                StatementKind::Maze(_) => (statement.span, fenced("maze")),
                StatementKind::Grid(_) => (statement.span, fenced("grid")),
                StatementKind::Level(_) => (statement.span, Some(String::new())),
                StatementKind::Param(param) => {
                    let latest = self
                        .overrides
                        .iter()
                        .rfind(|given| names.id_at(given.name.span) == names.id_at(param.name.span));
                    let value = match latest.map(|given| &given.value) {
                        Some(OverrideValue::Written(value)) => value,
                        _ => &param.initial,
                    };
                    let written = match &value.kind {
                        ExprKind::File(file) => file.lines.as_ref().map(written_list),
                        _ => Some(sources.text(value.span).into()),
                    };
                    let equals = if let ExprKind::File(_) = param.initial.kind { "= " } else { "" };
                    (param.initial.span, written.map(|written| format!("{equals}{written}")))
                }
                _ => continue,
            };
            edits.extend(replacement.map(|replacement| Edit { span, replacement }));
        }
        for attachment in &self.attachments {
            edits.extend(
                attachment
                    .import
                    .map(|span| Edit { span, replacement: written_import(&self.file, attachment.source) }),
            );
        }
        Ok(Edits::new(edits.iter())
            .expect("statements do not share a line")
            .applied_to(sources.get(self.home).text()))
    }
}
