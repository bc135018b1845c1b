//! Reasons about a puzzle's moves: splits them into table lookups, turns them round, and finds what they can reach.

mod filter;
mod goal;
mod guards;
mod invariants;
mod reach;
mod safety;
mod sought;
mod split;
mod symbolic;
mod undo;
mod update;
mod variant;

pub use goal::GoalOutline;
pub use guards::Guards;
pub use sought::Sought;
pub use update::Update;
pub use variant::{Allowed, Assignment, Variant, allows, pinned};

use std::cell::RefCell;

use super::Task;
use crate::expr::{Domain, Ranges, Type};
use crate::search::{Meter, SearchError};
use invariants::Invariants;
use split::Splitting;

/// In nodes. Past it, splitting could cost more than the search.
const MOST_EFFORT: usize = 2_000_000;

/// The most values that a variable may have and still be looked up in a table.
pub const SMALL_DOMAIN: usize = 256;
/// In a state of several words a point may well pick among variables, so it is tried cell by cell on a larger board.
const SMALL_BOARD: usize = 1_024;

pub struct Compiler<'a> {
    pub task: &'a Task,
    pub meter: &'a Meter,
    /// By slot.
    pub domains: &'a [Domain],
    largest_small_domain: usize,
    /// Slots in which to try an expression.
    scratch: RefCell<Vec<i64>>,
    tabulations: RefCell<filter::Tabulations>,
}

impl<'a> Compiler<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter) -> Self {
        let domains = &task.variables.declared.domains[..];
        let (scratch, tabulations) = (vec![0; domains.len()].into(), RefCell::default());
        let compiler = Self { task, meter, domains, largest_small_domain: 0, scratch, tabulations };
        let sizes =
            (0..domains.len()).filter(|&slot| compiler.is_small(slot)).map(|slot| domains[slot].len());
        Self { largest_small_domain: sizes.max().unwrap_or(0), ..compiler }
    }

    /// Those of every move, in move order. `None` if the moves are too many.
    pub fn variants(&self) -> Result<Option<Vec<Variant>>, SearchError> {
        if self.task.moves.len() > self.meter.limits.tuning.most_moves_to_split {
            return Ok(None);
        }
        let mut variants = vec![];
        let mut splitting = Splitting::keeping(None);
        for number in 0..self.task.moves.len() {
            variants.extend(self.variants_of(number, &mut splitting)?);
        }
        Ok(Some(variants))
    }

    /// Those of every move, if together they say all that any move does in any state that keeps the rules, and where
    /// `sought` is so. If they can, they keep the rules too.
    pub fn exact_variants(&self, sought: Option<&Sought>) -> Result<Option<Vec<Variant>>, SearchError> {
        if self.task.moves.len() > self.meter.limits.tuning.most_moves_to_split {
            return Ok(None);
        }
        let exact = |invariants| {
            self.all_exact(Splitting { sought: sought.cloned(), ..Splitting::keeping(invariants) })
        };
        if let Some(invariants) = Invariants::of(self.task).filter(|_| !self.task.constraints.is_empty())
            && let Some(variants) = exact(Some(invariants))?
        {
            return Ok(Some(variants));
        }
        exact(None)
    }

    /// Exact ones that never lead from a state that keeps the rules to one that breaks them.
    pub fn variants_within_rules(&self) -> Result<Option<Vec<Variant>>, SearchError> {
        let Some(invariants) = Invariants::of(self.task) else { return Ok(None) };
        self.all_exact(Splitting::keeping(Some(invariants)))
    }

    fn all_exact(&self, mut splitting: Splitting) -> Result<Option<Vec<Variant>>, SearchError> {
        let mut variants = vec![];
        for number in 0..self.task.moves.len() {
            variants.extend(self.variants_of(number, &mut splitting)?);
            if variants.last().is_some_and(|variant| variant.exact.is_none()) {
                return Ok(None);
            }
        }
        Ok(Some(variants))
    }

    pub fn rules_cannot_fault(&self) -> Result<bool, SearchError> {
        let mut rules = self.task.constraints.iter().map(|rule| self.cannot_fault(&rule.broken));
        rules.find(|is_safe| !matches!(is_safe, Ok(true))).unwrap_or(Ok(true))
    }

    pub fn is_small(&self, slot: usize) -> bool {
        let Some(domain) = self.domains.get(slot) else { return false };
        let is_on_board = domain.kind == Type::Point && self.task.starts.width() > 1;
        domain.len() <= if is_on_board { SMALL_BOARD } else { SMALL_DOMAIN }
    }

    fn ranges(&self) -> Ranges<'_> {
        Ranges { slots: &self.task.variables.declared.bounds, tally: &|_| None }
    }
}
