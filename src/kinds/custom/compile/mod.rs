//! Compiles a custom puzzle's moves into table lookups, as far as that provably changes nothing.

mod filter;
mod goal;
mod guards;
mod split;
mod surroundings;
mod tables;
mod undo;
mod update;
mod variant;
mod walker;

pub use goal::GoalOutline;
pub use tables::MoveTables;
pub use variant::{Allowed, Assignment, Variant, allows, pinned};

use super::Custom;
use crate::expr::{Bounds, Domain, Ranges, Type};
use crate::search::{Meter, SearchError};
use walker::Walker;

/// Past these, compiling could cost more than the search.
const MOST_MOVES: usize = if cfg!(test) { 300 } else { 20_000 };
const MOST_EFFORT: usize = 300_000;

/// The most values that a variable may have and still be looked up in a table.
pub const SMALL_DOMAIN: usize = 256;
/// A point is tried cell by cell on a larger board, since it may pick among variables, as no walker does.
const SMALL_BOARD: usize = 1_024;

pub fn is_large_grid(domain: &Domain) -> bool {
    domain.grid_width().is_some() && domain.len() > SMALL_DOMAIN
}

pub struct Compiler<'a> {
    pub custom: &'a Custom,
    pub meter: &'a Meter,
    /// These two are by slot: the variables, and with a walker, the `let`s and its sensors.
    pub domains: Vec<Domain>,
    bounds: Vec<Bounds>,
    walker: Option<Walker>,
    largest_small_domain: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(custom: &'a Custom, meter: &'a Meter) -> Self {
        let declared = &custom.variables.declared;
        let mut compiler = Self {
            custom,
            meter,
            domains: declared.domains.clone(),
            bounds: declared.bounds.clone(),
            walker: None,
            largest_small_domain: 0,
        };
        compiler.add_walker();
        let sizes = (0..declared.len())
            .filter(|&slot| compiler.is_small(slot))
            .map(|slot| declared.domains[slot].len());
        compiler.largest_small_domain = sizes.max().unwrap_or(0);
        compiler
    }

    /// That is the first variable that moves over a large grid, in a state of one word.
    fn add_walker(&mut self) {
        let is_walker = |&slot: &usize| {
            let mut effects = self.custom.moves.iter().flat_map(|step| &step.effects);
            is_large_grid(&self.domains[slot]) && effects.any(|effect| effect.assigns_to(slot))
        };
        let first_sensor = self.custom.variables.declared.all_slots();
        if self.custom.start.len() == 1
            && let Some(slot) = (0..self.domains.len()).find(is_walker)
            && let Some((walker, sensors)) = Walker::new(self.custom, slot, first_sensor)
        {
            self.domains.resize(first_sensor, Domain::range(Type::Number, i64::MIN..=i64::MAX));
            self.domains.extend(sensors);
            self.bounds.extend(self.domains[self.bounds.len()..].iter().map(Bounds::of));
            self.walker = Some(walker);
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

    /// Those of every move, if together they say all that any move does in any state.
    pub fn exact_variants(&self) -> Result<Option<Vec<Variant>>, SearchError> {
        if self.walker.is_some() {
            return Ok(None);
        }
        Ok(self.variants()?.filter(|variants| variants.iter().all(|variant| variant.exact.is_some())))
    }

    pub fn rules_cannot_fault(&self) -> bool {
        self.custom.constraints.iter().all(|rule| self.ranges().cannot_fault(&rule.broken))
    }

    /// The values of a slot whose domain is small.
    pub fn small_domain(&self, slot: usize) -> Option<impl Iterator<Item = i64> + use<>> {
        self.is_small(slot).then(|| self.domains[slot].values())
    }

    pub fn is_small(&self, slot: usize) -> bool {
        let Some(domain) = self.domains.get(slot) else { return false };
        let is_on_board = domain.kind == Type::Point && self.walker.is_none();
        domain.len() <= if is_on_board { SMALL_BOARD } else { SMALL_DOMAIN }
    }

    fn ranges(&self) -> Ranges<'_> {
        Ranges { slots: &self.bounds, tally: &|_| None }
    }
}
