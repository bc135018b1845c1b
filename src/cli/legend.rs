//! The options that stand for a bare drawing's statements.

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use crate::diagnostic::{Code, Diagnosis};
use crate::drawing::ShapeName;
use crate::syntax::written_string;

const DRAWING: &str = "For a bare drawing or graph";

const ANY_OF: &str = "any of ";

pub const EXAMPLES: &str = "--wall 1, --open 0, --collect $, --terrain digits, --start 0,0, --goal -1,-1, --moves king, --shape blocks";

#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct LegendOptions {
    /// Characters that are walls
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    wall: Vec<String>,

    /// Characters that are open ground
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    open: Vec<String>,

    /// Characters that must all be visited
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = DRAWING)]
    collect: Vec<String>,

    /// A start: a node, a character, 'any of S', or ROW,COLUMN from 0,0
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = DRAWING)]
    pub start: Vec<String>,

    /// A goal: a node, characters, or ROW,COLUMN where -1 is the last
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = DRAWING)]
    pub goal: Vec<String>,

    /// Directions such as right,down; or king, octile or knight
    #[arg(long, value_name = "LIST", help_heading = DRAWING)]
    moves: Option<String>,

    /// Characters and the cost of entering them, as in ~=5; or digits, for each its value
    #[arg(long, value_name = "CHARS=COST", value_parser = terrain, allow_hyphen_values = true, help_heading = DRAWING)]
    terrain: Vec<String>,

    /// How to cut the drawing into cells
    #[arg(long, value_parser = PossibleValuesParser::new(ShapeName::ALL.map(ShapeName::word)), ignore_case = true, help_heading = DRAWING)]
    shape: Option<String>,
}

impl LegendOptions {
    /// One a line.
    pub fn statements(&self) -> String {
        let options = [
            ("wall", &self.wall[..]),
            ("open", &self.open),
            ("collect", &self.collect),
            ("terrain", &self.terrain),
            ("start", &self.start),
            ("goal", &self.goal),
            ("moves", self.moves.as_slice()),
            ("shape", self.shape.as_slice()),
        ];
        options
            .iter()
            .flat_map(|(word, values)| values.iter().map(|value| statement(word, value)))
            .coalesce(joined_starts)
            .join("\n")
    }

    /// `None` if any of them is only for a drawing.
    pub fn of_graph(&self) -> Option<String> {
        let others = Self { start: vec![], goal: vec![], ..self.clone() };
        let line = |(word, nodes): (&str, &Vec<String>)| {
            format!("{word} {}", nodes.iter().map(|node| string(node)).format(", "))
        };
        let mut lines = [("start", &self.start), ("goal", &self.goal)]
            .into_iter()
            .filter(|(_, nodes)| !nodes.is_empty())
            .map(line);
        others.statements().is_empty().then(|| lines.join("\n"))
    }
}

/// Several cells are starts only if one statement lists them.
fn joined_starts(one: String, next: String) -> Result<String, (String, String)> {
    match next.strip_prefix("start at ") {
        Some(cell) if one.starts_with("start at ") => Ok(format!("{one}, {cell}")),
        _ => Err((one, next)),
    }
}

/// The usual advice, to mark the ends or to take the corners, would mislead in a picture with a margin.
pub fn for_picture(mut found: Diagnosis) -> Diagnosis {
    for error in found.diagnostics.iter_mut().filter(|error| error.code == Code::Missing) {
        error.help = Some("each pixel is a cell, so a margin or a wide opening is many gaps; \
                      crop and scale the picture, or name two pixels inside its walls with `--start ROW,COLUMN --goal ROW,COLUMN`".into());
    }
    found
}

/// `subject` is what is read as a drawing.
pub fn note(subject: &str) -> String {
    format!("{subject} is read as a bare drawing, whose legend is given by options")
}

/// What `--WORD VALUE` stands for.
pub fn statement(word: &str, value: &str) -> String {
    let rest = match word {
        "start" if value.starts_with(ANY_OF) => format!("{ANY_OF}{}", string(&value[ANY_OF.len()..])),
        "start" | "goal" => place(value),
        "moves" => value.split([',', ' ', '\n']).filter(|name| !name.is_empty()).join(", "),
        "shape" => value.into(),
        "terrain" => match value.rsplit_once('=') {
            Some((marks, cost)) => format!("{} costs {cost}", string(marks)),
            None => value.into(),
        },
        _ => string(value),
    };
    format!("{word} {rest}")
}

fn terrain(text: &str) -> Result<String, &'static str> {
    let has_cost = text.rsplit_once('=').is_some_and(|(_, cost)| cost.parse::<u64>().is_ok());
    if has_cost || text.eq_ignore_ascii_case("digits") {
        return Ok(text.into());
    }
    Err("give characters and a whole cost, as in '~=5', or the word digits")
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
