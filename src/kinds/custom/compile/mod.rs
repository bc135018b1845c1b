//! Compiles a custom puzzle's moves into table lookups, as far as that provably changes nothing.

mod filter;
mod goal;
mod split;
mod tables;
mod undo;
mod variant;

pub use goal::GoalOutline;
pub use tables::MoveTables;
pub use variant::Variant;

use super::Custom;
use crate::expr::{Bounds, Domain, Ranges};
use crate::kinds::packing::Field;
use crate::search::{Meter, SearchError};

/// Past these, compiling could cost more than the search.
const MOST_MOVES: usize = if cfg!(test) { 300 } else { 20_000 };
const MOST_EFFORT: usize = 300_000;

/// The most values that a variable may have and still be looked up in a table.
const SMALL_DOMAIN: usize = 256;

pub struct Compiler<'a> {
    pub custom: &'a Custom,
    pub meter: &'a Meter,
    /// These three are by slot.
    pub domains: Vec<Domain>,
    bounds: Vec<Bounds>,
    fields: Vec<Field>,
}

impl<'a> Compiler<'a> {
    pub fn new(custom: &'a Custom, meter: &'a Meter) -> Self {
        let variables = &custom.variables;
        Self {
            custom,
            meter,
            domains: variables.declared.domains.clone(),
            bounds: variables.declared.bounds.clone(),
            fields: variables.fields.clone(),
        }
    }

    /// Those of every move, in move order. `None` if the moves are too many.
    pub fn variants(&self) -> Result<Option<Vec<Variant>>, SearchError> {
        if self.custom.moves.len() > MOST_MOVES {
            return Ok(None);
        }
        let mut variants = vec![];
        let mut effort = MOST_EFFORT;
        for number in 0..self.custom.moves.len() {
            variants.extend(self.variants_of(number, &mut effort)?);
        }
        Ok(Some(variants))
    }

    pub fn rules_cannot_fault(&self) -> bool {
        self.custom.constraints.iter().all(|rule| self.ranges().cannot_fault(&rule.broken))
    }

    /// The values of a slot whose domain is small.
    pub fn small_domain(&self, slot: usize) -> Option<impl Iterator<Item = i64> + use<>> {
        let domain = self.domains.get(slot)?;
        (domain.len() <= SMALL_DOMAIN).then(|| domain.values())
    }

    fn ranges(&self) -> Ranges<'_> {
        Ranges { slots: &self.bounds, tally: &|_| None }
    }
}
