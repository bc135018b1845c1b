//! Checks a grid and its `draw` lines, and builds the canvas that states are shown on.

use std::collections::HashSet;

use itertools::Itertools;

use super::Move;
use crate::diagnostic::Span;
use crate::drawing::{TextId, characters};
use crate::expr::{Domain, Lowered, Lowerer, Node, Type, Value, Variables};
use crate::syntax::ast::{Draw, Kind, StatementKind};
use crate::view::{Aim, Canvas, Stroke};

/// `None` for a maze that draws nothing of its own. Otherwise a maze's `strokes` go under the file's.
pub fn canvas(lowerer: &mut Lowerer, moves: &[Move], mut strokes: Vec<Stroke>) -> Option<Canvas> {
    let statements = &lowerer.file.statements;
    let mut has_draw_lines = false;
    for statement in statements {
        let StatementKind::Draw(draw) = &statement.kind else { continue };
        has_draw_lines = true;
        lowerer.attempt(|lowerer| {
            lowerer.grid(statement.span)?;
            lowerer.repeat_where(&statement.loops, Node::TRUE, &mut |lowerer, counts| {
                add_strokes(lowerer, counts, (draw, statement.span), &mut strokes)
            })
        });
    }
    let is_drawn_on = |kind: &StatementKind| {
        matches!(kind, StatementKind::Grid(_)) || has_draw_lines && matches!(kind, StatementKind::Maze(_))
    };
    let span = statements.iter().find(|statement| is_drawn_on(&statement.kind))?.span;
    let grid = lowerer.attempt(|lowerer| lowerer.grid(span))?;
    if !lowerer.is_sound() {
        return None;
    }

    let variables = &lowerer.variables;
    let cell_variables = cell_variables(variables);
    if !has_draw_lines {
        let stroke = |(slot, mark): &(usize, String)| Stroke {
            condition: Node::Slot(*slot).among(Domain::cells(grid.dimensions()), span),
            kind: Type::Text,
            what: Node::Const(TextId::of(mark).0),
            places: vec![Node::Slot(*slot)],
            span,
            statement: span,
        };
        strokes = cell_variables.iter().map(stroke).collect();
    }
    let is_maze = lowerer.file.kind() == Kind::Maze;
    let canvas = Canvas {
        undrawn: undrawn(variables, &strokes),
        focus: if is_maze { cell_variables.last() } else { cell_variables.first() }.map(|&(slot, _)| slot),
        leaves_trail: !has_draw_lines && cell_variables.len() == 1,
        is_steered: moves
            .iter()
            .any(|step| matches!(step.aim, Some(Aim::Towards(way)) if way.name().is_some())),
        has_draw_lines,
        strokes,
        grid,
    };
    lowerer.attempt(|lowerer| Ok(canvas.check(&lowerer.variables.initial)?))?;
    Some(canvas)
}

fn add_strokes(
    lowerer: &mut Lowerer,
    outer: Node,
    (draw, statement): (&Draw, Span),
    into: &mut Vec<Stroke>,
) -> Lowered<()> {
    let own = draw.condition.as_ref().map(|condition| lowerer.condition(condition)).transpose()?;
    let condition = Node::all(std::iter::once(outer).chain(own));
    let (kind, what) = lowerer.single(&draw.what)?;
    if kind == Type::Condition || kind.is_cell() {
        let error = lowerer.mismatch("a text or a number", &Value::Scalar(kind, what), draw.what.span);
        return Err(error.help("say what to draw, then where and when: `draw \"$\" at p if box[p]`").into());
    }
    let points = lowerer.points(&draw.at)?;
    for run in points.chunk_by(|one, next| one.0.constant().and(next.0.constant()).is_some()) {
        let condition = Node::all([condition.clone(), run[0].0.clone()]);
        let places = run.iter().map(|(_, place)| place.clone()).collect();
        if condition.constant() != Some(0) {
            into.push(Stroke {
                condition,
                kind: kind.clone(),
                what: what.clone(),
                places,
                span: draw.at.span,
                statement,
            });
        }
    }
    Ok(())
}

/// Each element of a variable that holds a cell, by its slot, and what marks it: its index, or else the
/// first letter of its name. A lone one is `@`.
fn cell_variables(variables: &Variables) -> Vec<(usize, String)> {
    let mut marks = vec![];
    for variable in variables.declared.iter().filter(|variable| variable.capacity().is_none()) {
        for (slot, indices) in variable.elements() {
            if variables.domains[slot].kind.is_cell() {
                let letter = || characters(&variable.name).swap_remove(0);
                marks.push((
                    slot,
                    indices.last().filter(|index| index.chars().count() < 3).cloned().unwrap_or_else(letter),
                ));
            }
        }
    }
    if let [(_, lone)] = &mut marks[..] {
        *lone = "@".into();
    }
    marks
}

/// The numbers of the variables that no stroke reads.
fn undrawn(variables: &Variables, strokes: &[Stroke]) -> Vec<usize> {
    let mut read = HashSet::new();
    for node in strokes.iter().flat_map(Stroke::nodes) {
        node.reaches(&mut |node| {
            if let Node::Slot(slot) = node {
                read.insert(*slot);
            }
            false
        });
    }
    variables
        .declared
        .iter()
        .positions(|variable| {
            !variable.slots.is_empty() && !variable.slots.clone().any(|slot| read.contains(&slot))
        })
        .collect()
}
