//! From source text to a checked puzzle.

mod check;
mod template;

pub use template::Template;

use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Error, Expectation, Model, heuristics, maze, statements};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Diagnostics, Fault, Source, SourceId, Sources, Span};
use crate::expr::{Names, Override, OverrideValue, SymbolKind, resolve};
use crate::limits::{Limits, Stop};
use crate::syntax::ast::{
    DrawingSource, File, Heuristic, HeuristicBody, Kind, Statement, StatementKind, Text,
};
use crate::syntax::vocabulary::BuiltInHeuristic;
use crate::syntax::{parse, parse_expression};

const SETTING_HELP: &str =
    "a value is a number, `true`, `false` or a list such as `[1, 2]`; only `puzzle sweep` takes a range";

/// Reads the file that `maze from` or `grid from` names.
pub type DrawingLoader<'a> = &'a dyn Fn(&str) -> Result<Source, Error>;

/// A file that has been read, and can be checked under any parameters.
pub struct Parsed {
    pub sources: Sources,
    file: File,
    overrides: Vec<Override>,
    /// The name of the one to search by, in place of the file's first.
    heuristic: Option<String>,
    /// Of reading the statements.
    diagnostics: Diagnostics,
    /// Of the options, and of reading the drawing's file. No edit of the statements changes them.
    refusals: Vec<Diagnostic>,
    /// Where the statements are.
    home: SourceId,
    /// One that stands in a file of its own.
    drawing: Option<SourceId>,
    apparent_kind: Option<Kind>,
    /// Added to the help of the first error.
    note: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: Option<String>,
    pub model: Arc<dyn Model>,
    /// The parameters as they are set, and the statements that say what a move may do.
    pub rules: Vec<Span>,
    pub expectations: Arc<[Expectation]>,
    pub warnings: Vec<Diagnostic>,
    pub sources: Sources,
}

impl Puzzle {
    pub fn diagnosis(&self) -> Diagnosis {
        Diagnosis { diagnostics: self.warnings.clone(), sources: self.sources.clone() }
    }
}

impl Parsed {
    pub fn new(source: Source, loader: DrawingLoader, limits: &Limits) -> Result<Self, Stop> {
        let mut parsed = Self::without_drawing(source, limits)?;
        let Some(DrawingSource::File(path)) = parsed.file.drawing() else { return Ok(parsed) };
        match loader(&path.text) {
            Ok(drawing) => parsed.replace_drawing(drawing),
            Err(Error::Stopped(stop)) => return Err(stop),
            Err(Error::Invalid(unread) | Error::Fault(unread)) => {
                let errors = unread.diagnostics.into_iter();
                parsed.refusals.extend(errors.map(|error| error.at(path.span, "named here")));
            }
        }
        Ok(parsed)
    }

    /// With another drawing in place of the file's own, which is not read.
    pub fn with_drawing(source: Source, drawing: Source, limits: &Limits) -> Result<Self, Stop> {
        let mut parsed = Self::without_drawing(source, limits)?;
        if parsed.file.drawing().is_none() && parsed.file.damage.spans.is_empty() {
            let help = "it needs a file with `grid \"\"\"` or `maze \"\"\"` in it".into();
            parsed.refuse_option("`--drawing` replaces a grid or a maze, and this puzzle has neither", help);
        }
        parsed.replace_drawing(drawing);
        Ok(parsed)
    }

    /// A drawing in another file is not read.
    pub(super) fn without_drawing(source: Source, limits: &Limits) -> Result<Self, Stop> {
        Ok(Self::statements_in(Sources::new(source), SourceId::MAIN, limits)?.screened())
    }

    fn screened(mut self) -> Self {
        self.apparent_kind = statements::apparent_kind(&self.file);
        statements::screen(&mut self.file, &mut self.diagnostics);
        self
    }

    fn replace_drawing(&mut self, drawing: Source) {
        let id = self.sources.add(drawing);
        self.use_drawing(id);
    }

    fn use_drawing(&mut self, id: SourceId) {
        self.drawing = Some(id);
        for statement in &mut self.file.statements {
            if let StatementKind::Maze(source) | StatementKind::Grid(source) = &mut statement.kind {
                *source = DrawingSource::Text(self.sources.whole(id));
            }
        }
    }

    /// A drawing on its own, with its legend in a separate text.
    pub fn bare_drawing(drawing: Source, legend: Source, limits: &Limits) -> Result<Self, Stop> {
        let mut sources = Sources::new(drawing);
        let span = sources.whole(SourceId::MAIN);
        let legend = sources.add(legend);
        let mut parsed = Self::statements_in(sources, legend, limits)?;
        parsed.file.statements.insert(
            0,
            Statement { kind: StatementKind::Maze(DrawingSource::Text(span)), span, loops: vec![] },
        );
        Ok(parsed.screened())
    }

    fn statements_in(sources: Sources, home: SourceId, limits: &Limits) -> Result<Self, Stop> {
        let mut diagnostics = Diagnostics::default();
        let file = parse(&sources, home, &mut diagnostics, limits)?;
        Ok(Self {
            sources,
            file,
            overrides: vec![],
            heuristic: None,
            diagnostics,
            refusals: vec![],
            home,
            drawing: None,
            apparent_kind: None,
            note: None,
        })
    }

    /// For a bare drawing with characters that have no role.
    pub fn guess_legend(&self, limits: &Limits) -> Option<maze::Guess> {
        maze::guess(&self.file, &self.sources, limits)
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn refuse_option(&mut self, message: &str, help: String) {
        self.refusals.push(Diagnostic::new(Code::BadOption, message).help(help));
    }

    /// Replaces a `param` from now on. `setting` is `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) {
        match self.read_setting(setting) {
            Ok(given) => self.overrides.push(given),
            Err(error) => self.refusals.push(*error),
        }
    }

    pub fn read_setting(&mut self, setting: &str) -> Result<Override, Fault> {
        let id = self.sources.add(Source::new("--set", setting));
        let whole = self.sources.whole(id);
        let text = self.sources.get(id).text();
        let Some((name, _)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Diagnostic::new(Code::BadOption, "`--set` takes a name, `=` and a value")
                .at(whole, "not NAME=VALUE")
                .help("for example, `--set n=5`")
                .into());
        };
        let value = parse_expression(&self.sources, id.span(name.len() + 1..text.len()));
        let value = value.map_err(|error| error.help(SETTING_HELP))?;
        Ok(Override {
            name: Text { text: name.trim().nfc().collect(), span: id.span(0..name.len()) },
            value: OverrideValue::Written(value),
        })
    }

    /// The names of the file's own.
    pub fn heuristics(&self) -> Vec<String> {
        heuristics::definitions(&self.file).iter().map(|definition| definition.name.to_owned()).collect()
    }

    /// The file's own, and then the built-in ones that suit its kind.
    pub fn heuristics_on_offer(&self) -> Vec<String> {
        let is_maze = self.file.kind() == Kind::Maze;
        let built_in = BuiltInHeuristic::NAMES.iter().filter(|name| is_maze || heuristics::is_trusted(name));
        self.heuristics().into_iter().chain(built_in.map(|&name| name.into())).unique().collect()
    }

    /// Searches by this heuristic from now on. Any text that names none is an expression.
    pub fn choose_heuristic(&mut self, given: &str) {
        self.heuristic = Some(given.into());
        if self.heuristics().iter().any(|name| name == given) || heuristics::is_trusted(given) {
            return;
        }
        let id = self.sources.add(Source::new("--heuristic", given));
        let span = self.sources.whole(id);
        let formula = match parse_expression(&self.sources, span) {
            Ok(formula) => formula,
            Err(error) => {
                return self.refusals.push(error.help("give a heuristic's name, or an expression"));
            }
        };
        let is_declared = |word: &str| {
            let names = self.names();
            let mut values = names.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Node);
            values.any(|symbol| symbol.name.eq_ignore_ascii_case(word))
        };
        if let Some(word) = formula.as_name()
            && BuiltInHeuristic::named(word).is_none()
            && !is_declared(word)
        {
            let unknown =
                Diagnostic::new(Code::UnknownName, format!("there is no heuristic called `{word}`"));
            let help = format!("it can be {}, or an expression", choices(self.heuristics_on_offer()));
            return self.refusals.push(unknown.at(span, "not in the file").help(help));
        }
        let name = Some(Text { text: given.into(), span });
        let kind = StatementKind::Heuristic(Heuristic { name, body: HeuristicBody::Formula(formula) });
        self.file.statements.push(Statement { kind, span, loops: vec![] });
    }

    /// A warning for each `param` that is set twice, with `further` settings after its own.
    pub fn repeated_settings(&self, further: &[&Override]) -> Vec<Diagnostic> {
        let mut found = Diagnostics::default();
        resolve(&self.file, &[], &self.overrides_and(further), &mut found);
        found.into_sorted().into_iter().filter(|diagnostic| diagnostic.code == Code::SetTwice).collect()
    }

    fn overrides_and<'a>(&'a self, further: &[&'a Override]) -> Vec<&'a Override> {
        self.overrides.iter().chain(further.iter().copied()).collect()
    }

    pub fn names(&self) -> Names {
        resolve(&self.file, &self.file.expectations, &[], &mut Diagnostics::default())
    }

    pub fn statement_span(&self, number: usize) -> Option<Span> {
        self.file.statements.iter().chain(&self.file.expectations).nth(number).map(|statement| statement.span)
    }
}
