//! What a bare drawing's unknown characters stand for, where custom leaves little doubt.
//! It is only ever offered, never acted on.

use itertools::{Itertools, iproduct};

use super::floorplan::Role;
use super::legend::Legend;
use crate::diagnostic::Sources;
use crate::drawing::{Drawing, Shape, ShapeName, Square, is_box, is_end};
use crate::expr::drawing_of;
use crate::syntax::ast::File;

/// An option's name and its value, such as `wall` and `X`.
pub type LegendOption = (&'static str, String);

pub struct Guess {
    /// The symbols that have no role.
    pub unknown: Vec<String>,
    /// Its numbers are more likely a graph's.
    pub is_like_graph: bool,
    /// Sets of options that give each a role. They differ only in where the ends are.
    pub legends: Vec<Vec<LegendOption>>,
    /// The same with walls and floor the other way round, where people draw them so too.
    pub inverses: Vec<Vec<LegendOption>>,
    /// The reading that they are meant for.
    pub shape: ShapeName,
    pub size: Square,
}

/// What people draw each thing with, the commonest first.
const STARTS: &str = "AaPp@sIiRrMm2";
const GOALS: &str = "BbFfTtegDdZz$39Xx";
const WALLS: &str = "1XxWw%*@▓▒■+=🧱🟥";
const FLOORS: &str = "0-_oO·░□";

pub fn guess(file: &File, sources: &Sources, level: Option<usize>) -> Option<Guess> {
    let drawing = drawing_of(file, sources, level).ok()??;
    let legend = Legend::without_costs(&drawing, file);
    let unknown = legend.tally().keys().filter(|symbol| legend.ground(symbol).is_none()).collect_vec();
    let is_like_graph = is_like_graph(&drawing, &legend);
    let mut rest = unknown.clone();
    let ends = ends(&legend, &mut rest);
    let (ground, inverse) = if is_like_graph { None } else { grounds(&legend, &rest) }.unzip();
    let with_ends = |ground: Option<Vec<LegendOption>>| {
        iproduct!(ground, &ends).map(|(ground, ends)| [ground, ends.clone()].concat()).collect()
    };
    Some(Guess {
        unknown: unknown.into_iter().cloned().collect(),
        is_like_graph,
        legends: with_ends(ground),
        inverses: with_ends(inverse.flatten()),
        shape: drawing.shape.name(),
        size: (drawing.height(), drawing.width),
    })
}

/// An adjacency matrix has nothing on its diagonal, and a list of edges has two or three columns.
fn is_like_graph(drawing: &Drawing, legend: &Legend) -> bool {
    const LARGEST: usize = 2_000;
    let has_marks = legend.tally().keys().any(|symbol| matches!(symbol.as_str(), "#" | "." | " "));
    if !matches!(drawing.shape, Shape::Matrix | Shape::Spaced) || has_marks || drawing.width > LARGEST {
        return false;
    }
    let is_varied = legend.tally().keys().filter(|symbol| !is_end(symbol)).count() > 2;
    if drawing.height() != drawing.width || drawing.short_rows().next().is_some() {
        return drawing.width <= 3 && is_varied;
    }
    let cells = (0..drawing.height()).map(|row| drawing.texts(row).collect_vec()).collect_vec();
    let places = 0..drawing.width;
    let is_hollow =
        places.clone().all(|at| matches!(drawing.symbol(cells[at][at]).as_str(), "0" | "-" | "-1"));
    let is_symmetric = places.array_combinations().all(|[one, other]| cells[one][other] == cells[other][one]);
    let is_even = (0..drawing.width).map(|at| cells[at][at]).all_equal();
    let is_like_matrix = if drawing.width <= 3 { is_varied } else { is_hollow };
    is_like_matrix || is_even && is_symmetric
}

/// Ways to give the start and the goal. The marks that they use are taken out of `unknown`.
fn ends(legend: &Legend, unknown: &mut Vec<&String>) -> Vec<Vec<LegendOption>> {
    let needs_start = !legend.names_start && !legend.draws(&Role::Start);
    let needs_goal = !legend.names_goal && !legend.draws(&Role::Goal);
    let has_costs = has_costs(legend.drawing, unknown);
    let mut take = |is_needed: bool, usual: &str| {
        let is_mark = |symbol: &&String| {
            is_needed && legend.tally()[*symbol] == 1 && !(has_costs && legend.drawing.is_number(symbol))
        };
        let marks = unknown.iter().positions(is_mark).filter_map(|at| Some((rank(usual, unknown[at])?, at)));
        Some(unknown.remove(marks.min()?.1).clone())
    };
    let start = take(needs_start, STARTS);
    let goal = take(needs_goal, GOALS);
    // Beside a floor of spaces, a dot is something to eat or to fill.
    let has_dots = [".", " "].iter().all(|&symbol| legend.tally().contains_key(symbol));
    let is_pac_man =
        start.as_deref() == Some("P") && needs_goal && goal.is_none() && legend.tally().contains_key(" ");
    let mut marks =
        Vec::from_iter(start.map(|mark| ("start", mark)).into_iter().chain(goal.map(|mark| ("goal", mark))));
    if let Some(&dots) = legend.tally().get(".").filter(|_| is_pac_man) {
        marks.push((if dots == 1 { "goal" } else { "collect" }, ".".into()));
    }
    if has_dots && !is_pac_man {
        return vec![];
    }
    if !marks.is_empty() || !needs_start || !needs_goal {
        return vec![marks];
    }
    // With no marks, the ends are the gaps in the outer wall; or else two corners, or the cells inside them.
    let between = |start: &str, goal: &str| vec![("start", start.into()), ("goal", goal.into())];
    vec![vec![], between("0,0", "-1,-1"), between("1,1", "-2,-2")]
}

/// The options for the walls and the floor, and for their inverse if that is as usual. A third kind of
/// ground could be anything.
fn grounds(legend: &Legend, unknown: &[&String]) -> Option<(Vec<LegendOption>, Option<Vec<LegendOption>>)> {
    let drawing = legend.drawing;
    let option = |word, symbols: &[&String]| (word, drawing.string_of(symbols.iter().copied()));
    if has_costs(drawing, unknown) {
        let is_cost = |symbol: &&String| symbol.parse::<u64>().is_ok_and(|cost| cost > 0);
        let are_tiles = unknown.len() == drawing.height() * drawing.width;
        return (unknown.iter().all(is_cost) && !are_tiles)
            .then(|| (vec![("terrain", "digits".into())], None));
    }
    let has_walls = legend.draws(&Role::Wall) || drawing.shape.name() == ShapeName::Lines;
    let has_floor = legend.draws(&Role::Open);
    let is_floor = |symbol: &str| rank(FLOORS, symbol).is_some();
    let is_wall = |symbol: &str| encloses(drawing, symbol) || rank(WALLS, symbol).is_some();
    let both =
        |wall: &String, floor: &String| match drawing.is_number(floor) && !legend.has_a_rule_for_numbers() {
            true => vec![option("wall", &[wall])],
            false => vec![option("wall", &[wall]), option("open", &[floor])],
        };
    let options = match (unknown, has_walls, has_floor) {
        ([], ..) => vec![],
        ([only], _, false) if is_floor(only) => vec![option("open", unknown)],
        ([only], false, true) if is_wall(only) => vec![option("wall", unknown)],
        (_, false, true)
            if unknown.iter().all(|symbol| is_box(symbol)) && !legend.tally().contains_key(".") =>
        {
            vec![option("wall", unknown)]
        }
        (&[one, other], false, false) => {
            let ways = [(one, other), (other, one)];
            if let Some((wall, floor)) = ways.into_iter().find(|(wall, _)| encloses(drawing, wall)) {
                return Some((both(wall, floor), None));
            }
            let (wall, floor) = ways.into_iter().find(|(wall, floor)| is_wall(wall) && is_floor(floor))?;
            return Some((both(wall, floor), drawing.is_number(wall).then(|| both(floor, wall))));
        }
        _ => return None,
    };
    Some((options, None))
}

/// More numbers than a wall, a floor and two ends need.
fn has_costs(drawing: &Drawing, unknown: &[&String]) -> bool {
    unknown.iter().filter(|symbol| drawing.is_number(symbol)).count() > 4
}

fn rank(usual: &str, symbol: &str) -> Option<usize> {
    usual.chars().position(|usual| symbol.chars().eq([usual]))
}

/// Whether it is the outer wall: in every corner, and with no gap but a way in and a way out.
fn encloses(drawing: &Drawing, symbol: &str) -> bool {
    let last = drawing.height() - 1;
    let is_other = |written: &&str| drawing.symbol(written) != symbol;
    let sides = |row| drawing.texts(row).next().into_iter().chain(drawing.texts(row).last());
    let border = drawing.texts(0).chain(drawing.texts(last)).chain((1..last).flat_map(sides));
    let is_large = last > 2 && drawing.width > 3 || rank(FLOORS, symbol).is_none();
    is_large
        && last > 1
        && !sides(0).chain(sides(last)).any(|corner| is_other(&corner))
        && border.filter(is_other).count() <= 2
}
