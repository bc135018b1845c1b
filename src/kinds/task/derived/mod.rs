//! What follows from a task's moves alone: an estimate of the cost still to pay, and its parity.

mod features;
mod goals;
mod permuted;
mod ranks;
mod tokens;
mod walker;
mod wording;

use std::ops::Range;

use super::Task;
use super::compile::{Compiler, Sought, Variant};
use super::symmetry::Symmetry;
use crate::kinds::rules::Rules;
use crate::search::abstraction::{Fact, FactoredTask, PatternDatabases, TokenTables, token_features};
use crate::search::{Meter, SearchError};
use features::{Feature, Features, SlotReader};
pub use permuted::has_arrangement;
use tokens::TokenReader;
pub use walker::Walker;
pub use wording::parity_proof;

/// A table for tokens is mostly empty, and one serves for them all. So it may have so many more bits than others.
const MORE_BITS_FOR_TOKENS: u32 = 8;
const MOST_BITS: u32 = 28;
const MOST_KINDS_OF_TOKEN: usize = 4;
const MOST_TOKENS: usize = 32;
const MOST_STARTS: usize = 256;

/// The puzzle as a factored task, in one choice of features.
pub struct Factoring<'a> {
    features: Features<'a>,
    factored: FactoredTask,
}

/// A lower bound on the cost from any reachable state to a goal.
pub struct Estimator {
    tables: Tables,
    readers: Vec<SlotReader>,
    /// By feature, and one more for the values that give no fact.
    facts: Vec<Fact>,
}

enum Tables {
    Patterns(PatternDatabases),
    Tokens(TokenTables, Vec<TokenReader>),
}

impl Task {
    /// By where each value is, by where any two like tokens are, and by what each variable holds, as far as each can be
    /// had. They hold for all states that are like a reachable one.
    ///
    /// There is none if anything may fault, since a search that skips states must not skip a fault.
    pub(super) fn factorings<'a>(
        &'a self,
        symmetry: &Symmetry,
        meter: &'a Meter,
    ) -> Result<Vec<Factoring<'a>>, SearchError> {
        let compiler = Compiler::new(self, meter);
        if self.starts.len() > MOST_STARTS || !compiler.nothing_but_moves_can_fault()? {
            return Ok(vec![]);
        }
        let Some(variants) = reachable_variants(&compiler, symmetry)? else { return Ok(vec![]) };
        let mut arrays = permuted::arrays(&compiler, &variants);
        arrays.retain(|slots| !symmetry.moves_any_of(slots));
        // An array that is only presumed to be permuted is shown to be so by the features of its values.
        let is_sure = |slots: &Range<usize>| permuted::presumes_nothing(self, &variants, slots);
        let sure: Vec<_> = arrays.iter().filter(|slots| is_sure(slots)).cloned().collect();
        let factoring = |arrays: Vec<Range<usize>>, tokens: &[Feature]| {
            let goal = goals::outline(&compiler, if arrays.is_empty() { &sure } else { &arrays })?;
            let Some(features) = Features::new(&compiler, arrays, tokens) else { return Ok(None) };
            let factored = features.factored(&variants, &goal, symmetry, meter)?;
            Ok::<_, SearchError>(factored.map(|factored| Factoring { features, factored }))
        };

        let mut factorings = vec![];
        if arrays.iter().any(|slots| !permuted::unique_values(self, slots).is_empty()) {
            factorings.extend(factoring(arrays, &[])?);
        }
        let tokens: Vec<_> = self.tokens_in(&sure).collect();
        if !tokens.is_empty()
            && let Some(of_tokens) = factoring(sure.clone(), &tokens)?
        {
            // Other tables may estimate the start higher, but they would not see these.
            if (0..tokens.len()).any(|kind| of_tokens.factored.has_dead_end(token_features(kind)[0])) {
                return Ok(vec![of_tokens]);
            }
            factorings.push(of_tokens);
        }
        factorings.extend(factoring(vec![], &[])?);
        Ok(factorings)
    }

    /// The values that these arrays hold several times, but for what fills the rest of each.
    fn tokens_in(&self, arrays: &[Range<usize>]) -> impl Iterator<Item = Feature> {
        let tokens = arrays.iter().enumerate().flat_map(|(array, slots)| {
            let mut contents = permuted::contents(self, slots, self.start());
            contents.sort_unstable();
            contents.pop();
            contents.retain(|(count, _)| (2..=MOST_TOKENS).contains(count));
            contents.into_iter().map(move |(count, value)| Feature::Place { array, value, count })
        });
        tokens.take(MOST_KINDS_OF_TOKEN)
    }
}

/// Exact ones for every move, in the states that can be reached.
fn reachable_variants(compiler: &Compiler, symmetry: &Symmetry) -> Result<Option<Vec<Variant>>, SearchError> {
    if let Some(variants) = compiler.exact_variants(None)? {
        return Ok(Some(variants));
    }
    let Some(sought) = Sought::in_moves_of(compiler.task).filter(|it| !symmetry.moves_any_of(&it.slots))
    else {
        return Ok(None);
    };
    // It stays so if these only rearrange its array.
    let keep_it_so = |variants: &Vec<Variant>| {
        cov_mark::hit!(value_is_sought);
        permuted::arrays(compiler, variants).contains(&sought.slots)
            && permuted::presumes_nothing(compiler.task, variants, &sought.slots)
    };
    Ok(compiler.exact_variants(Some(&sought))?.filter(keep_it_so))
}

/// The first of those that estimate the start highest.
pub fn best<'f, 'a>(
    factorings: &'f [Factoring<'a>],
    meter: &Meter,
) -> Result<Option<&'f Factoring<'a>>, SearchError> {
    if factorings.len() < 2 {
        return Ok(factorings.first());
    }
    let mut best = None;
    for factoring in factorings {
        let estimator = meter.lending(|| factoring.estimator(meter.limits.tuning.bits_to_compare, meter))?;
        let estimate = { estimator }.estimate(factoring.features.task.start()).unwrap_or(i64::MAX);
        if best.is_none_or(|(highest, _)| estimate > highest) {
            best = Some((estimate, factoring));
        }
    }
    Ok(best.map(|(_, factoring)| factoring))
}

impl Factoring<'_> {
    /// Its tables have about 2 ^ `bits` entries in use, at most.
    pub fn estimator(&self, bits: u32, meter: &Meter) -> Result<Estimator, SearchError> {
        let readers = self.features.token_readers();
        let tables = if readers.is_empty() {
            Tables::Patterns(PatternDatabases::new(&self.factored, bits, meter)?)
        } else {
            let most = (bits + MORE_BITS_FOR_TOKENS).min(MOST_BITS);
            let bits = (bits..=most).rfind(|&bits| tables_fit(bits, meter)).unwrap_or(bits);
            Tables::Tokens(TokenTables::new(&self.factored, readers.len(), bits, meter)?, readers)
        };
        let facts = vec![0; self.factored.outline.features.len() + 1];
        Ok(Estimator { tables, readers: self.features.readers(), facts })
    }
}

impl Estimator {
    /// `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&mut self, state: &[u64]) -> Option<i64> {
        for reader in &self.readers {
            reader.read(state, &mut self.facts);
        }
        match &mut self.tables {
            Tables::Patterns(databases) => databases.estimate(&self.facts),
            Tables::Tokens(tables, readers) => {
                tables.estimate(&self.facts, readers.iter_mut().map(|reader| reader.read(state)))
            }
        }
    }

    /// Whether it keeps all that larger tables would.
    pub fn is_complete(&self) -> bool {
        matches!(&self.tables, Tables::Tokens(tables, _) if tables.is_complete)
    }

    /// The steps that building it took.
    pub fn effort(&self) -> u64 {
        match &self.tables {
            Tables::Patterns(databases) => databases.effort,
            Tables::Tokens(tables, _) => tables.effort,
        }
    }
}

/// Whether a few tables of that size would leave most of the memory to the search.
pub fn tables_fit(bits: u32, meter: &Meter) -> bool {
    const BYTES_PER_INDEX: u64 = 12;
    BYTES_PER_INDEX << bits <= meter.spare_bytes()
}
