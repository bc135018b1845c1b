//! River crossings.

mod changes;
mod check;
mod estimate;
mod evaluator;
mod introduction;
mod loads;
mod model;
mod placing;
mod rules;
mod sieve;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;
mod typed;

pub use check::check;
pub use space::RiverSpace;

use super::constraint::Constraint;
use super::heuristics::Guide;
use super::packing::PackedVariables;
use crate::diagnostic::{Ceiling, Span};
use crate::expr::{Bounds, Crowd, Effect, Node, Ranges, Tally};
use crate::search::{Objective, States, set_bits};
use placing::Placing;
use symmetry::Symmetry;

#[derive(Clone, Debug)]
pub struct River {
    sides: Vec<String>,
    /// For each side, the sides that the boat may go to.
    routes: Vec<Sides>,
    entities: Vec<Entity>,
    attributes: Vec<Attribute>,
    capacities: Vec<Capacity>,
    rowers: Crowd,
    rows_span: Option<Span>,
    rules: Vec<Rule>,
    cost: Node,
    cost_span: Option<Span>,
    effects: Vec<Effect>,
    goal: Goal,
    guide: Guide<Node>,
    /// A bound on the nodes in all its expressions.
    size: usize,
    variables: PackedVariables,
    placing: Placing,
    starts: States,
    objective: Objective,
}

/// A set of sides, one bit each.
type Sides = u64;

/// An individual, or several who are alike.
#[derive(Clone, Debug)]
struct Entity {
    name: String,
    /// Its name as an expression, which quotes an index that is a text.
    literal: String,
    count: i64,
    icon: Option<String>,
    /// It was declared with a number in front, even if that is 1.
    is_counted: bool,
    span: Span,
}

fn headcount(entities: &[Entity], crowd: &Crowd) -> i64 {
    crowd.members().map(|entity| entities[entity].count).sum()
}

/// So many of an entity.
type Party = (usize, i64);

#[derive(Clone, Debug)]
struct Attribute {
    name: String,
    /// The entities that have it, in order, with their values.
    values: Vec<(usize, i64)>,
}

impl Attribute {
    fn of(&self, entity: usize) -> Option<i64> {
        self.values.binary_search_by_key(&entity, |&(entity, _)| entity).ok().map(|at| self.values[at].1)
    }
}

#[derive(Clone, Debug)]
struct Capacity {
    most: i64,
    by: Option<usize>,
    /// What each entity takes of it.
    sizes: Vec<i64>,
    span: Span,
}

#[derive(Clone, Debug)]
struct Rule {
    constraint: Constraint,
    places: Places,
    /// What happens where a harm rule is broken: "wolf eats goat".
    harm: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Places {
    boat: bool,
    departure: bool,
    arrival: bool,
    sides: Sides,
}

#[derive(Clone, Debug)]
struct Goal {
    condition: Node,
    boat: Sides,
    /// Its lines, and whether everyone must reach the last side besides.
    statements: Vec<Span>,
    includes_default: bool,
}

impl River {
    fn headcount(&self, crowd: &Crowd) -> i64 {
        headcount(&self.entities, crowd)
    }

    fn destinations(&self, from: usize) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.routes[from])
    }

    fn has_route(&self, from: usize, to: usize) -> bool {
        self.routes[from] >> to & 1 == 1
    }

    fn everyone(&self) -> Crowd {
        Crowd::run(0..self.entities.len())
    }

    /// `None` if the expression might fault.
    fn bounds(&self, node: &Node) -> Option<Bounds> {
        let tally = |tally: &Tally| match tally {
            Tally::Here(crowd) | Tally::On(crowd, _) => {
                Some(Bounds { low: 0, high: crowd.len() as i64 * Ceiling::ALIKE.most as i64 })
            }
            Tally::Leaving(_) | Tally::Reaching(_) => Some(Bounds::CONDITION),
            Tally::Min(attribute) | Tally::Max(attribute) | Tally::Sum(attribute, _) => {
                self.bounds_of_sum(&self.attributes[*attribute as usize])
            }
        };
        Ranges { slots: &self.variables.declared.bounds, tally: &tally }.of(node)
    }

    /// Over any of the entities, so they also bound each single value.
    fn bounds_of_sum(&self, attribute: &Attribute) -> Option<Bounds> {
        let mut sum = Bounds { low: 0, high: 0 };
        for &(entity, value) in &attribute.values {
            let all = value.checked_mul(self.entities[entity].count)?;
            sum.low = sum.low.checked_add(all.min(0))?;
            sum.high = sum.high.checked_add(all.max(0))?;
        }
        Some(sum)
    }

    /// Whether no crossing can fault, so that its checks may be made in any order or not at all.
    fn is_fault_free(&self) -> bool {
        self.effects.is_empty()
            && self.bounds(&self.cost).is_some_and(|cost| cost.low >= 0)
            && self.rules.iter().all(|rule| self.bounds(&rule.constraint.broken).is_some())
    }

    /// Whether each crossing can be undone by the same load crossing back.
    fn is_reversible(&self) -> bool {
        let two_way =
            (0..self.sides.len()).all(|from| self.destinations(from).all(|to| self.has_route(to, from)));
        let is_timeless = |rule: &Rule| {
            !rule.places.departure
                && !rule.places.arrival
                && (!rule.places.boat || reads_only_its_place(&rule.constraint.broken))
        };
        two_way && self.effects.is_empty() && self.rules.iter().all(is_timeless)
    }
}

/// Whether an expression depends on who is here and on nothing else.
fn reads_only_its_place(node: &Node) -> bool {
    !node.reaches(&mut |node| {
        matches!(node, Node::Slot(_) | Node::Tally(Tally::On(..) | Tally::Leaving(_) | Tally::Reaching(_)))
    })
}
