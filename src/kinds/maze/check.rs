//! Checks a maze's statements and builds its model.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::direction::{Direction, KING};
use super::ends::ends;
use super::floorplan::{Cell, Floorplan, Ground, OPEN, Role};
use super::gait::{Gait, direction};
use super::heuristic::Heuristic;
use super::legend::Legend;
use super::lower::{has_own_rules, lower};
use super::survey::{Survey, survey};
use super::{Maze, advice};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::{Drawing, Shape};
use crate::expr::{Lowered, Lowerer, NoValue};
use crate::kinds::Model;
use crate::kinds::heuristics::Guide;
use crate::kinds::packing::{Field, Layout};
use crate::kinds::rules::objective_of;
use crate::search::States;
use crate::syntax::ast::{Statement, StatementKind, Text};

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Arc<dyn Model>> {
    let drawing = lowerer.drawing.clone()?;
    let maze = build(lowerer, drawing.clone());
    lowerer.explain_shape(&drawing);
    let maze = maze?;
    if has_own_rules(lowerer.file) {
        return Some(Arc::new(lower(lowerer, maze, heuristic)?));
    }
    let prizes = maze.prizes.iter().map(|&(cell, _)| maze.floor.position(cell));
    Some(Arc::new(Maze { guide: Heuristic::choose(lowerer, heuristic, prizes), ..maze }))
}

fn build(lowerer: &mut Lowerer, drawing: Arc<Drawing>) -> Option<Maze> {
    let statements = &lowerer.file.statements;
    let mut legend = Legend::new(&drawing);
    let mut is_legend_whole = lowerer.file.damage.spans.is_empty();
    for statement in statements {
        is_legend_whole &=
            lowerer.attempt(|lowerer| add_to_legend(lowerer, &mut legend, statement)).is_some();
    }
    let moves = lowerer.attempt(|lowerer| moves(lowerer, &drawing, &legend));
    let survey = lowerer.attempt(|lowerer| Ok(survey(&legend, lowerer.limits)?))?;
    if survey.is_ragged {
        lowerer.diagnostics.extend(drawing.ragged_rows("maze"));
        // Whatever else is wrong may come of a header.
        if drawing.shape == Shape::Matrix && drawing.widths[0] < drawing.width {
            return None;
        }
    }
    // With a broken legend it is unknown which characters lack a role.
    if !is_legend_whole {
        return None;
    }
    lowerer.diagnostics.extend(advice::no_roles(&legend, &survey, statements, lowerer.sources));
    for statement in statements {
        lowerer.diagnostics.extend(advice::undrawn(&legend, &survey, statement, lowerer.sources));
    }
    let portals = pair_portals(lowerer, &drawing, &survey);
    let (starts, goals) = ends(lowerer, &drawing, &legend, &survey)?;
    let Moves { directions, gait } = moves?;

    let Survey { mut floor, landmarks, .. } = survey;
    let mut layout = Layout::default();
    let position = layout.field(floor.bytes.len() as u64);
    let keys = key_bits(&floor, &mut layout);
    let mut marked = vec![];
    let mut prizes = vec![];
    for (cell, ground) in landmarks {
        match floor.grounds[ground].role {
            Role::Start | Role::Goal => {
                floor.bytes[cell as usize] = OPEN;
                marked.push(cell);
            }
            Role::Prize | Role::Key { .. } => prizes.push((cell, layout.field(1))),
            _ => {}
        }
    }
    settle_grounds(&mut floor, &keys);
    let is_slippery = statements.iter().any(|statement| matches!(statement.kind, StatementKind::Slippery));
    let maze = Maze {
        drawing,
        floor,
        directions,
        is_octile: gait == Some(Gait::Octile),
        is_slippery,
        goals,
        marked,
        portals,
        keys,
        prizes,
        guide: Guide::Derived,
        position,
        layout,
        objective: objective_of(lowerer.file),
        starts: States::new(1),
    };
    Some(Maze { starts: maze.states_at(&starts), ..maze })
}

fn add_to_legend(lowerer: &mut Lowerer, legend: &mut Legend, statement: &Statement) -> Lowered<()> {
    match legend.add(statement, |cost| lowerer.at_least(0, cost, "a cost")) {
        Err(NoValue::Error(error) | NoValue::Fault(error)) if error.code == Code::Legend => {
            Err(advice::dashed_range(statement, lowerer.sources).unwrap_or(*error).into())
        }
        added => added,
    }
}

/// A bit of the state for each key that is drawn, in order of their symbols.
fn key_bits(floor: &Floorplan, layout: &mut Layout) -> Vec<(String, Field)> {
    let keys = floor.grounds.iter().filter(|ground| matches!(ground.role, Role::Key { .. }));
    keys.map(|ground| ground.symbol.clone()).sorted().map(|symbol| (symbol, layout.field(1))).collect()
}

/// Makes plain ground of the start and the goals, and tells each key and door its bits.
fn settle_grounds(floor: &mut Floorplan, keys: &[(String, Field)]) {
    let bit_of =
        |symbol: &String| keys.binary_search_by_key(&symbol, |(symbol, _)| symbol).ok().map(|at| keys[at].1);
    for ground in &mut floor.grounds {
        match &ground.role {
            Role::Start | Role::Goal => ground.role = Role::Open,
            Role::Key { .. } => ground.keys.extend(bit_of(&ground.symbol)),
            Role::Door(symbols) => ground.keys.extend(symbols.iter().filter_map(bit_of)),
            _ => {}
        }
    }
}

struct Moves {
    directions: Vec<Direction>,
    /// Absent where the directions are listed one by one.
    gait: Option<Gait>,
}

impl From<Gait> for Moves {
    fn from(gait: Gait) -> Self {
        Self { directions: gait.directions(), gait: Some(gait) }
    }
}

fn moves(lowerer: &Lowerer, drawing: &Drawing, legend: &Legend) -> Lowered<Moves> {
    let stated = lowerer.file.statements.iter().find_map(|statement| match &statement.kind {
        StatementKind::Moves(names) => Some((names, statement.span)),
        _ => None,
    });
    let Some((names, span)) = stated else {
        return Ok(match drawing.shape {
            Shape::MovingAi => Gait::Octile.into(),
            _ => Moves { directions: KING[..4].to_vec(), gait: None },
        });
    };
    let moves = named_moves(names)?;
    let is_straight = moves.directions.iter().all(|direction| direction.is_straight());
    if matches!(drawing.shape, Shape::Lines(_)) && !is_straight {
        let error = Diagnostic::new(Code::Legend, "a drawing of lines allows only straight moves")
            .at(span, "not all straight");
        return Err(error.help("use `right`, `down`, `left` and `up`, or draw the walls as `#`").into());
    }
    if moves.gait == Some(Gait::Knight)
        && let Some(&(_, arrow)) = legend.stated().find(|(ground, _)| matches!(ground.role, Role::Arrow(_)))
    {
        return Err(Diagnostic::new(Code::Legend, "arrows cannot be used with a knight's moves")
            .at(arrow, "an arrow")
            .also(span, "a knight never goes straight")
            .into());
    }
    Ok(moves)
}

fn named_moves(names: &[Text]) -> Lowered<Moves> {
    if let [only] = names
        && let Some(gait) = Gait::named(&only.text)
    {
        return Ok(gait.into());
    }
    let directions: Vec<Direction> = names.iter().map(|name| direction(name, true)).try_collect()?;
    if let Some(second) = (1..directions.len()).find(|&at| directions[..at].contains(&directions[at])) {
        return Err(Diagnostic::new(Code::Legend, format!("`{}` is listed twice", names[second].text))
            .at(names[second].span, "again here")
            .help("remove one")
            .into());
    }
    Ok(Moves { directions, gait: None })
}

fn pair_portals(lowerer: &mut Lowerer, drawing: &Drawing, survey: &Survey) -> HashMap<Cell, Cell> {
    let floor = &survey.floor;
    let portals = survey.landmarks.iter().filter(|&&(_, ground)| floor.grounds[ground].role == Role::Portal);
    let mut partners = HashMap::new();
    let cells_by_ground = portals.map(|&(cell, ground)| (ground, cell)).into_group_map();
    for (ground, cells) in cells_by_ground.into_iter().sorted() {
        if let [one, other] = cells[..] {
            partners.extend([(one, other), (other, one)]);
        } else if !lowerer.diagnostics.is_full() {
            let blamed = drawing.cell_span(floor.position(cells[cells.len().min(3) - 1]));
            lowerer.diagnostics.push(unpaired_portal(&floor.grounds[ground], cells.len(), blamed));
        }
    }
    partners
}

fn unpaired_portal(portal: &Ground, times_drawn: usize, blamed: Span) -> Diagnostic {
    let (times, label) = match times_drawn {
        1 => ("only once".into(), "this one has no other end"),
        _ => (counted(times_drawn, "time"), "a third"),
    };
    let error = Diagnostic::new(Code::Legend, format!("the portal `{}` is drawn {times}", portal.symbol))
        .at(blamed, label)
        .help("each portal character stands exactly twice");
    match portal.statement {
        Some(statement) => error.also(statement, "made a portal here"),
        None => error,
    }
}
