//! The puzzle that a command works on: a `.puzzle` file, or a bare drawing with options for its legend.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::{Files, Session, files};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::{Error, Parsed, Puzzle};
use crate::limits::Limits;
use crate::syntax::{is_graph, looks_like_drawing, written_string};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    /// A .puzzle file, a maze drawing under any other name, or - for standard input
    pub file: PathBuf,

    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// Replace a param, as in n=5
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,

    /// Use this drawing in place of the file's own grid or maze
    #[arg(long, value_name = "FILE")]
    drawing: Option<PathBuf>,

    /// Characters that are walls
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    wall: Vec<String>,

    /// Characters that are open ground
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    open: Vec<String>,

    /// Characters that must all be visited
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    collect: Vec<String>,

    /// The start: a character, or ROW,COLUMN from 0,0
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = DRAWING)]
    start: Option<String>,

    /// A goal: characters, or ROW,COLUMN where -1 is the last
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = DRAWING)]
    goal: Vec<String>,

    /// Directions such as right,down; or king, octile or knight
    #[arg(long, value_name = "LIST", help_heading = DRAWING)]
    moves: Option<String>,
}

const DRAWING: &str = "For a bare drawing";

const LEGEND_OPTIONS: &str = "--wall 1, --open 0, --collect $, --start 0,0, --goal -1,-1, --moves king";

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
            if let Some(heuristic) = &heuristic {
                parsed.choose_heuristic(heuristic);
            }
            parsed.check(limits).map(|puzzle| (parsed, puzzle))
        })
    }

    pub fn parse_and_set(&self, path: &Path, files: &Files, limits: &Limits) -> Result<Parsed, Error> {
        let mut parsed = self.parse(path, files, limits)?;
        for setting in &self.set {
            parsed.set(setting);
        }
        Ok(parsed)
    }

    /// Leaves `--set` to the caller.
    pub fn parse(&self, path: &Path, files: &Files, limits: &Limits) -> Result<Parsed, Error> {
        let source = files.read(path, limits)?;
        let legend = self.legend();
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
            let note = format!(
                "{subject} is read as a bare drawing, whose legend is given by options: {LEGEND_OPTIONS}"
            );
            let may_be_edges = files::is_stdin(path) && legend.is_empty() && is_graph(source.text());
            let edges = may_be_edges.then(|| Source::new(&source.name, source.text()));
            let drawing = Parsed::bare_drawing(source, Source::new("options", legend), limits)?;
            return match edges {
                Some(edges) if drawing.check(limits).is_err() => Ok(Parsed::new(edges, loader, limits)?),
                _ => Ok(drawing.with_note(note)),
            };
        }
        let mut parsed = match &self.drawing {
            Some(drawing) => Parsed::with_drawing(source, files.read(drawing, limits)?, limits)?,
            None => Parsed::new(source, loader, limits)?,
        };
        if let Some(statement) = legend.lines().next() {
            parsed.refuse_option(
                "this option is only for a bare drawing",
                format!("in a `.puzzle` file, write the statement `{statement}`"),
            );
        }
        Ok(parsed)
    }

    /// The options, as the statements that they stand for.
    fn legend(&self) -> String {
        let mut statements = vec![];
        for (word, values) in [("wall", &self.wall), ("open", &self.open), ("collect", &self.collect)] {
            statements.extend(values.iter().map(|value| format!("{word} {}", string(value))));
        }
        if let Some(cell) = &self.start {
            statements.push(format!("start {}", place(cell)));
        }
        statements.extend(self.goal.iter().map(|cell| format!("goal {}", place(cell))));
        if let Some(list) = &self.moves {
            let names = list.split([',', ' ', '\n']).filter(|name| !name.is_empty());
            statements.push(format!("moves {}", names.format(", ")));
        }
        statements.join("\n")
    }
}

/// If the text is to be read as a bare drawing, the start of a sentence that says so.
fn why_a_drawing(path: &Path, source: &Source, legend: &str) -> Option<String> {
    if files::is_stdin(path) {
        return (!legend.is_empty() || looks_like_drawing(source.text())).then(|| "standard input".into());
    }
    (!files::has_extension(path, "puzzle"))
        .then(|| format!("`{}` does not end in `.puzzle`, so it", source.name))
}

fn string(text: &str) -> String {
    written_string(&text.replace(['\n', '\r'], ""))
}

/// A cell by its row and column, or else by its characters.
fn place(text: &str) -> String {
    let numbers = text.trim().trim_matches(['(', ')']).split(',').map(|part| part.trim().parse::<i64>());
    match numbers.collect_tuple() {
        Some((Ok(row), Ok(column))) => format!("at ({row}, {column})"),
        _ => string(text),
    }
}
