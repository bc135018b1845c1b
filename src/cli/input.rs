//! The puzzle that a command works on: a `.puzzle` file, or a bare drawing with options for its legend.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::legend::{self, LegendOptions};
use super::{Files, Session, files, guess};
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Source};
use crate::kinds::{Error, Parsed, Puzzle, declares_puzzle};
use crate::limits::Limits;
use crate::syntax::data::{is_graph_file, lists_edges_among};
use crate::syntax::{looks_like_drawing, written_string};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    /// A .puzzle file, a graph (.gr, .dot, or with --edges), a maze under any other name, or - for standard input
    pub file: PathBuf,

    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// Replace a param, as in n=5; or with a file's lines, as in words=@words.txt
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,

    /// Use this drawing in place of the file's own grid or maze
    #[arg(long, value_name = "FILE")]
    drawing: Option<PathBuf>,

    /// Use this level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<String>,

    /// Read the file as a list of edges that run this way, or as an adjacency matrix
    #[arg(long, value_parser = ["two-way", "one-way", "matrix"], ignore_case = true)]
    edges: Option<String>,

    #[command(flatten)]
    legend: LegendOptions,

    /// The files that the command names besides the one being read.
    #[arg(skip)]
    pub other_paths: Vec<PathBuf>,

    #[arg(skip)]
    pub ignores_goal: bool,
}

impl Input {
    /// Shows any warnings.
    pub fn load(&self, session: &mut Session) -> Result<Puzzle, Error> {
        self.load_guided(None, session)
    }

    /// With a heuristic in place of the file's first, if one is given.
    pub fn load_guided(&self, heuristic: Option<String>, session: &mut Session) -> Result<Puzzle, Error> {
        // The syntax tree is let go here, so that the search has its memory.
        let (_, puzzle) = self.reading.load(&self.file, heuristic, session)?;
        session.show(&puzzle.diagnosis());
        Ok(puzzle)
    }
}

impl Reading {
    pub fn load(
        &self,
        path: &Path,
        heuristic: Option<String>,
        session: &Session,
    ) -> Result<(Parsed, Puzzle), Error> {
        let reading = self.clone();
        let path = path.to_owned();
        session.load(move |files, limits| {
            let mut parsed = reading.parse_and_set(&path, files, limits)?;
            if reading.ignores_goal {
                parsed.ignore_goal();
            }
            if let Some(heuristic) = &heuristic {
                parsed.choose_heuristic(heuristic);
            }
            match parsed.check(limits) {
                Ok(puzzle) => Ok((parsed, puzzle)),
                Err(Error::Invalid(found)) => {
                    Err(Error::Invalid(reading.with_guess(&path, &parsed, found, limits)))
                }
                Err(error) => Err(error),
            }
        })
    }

    /// Makes one error of a bare drawing's unknown characters.
    fn with_guess(&self, path: &Path, parsed: &Parsed, found: Diagnosis, limits: &Limits) -> Diagnosis {
        let statements = self.legend.statements();
        let subject = why_a_drawing(path, found.sources.main(), &statements).filter(|_| !self.is_graph(path));
        let Some(subject) = subject else { return found };
        if files::has_extension(path, "png") {
            return legend::for_picture(found);
        }
        let ends = self.legend.start.iter().chain(&self.legend.goal).collect_vec();
        if !ends.is_empty()
            && self.legend.of_graph().is_some()
            && lists_edges_among(found.sources.main().text(), &ends)
        {
            let error = Diagnostic::new(
                Code::BadOption,
                "this looks like a list of edges, but nothing says which way they run",
            );
            let help = "give `--edges two-way` or `--edges one-way`, with `--start` and `--goal`; for a maze, give `--wall` or `--open`";
            return Diagnosis { diagnostics: vec![error.help(help)], ..found };
        }
        let is_other = |word: &OsString| word != path && self.other_paths.iter().any(|other| other == word);
        let typed = std::env::args_os().skip(1).filter(|word| !is_other(word));
        let command = guess::Command {
            words: typed.map(|word| word.to_string_lossy().into()).collect(),
            statements,
            level: parsed.level,
        };
        command.explain(found, parsed, &legend::note(&subject), limits)
    }

    pub fn parse_and_set(&self, path: &Path, files: &Files, limits: &Limits) -> Result<Parsed, Error> {
        let mut parsed = self.parse(path, files, limits)?;
        for setting in self.written_settings() {
            parsed.set(setting);
        }
        Ok(parsed)
    }

    /// Those that name no file.
    pub fn written_settings(&self) -> impl Iterator<Item = &String> {
        self.set.iter().filter(|setting| file_setting(setting).is_none())
    }

    /// Leaves the written settings to the caller.
    pub fn parse(&self, path: &Path, files: &Files, limits: &Limits) -> Result<Parsed, Error> {
        let mut parsed = if self.is_graph(path) {
            self.parse_graph(files.read(path, limits)?, limits)?
        } else {
            self.parse_text(path, files, limits)?
        };
        for (name, data) in self.set.iter().filter_map(|setting| file_setting(setting)) {
            parsed.set_from(name, files.read(Path::new(data), limits)?, limits)?;
        }
        match self.level.as_ref().map(|level| level.parse()).transpose() {
            Ok(level) => parsed.level = level,
            Err(_) => parsed.refuse_option(
                "`--level` takes the number of a level",
                "only `puzzle sweep` takes a range, or `all`".into(),
            ),
        }
        Ok(parsed)
    }

    fn is_graph(&self, path: &Path) -> bool {
        self.edges.is_some() && !files::has_extension(path, "puzzle") || is_graph_file(&files::name(path))
    }

    fn parse_graph(&self, edges: Source, limits: &Limits) -> Result<Parsed, Error> {
        let Some(ends) = self.legend.of_graph().filter(|_| self.drawing.is_none()) else {
            let error = Diagnostic::new(Code::BadOption, "the options of a drawing mean nothing to a graph");
            return Err(Error::unread(&edges.name, error.help("it takes only `--start` and `--goal`")));
        };
        let name = written_string(&edges.name.replace(['\n', '\r'], ""));
        let statements = format!("edges from {name} {}\n{ends}", self.edges.as_deref().unwrap_or_default());
        let note = "for a bare graph, the options `--start A --goal B` stand for those lines";
        let parsed = Parsed::bare_graph(edges, Source::new("options", statements), limits)?;
        Ok(if self.legend.start.is_empty() || self.legend.goal.is_empty() && !self.ignores_goal {
            parsed.with_note(note.into())
        } else {
            parsed
        })
    }

    fn parse_text(&self, path: &Path, files: &Files, limits: &Limits) -> Result<Parsed, Error> {
        let source = files.read(path, limits)?;
        let legend = self.legend.statements();
        let loader = &|relative: &str| files.read_beside(path, relative, limits);
        if let Some(subject) = why_a_drawing(path, &source, &legend) {
            if self.drawing.is_some() {
                let error = Diagnostic::new(
                    Code::BadOption,
                    "`--drawing` needs a `.puzzle` file to take the rules from",
                );
                let help =
                    format!("{subject} is a drawing itself; write `puzzle run RULES.puzzle --drawing FILE`");
                return Err(Error::unread(&source.name, error.help(help)));
            }
            let parsed = Parsed::drawing_or_edges(source, legend, loader, limits)?;
            let note = format!("{}: {}", legend::note(&subject), legend::EXAMPLES);
            return Ok(if parsed.is_bare() { parsed.with_note(note) } else { parsed });
        }
        let mut parsed = match &self.drawing {
            Some(drawing) => Parsed::with_drawing(source, files.read(drawing, limits)?, loader, limits)?,
            None => Parsed::new(source, loader, limits)?,
        };
        if let Some(form) = &self.edges {
            parsed.refuse_option(
                "`--edges` is only for a bare file of edges",
                format!("in a `.puzzle` file, write `edges from \"FILE\" {form}`"),
            );
        } else if let Some(statement) = legend.lines().next() {
            parsed.refuse_option(
                "this option is only for a bare drawing",
                format!("in a `.puzzle` file, write the statement `{statement}`"),
            );
        }
        Ok(parsed)
    }
}

/// The name and the path in `NAME=@FILE`.
fn file_setting(setting: &str) -> Option<(&str, &str)> {
    let (name, value) = setting.split_once('=')?;
    Some((name, value.strip_prefix('@')?))
}

/// If the text is to be read as a bare drawing, the start of a sentence that says so.
fn why_a_drawing(path: &Path, source: &Source, legend: &str) -> Option<String> {
    if files::is_stdin(path) {
        return (!legend.is_empty() || looks_like_drawing(source.text())).then(|| "standard input".into());
    }
    (!files::has_extension(path, "puzzle") && !source.lines().any(declares_puzzle))
        .then(|| format!("`{}` does not end in `.puzzle`, so it", source.name))
}
