//! What the page draws behind every state.

use itertools::Itertools;
use serde::Serialize;

use super::grid::{Backdrop, fence_digit};
use super::icons::icon_for;
use super::layer::Placed;
use super::map::Map;
use crate::analysis::Solution;
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::search::{Meter, SearchError, States};
use crate::view::{Board, Panel, Square, Tile, View};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Scene<'a> {
    River {
        sides: Vec<&'a str>,
        entities: Vec<Actor<'a>>,
    },
    Maze(Floorplan<'a>),
    Graph(Map),
    Grid {
        #[serde(flatten)]
        backdrop: Backdrop,
        targets: Vec<Placed>,
        legend: Vec<(String, String)>,
    },
    Table {
        panels: Vec<Panel>,
        targets: Vec<Placed>,
    },
}

#[derive(Serialize)]
pub struct Actor<'a> {
    name: &'a str,
    count: i64,
    icon: Option<&'a str>,
    /// What one of them is called.
    one: String,
    attributes: String,
}

#[derive(Default, Serialize)]
pub struct Floorplan<'a> {
    height: usize,
    width: usize,
    walls: String,
    fences: String,
    features: Vec<Feature<'a>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    slippery: bool,
}

#[derive(Serialize)]
struct Feature<'a> {
    at: usize,
    role: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keys: Vec<&'a str>,
}

impl<'a> Scene<'a> {
    pub fn of(puzzle: &'a Puzzle, solutions: &[Solution], limits: &Limits) -> Result<Self, SearchError> {
        let model = &*puzzle.model;
        let scenery = || model.scenery().expect("only a task has such a view");
        Ok(match model.view(model.start()) {
            View::Banks(banks) => {
                let actors = banks.figures.iter().map(|figure| Actor {
                    name: figure.name,
                    count: figure.total,
                    icon: figure.icon.or(icon_for(figure.name)),
                    one: figure.party(1).shown(),
                    attributes: figure
                        .attributes
                        .iter()
                        .map(|(name, value)| format!("{name} {value}"))
                        .join(", "),
                });
                Self::River {
                    sides: banks.order().into_iter().map(|side| banks.sides[side].as_str()).collect(),
                    entities: actors.collect(),
                }
            }
            View::Walker(walker) => {
                Self::Maze(floorplan(walker.board, model.starts(), &model.meter(limits))?)
            }
            View::Place(place) => Self::Graph(Map::of(puzzle, place.network, solutions, limits)?),
            View::Grid(state) => {
                let scenery = scenery();
                let backdrop = Backdrop::of(&state, &model.meter(limits))?;
                Self::Grid {
                    backdrop,
                    targets: Placed::all(scenery.targets()),
                    legend: scenery.legend(puzzle),
                }
            }
            View::Variables(_) => {
                let scenery = scenery();
                Self::Table { targets: Placed::all(scenery.targets()), panels: scenery.panels() }
            }
        })
    }
}

/// A cell's place, counting along the rows.
pub fn cell_number(board: &dyn Board, (row, column): Square) -> usize {
    row * board.dimensions().1 + column
}

fn floorplan<'a>(board: &'a dyn Board, starts: &States, meter: &Meter) -> Result<Floorplan<'a>, SearchError> {
    let (height, width) = board.dimensions();
    let goals = board.goals().into_iter().map(|goal| cell_number(board, goal)).collect();
    let starts = starts.iter().map(|start| cell_number(board, board.position(start))).unique().collect();
    let mut plan =
        Floorplan { height, width, starts, goals, slippery: board.is_slippery(), ..Floorplan::default() };
    for (number, at) in itertools::iproduct!(0..height, 0..width).enumerate() {
        meter.work(1)?;
        let tile = board.tile(at);
        plan.walls.push(if let Tile::Wall = tile { '#' } else { '.' });
        if let Some(sides) = board.fences(at) {
            plan.fences.push(fence_digit(sides));
        }
        if let Some(feature) = feature(tile, number) {
            meter.push(&mut plan.features, feature)?;
        }
    }
    Ok(plan)
}

fn feature(tile: Tile, at: usize) -> Option<Feature> {
    let (role, text, keys) = match tile {
        Tile::Wall | Tile::Floor => return None,
        Tile::Sign(symbol) => ("sign", symbol.to_string(), vec![]),
        Tile::Water => ("water", String::new(), vec![]),
        Tile::Terrain { cost } => ("terrain", cost.to_string(), vec![]),
        Tile::Prize { symbol } => ("prize", symbol.into(), vec![]),
        Tile::Key { symbol, .. } => ("key", symbol.into(), vec![symbol]),
        Tile::Door { symbol, keys } => ("door", symbol.into(), keys.iter().map(String::as_str).collect()),
        Tile::Portal { symbol } => ("portal", symbol.into(), vec![]),
        Tile::Arrow(arrow) => ("arrow", arrow.into(), vec![]),
    };
    Some(Feature { at, role, text, keys })
}
