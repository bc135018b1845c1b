//! What follows from a task's moves alone: an estimate of the cost still to pay, and its parity.

mod features;
mod permuted;
mod ranks;
mod wording;

use super::Task;
use super::compile::Compiler;
use crate::search::abstraction::{Fact, FactoredTask, PatternDatabases};
use crate::search::{Meter, SearchError};
use features::{Features, SlotReader};
pub use permuted::has_arrangement;
pub use wording::parity_proof;

/// The puzzle as a factored task, in one choice of features.
pub struct Factoring<'a> {
    features: Features<'a>,
    factored: FactoredTask,
}

/// A lower bound on the cost from any reachable state to a goal.
pub struct Estimator {
    databases: PatternDatabases,
    readers: Vec<SlotReader>,
    /// By feature, and one more for the values that give no fact.
    facts: Vec<Fact>,
}

impl Task {
    /// By where each value is, and by what each variable holds, as far as either can be had.
    /// There is none if anything may fault, since a search that skips states must not skip a fault.
    pub(super) fn factorings<'a>(&'a self, meter: &'a Meter) -> Result<Vec<Factoring<'a>>, SearchError> {
        let compiler = Compiler::new(self, meter);
        // The features are read off one start.
        if self.starts.len() > 1 || !compiler.rules_cannot_fault() {
            return Ok(vec![]);
        }
        let Some(goal) = compiler.safe_goal()? else { return Ok(vec![]) };
        let Some(variants) = compiler.exact_variants()? else { return Ok(vec![]) };
        let mut choices = vec![permuted::arrays(self, &variants)];
        if !choices[0].is_empty() {
            choices.push(vec![]);
        }
        let mut factorings = vec![];
        for arrays in choices {
            let Some(features) = Features::new(&compiler, arrays) else { continue };
            if let Some(factored) = features.factored(&variants, &goal, meter)? {
                factorings.push(Factoring { features, factored });
            }
        }
        Ok(factorings)
    }
}

/// The one that estimates the start highest.
pub fn best<'f, 'a>(
    factorings: &'f [Factoring<'a>],
    meter: &Meter,
) -> Result<Option<&'f Factoring<'a>>, SearchError> {
    let [one, other] = factorings else { return Ok(factorings.first()) };
    let estimate = |factoring: &Factoring| {
        let databases = meter.lending(|| {
            PatternDatabases::new(&factoring.factored, meter.limits.tuning.bits_to_compare, meter)
        })?;
        Ok::<_, SearchError>(databases.estimate(&factoring.factored.outline.start).unwrap_or(i64::MAX))
    };
    Ok(Some(if estimate(one)? >= estimate(other)? { one } else { other }))
}

impl Factoring<'_> {
    /// None of its tables has more than 2 ^ `bits` entries.
    pub fn estimator(&self, bits: u32, meter: &Meter) -> Result<Estimator, SearchError> {
        Ok(Estimator {
            databases: PatternDatabases::new(&self.factored, bits, meter)?,
            readers: self.features.readers(),
            facts: vec![0; self.factored.outline.features.len() + 1],
        })
    }
}

impl Estimator {
    /// `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&mut self, state: &[u64]) -> Option<i64> {
        for reader in &self.readers {
            reader.read(state, &mut self.facts);
        }
        self.databases.estimate(&self.facts)
    }

    /// The steps that building it took.
    pub fn effort(&self) -> u64 {
        self.databases.effort
    }
}

/// Whether a few tables of that size would leave most of the memory to the search.
pub fn tables_fit(bits: u32, meter: &Meter) -> bool {
    const BYTES_PER_INDEX: u64 = 12;
    BYTES_PER_INDEX << bits <= meter.spare_bytes()
}
