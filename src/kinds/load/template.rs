//! A puzzle as one text that needs no option and no other file, and its variants with other starts.

use std::cell::Cell;

use itertools::Itertools;

use super::{Parsed, Puzzle};
use crate::diagnostic::{Code, Diagnostic, Source, SourceId};
use crate::expr::{Names, OverrideValue, SymbolKind, resolve};
use crate::kinds::Error;
use crate::kinds::edits::{Edit, Edits};
use crate::kinds::script::{Script, removal};
use crate::limits::Limits;
use crate::syntax::ast::{DrawingSource, StatementKind};
use crate::view::View;

const FENCE: &str = "\"\"\"";

/// It has no `expect` lines.
pub struct Template {
    parsed: Parsed,
    puzzle: Puzzle,
    /// What the author's own file declared and never read.
    unread: Vec<String>,
}

impl Template {
    pub fn new(original: &Parsed, limits: &Limits) -> Result<Self, Error> {
        let name = &original.sources.main().name;
        let bare_drawing = original.is_bare_drawing().then_some(SourceId::MAIN);
        if original.drawing.or(bare_drawing).is_some_and(|id| original.sources.get(id).text().contains(FENCE))
        {
            let message = format!("a drawing with `{FENCE}` in it cannot be written into a `.puzzle` file");
            return Err(Error::unread(
                name,
                Diagnostic::new(Code::File, message).help("take those marks out of it"),
            ));
        }
        let text = format!("{}\n", original.standalone().trim_end());
        let parsed = Parsed::without_drawing(Source::new(name, text), limits)?;
        Ok(Self {
            puzzle: parsed.check(limits)?,
            parsed,
            unread: unread(&original.names()).map(|(name, _)| name).collect(),
        })
    }

    /// The text of the puzzle from a state that it [can start at](crate::kinds::Model::can_start_at), with lines added.
    pub fn variant(&self, state: &[u64], last_lines: &str, limits: &Limits) -> Result<String, Error> {
        let Parsed { file, sources, .. } = &self.parsed;
        let read = |text: &str| Parsed::without_drawing(Source::new(&sources.main().name, text), limits);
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
        let mut variant = read(&edited(&edits).unwrap_or_default())?;
        while let Some(text) = self.without_leftover(&variant) {
            variant = read(&text)?;
        }
        let written = variant.check(limits)?.model;
        if written.state_text(written.start()) != model.state_text(state) {
            let message = format!("the start {} cannot be written into this file", model.state_text(state));
            let help = "draw the floor as `.`, and list the keys and doors one by one";
            return Err(Error::unread(&sources.main().name, Diagnostic::new(Code::File, message).help(help)));
        }
        Ok(format!("{}\n\n{last_lines}", variant.sources.main().text().trim_end()))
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
    /// With its drawing and its settings written in, and without its `expect` lines.
    fn standalone(&self) -> String {
        let sources = &self.sources;
        let fenced = |keyword: &str, span| {
            format!("{keyword} {FENCE}\n{}\n{FENCE}", sources.text(span).trim_matches('\n'))
        };
        if self.is_bare_drawing() {
            return format!(
                "{}\n{}",
                fenced("maze", sources.whole(SourceId::MAIN)),
                sources.get(self.home).text()
            );
        }
        let names = resolve(&self.file, &[], &self.overrides_and(&[]), &mut Default::default());
        let mut edits = self.file.expectations.iter().map(|line| removal(line, sources)).collect_vec();
        for statement in &self.file.statements {
            let (span, replacement) = match &statement.kind {
                StatementKind::Maze(DrawingSource::Text(drawing)) if self.drawing.is_some() => {
                    (statement.span, fenced("maze", *drawing))
                }
                StatementKind::Grid(DrawingSource::Text(drawing)) if self.drawing.is_some() => {
                    (statement.span, fenced("grid", *drawing))
                }
                StatementKind::Param(param) => {
                    let latest = self
                        .overrides
                        .iter()
                        .rfind(|given| names.id_at(given.name.span) == names.id_at(param.name.span));
                    let Some(OverrideValue::Written(value)) = latest.map(|given| &given.value) else {
                        continue;
                    };
                    (param.initial.span, sources.text(value.span).into())
                }
                _ => continue,
            };
            edits.push(Edit { span, replacement });
        }
        Edits::new(edits.iter()).expect("statements do not share a line").applied_to(sources.main().text())
    }
}
