//! Moving AI `.scen` files: pairs of cells on a map, each with its least octile cost.

use super::expectations::{Check, Finding};
use super::{Strategy, Verdict, solve};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Source, SourceId, Sources, Span};
use crate::kinds::{Invalid, Model, Parsed, Puzzle};
use crate::limits::Limits;
use crate::search::{Meter, SearchError};

/// Some sets print only two decimals.
const TOLERANCE: f64 = 0.0051;

pub struct Scenario {
    pub span: Span,
    /// The map's file name, without any folder.
    pub map: String,
    /// These three are rows and columns.
    size: (usize, usize),
    start: (usize, usize),
    goal: (usize, usize),
    cost: f64,
}

pub fn read(sources: &Sources) -> Result<Vec<Scenario>, Invalid> {
    let (mut scenarios, mut errors, mut offset) = (vec![], Diagnostics::default(), 0);
    for line in sources.main().text().split_inclusive('\n') {
        let span = SourceId::MAIN.span(offset..offset + line.trim_end().len());
        offset += line.len();
        let fields: Vec<&str> = line.split_whitespace().collect();
        let is_header =
            scenarios.is_empty() && matches!(fields[..], [word, _] if word.eq_ignore_ascii_case("version"));
        match scenario(&fields, span) {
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
        Err(Invalid { diagnostics: errors.into_sorted(), sources: sources.clone() })
    } else {
        Ok(scenarios)
    }
}

fn scenario(fields: &[&str], span: Span) -> Option<Scenario> {
    let [_bucket, path @ .., width, height, start_x, start_y, goal_x, goal_y, cost] = fields else {
        return None;
    };
    let pair = |row: &str, column: &str| row.parse().ok().zip(column.parse().ok());
    let map = path.join(" ").rsplit(['/', '\\']).next().filter(|name| !name.is_empty())?.to_owned();
    Some(Scenario {
        span,
        map,
        size: pair(height, width)?,
        start: pair(start_y, start_x)?,
        goal: pair(goal_y, goal_x)?,
        cost: cost.parse().ok()?,
    })
}

/// Loads a map, whose own start and goal do not matter.
pub fn load_map(map: Source) -> Result<Puzzle, Invalid> {
    let rows = map
        .text()
        .lines()
        .map(str::trim)
        .skip_while(|line| !line.eq_ignore_ascii_case("map"))
        .skip(1)
        .skip_while(|line| line.is_empty());
    let (row, column) =
        rows.enumerate().find_map(|(row, line)| Some((row, line.find(['.', 'G', 'S'])?))).unwrap_or_default();
    Parsed::bare_drawing(
        map,
        Source::new("scenario", format!("start at ({row}, {column})\ngoal at ({row}, {column})")),
    )
    .check()
}

impl Scenario {
    pub fn check(&self, map: &Puzzle, sources: &Sources, limits: &Limits) -> Check {
        let text = format!("{:?} to {:?} costs {}", self.start, self.goal, self.cost);
        Check { line: sources.line(self.span), text, finding: self.judge(map, limits) }
    }

    fn judge(&self, map: &Puzzle, limits: &Limits) -> Finding {
        let Model::Maze(maze) = &map.model else { return Finding::Fails("the map is not a maze".into()) };
        if (maze.grid.height, maze.grid.width) != self.size {
            return Finding::Fails(format!(
                "the map is {} wide and {} high",
                maze.grid.width, maze.grid.height
            ));
        }
        let Some(maze) = maze.between(self.start, self.goal) else {
            return Finding::Fails("the start or the goal is not an open cell".into());
        };
        match solve(&Model::Maze(maze.into()), Strategy::Auto, &Meter::new(limits)) {
            Ok(Verdict::Solved(solution)) if (solution.cost.to_f64() - self.cost).abs() <= TOLERANCE => {
                Finding::Holds
            }
            Ok(Verdict::Solved(solution)) => Finding::Fails(format!("it is {}", solution.cost)),
            Ok(Verdict::Unsolvable) => Finding::Fails("it is unsolvable".into()),
            Err(SearchError::Stopped(stop)) => Finding::Stopped(stop),
            Err(SearchError::Fault(fault)) => Finding::Invalid(map.blame(*fault)),
        }
    }
}
