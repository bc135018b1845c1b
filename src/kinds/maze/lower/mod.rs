//! A maze with rules of its own, as a task: a grid whose walker and steps are written for it.

mod pace;
mod stage;
mod steps;

use std::sync::Arc;

use itertools::Itertools;

use super::Maze;
use super::heuristic::formula;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::{Grid, Point, TextId};
use crate::expr::{
    BuiltIn, Choice, Domain, Effect, Lowered, Lowerer, Node, Scale, SymbolKind, Type, Value, Variables,
};
use crate::kinds::heuristics::{Guide, choose};
use crate::kinds::rules::Rules;
use crate::kinds::task::{Draft, Task};
use crate::syntax::ast::{File, StatementKind, Target};
use crate::syntax::vocabulary::BuiltInName;
use crate::view::{Board, Stroke};
use stage::Stage;
use steps::Terrain;

pub fn has_own_rules(file: &File) -> bool {
    use StatementKind::{Draw, EachStep, Goal, Move, Rule, Var};
    let mut statements = file.statements.iter().map(|statement| &statement.kind);
    statements.any(|kind| {
        matches!(kind, Var(_) | Move(_) | Rule(_) | Draw(_) | EachStep(_) | Goal(Target::Condition(_)))
    })
}

/// The variables that a maze has of itself. They follow the file's.
pub struct Belongings {
    pub here: usize,
    /// By the key's character.
    pub held: Value,
    /// By cell.
    pub collected: Value,
}

pub fn lower(lowerer: &mut Lowerer, maze: Maze, heuristic: Option<&str>) -> Option<Task> {
    let drawing = lowerer.file.statements.iter().find(|it| matches!(it.kind, StatementKind::Maze(_)))?.span;
    let span = drawing.source.span(drawing.start()..drawing.start() + "maze".len());
    let own = lowerer.attempt(|lowerer| declare_variables(lowerer, &maze, span))?;
    let grid = lowerer.attempt(|lowerer| lowerer.grid(span))?;
    let terrain = Terrain::new(&maze, &own, grid.clone(), span);
    let mut steps = terrain.steps(lowerer);
    let each_step = each_step(lowerer);
    let mut draft = Draft { goals: goals(&maze, &own, span), ..Draft::default() };
    draft.add_statements(lowerer);
    lowerer.attempt(|_| refuse_taken_names(&maze, &draft));
    lowerer.attempt(|lowerer| refuse_second_walker(lowerer, &own, &draft, span));

    let pace = pace::pace(&maze, own.here, &each_step, &draft.moves, &lowerer.variables);
    for step in &mut steps {
        step.effects.extend(terrain.and_take(&each_step));
    }
    for own_move in &mut draft.moves {
        own_move.effects = terrain.and_take(&own_move.effects);
    }
    draft.moves.splice(..0, steps);
    draft.strokes = strokes(&maze, &grid, &own, span);

    let guide = choose(lowerer, heuristic, Guide::Derived, |lowerer, definition| {
        formula(lowerer, definition, &Node::Slot(own.here), &maze.goals())
    });
    let task = draft.finish(lowerer, guide)?;
    let stage = Stage::new(maze, grid, own.here, pace, task.variables.clone());
    Some(task.set_in(Arc::new(stage)))
}

fn declare_variables(lowerer: &mut Lowerer, maze: &Maze, span: Span) -> Lowered<Belongings> {
    let start = Point::at(maze.position(maze.start())).packed();
    // With several starts no constant is `here`, and any variable stands for it in the error.
    let first_here = if maze.starts.len() == 1 { Node::Const(start) } else { Node::Slot(0) };
    lowerer.define_built_in(BuiltInName::Here, || Value::Scalar(Type::Point, first_here));
    lowerer.declare_variables();

    let here = lowerer.variables.len();
    let walker = lowerer.add_variable("here", None, &Domain::cells(maze.dimensions()), &[start], span)?;
    let keys = Domain::listed(Type::Text, maze.keys.iter().map(|(symbol, _)| TextId::of(symbol).0));
    let is_held = maze.keys.iter().map(|(_, held)| held.get(maze.start()) as i64).collect_vec();
    let held = lowerer.add_variable("held", Some(keys), &Domain::BOOL, &is_held, span)?;
    let prizes = Domain::listed(Type::Point, maze.prizes.iter().map(|&(cell, _)| maze.point(cell)));
    let is_taken = maze.prizes.iter().map(|(_, taken)| taken.get(maze.start()) as i64).collect_vec();
    let collected = lowerer.add_variable("collected", Some(prizes), &Domain::BOOL, &is_taken, span)?;

    let slots_at = |start: &[u64]| {
        let flags = maze.keys.iter().map(|(_, held)| held).chain(maze.prizes.iter().map(|(_, taken)| taken));
        std::iter::once(maze.point(maze.cell(start)))
            .chain(flags.map(|flag| flag.get(start) as i64))
            .collect()
    };
    let choice = Choice {
        slots: here..lowerer.variables.len(),
        alternatives: maze.starts.iter().map(slots_at).collect(),
    };
    lowerer.variables.add_choice(choice, span)?;
    lowerer.define_built_in(BuiltInName::Here, || walker);
    lowerer.define_built_in(BuiltInName::Collected, || collected.clone());
    Ok(Belongings { here, held, collected })
}

fn each_step(lowerer: &mut Lowerer) -> Vec<Effect> {
    let mut effects = vec![];
    for statement in &lowerer.file.statements {
        let StatementKind::EachStep(block) = &statement.kind else { continue };
        lowerer.attempt(|lowerer| {
            lowerer.repeat(&statement.loops, &mut |lowerer| {
                lowerer.effects(block).map(|more| effects.extend(more))
            })
        });
    }
    effects
}

fn goals(maze: &Maze, own: &Belongings, span: Span) -> Vec<Node> {
    let here = Node::Slot(own.here);
    let is_on_goal = match maze.goals[..] {
        [] => Node::TRUE,
        [goal] => Node::equal(here, Node::Const(maze.point(goal)), Scale::Nominal),
        _ => here.among(Domain::listed(Type::Point, maze.goals.iter().map(|&goal| maze.point(goal))), span),
    };
    std::iter::once(is_on_goal).chain(own.collected.leaves().into_iter().cloned()).collect()
}

/// What is drawn before the file's own `draw` lines.
fn strokes(maze: &Maze, grid: &Grid, own: &Belongings, span: Span) -> Vec<Stroke> {
    let stroke = |mark: &str, place: Node, condition: Node| Stroke {
        condition,
        kind: Type::Text,
        what: Node::Const(TextId::of(mark).0),
        places: vec![place],
        span,
        statement: span,
    };
    let prizes = maze.prizes.iter().zip(own.collected.leaves());
    let emptied =
        prizes.map(|(&(cell, _), is_taken)| stroke("·", Node::Const(maze.point(cell)), is_taken.clone()));
    let keys = maze.keys.iter().zip(own.held.leaves()).map(|((symbol, _), is_held)| {
        let places = grid.cells_with(&[TextId::of(symbol)]).map(|cell| Node::Const(cell.packed())).collect();
        Stroke { places, ..stroke("·", Node::FALSE, is_held.clone()) }
    });
    emptied.chain(keys).chain([stroke("@", Node::Slot(own.here), Node::TRUE)]).collect()
}

fn refuse_taken_names(maze: &Maze, draft: &Draft) -> Lowered<()> {
    let is_taken = |name: &str| maze.directions.iter().any(|way| way.name.eq_ignore_ascii_case(name));
    let Some(own) = draft.moves.iter().find(|own| is_taken(&own.name)) else { return Ok(()) };
    let error = Diagnostic::new(Code::Repeated, format!("the maze already has a move called `{}`", own.name))
        .at(own.head, "the same name");
    Err(error.help("give this one another name, or say what follows a step in `each step { … }`").into())
}

/// A file that moves a point of its own from the start, and never speaks of `here`, is written for a grid.
fn refuse_second_walker(lowerer: &Lowerer, own: &Belongings, draft: &Draft, keyword: Span) -> Lowered<()> {
    let here = SymbolKind::BuiltIn(BuiltIn::Other(BuiltInName::Here));
    let Variables { domains, initial, .. } = &lowerer.variables;
    let is_walker = |target: &Node| {
        matches!(*target, Node::Slot(slot)
            if slot < own.here && domains[slot].kind == Type::Point && initial[slot] == initial[own.here])
    };
    let effects = draft.moves.iter().flat_map(|step| Effect::all_in(&step.effects));
    let moves_walker = effects.flat_map(Effect::targets).any(is_walker);
    if !moves_walker || lowerer.names.of_kind(here).next().is_some() || !lowerer.is_sound() {
        return Ok(());
    }
    let error = Diagnostic::new(Code::WrongKind, "these rules move a walker of their own, beside the maze's")
        .at(keyword, "it has a walker already, called `here`")
        .help("write `grid` in place of `maze`; or keep the maze's walker and steps, and write the rules about `here`");
    Err(error.fix(keyword, "grid").into())
}
