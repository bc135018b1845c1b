//! What a bare drawing's unknown characters probably stand for. It is only ever offered, never acted on.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::floorplan::Role;
use super::legend::Legend;
use super::survey::suits_legend;
use crate::diagnostic::Sources;
use crate::drawing::{Drawing, Reader, ShapeName, is_box};
use crate::limits::Limits;
use crate::syntax::ast::{DrawingSource, File};

/// An option's name and its value, such as `wall` and `X`.
pub type LegendOption = (&'static str, String);

pub struct Guess {
    /// The symbols that have no role.
    pub unknown: Vec<String>,
    /// Sets of options that give each a role, the likeliest first.
    pub legends: Vec<Vec<LegendOption>>,
    /// The shape that they are meant for.
    pub shape: ShapeName,
}

/// What people draw each thing with, the commonest first.
const STARTS: &str = "AaPp@sIiRrMm2oO*";
const GOALS: &str = "BbFfTtegDdZz$39Xx*";
const WALLS: &str = "1XxWw%*@▓▒■+|=";
const FLOORS: &str = "0-_oO,·░□";

/// With more, it is no maze.
const MOST_LETTERS: usize = 12;
const MOST_UNKNOWN: usize = 1_000;

pub fn guess(file: &File, sources: &Sources, limits: &Limits) -> Option<Guess> {
    let &DrawingSource::Text(span) = file.drawing()? else { return None };
    let stated = file.shape().and_then(|word| Some((ShapeName::named(&word.text)?, word.span)));
    let reader = Reader { stated, suits_legend: Some(&|drawing| suits_legend(drawing, file, limits)) };
    let drawing = reader.read(sources, span).ok()?;
    let legend = Legend::without_costs(&drawing, file);
    let unknown = legend.tally().keys().filter(|symbol| legend.ground(symbol).is_none()).collect_vec();
    let is_letter = |symbol: &str| !drawing.is_number(symbol) && !is_box(symbol);
    let is_beyond_help =
        |symbol: &str| symbol == "\t" || legend.digits_cost.is_some() && drawing.is_fraction(symbol);
    let is_hopeless = unknown.iter().any(|symbol| is_beyond_help(symbol))
        || unknown.iter().filter(|symbol| is_letter(symbol)).count() > MOST_LETTERS
        || unknown.len() > MOST_UNKNOWN;
    Some(Guess {
        legends: if is_hopeless { vec![] } else { legends(&legend, unknown.clone()) },
        unknown: unknown.into_iter().cloned().collect(),
        shape: drawing.shape.name(),
    })
}

fn legends(legend: &Legend, mut unknown: Vec<&String>) -> Vec<Vec<LegendOption>> {
    let ends = ends(legend, &mut unknown);
    let grounds = grounds(legend, &unknown);
    iproduct!(grounds, ends).map(|(grounds, ends)| [grounds, ends].concat()).collect()
}

/// Ways to give the start and the goal. The marks that they use are taken out of `unknown`.
fn ends(legend: &Legend, unknown: &mut Vec<&String>) -> Vec<Vec<LegendOption>> {
    let needs_start = !legend.names_start && !legend.draws(&Role::Start);
    let needs_goal = !legend.names_goal && !legend.draws(&Role::Goal);
    let has_costs = has_costs(legend.drawing, unknown);
    let may_be_mark = |symbol: &str| {
        let is_ground =
            is_box(symbol) || matches!(symbol, "0" | "1") || has_costs && legend.drawing.is_number(symbol);
        legend.tally()[symbol] == 1 && !is_ground
    };
    let mut take = |is_needed: bool, usual: &str, other: &str| {
        let marks = unknown.iter().positions(|symbol| is_needed && may_be_mark(symbol));
        let best = marks.min_by_key(|&at| (rank(usual, unknown[at]), Reverse(rank(other, unknown[at]))))?;
        Some(unknown.remove(best).clone())
    };
    let start = take(needs_start, STARTS, GOALS);
    let mut goal = take(needs_goal, GOALS, STARTS);
    // Pac-Man's one dot.
    if needs_goal && goal.is_none() && legend.tally().get(".") == Some(&1) {
        goal = Some(".".into());
    }

    let options = |start: Option<String>, goal: Option<String>| {
        let start = start.filter(|_| needs_start).map(|cell| ("start", cell));
        start.into_iter().chain(goal.filter(|_| needs_goal).map(|cell| ("goal", cell))).collect_vec()
    };
    // Without a mark, an end may be a gap in the outer wall; or else a corner, or the cell inside it.
    let mut ways = vec![options(start.clone(), goal.clone())];
    if needs_goal
        && goal.is_none()
        && start.is_some()
        && [".", " "].iter().all(|&s| legend.tally().contains_key(s))
    {
        ways.push([ways[0].clone(), vec![("collect", ".".into())]].concat());
    }
    for (first, last) in [("0,0", "-1,-1"), ("1,1", "-2,-2"), ("0,-1", "-1,0")] {
        ways.push(options(start.clone().or(Some(first.into())), goal.clone().or(Some(last.into()))));
    }
    ways.into_iter().unique().collect()
}

/// Ways to part the rest into walls and open ground.
fn grounds(legend: &Legend, unknown: &[&String]) -> Vec<Vec<LegendOption>> {
    const MOST_WALLS: usize = 3;
    let drawing = legend.drawing;
    let with_walls = |walls: &[&String]| {
        let open = unknown.iter().copied().filter(|symbol| !walls.contains(symbol)).collect_vec();
        let mut options = vec![];
        if !walls.is_empty() {
            options.push(("wall", drawing.string_of(walls.iter().copied())));
        }
        let is_by_default = !walls.is_empty()
            && !legend.has_a_rule_for_numbers()
            && open.iter().all(|symbol| drawing.is_number(symbol));
        if !open.is_empty() && !is_by_default {
            options.push(("open", drawing.string_of(open)));
        }
        options
    };
    if has_costs(drawing, unknown) {
        let (numbers, others): (Vec<_>, Vec<_>) =
            unknown.iter().partition(|symbol| symbol.parse::<u64>().is_ok());
        let mut options = vec![("terrain", "digits".into())];
        if !others.is_empty() {
            options.push(("wall", drawing.string_of(others)));
        }
        return vec![options, with_walls(&numbers[..1])];
    }

    let border = border(drawing);
    let on_border = |symbol: &String| border.iter().filter(|&other| other == symbol).count();
    let is_floor = |symbol: &String| rank(FLOORS, symbol) < usize::MAX;
    // What usually is a floor must have just a way in and a way out, or none, to pass for an outer wall.
    let encloses = |symbol: &String| {
        let gaps = border.len() - on_border(symbol);
        gaps * 4 < border.len() && if is_floor(symbol) { matches!(gaps, 0 | 2) } else { gaps <= 4 }
    };
    let likeliest = unknown.iter().copied().sorted_by_cached_key(|symbol| {
        (!encloses(symbol), is_floor(symbol), rank(WALLS, symbol), Reverse(on_border(symbol)))
    });
    let mut ways = likeliest.take(MOST_WALLS).map(|wall| with_walls(&[wall])).collect_vec();
    if legend.draws(&Role::Wall) || drawing.shape.name() == ShapeName::Lines {
        ways.insert(0, with_walls(&[]));
    } else if legend.draws(&Role::Open) {
        let outer =
            unknown.iter().copied().filter(|&symbol| on_border(symbol) > 0 || is_box(symbol)).collect_vec();
        if outer.len() > 1 {
            ways.insert(0, with_walls(&outer));
        }
    }
    ways.push(with_walls(&[]));
    ways.into_iter().unique().collect()
}

/// More numbers than a wall, a floor and two ends need.
fn has_costs(drawing: &Drawing, unknown: &[&String]) -> bool {
    let numbers = unknown.iter().filter(|symbol| drawing.is_number(symbol) && symbol.parse::<u64>().is_ok());
    numbers.count() > 4
}

fn rank(usual: &str, symbol: &str) -> usize {
    usual.chars().position(|usual| symbol.chars().eq([usual])).unwrap_or(usize::MAX)
}

/// The symbol of each outer cell.
fn border(drawing: &Drawing) -> Vec<String> {
    let mut border = vec![];
    for row in 0..drawing.height() {
        let mut cells = drawing.cells(row).map(|bytes| drawing.text(bytes));
        if row == 0 || row == drawing.height() - 1 {
            border.extend(cells);
        } else {
            border.extend(cells.next());
            border.extend(cells.last());
        }
    }
    border.into_iter().map(|written| drawing.symbol(written)).collect()
}
