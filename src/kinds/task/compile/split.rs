//! Splits a move into variants so simple that each is a few table lookups.
//!
//! In Hanoi, `carry(3, 2)` compares disc 3's peg with those of the smaller discs. Once split by
//! that peg, each variant tests every disc on its own and writes a constant.

use std::mem::replace;

use super::filter::Tabulated;
use super::invariants::Invariants;
use super::sought::Sought;
use super::symbolic::{Execution, Follower, Known, Obstacle, SlotValues, best_split};
use super::variant::{Allowed, Assignment, Transition, Variant, allows, pinned};
use super::{Compiler, MOST_EFFORT};
use crate::diagnostic::Span;
use crate::expr::{Effect, Node, Type};
use crate::kinds::task::Move;
use crate::search::SearchError;

const MOST_SPLITS_OF_A_MOVE: usize = 300;
/// Besides, for each value of the largest small variable.
const MOST_SPLITS_OF_A_VALUE: usize = 6;
/// After these, the rest of a statement's moves are not tried.
const MOST_FAILURES_IN_A_ROW: usize = 2;
/// Effort that comes to nothing counts so many times, since the other moves are likely to be the same.
const WEIGHT_OF_WASTE: usize = 6;

/// What splitting one move leaves to the next.
pub struct Splitting {
    /// The number of nodes that may still be rewritten.
    pub effort: usize,
    /// Whether `if`s on variables are merged. That may keep a move from being undone, so it waits until it is needed.
    pub merges: bool,
    /// Present if the variants are to keep them.
    pub invariants: Option<Invariants>,
    /// The statement of each move that could not be split, since the last that could.
    pub failures: Vec<Span>,
    /// Present if the variants need hold only where that is so.
    pub sought: Option<Sought>,
}

impl Splitting {
    pub fn keeping(invariants: Option<Invariants>) -> Self {
        Self { effort: MOST_EFFORT, merges: false, invariants, failures: vec![], sought: None }
    }
}

/// Follows one case of a move, and notes what it needs of each slot.
struct Splitter<'s> {
    compiler: &'s Compiler<'s>,
    splitting: &'s mut Splitting,
    allowed: Allowed,
}

impl Compiler<'_> {
    pub(super) fn variants_of(
        &self,
        number: usize,
        splitting: &mut Splitting,
    ) -> Result<Vec<Variant>, SearchError> {
        let step = &self.task.moves[number];
        let effort_before = splitting.effort;
        if !splitting.failures.ends_with(&[step.head; MOST_FAILURES_IN_A_ROW]) {
            let mut variants = self.split(number, splitting)?;
            if variants.is_none() && !replace(&mut splitting.merges, true) {
                variants = self.split(number, splitting)?;
            }
            if let Some(variants) = variants {
                splitting.failures.clear();
                return Ok(variants);
            }
            splitting.failures.push(step.head);
        }
        splitting.effort = effort_before.saturating_sub((effort_before - splitting.effort) * WEIGHT_OF_WASTE);
        let guard = if splitting.effort == 0 { &Node::TRUE } else { &step.guard };
        Ok(vec![Variant::inexact(number, self.filter(guard, Allowed::new())?.allowed)])
    }

    /// `None` unless every case of it is exact.
    fn split(&self, number: usize, splitting: &mut Splitting) -> Result<Option<Vec<Variant>>, SearchError> {
        let step = &self.task.moves[number].straightened(self.domains.len());
        let mut variants = vec![];
        let mut unsplit = splitting.sought.as_ref().map_or(vec![Known::new()], Sought::cases);
        for _ in 0..MOST_SPLITS_OF_A_MOVE + MOST_SPLITS_OF_A_VALUE * self.largest_small_domain {
            let Some(known) = unsplit.pop() else { return Ok(Some(variants)) };
            let mut splitter = Splitter { compiler: self, splitting, allowed: Allowed::new() };
            match splitter.transition(step, &known) {
                Ok(exact) => variants
                    .push(Variant { exact: Some(exact), ..Variant::inexact(number, splitter.allowed) }),
                Err(Obstacle::Refused | Obstacle::LeavesGrid) => {}
                Err(Obstacle::SplitOn(slot)) if !known.contains_key(&slot) => {
                    for value in self.domains[slot].values() {
                        let mut case = known.clone();
                        case.insert(slot, value);
                        unsplit.push(case);
                    }
                }
                Err(Obstacle::Stopped(stop)) => return Err(stop),
                Err(_) => break,
            }
        }
        Ok(None)
    }
}

impl Follower for Splitter<'_> {
    fn spend(&mut self, nodes: usize) -> Result<(), Obstacle> {
        self.splitting.effort = self.splitting.effort.saturating_sub(nodes);
        self.compiler.meter.work(nodes)?;
        if self.splitting.effort == 0 { Err(Obstacle::Hopeless) } else { Ok(()) }
    }

    fn can_keep(&self, value: &Node) -> bool {
        self.compiler.ranges().cannot_fault(value)
    }

    fn demand(&mut self, condition: &Node) -> Result<(), Obstacle> {
        let filter = self.compiler.filter(condition, std::mem::take(&mut self.allowed))?;
        self.allowed = filter.allowed;
        let is_false = filter.rest.first().is_some_and(|part| part.constant() == Some(0));
        if is_false || self.allowed.values().any(|values| !values.contains(&true)) {
            return Err(Obstacle::Refused);
        }
        if filter.rest.is_empty() { Ok(()) } else { Err(self.best_split(&filter.rest)) }
    }

    fn obstacle(&self, unsettled: Node) -> Obstacle {
        if unsettled.is_off_grid() {
            cov_mark::hit!(variant_leaves_grid);
            return Obstacle::LeavesGrid;
        }
        self.best_split(&[unsettled])
    }

    fn settled(&self, part: Node) -> Node {
        self.splitting.sought.as_ref().and_then(|sought| sought.elsewhere(&part)).unwrap_or(part)
    }

    /// `if x == 1 { x = 2 }` only gives `x` a new value for each old one.
    fn can_merge(&self, slot: usize, either: &Node) -> Result<bool, Obstacle> {
        let is_safe = |table: Tabulated| table.slot == slot && table.results.iter().all(Option::is_some);
        Ok(self.splitting.merges && self.compiler.tabulate(either)?.is_some_and(is_safe))
    }
}

impl Splitter<'_> {
    fn best_split(&self, nodes: &[Node]) -> Obstacle {
        best_split(nodes, |slot| self.compiler.is_small(slot), self.compiler.meter)
    }

    /// What the move does where some slots are known.
    fn transition(&mut self, step: &Move, known: &Known) -> Result<Transition, Obstacle> {
        let domains = self.compiler.domains;
        let mut execution = Execution::new(self, known, domains.len());
        execution.demand_guard(&step.guard)?;
        let allowed = &mut execution.follower.allowed;
        for (&slot, &value) in known {
            allowed.insert(slot, domains[slot].values().map(|other| other == value).collect());
        }
        // A slot that the guard pins to one value is as good as known.
        for &slot in allowed.keys() {
            if let Some(place) = pinned(allowed, slot) {
                execution.values.insert(slot, Node::Const(domains[slot].value_at(place as u64)));
            }
        }
        let pay = |execution: &mut Execution<Self>| match execution.simplified(&step.price.amount)? {
            _ if step.price.is_diagonal => Err(Obstacle::Hopeless),
            Node::Const(cost) if cost >= 0 => Ok(cost),
            unsettled => Err(execution.follower.obstacle(unsettled)),
        };
        let paid_first = if step.price.is_read_last { None } else { Some(pay(&mut execution)?) };
        let before = execution.values.clone();
        execution.run(&step.effects)?;
        let cost = paid_first.map_or_else(|| pay(&mut execution), Ok)?;
        let after = execution.finish();
        let writes = self.writes(step, &before, &after)?;
        if writes.is_empty() {
            return Err(Obstacle::Refused);
        }
        if let Some(invariants) = &self.splitting.invariants {
            let still_holds = invariants.touching(writes.iter().map(Assignment::slot));
            let mut execution = Execution::new(self, known, domains.len());
            execution.values = after;
            // To read off the grid in a rule is a fault, and no refusal.
            execution.run(&[Effect::Turn(vec![Effect::Require(still_holds, step.head)], step.head)])?;
        }
        Ok(Transition { cost, writes })
    }

    /// A write for each variable that the move may change.
    fn writes(
        &self,
        step: &Move,
        before: &SlotValues,
        after: &SlotValues,
    ) -> Result<Vec<Assignment>, Obstacle> {
        for (&slot, value) in after {
            self.keep_inside(slot, value, step)?;
        }
        let mut writes = vec![];
        for (&slot, value) in after {
            let is_unchanged = match *value {
                Node::Slot(own) => own == slot,
                Node::Const(value) => before.get(&slot).and_then(Node::constant) == Some(value),
                _ => false,
            };
            if !is_unchanged {
                writes.push(self.write(slot, value)?);
            }
        }
        Ok(writes)
    }

    /// A point that ends outside its domain refuses the move, so the variant must rule that out.
    fn keep_inside(&self, slot: usize, value: &Node, step: &Move) -> Result<(), Obstacle> {
        let domains = self.compiler.domains;
        let is_safe_copy = matches!(*value, Node::Slot(source) if domains[source] == domains[slot]);
        if domains[slot].kind != Type::Point || is_safe_copy {
            return Ok(());
        }
        let is_inside = value.clone().among(domains[slot].clone(), step.head);
        let always_holds = |table: Tabulated| table.results.iter().all(|&result| result == Some(1));
        match is_inside {
            Node::Const(0) => Err(Obstacle::Refused),
            Node::Const(_) => Ok(()),
            _ if self.compiler.tabulate(&is_inside)?.is_some_and(always_holds) => Ok(()),
            _ => Err(self.obstacle(is_inside)),
        }
    }

    /// A value that faults or leaves its domain is for the plain rules to report.
    fn write(&self, slot: usize, value: &Node) -> Result<Assignment, Obstacle> {
        let place_of = |result: Option<i64>| {
            let place = result.and_then(|value| self.compiler.domains[slot].place_of(value));
            place.and_then(|place| usize::try_from(place).ok()).ok_or(Obstacle::Hopeless)
        };
        if let Node::Const(value) = *value {
            return Ok(Assignment::Constant { slot, value: place_of(Some(value))? });
        }
        let Some(Tabulated { slot: source, results }) = self.compiler.tabulate(value)? else {
            return Err(self.best_split(std::slice::from_ref(value)));
        };
        let mut values = vec![None; results.len()];
        for (old, &result) in results.iter().enumerate() {
            if allows(&self.allowed, source, old) {
                values[old] = Some(place_of(result)?);
            }
        }
        Ok(Assignment::Function { slot, source, values })
    }
}
