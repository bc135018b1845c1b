//! Runs effects on expressions in place of numbers.

use std::cell::Cell;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::expr::{ChainLink, Effect, Node, Operation};
use crate::search::{Meter, SearchError};

pub const LARGEST_VALUE: usize = 256;
const MOST_TURNS: usize = 64;

/// The slots that a move has been split on, with their values.
pub type Known = BTreeMap<usize, i64>;

/// What some slots hold, in terms of the state before the move.
pub type SlotValues = BTreeMap<usize, Node>;

/// Why a move cannot be followed to its end.
pub enum Obstacle {
    /// It might be, once this slot is tried value by value.
    SplitOn(usize),
    /// It might be, once this slot can have another value.
    Awaits(usize),
    /// The move is always refused.
    Refused,
    /// It reads or writes off the grid.
    LeavesGrid,
    Hopeless,
    Stopped(SearchError),
}

impl From<SearchError> for Obstacle {
    fn from(error: SearchError) -> Self {
        Self::Stopped(error)
    }
}

/// Whoever follows a move. Each node that it is given is in terms of the state before the move.
pub trait Follower {
    /// Takes account of so many nodes.
    fn spend(&mut self, nodes: usize) -> Result<(), Obstacle>;

    /// Whether a value can be carried on as it is.
    fn can_keep(&self, value: &Node) -> bool;

    /// The move goes on only where this holds.
    fn demand(&mut self, condition: &Node) -> Result<(), Obstacle>;

    /// Why an expression that must be settled is not. Nothing before it can have faulted.
    fn obstacle(&self, unsettled: Node) -> Obstacle;

    /// A part of an expression, or its value if the follower knows that.
    fn settled(&self, part: Node) -> Node {
        part
    }

    /// Whether a variable may be given the value that an `if` leaves it with, in place of a split.
    fn can_merge(&self, slot: usize, either: &Node) -> Result<bool, Obstacle>;
}

pub struct Execution<'f, F> {
    pub follower: &'f mut F,
    pub values: SlotValues,
    /// The slots past these belong to `let`s.
    variables: usize,
}

impl<'f, F: Follower> Execution<'f, F> {
    pub fn new(follower: &'f mut F, known: &Known, variables: usize) -> Self {
        let values = known.iter().map(|(&slot, &value)| (slot, Node::Const(value))).collect();
        Self { follower, values, variables }
    }

    pub fn simplified(&mut self, node: &Node) -> Result<Node, Obstacle> {
        // What follows a false part is not looked at, so only the rewriting can tell its work.
        let rewritten = Cell::new(0);
        let counted = |part| {
            rewritten.set(rewritten.get() + 1);
            self.follower.settled(part)
        };
        let node = node.rewritten(&|slot| self.values.get(&slot).cloned(), &counted);
        self.follower.spend(rewritten.get()).map(|()| node)
    }

    /// It comes before any effect.
    pub fn demand_guard(&mut self, guard: &Node) -> Result<(), Obstacle> {
        if self.values.is_empty() {
            self.follower.spend(guard.size())?;
            return self.follower.demand(guard);
        }
        let guard = self.simplified(guard)?;
        self.follower.demand(&guard)
    }

    /// What the variables now hold.
    pub fn finish(mut self) -> SlotValues {
        self.values.split_off(&self.variables);
        self.values
    }

    pub fn run(&mut self, effects: &[Effect]) -> Result<(), Obstacle> {
        effects.iter().try_for_each(|effect| self.run_one(effect))
    }

    fn run_one(&mut self, effect: &Effect) -> Result<(), Obstacle> {
        match effect {
            Effect::Assign { target, value, .. } => {
                let (slot, value) = (self.target_slot(target)?, self.read(value)?);
                self.values.insert(slot, value);
            }
            Effect::Swap(one, other, _) => {
                let first = (self.target_slot(one)?, self.read(other)?);
                let second = (self.target_slot(other)?, self.read(one)?);
                self.values.extend([first, second]);
            }
            Effect::If(branches) if self.run_as_assignment(branches)? => {
                cov_mark::hit!(if_becomes_assignment)
            }
            Effect::If(branches) => {
                for (condition, block) in branches {
                    if self.decide(condition)? {
                        return self.run(block);
                    }
                }
            }
            Effect::While(condition, block, _) => {
                for _ in 0..MOST_TURNS {
                    if !self.decide(condition)? {
                        return Ok(());
                    }
                    self.run(block)?;
                }
                return Err(Obstacle::Hopeless);
            }
            Effect::Require(condition, _) => {
                let condition = self.simplified(condition)?;
                if picks_by_state(&condition) {
                    return Err(self.follower.obstacle(condition));
                }
                self.follower.demand(&condition)?
            }
            Effect::Turn(block, _) => match self.run(block) {
                // It is a fault there, for the plain rules to report.
                Err(Obstacle::LeavesGrid) => return Err(Obstacle::Hopeless),
                result => result?,
            },
            Effect::Fault(fault) => return Err(self.follower.obstacle(Node::Fault(fault.clone()))),
        }
        Ok(())
    }

    fn run_as_assignment(&mut self, branches: &[(Node, Vec<Effect>)]) -> Result<bool, Obstacle> {
        let [(condition, block), rest @ ..] = branches else { return Ok(false) };
        let [Effect::Assign { target: target @ Node::Slot(slot), value, .. }] = &block[..] else {
            return Ok(false);
        };
        if rest.iter().any(|(condition, block)| condition.constant().is_none() || !block.is_empty()) {
            return Ok(false);
        }
        let parts = [self.simplified(condition)?, self.simplified(value)?, self.simplified(target)?];
        if parts[0].constant().is_some() || parts.iter().any(picks_by_state) {
            return Ok(false);
        }
        let [condition, new, old] = parts;
        let merged = if *slot < self.variables {
            let either = Node::choose([(condition, new)], old);
            self.follower.can_merge(*slot, &either)?.then_some(either)
        } else {
            folded_in(condition, *slot, value, old).filter(|fold| self.follower.can_keep(fold))
        };
        Ok(merged.filter(|it| it.size() <= LARGEST_VALUE).map(|it| self.values.insert(*slot, it)).is_some())
    }

    /// Whether a condition holds, if that is the same in every state.
    fn decide(&mut self, condition: &Node) -> Result<bool, Obstacle> {
        match self.simplified(condition)? {
            Node::Const(truth) => Ok(truth != 0),
            unsettled => Err(self.follower.obstacle(unsettled)),
        }
    }

    fn read(&mut self, node: &Node) -> Result<Node, Obstacle> {
        let node = self.simplified(node)?;
        if !picks_by_state(&node) && node.size() <= LARGEST_VALUE && self.follower.can_keep(&node) {
            return Ok(node);
        }
        Err(self.follower.obstacle(node))
    }

    fn target_slot(&self, target: &Node) -> Result<usize, Obstacle> {
        let place = match target {
            Node::Lookup(lookup) => {
                lookup.resolved(&|index| index.substituted(&|slot| self.values.get(&slot).cloned()))
            }
            _ => target.clone(),
        };
        match place {
            Node::Slot(slot) => Ok(slot),
            unsettled => Err(self.follower.obstacle(unsettled)),
        }
    }
}

/// A loop that sets a flag or keeps a count is a fold. This adds the term of `if condition { slot = value }` to it.
fn folded_in(condition: Node, slot: usize, value: &Node, old: Node) -> Option<Node> {
    let is_flag =
        matches!(old, Node::Const(0 | 1) | Node::All(_) | Node::Any(_) | Node::Not(_) | Node::Compare(..));
    match value {
        Node::Const(0) if is_flag => Some(Node::all([old, condition.negated()])),
        Node::Const(1) if is_flag => Some(Node::any([old, condition])),
        Node::Arithmetic(first, steps) if matches!(**first, Node::Slot(own) if own == slot) => {
            let [link @ ChainLink { operation: Operation::Add, operand: Node::Const(1), .. }] = &steps[..]
            else {
                return None;
            };
            let (first, earlier) = match old {
                Node::Arithmetic(first, earlier) => (*first, earlier.into_vec()),
                only => (only, vec![]),
            };
            Some(Node::arithmetic(
                first,
                earlier.into_iter().chain([ChainLink { operand: condition, ..*link }]),
            ))
        }
        _ => None,
    }
}

/// The elements of such a lookup would be read from the state before the move.
pub fn picks_by_state(node: &Node) -> bool {
    node.reaches(&mut |node| matches!(node, Node::Lookup(lookup) if !lookup.list.is_constant))
}

/// Picks the slot that settles the most: one that picks an element, or else the one read most often.
pub fn best_split(nodes: &[Node], can_split: impl Fn(usize) -> bool, meter: &Meter) -> Obstacle {
    let candidates = match split_candidates(nodes, meter) {
        Ok(candidates) => candidates,
        Err(stop) => return Obstacle::Stopped(stop),
    };
    let reads = candidates.into_iter().sorted_unstable().dedup_with_count();
    reads
        .filter(|&(_, slot)| can_split(slot))
        .max()
        .map_or(Obstacle::Hopeless, |(_, slot)| Obstacle::SplitOn(slot))
}

fn split_candidates(nodes: &[Node], meter: &Meter) -> Result<Vec<usize>, SearchError> {
    let mut in_indices = vec![];
    walk(nodes, meter, |node| {
        if let Node::Lookup(lookup) = node {
            in_indices.extend(slots_read(lookup.indices.iter().map(|(index, _)| index), meter)?);
        }
        Ok(())
    })?;
    if in_indices.is_empty() { slots_read(nodes, meter) } else { Ok(in_indices) }
}

fn slots_read<'n>(
    nodes: impl IntoIterator<Item = &'n Node>,
    meter: &Meter,
) -> Result<Vec<usize>, SearchError> {
    let mut slots = vec![];
    walk(nodes, meter, |node| {
        if let Node::Slot(slot) = node {
            slots.push(*slot);
        }
        Ok(())
    })?;
    Ok(slots)
}

/// Visits all that some expressions may evaluate. A lookup takes in its whole array, so that can be
/// far more than their size.
fn walk<'n>(
    nodes: impl IntoIterator<Item = &'n Node>,
    meter: &Meter,
    mut visit: impl FnMut(&Node) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    for node in nodes {
        let mut outcome = Ok(());
        node.reaches(&mut |node| {
            outcome = meter.work(1).and_then(|()| visit(node));
            outcome.is_err()
        });
        outcome?;
    }
    Ok(())
}
