//! Moving AI `.scen` files: pairs of cells on a map, each with its least octile cost.

use std::any::Any;

use super::maze::Maze;
use super::{Error, Model, Parsed};
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Diagnostics, Source, SourceId, Sources, Span};
use crate::limits::Limits;
use crate::view::{Board, Square};

pub struct Scenario {
    pub span: Span,
    /// The map's path as it is written, with `/` between folders.
    pub map: String,
    size: Square,
    pub start: Square,
    pub goal: Square,
    pub cost: f64,
}

pub fn read(sources: &Sources, limits: &Limits) -> Result<Vec<Scenario>, Error> {
    let mut scenarios = vec![];
    let mut errors = Diagnostics::default();
    let mut offset = 0;
    for line in sources.main().text().split_inclusive('\n') {
        limits.check()?;
        let span = SourceId::MAIN.span(offset..offset + line.trim_end().len());
        offset += line.len();
        let fields: Vec<&str> = line.split_whitespace().collect();
        let is_header =
            scenarios.is_empty() && matches!(fields[..], [word, _] if word.eq_ignore_ascii_case("version"));
        match Scenario::of_row(&fields, span) {
            Some(scenario) => scenarios.push(scenario),
            None if is_header || fields.is_empty() => {}
            None => errors.push(
                Diagnostic::new(Code::Syntax, "this is not a scenario")
                    .at(span, "not understood")
                    .help("a row is: bucket, map, width, height, start x, start y, goal x, goal y, cost"),
            ),
        }
    }
    if scenarios.is_empty() && !errors.has_errors() {
        errors.push(Diagnostic::new(Code::Missing, "there is no scenario in this file"));
    }
    if errors.has_errors() {
        return Err(Error::Invalid(Diagnosis {
            diagnostics: errors.into_sorted(),
            sources: sources.clone(),
        }));
    }
    Ok(scenarios)
}

impl Scenario {
    fn of_row(fields: &[&str], span: Span) -> Option<Self> {
        let [_bucket, path @ .., width, height, start_x, start_y, goal_x, goal_y, cost] = fields else {
            return None;
        };
        let map = path.join(" ").replace('\\', "/");
        if map.is_empty() || map.ends_with('/') {
            return None;
        }
        let point = |row: &str, column: &str| row.parse().ok().zip(column.parse().ok());
        Some(Self {
            span,
            map,
            size: point(height, width)?,
            start: point(start_y, start_x)?,
            goal: point(goal_y, goal_x)?,
            cost: cost.parse().ok()?,
        })
    }
}

/// A map that many scenarios are tried on, in turn.
pub struct Map(Maze);

impl Map {
    pub fn load(source: Source, limits: &Limits) -> Result<Self, Error> {
        // A maze needs a start and a goal, so any open cell stands in until a scenario gives its own.
        let below_header =
            source.text().lines().map(str::trim).skip_while(|line| !line.eq_ignore_ascii_case("map"));
        let mut rows = below_header.skip(1).skip_while(|line| line.is_empty()).enumerate();
        let open =
            rows.find_map(|(row, line)| Some((row, line.find(['.', 'G', 'S', 'W'])?))).unwrap_or_default();
        let ends = Source::new("scenario", format!("start at {open:?}\ngoal at {open:?}"));
        let puzzle = Parsed::bare_drawing(source, ends, limits)?.check(limits)?;
        let maze = (&*puzzle.model as &dyn Any).downcast_ref::<Maze>().expect("a bare drawing is a maze");
        Ok(Self(maze.clone()))
    }

    /// A scenario of another size is meant for the map scaled to that size.
    pub fn refuse_scaled(&self, scenario: &Scenario) -> Option<Diagnostic> {
        let (height, width) = self.0.dimensions();
        if scenario.size == (height, width) {
            return None;
        }
        let label = format!("this is for a map {} wide and {} high", scenario.size.1, scenario.size.0);
        let help = format!(
            "the map is {width} wide and {height} high; use the map that was made at this row's size"
        );
        Some(
            Diagnostic::new(Code::BadValue, "scaled scenarios are not supported")
                .at(scenario.span, label)
                .help(help),
        )
    }

    /// The map between a scenario's ends, if both are open cells.
    pub fn pose(&mut self, scenario: &Scenario) -> Option<&dyn Model> {
        self.0.set_ends(scenario.start, scenario.goal).then_some(&self.0)
    }
}
