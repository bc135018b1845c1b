//! A maze's own moves, as guards and effects.

use std::sync::Arc;

use itertools::Itertools;

use super::Belongings;
use crate::diagnostic::Span;
use crate::drawing::{Grid, Point};
use crate::expr::{
    ChainLink, Domain, Effect, List, Lookup, Lowerer, Node, Operation, Primitive, Scale, Type, Value,
};
use crate::kinds::maze::Maze;
use crate::kinds::maze::direction::Direction;
use crate::kinds::maze::floorplan::{Ground, Role};
use crate::kinds::task::{Move, Price};
use crate::view::Aim;

/// The legend, as questions about a cell.
pub struct Terrain<'a> {
    maze: &'a Maze,
    own: &'a Belongings,
    grid: Arc<Grid>,
    /// Each symbol of the grid, with its ground.
    grounds: Vec<(i64, &'a Ground)>,
    span: Span,
}

/// Slots for what a step keeps count of on its way.
struct Scratch {
    from: Node,
    paid: Node,
    goes_on: Node,
    has_taken: Node,
}

impl<'a> Terrain<'a> {
    pub fn new(maze: &'a Maze, own: &'a Belongings, grid: Arc<Grid>, span: Span) -> Self {
        let floor = &maze.floor;
        let mut grounds = vec![];
        // The symbols are numbered as they first appear.
        for (place, &symbol) in grid.cells.iter().enumerate() {
            if symbol as usize == grounds.len() {
                let ground = floor.ground(floor.cell(place / floor.width, place % floor.width));
                grounds.push((grid.symbols[symbol as usize].0, ground));
            }
        }
        Self { maze, own, grid, grounds, span }
    }

    pub fn steps(&self, lowerer: &mut Lowerer) -> Vec<Move> {
        let [from, paid, goes_on, has_taken] = [(); 4].map(|()| lowerer.add_let());
        let scratch = Scratch { from, paid, goes_on, has_taken };
        self.maze.directions.iter().map(|&direction| self.step(direction, &scratch)).collect()
    }

    /// These effects, and then picking up what lies where they leave the walker.
    pub fn and_take(&self, effects: &[Effect]) -> Vec<Effect> {
        let mut targets = Effect::all_in(effects).into_iter().flat_map(Effect::targets);
        let moves_walker = targets.any(|target| matches!(target, Node::Slot(slot) if *slot == self.own.here));
        effects.iter().cloned().chain(if moves_walker { self.take(None) } else { vec![] }).collect()
    }

    fn here(&self) -> Node {
        Node::Slot(self.own.here)
    }

    fn beside(&self, cell: Node, Direction { down, right, .. }: Direction) -> Node {
        let operand = Node::Const(Point { row: down, column: right }.packed());
        Node::arithmetic(cell, [ChainLink { operation: Operation::AddPoint, operand, span: self.span }])
    }

    fn symbol_at(&self, cell: &Node) -> Node {
        Node::call(Primitive::Drawn(self.grid.clone()), cell.clone(), None, self.span)
    }

    /// Whether its role passes a test.
    fn is(&self, cell: &Node, test: impl Fn(&Role) -> bool) -> Node {
        let passing = self.grounds.iter().filter(|(_, ground)| test(&ground.role));
        match Domain::listed(Type::Text, passing.map(|&(symbol, _)| symbol)) {
            none if none.len() == 0 => Node::FALSE,
            symbols => self.symbol_at(cell).among(symbols, self.span),
        }
    }

    fn element(&self, list: &Value, index: Node) -> Node {
        let Value::List(list) = list else { unreachable!("only arrays are indexed") };
        Node::Lookup(Box::new(Lookup { list: list.clone(), indices: vec![(index, self.span)] }))
    }

    /// The entry of a constant table.
    fn entry(&self, kind: Type, rows: Vec<(i64, i64)>, index: Node) -> Node {
        if let Ok(only) = rows.iter().map(|&(_, entry)| entry).all_equal_value() {
            return Node::Const(only);
        }
        let indices = Domain::listed(kind, rows.iter().map(|&(index, _)| index));
        let entries = rows.iter().map(|&(_, entry)| Value::number(entry)).collect();
        self.element(&Value::List(List::indexed(indices, entries).into()), index)
    }

    fn cost_of(&self, cell: &Node) -> Node {
        let costs = self.grounds.iter().map(|&(symbol, ground)| (symbol, ground.cost())).collect();
        self.entry(Type::Text, costs, self.symbol_at(cell))
    }

    fn can_enter(&self, cell: &Node, from: &Node) -> Node {
        let is_water = |role: &Role| *role == Role::Water;
        let mut conditions = vec![self.is(cell, |role| *role != Role::Wall)];
        if self.grounds.iter().any(|(_, ground)| is_water(&ground.role)) {
            conditions.push(Node::any([self.is(cell, is_water).negated(), self.is(from, is_water)]));
        }
        for &(door, ground) in &self.grounds {
            let Role::Door(symbols) = &ground.role else { continue };
            let keys = self.maze.keys.iter().zip(self.own.held.leaves());
            let held = keys.filter(|((symbol, _), _)| symbols.contains(symbol)).map(|(_, held)| held.clone());
            let is_other = Node::equal(self.symbol_at(cell), Node::Const(door), Scale::Nominal).negated();
            conditions.push(Node::any([is_other].into_iter().chain(held)));
        }
        Node::all(conditions)
    }

    fn can_step(&self, direction: Direction) -> Node {
        let (here, next) = (self.here(), self.beside(self.here(), direction));
        let is_turned_away = self.is(&here, |role| matches!(role, Role::Arrow(way) if !way.is(direction)));
        let mut conditions = vec![is_turned_away.negated(), self.can_enter(&next, &here)];
        if self.grid.has_lines() {
            let side = Node::Const(Point { row: direction.down, column: direction.right }.packed());
            conditions.push(
                Node::call(Primitive::Wall(self.grid.clone()), here.clone(), Some(side), self.span).negated(),
            );
        }
        if self.maze.is_octile && !direction.is_straight() {
            for side in [Direction { down: 0, ..direction }, Direction { right: 0, ..direction }] {
                let corner = self.beside(self.here(), side);
                conditions.extend([self.can_enter(&corner, &here), self.can_enter(&next, &corner)]);
            }
        }
        Node::all(conditions).on_grid()
    }

    fn assign(&self, target: &Node, value: Node) -> Effect {
        Effect::Assign { target: target.clone(), value, span: self.span }
    }

    fn take(&self, has_taken: Option<&Node>) -> Vec<Effect> {
        let here = self.here();
        let is_key = self.is(&here, |role| matches!(role, Role::Key { .. }));
        let is_prize = self.is(&here, |role| matches!(role, Role::Prize | Role::Key { is_prize: true }));
        let flags = [(is_key, &self.own.held, self.symbol_at(&here)), (is_prize, &self.own.collected, here)];
        let taking = flags.into_iter().filter(|(lies_here, ..)| lies_here.constant().is_none());
        let effect = |(lies_here, array, index): (Node, &Value, Node)| {
            let flag = self.element(array, index);
            let noted =
                has_taken.map(|noted| self.assign(noted, Node::any([noted.clone(), flag.clone().negated()])));
            Effect::If(vec![(
                lies_here.on_grid(),
                noted.into_iter().chain([self.assign(&flag, Node::TRUE)]).collect(),
            )])
        };
        taking.map(effect).collect()
    }

    fn step(&self, direction: Direction, Scratch { from, paid, goes_on, has_taken }: &Scratch) -> Move {
        let maze = self.maze;
        let (here, next) = (self.here(), self.beside(self.here(), direction));
        let has_portals = !maze.portals.is_empty();
        let mut effects = vec![self.assign(&here, next.clone())];
        effects.extend(self.take(has_portals.then_some(has_taken)));
        if maze.is_slippery {
            effects.push(self.assign(paid, Node::sum([paid.clone(), self.cost_of(&here)], self.span)));
            effects.push(self.assign(goes_on, self.can_step(direction)));
        }
        if has_portals {
            let pairs =
                maze.portals.iter().sorted().map(|(&one, &other)| (maze.point(one), maze.point(other)));
            let jump = self.assign(&here, self.entry(Type::Point, pairs.collect(), here.clone()));
            let is_portal = self.is(&here, |role| *role == Role::Portal);
            effects.push(Effect::If(vec![(is_portal, vec![jump, self.assign(goes_on, Node::FALSE)])]));
        }
        if maze.is_slippery {
            let slide = Effect::While(goes_on.clone(), effects, self.span);
            effects = vec![self.assign(paid, Node::Const(0)), self.assign(goes_on, Node::TRUE), slide];
        }
        // A portal may lead straight back, which is no step.
        if has_portals {
            effects.splice(..0, [self.assign(from, here.clone()), self.assign(has_taken, Node::FALSE)]);
            let has_moved = Node::equal(here, from.clone(), Scale::Nominal).negated();
            effects.push(Effect::Require(Node::any([has_moved, has_taken.clone()]), self.span));
        }
        let way = Point { row: direction.down, column: direction.right };
        Move {
            name: direction.name.into(),
            caption: None,
            arguments: Box::default(),
            aim: (!direction.is_jump()).then_some(Aim::Towards(way)),
            is_offered: Node::TRUE,
            guard: self.can_step(direction),
            price: Price {
                amount: if maze.is_slippery { paid.clone() } else { self.cost_of(&next) },
                span: None,
                is_read_last: maze.is_slippery,
                is_diagonal: maze.is_octile && !direction.is_straight(),
            },
            effects,
            head: self.span,
        }
    }
}
