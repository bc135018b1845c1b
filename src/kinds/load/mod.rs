//! From source text to a checked puzzle.

mod check;
mod data;
mod options;
mod recosted;
mod template;
mod unnamed;

pub use recosted::Link;
pub use template::Template;
pub use unnamed::declares_puzzle;

use std::sync::Arc;

use super::{Error, Expectation, Model, maze, statements};
use crate::diagnostic::{Diagnosis, Diagnostic, Diagnostics, Source, SourceId, Sources, Span};
use crate::drawing;
use crate::expr::{Names, Override, add_nodes, resolve};
use crate::kinds::sentences::Sentences;
use crate::limits::{Limits, Stop};
use crate::syntax::ast::{DrawingSource, File, Kind, Statement, StatementKind};
use crate::syntax::parse;

/// Reads the file that a statement names with `from`.
pub type FileLoader<'a> = &'a dyn Fn(&str) -> Result<Source, Error>;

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
    /// The one of its drawings to use, in place of the one that the file picks.
    pub level: Option<usize>,
    /// The files of data that have been read.
    attachments: Vec<data::Attachment>,
    apparent_kind: Option<Kind>,
    /// Added to the help of the first error.
    note: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: Option<String>,
    pub model: Arc<dyn Model>,
    /// The parameters as they are set, and the statements that say what a move may do and what the goal is.
    pub rules: Vec<Span>,
    /// Those rules that are in words: the author's sentences, and a river's plain ones.
    pub rules_in_words: Vec<String>,
    pub sentences: Arc<Sentences>,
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
    pub fn new(source: Source, loader: FileLoader, limits: &Limits) -> Result<Self, Stop> {
        let mut parsed = Self::without_files(source, limits)?;
        parsed.load_data(loader, limits)?;
        if let Some(DrawingSource::File(path)) = parsed.file.drawing()
            && let Some(drawing) = data::load(path, loader, &mut parsed.refusals)?
        {
            parsed.replace_drawing(drawing);
        }
        Ok(parsed)
    }

    /// With another drawing in place of the file's own, which is not read.
    pub fn with_drawing(
        source: Source,
        drawing: Source,
        loader: FileLoader,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut parsed = Self::without_files(source, limits)?;
        parsed.load_data(loader, limits)?;
        if parsed.file.drawing().is_none() && parsed.file.damage.spans.is_empty() {
            let help = "it needs a file with `grid \"\"\"` or `maze \"\"\"` in it".into();
            parsed.refuse_option("`--drawing` replaces a grid or a maze, and this puzzle has neither", help);
        }
        parsed.replace_drawing(drawing);
        parsed.file.is_drawing_replaced = true;
        Ok(parsed)
    }

    /// No other file is read.
    pub(super) fn without_files(source: Source, limits: &Limits) -> Result<Self, Stop> {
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
        parsed
            .file
            .statements
            .insert(0, Statement::implied(StatementKind::Maze(DrawingSource::Text(span)), span));
        Ok(parsed.screened())
    }

    /// A file of edges on its own. The statements, in a separate text, name it and no other.
    pub fn bare_graph(edges: Source, statements: Source, limits: &Limits) -> Result<Self, Stop> {
        let mut sources = Sources::new(edges);
        let statements = sources.add(statements);
        let mut parsed = Self::statements_in(sources, statements, limits)?.screened();
        parsed.attach(limits, &mut |_, _, _| Ok(Some(SourceId::MAIN)))?;
        Ok(parsed)
    }

    /// Whether the file that the user named is only data, with options for its statements.
    pub fn is_bare(&self) -> bool {
        self.home != SourceId::MAIN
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
            level: None,
            attachments: vec![],
            apparent_kind: None,
            note: None,
        })
    }

    /// For a bare drawing with characters that have no role.
    pub fn guess_legend(&self) -> Option<maze::Guess> {
        maze::guess(&self.file, &self.sources, self.level)
    }

    /// How many drawings its grid or maze is a collection of.
    pub fn levels(&self) -> usize {
        match self.file.drawing() {
            Some(&DrawingSource::Text(span)) => drawing::levels(&self.sources, span).len(),
            _ => 0,
        }
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn names(&self) -> Names {
        resolve(&self.file, &self.file.expectations, &[], &mut Diagnostics::default())
    }

    pub fn names_with_nodes(&self) -> Names {
        let mut names = self.names();
        add_nodes(&self.file, &mut names);
        names
    }

    /// The statement, or the line of a graph's list, that holds a span.
    pub fn statement_around(&self, span: Span) -> Option<Span> {
        let mut statements = self.file.statements.iter().chain(&self.file.expectations);
        let own = statements.find(|statement| statement.whole_span().contains(span));
        let continuation = || self.file.continuations.iter().copied().find(|line| line.contains(span));
        own.map(|statement| statement.span).or_else(continuation)
    }
}
