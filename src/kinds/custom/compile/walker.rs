//! A point that walks a grid too large to be tried cell by cell.
//!
//! Away from the edge, a move such as `if grid[me + d] != "#" { me += d }` does the same wherever the
//! surroundings are the same. So each thing that it reads there becomes a small slot of its own, a
//! sensor, and the tables hold for every such cell at once.

use std::cell::RefCell;

use crate::drawing::{Point, Square};
use crate::expr::{Domain, Node, Operation, Primitive, Type};
use crate::kinds::custom::Custom;
use crate::syntax::ast::Comparison;

/// Of each type.
const MOST_SENSORS: usize = 32;
/// A longer jump is left to the plain rules, or it would put most cells too near the edge.
const FARTHEST: i64 = 16;

pub struct Walker {
    pub slot: usize,
    pub dimensions: Square,
    pub first_sensor: usize,
    /// By slot from `first_sensor`: those that read a text, and then those that read a condition.
    pub sensors: RefCell<Vec<Option<Sensor>>>,
}

#[derive(Clone, PartialEq)]
pub struct Sensor {
    pub offset: Point,
    pub layer: Layer,
}

/// A function of a cell, such as its text.
#[derive(Clone, PartialEq)]
pub struct Layer {
    pub function: Primitive,
    /// Its second argument, or 0 if it takes none.
    pub second: i64,
}

impl Walker {
    /// With the domains of its sensors, whose slots start at `first_sensor`.
    pub fn new(custom: &Custom, slot: usize, first_sensor: usize) -> Option<(Self, Vec<Domain>)> {
        let grid = &custom.canvas.as_ref()?.grid;
        let texts = Domain::listed(Type::Text, grid.symbols.iter().map(|symbol| symbol.0));
        let domains = [vec![texts; MOST_SENSORS], vec![Domain::BOOL; MOST_SENSORS]].concat();
        let sensors = RefCell::new(vec![None; domains.len()]);
        Some((Self { slot, dimensions: grid.dimensions(), first_sensor, sensors }, domains))
    }

    /// How far a point is from the walker, if that is always the same.
    pub fn offset_of(&self, point: &Node) -> Option<Point> {
        let is_near = |offset: &Point| offset.distance(Point::STAY) <= FARTHEST;
        let (first, steps) = match point {
            Node::Slot(slot) => return (*slot == self.slot).then_some(Point::STAY),
            Node::Arithmetic(first, steps) => (first, steps),
            _ => return None,
        };
        let mut offset = self.offset_of(first)?;
        for step in steps {
            let sign = match step.operation {
                Operation::AddPoint => 1,
                Operation::SubtractPoint => -1,
                _ => return None,
            };
            offset = offset.moved(sign, Point::unpacked(step.operand.constant()?)).filter(is_near)?;
        }
        Some(offset)
    }

    /// The same read in terms of a sensor, if it is one of the walker's surroundings.
    pub fn sensed(&self, node: &Node) -> Option<Node> {
        match node {
            Node::Call(call) => {
                let second = call.second.as_ref().map_or(Some(0), Node::constant)?;
                self.sensor(&call.first, Layer { function: call.function.clone(), second })
            }
            Node::Compare(Comparison::Equal, sides, _) => self.is_at(sides),
            Node::Compare(Comparison::NotEqual, sides, _) => self.is_at(sides).map(Node::negated),
            _ => None,
        }
    }

    fn is_at(&self, sides: &[Node; 2]) -> Option<Node> {
        let ([point, Node::Const(cell)] | [Node::Const(cell), point]) = sides else { return None };
        self.sensor(
            point,
            Layer { function: Primitive::Among(Domain::listed(Type::Point, [*cell])), second: 0 },
        )
    }

    fn sensor(&self, point: &Node, layer: Layer) -> Option<Node> {
        let first = match layer.function {
            Primitive::Drawn(_) => 0,
            Primitive::Wall(_) | Primitive::Among(_) => MOST_SENSORS,
            _ => return None,
        };
        let sensor = Sensor { offset: self.offset_of(point)?, layer };
        let sensors = &mut self.sensors.borrow_mut()[first..first + MOST_SENSORS];
        let place = sensors.iter().position(|known| known.as_ref().is_none_or(|known| *known == sensor))?;
        sensors[place] = Some(sensor);
        Some(Node::Slot(self.first_sensor + first + place))
    }
}
