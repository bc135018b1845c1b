//! Individuals, or blocks of them such as couples, that a river cannot tell apart.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Places, River};
use crate::expr::{Node, Tally};
use crate::kinds::symmetry::{Block, Effort, Likeness, PackedBlock, Shape, Shapes, Sorter, classes};
use crate::search::Meter;

/// Past these, looking for symmetry could cost more than the search.
const MOST_ENTITIES: usize = 128;
const MOST_EFFORT: usize = 100_000_000;

#[derive(Clone, Default)]
pub struct Symmetry {
    /// In the order of the sorter's.
    classes: Vec<Vec<Block>>,
    pub sorter: Sorter,
}

impl Symmetry {
    pub(super) fn of(river: &River, meter: &Meter) -> Self {
        let cannot_fault = river.is_fault_free() && river.bounds(&river.goal.condition).is_some();
        let found = (cannot_fault && river.entities.len() <= MOST_ENTITIES).then(|| find(river, meter));
        let classes = found.flatten().unwrap_or_default();
        let packed = |block: &Block| PackedBlock {
            fields: block.iter().filter_map(|&entity| river.placing.side_field(entity)).collect(),
            marks: vec![],
            name: block.iter().map(|&entity| &river.entities[entity].name).join(" with "),
        };
        let likenesses = classes.iter().map(|blocks| Likeness::new(blocks.iter().map(packed).collect()));
        Self { sorter: Sorter { classes: likenesses.collect() }, classes }
    }

    /// The blocks of each class, grouped where they stand alike.
    fn standing_alike(&mut self, state: &[u64]) -> impl Iterator<Item = Vec<&Block>> {
        self.sorter.classes.iter_mut().zip(&self.classes).flat_map(move |(likeness, blocks)| {
            likeness.keys(state).iter().copied().zip(blocks).into_group_map().into_values()
        })
    }

    /// The first members of blocks who are waiting, grouped where their blocks stand alike, each group under its first.
    /// Which of a group cross makes no difference, only how many.
    pub(super) fn queues(&mut self, state: &[u64], waiting: &[i64]) -> HashMap<usize, Vec<usize>> {
        let queues = self.standing_alike(state).map(|alike| alike.iter().map(|block| block[0]).collect_vec());
        queues.filter(|queue| waiting[queue[0]] > 0).map(|queue| (queue[0], queue)).collect()
    }

    /// Those whom no load needs. One that takes from a later block of those that stand
    /// alike is like one that takes from an earlier, and it can take from no more blocks than it has seats.
    pub(super) fn spare_members(&mut self, state: &[u64], seats: usize) -> Vec<usize> {
        self.standing_alike(state)
            .flat_map(|alike| alike.into_iter().skip(seats))
            .flatten()
            .copied()
            .collect()
    }
}

fn find(river: &River, meter: &Meter) -> Option<Vec<Vec<Block>>> {
    let everyone = (0..river.entities.len()).collect_vec();
    let effort = &mut Effort::new(MOST_EFFORT, meter);
    let mut shapes = Shapes::new(everyone.len());
    let mut statements = vec![];
    for (number, entity) in river.entities.iter().enumerate() {
        let value =
            |value: Option<i64>| shapes.ordered(value.map_or(("none", 0), |value| ("number", value)), []);
        let attributes =
            river.attributes.iter().map(|attribute| attribute.of(number)).map(value).collect_vec();
        statements.push(shapes.ordered(("entity", entity.count), attributes.into_iter().chain([number])));
    }
    for rule in &river.rules {
        let Places { boat, departure, arrival, sides } = rule.places;
        let places =
            [boat.into(), departure.into(), arrival.into(), sides as i64].map(|it| shapes.number(it));
        let broken = shape_of(&rule.constraint.broken, &mut shapes, effort)?;
        statements.push(shapes.ordered(("rule", 0), places.into_iter().chain([broken])));
    }
    let parts = [
        shapes.set(statements),
        shapes.set(river.rowers.members()),
        shape_of(&river.cost, &mut shapes, effort)?,
        shape_of(&river.goal.condition, &mut shapes, effort)?,
    ];
    let rules = shapes.ordered(("river", 0), parts);
    let are_individuals = |blocks: &[Block]| {
        let fields: Option<Vec<_>> =
            blocks[0].iter().map(|&entity| river.placing.side_field(entity)).collect();
        fields.is_some_and(|fields| PackedBlock::fits_a_key(fields.into_iter(), 0))
    };
    classes(&shapes, rules, &[everyone], are_individuals, effort)
}

/// Of an expression that cannot fault. `None` if it picks from a list.
fn shape_of(node: &Node, shapes: &mut Shapes, effort: &mut Effort) -> Option<Shape> {
    effort.spend(64)?;
    let (name, number, crowd) = match node {
        Node::Lookup(_) => return None,
        Node::Slot(slot) => ("slot", *slot as u32, None),
        Node::Tally(Tally::Here(crowd)) => ("here", 0, Some(crowd)),
        Node::Tally(Tally::On(crowd, side)) => ("on", u32::from(*side), Some(crowd)),
        Node::Tally(Tally::Sum(attribute, _)) => ("total", *attribute, None),
        Node::Tally(Tally::Min(attribute)) => ("min", *attribute, None),
        Node::Tally(Tally::Max(attribute)) => ("max", *attribute, None),
        Node::Tally(Tally::Leaving(side)) => ("leaving", u32::from(*side), None),
        Node::Tally(Tally::Reaching(side)) => ("reaching", u32::from(*side), None),
        _ => {
            let mut operands = vec![];
            node.for_each_operand(|operand| operands.push(shape_of(operand, shapes, effort)));
            return Some(shapes.compound(node, operands.into_iter().collect::<Option<_>>()?, true));
        }
    };
    Some(shapes.unordered((name, number.into()), crowd.into_iter().flat_map(|crowd| crowd.members())))
}
