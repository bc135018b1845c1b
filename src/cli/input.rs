//! The puzzle that a command works on: a `.puzzle` file, or a bare drawing with options for its legend.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::{CommandError, Session, files};
use crate::diagnostic::Source;
use crate::kinds::{Invalid, Parsed, Puzzle};
use crate::syntax::looks_like_drawing;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    /// A .puzzle file, a maze drawing under any other name, or - for standard input
    pub file: PathBuf,

    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args, Default)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// Replace a param, as in n=5
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,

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

impl Input {
    /// Shows any warnings.
    pub fn load(&self, session: &mut Session) -> Result<Puzzle, CommandError> {
        let (_, puzzle) = session.loading(|| self.reading.load(&self.file))?;
        session.show(&puzzle.warnings, &puzzle.sources);
        Ok(puzzle)
    }
}

impl Reading {
    pub fn load(&self, path: &Path) -> Result<(Parsed, Puzzle), Invalid> {
        let mut parsed = self.parse(path)?;
        self.set.iter().for_each(|setting| parsed.set(setting));
        parsed.check().map(|puzzle| (parsed, puzzle))
    }

    /// Leaves `--set` to the caller.
    pub fn parse(&self, path: &Path) -> Result<Parsed, Invalid> {
        let (source, legend) = (files::read(path)?, self.legend());
        let is_drawing = if files::is_stdin(path) {
            !legend.is_empty() || looks_like_drawing(source.text())
        } else {
            !files::has_extension(path, "puzzle")
        };
        if is_drawing {
            let why = if files::is_stdin(path) {
                "standard input".into()
            } else {
                format!("`{}` does not end in `.puzzle`, so it", source.name)
            };
            let note = format!(
                "{why} is read as a bare drawing, whose legend is given by options: --wall 1, --open 0, --collect $, --start 0,0, --goal -1,-1, --moves king"
            );
            return Ok(Parsed::bare_drawing(source, Source::new("options", legend)).with_note(note));
        }
        let mut parsed = Parsed::new(source, &|relative| files::read_beside(path, relative));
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
        let string = |text: &String| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], ""))
        };
        let place = |text: &String| match text
            .trim()
            .trim_matches(['(', ')'])
            .split(',')
            .map(|part| part.trim().parse::<i64>())
            .collect_tuple()
        {
            Some((Ok(row), Ok(column))) => format!("at ({row}, {column})"),
            _ => string(text),
        };
        let marks = [("wall", &self.wall), ("open", &self.open), ("collect", &self.collect)];
        let marks = marks
            .into_iter()
            .flat_map(|(word, values)| values.iter().map(move |value| format!("{word} {}", string(value))));
        let ends = self
            .start
            .iter()
            .map(|cell| format!("start {}", place(cell)))
            .chain(self.goal.iter().map(|cell| format!("goal {}", place(cell))));
        let moves = self.moves.iter().map(|list| {
            format!("moves {}", list.split([',', ' ', '\n']).filter(|name| !name.is_empty()).format(", "))
        });
        marks.chain(ends).chain(moves).join("\n")
    }
}
