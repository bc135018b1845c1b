//! The heuristics that a maze's author can choose or write. `euclidean` is given as its square.

use super::Maze;
use crate::diagnostic::Fault;
use crate::drawing::{Point, Square};
use crate::expr::{
    ChainLink, Domain, List, Lowered, Lowerer, Node, Operation, Primitive, Reader, Type, Value,
};
use crate::kinds::heuristics::{Definition, Guide, choose};
use crate::syntax::vocabulary::{BuiltInHeuristic, BuiltInName};

#[derive(Clone, Debug)]
pub enum Heuristic {
    /// Its first slot is the walker's cell. Then there is one for each cell to collect.
    Formula(Node),
    /// To the nearest goal, by the rows and the columns between.
    Distance(fn(u64, u64) -> u64),
}

/// Of a maze with rules of its own, where a distance is written out too.
pub fn formula(
    lowerer: &mut Lowerer,
    definition: &Definition,
    here: &Node,
    goals: &[Square],
) -> Lowered<Node> {
    let Some(distance) = definition.built_in(lowerer) else { return definition.as_node(lowerer) };
    let span = definition.lines[0].1;
    let call = |function, operand| Node::call(function, operand, None, span);
    let link = |first, operation, operand| Node::arithmetic(first, [ChainLink { operation, operand, span }]);
    let to_goal = |&goal: &Square| {
        let gap = link(here.clone(), Operation::SubtractPoint, Node::Const(Point::at(goal).packed()));
        let sides =
            [Primitive::Row, Primitive::Column].map(|part| call(Primitive::Abs, call(part, gap.clone())));
        let squared = |side: Node| link(side.clone(), Operation::Multiply, side);
        match distance {
            BuiltInHeuristic::Chebyshev => Node::extreme(true, sides.map(|side| (Node::TRUE, side)), span),
            BuiltInHeuristic::Euclidean => Node::sum(sides.map(squared), span),
            _ => Node::sum(sides, span),
        }
    };
    let nearest = Node::extreme(false, goals.iter().map(|goal| (Node::TRUE, to_goal(goal))), span);
    Ok(if goals.is_empty() { Node::Const(0) } else { nearest })
}

impl Heuristic {
    pub fn choose(
        lowerer: &mut Lowerer,
        chosen: Option<&str>,
        prizes: impl Iterator<Item = Square>,
    ) -> Guide<Self> {
        lowerer.define_built_in(BuiltInName::Here, || Value::Scalar(Type::Point, Node::Slot(0)));
        lowerer.define_built_in(BuiltInName::Collected, || {
            let cells = Domain::listed(Type::Point, prizes.map(|prize| Point::at(prize).packed()));
            let slots = (1..=cells.len()).map(|slot| Value::condition(Node::Slot(slot))).collect();
            Value::List(List::indexed(cells, slots).into())
        });
        choose(lowerer, chosen, Guide::Derived, Self::read)
    }

    fn read(lowerer: &mut Lowerer, definition: &Definition) -> Lowered<Self> {
        Ok(Self::Distance(match definition.built_in(lowerer) {
            Some(BuiltInHeuristic::Manhattan) => |rows, columns| rows + columns,
            Some(BuiltInHeuristic::Chebyshev) => u64::max,
            Some(BuiltInHeuristic::Euclidean) => |rows, columns| rows * rows + columns * columns,
            _ => return definition.as_node(lowerer).map(Self::Formula),
        }))
    }

    /// A bound on the work of one estimate.
    pub fn size(&self, maze: &Maze) -> usize {
        match self {
            Self::Formula(formula) => formula.size(),
            Self::Distance(_) => maze.goals.len(),
        }
    }

    pub fn of(&self, maze: &Maze, state: &[u64]) -> Result<i64, Fault> {
        let here = maze.floor.position(maze.cell(state));
        match self {
            Self::Formula(formula) => {
                let mut slots = vec![Point::at(here).packed()];
                slots.extend(maze.prizes.iter().map(|(_, taken)| taken.get(state) as i64));
                Reader::of(&slots).value(formula)
            }
            Self::Distance(distance) => {
                let goals = maze.goals.iter().map(|&goal| maze.floor.position(goal));
                let nearest = goals
                    .map(|goal| distance(here.0.abs_diff(goal.0) as u64, here.1.abs_diff(goal.1) as u64))
                    .min();
                Ok(nearest.unwrap_or(0) as i64)
            }
        }
    }
}
