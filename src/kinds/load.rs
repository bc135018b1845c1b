//! From source text to a checked puzzle.

use std::sync::Arc;

use super::{Model, custom, maze, river, statements};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fault, Source, SourceId, Sources, Span};
use crate::expr::{Lowered, Lowerer, Names, NoValue, Override, OverrideValue, SymbolKind, resolve};
use crate::limits::Limits;
use crate::search::SearchError;
use crate::syntax::ast::{Expect, File, Kind, Measure, Statement, StatementKind, Text};
use crate::syntax::{parse, parse_expression};

/// Reads the file that `maze from` names.
pub type DrawingLoader<'a> = &'a dyn Fn(&str) -> Result<Source, Fault>;

/// A file that has been read, and can be checked under any parameters.
pub struct Parsed {
    pub sources: Sources,
    file: File,
    overrides: Vec<Override>,
    diagnostics: Diagnostics,
    /// Added to the help of the first error.
    note: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: Option<String>,
    pub model: Model,
    pub expectations: Arc<[Expectation]>,
    pub warnings: Vec<Diagnostic>,
    pub sources: Sources,
}

/// A file with at least one error.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

impl Invalid {
    /// For a file that could not be read at all.
    pub fn unread(name: &str, error: Diagnostic) -> Self {
        Self { diagnostics: vec![error], sources: Sources::new(Source::new(name, "")) }
    }
}

#[derive(Debug)]
pub struct Expectation {
    pub span: Span,
    /// Absent for `expect unsolvable`.
    pub figure: Option<(Measure, i64)>,
    pub with: Vec<Override>,
}

impl Parsed {
    pub fn new(source: Source, loader: DrawingLoader) -> Self {
        let mut parsed = Self::statements_in(Sources::new(source), SourceId::MAIN);
        statements::screen(&mut parsed.file, &mut parsed.diagnostics);
        for statement in &mut parsed.file.statements {
            if let StatementKind::DrawingFrom(path) = &statement.kind {
                match loader(&path.text) {
                    Ok(drawing) => {
                        let id = parsed.sources.add(drawing);
                        statement.kind = StatementKind::Drawing(parsed.sources.whole(id));
                    }
                    Err(error) => parsed.diagnostics.push(error.at(path.span, "named here")),
                }
            }
        }
        parsed
    }

    /// A drawing on its own, with its legend in a separate text.
    pub fn bare_drawing(drawing: Source, legend: Source) -> Self {
        let mut sources = Sources::new(drawing);
        let (span, legend) = (sources.whole(SourceId::MAIN), sources.add(legend));
        let mut parsed = Self::statements_in(sources, legend);
        parsed
            .file
            .statements
            .insert(0, Statement { kind: StatementKind::Drawing(span), span, loops: vec![] });
        statements::screen(&mut parsed.file, &mut parsed.diagnostics);
        parsed
    }

    fn statements_in(sources: Sources, id: SourceId) -> Self {
        let mut diagnostics = Diagnostics::default();
        Self {
            file: parse(&sources, id, &mut diagnostics, &Limits::default()).unwrap_or_default(),
            sources,
            overrides: vec![],
            diagnostics,
            note: None,
        }
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn refuse_option(&mut self, message: &str, help: String) {
        self.diagnostics.push(Diagnostic::new(Code::BadOption, message).help(help));
    }

    /// Replaces a `param` from now on. `setting` is `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) {
        match self.read_setting(setting) {
            Ok(given) => self.overrides.push(given),
            Err(error) => self.diagnostics.push(*error),
        }
    }

    pub fn read_setting(&mut self, setting: &str) -> Result<Override, Fault> {
        use unicode_normalization::UnicodeNormalization;
        let id = self.sources.add(Source::new("--set", setting));
        let (whole, text) = (self.sources.whole(id), self.sources.get(id).text());
        let Some((name, _)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Diagnostic::new(Code::BadOption, "`--set` takes a name, `=` and a value")
                .at(whole, "not NAME=VALUE")
                .help("for example, `--set n=5`")
                .into());
        };
        let value = parse_expression(&self.sources, id.span(name.len() + 1..text.len()));
        let value = value.map_err(|error| error.help("a value is a number, `true`, `false` or a list such as `[1, 2]`; only `puzzle sweep` takes a range"))?;
        Ok(Override {
            name: Text { text: name.trim().nfc().collect(), span: id.span(0..name.len()) },
            value: OverrideValue::Written(value),
        })
    }

    pub fn names(&self) -> Names {
        resolve(&self.file, &self.file.expectations, &[], &mut Diagnostics::default())
    }

    pub fn statement_span(&self, number: usize) -> Option<Span> {
        self.file.statements.iter().chain(&self.file.expectations).nth(number).map(|statement| statement.span)
    }

    pub fn check(&self) -> Result<Puzzle, Invalid> {
        self.check_with(&[])
    }

    pub fn check_with(&self, further: &[&Override]) -> Result<Puzzle, Invalid> {
        let overrides: Vec<&Override> = self.overrides.iter().chain(further.iter().copied()).collect();
        let mut found = Diagnostics::default();
        let names = resolve(&self.file, &self.file.expectations, &overrides, &mut found);
        let limits = Limits::default();
        let mut lowerer = Lowerer::new(&self.file, &self.sources, &names, &mut found, &limits);
        lowerer.number_sides_and_attributes();
        lowerer.declare_constants(&overrides);
        let model = match self.file.kind() {
            Kind::River => river::check(&mut lowerer).map(|river| Model::River(river.into())),
            Kind::Maze => maze::check(&mut lowerer).map(|maze| Model::Maze(maze.into())),
            Kind::Custom => custom::check(&mut lowerer).map(|custom| Model::Custom(custom.into())),
        };
        let expectations = self.file.expectations.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Expect(expect) => {
                lowerer.attempt(|lowerer| expectation(lowerer, expect, statement.span))
            }
            _ => None,
        });
        let expectations = expectations.collect();

        let is_sound = !self.diagnostics.has_errors() && !found.has_errors();
        if let Some(model) = model.as_ref().filter(|_| is_sound) {
            found.extend(unused(&names).chain(self.start_is_goal(model)));
        }
        let mut diagnostics = self.diagnostics.clone();
        let is_guesswork = |diagnostic: &Diagnostic| {
            diagnostic
                .span()
                .is_some_and(|span| self.file.damage.spans.iter().any(|damaged| damaged.contains(span)))
        };
        // A warning beside an error may only be an effect of it.
        let is_sound = is_sound && !found.has_errors();
        diagnostics.extend(
            found
                .into_sorted()
                .into_iter()
                .filter(|found| !is_guesswork(found) && (is_sound || found.is_error())),
        );

        let sources = self.sources.clone();
        match model.filter(|_| is_sound) {
            Some(model) => Ok(Puzzle {
                title: self.title(),
                model,
                expectations,
                warnings: diagnostics.into_sorted(),
                sources,
            }),
            None => {
                let mut diagnostics = diagnostics.into_sorted();
                if let Some((first, note)) = diagnostics.first_mut().zip(self.note.as_ref()) {
                    first.help =
                        Some(first.help.take().map_or(note.clone(), |help| format!("{help}\n{note}")));
                }
                Err(Invalid { diagnostics, sources })
            }
        }
    }

    fn title(&self) -> Option<String> {
        self.file.statements.iter().find_map(|statement| {
            if let StatementKind::Title(title) = &statement.kind { Some(title.text.clone()) } else { None }
        })
    }

    fn start_is_goal(&self, model: &Model) -> Option<Diagnostic> {
        match model.rules().is_goal(model.rules().start()) {
            Err(SearchError::Fault(fault)) => Some(fault.diagnostic),
            Ok(true) => {
                let warning = Diagnostic::new(Code::StartIsGoal, "the start is already the goal")
                    .help("the solution will have no moves; check the start and the goal");
                let goal = self
                    .file
                    .statements
                    .iter()
                    .find(|statement| matches!(statement.kind, StatementKind::Goal(_)));
                Some(
                    goal.into_iter()
                        .fold(warning, |warning, goal| warning.at(goal.span, "this holds from the start")),
                )
            }
            _ => None,
        }
    }
}

fn expectation(lowerer: &mut Lowerer, expect: &Expect, span: Span) -> Lowered<Expectation> {
    let mut with = vec![];
    for setting in &expect.with {
        with.push(Override {
            name: setting.name.clone(),
            value: OverrideValue::Known(lowerer.constant(&setting.value)?, setting.value.span),
        });
    }
    let figure = expect
        .figure
        .as_ref()
        .map(|(measure, figure)| lowerer.integer(figure).map(|figure| (*measure, figure)))
        .transpose();
    // Under `with`, the figure is read again, and only that reading may fault.
    let figure = match figure {
        Err(NoValue::Fault(_)) if !with.is_empty() => {
            expect.figure.as_ref().map(|(measure, _)| (*measure, -1))
        }
        figure => figure?,
    };
    Ok(Expectation { span, figure, with })
}

fn unused(names: &Names) -> impl Iterator<Item = Diagnostic> {
    use SymbolKind::*;
    let enums_in_use: std::collections::HashSet<usize> = names
        .of_kind(EnumValue)
        .filter(|value| value.last_read.is_some())
        .map(|value| value.statement)
        .collect();
    let unread = names
        .symbols
        .iter()
        .filter(move |symbol| symbol.last_read.is_none() && !enums_in_use.contains(&symbol.statement));
    unread.filter_map(|symbol| {
        let help = match symbol.kind {
            Attribute => format!(
                "use it, as in `boat capacity 100 by {0}` or `cost max({0})`, or remove it",
                symbol.name
            ),
            Param | Enum | Def | Group | Var => "use it or remove it".into(),
            _ => return None,
        };
        Some(
            Diagnostic::new(
                Code::Unused,
                format!("nothing reads the {} `{}`", symbol.kind.noun(), symbol.name),
            )
            .at(symbol.span?, "declared here")
            .help(help),
        )
    })
}
