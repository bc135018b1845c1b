//! Tables for like tokens, such as Sokoban's boxes. What is so of one or two alone on the board is so of any.

use super::factored::FactoredTask;
use super::outline::Fact;
use super::projection::{Projection, Table};
use crate::search::{Meter, SearchError};

/// The features that stand for any two of them. Their values are the same places.
pub const TOKENS: [usize; 2] = [0, 1];

pub struct TokenTables {
    /// What every table keeps besides, such as whoever pushes.
    shared: Vec<usize>,
    /// Of a token.
    places: usize,
    /// Of one token, paying only for the moves that carry it. Absent if a move may carry two, since these are added up.
    carrying: Option<Table>,
    /// Of as many as there is room for, paying for every move.
    whole: Option<Table>,
    unit: i64,
    /// No feature was left out for lack of room.
    pub is_complete: bool,
    /// The steps that building them took.
    pub effort: u64,
}

impl TokenTables {
    /// No table has more than 2 ^ `bits` entries, unless one token needs more.
    pub fn new(factored: &FactoredTask, bits: u32, meter: &Meter) -> Result<Self, SearchError> {
        let mut others = factored.informative_features();
        others.retain(|feature| !TOKENS.contains(feature));
        let together = factored.changed_together(&[&TOKENS, &others[..]].concat(), meter)?;
        others.sort_by_key(|&feature| !together.contains(&[TOKENS[0], feature]));

        // Only the first of the others is worth more than a second token.
        let mut wanted = others;
        wanted.insert(wanted.len().min(1), TOKENS[1]);
        let mut room = bits.saturating_sub(factored.bits(TOKENS[0]));
        let mut fits =
            |feature: &usize| room.checked_sub(factored.bits(*feature)).map(|left| room = left).is_some();
        let (second, shared): (Vec<_>, Vec<_>) =
            wanted.iter().copied().filter(|it| fits(it)).partition(|&feature| feature == TOKENS[1]);

        let (unit, mut effort) = (factored.unit(), 0);
        let mut table = |tokens: &[usize], pays_for_all| {
            Projection::new(factored, &shared, tokens).table(unit, |_| pays_for_all, &mut effort, meter)
        };
        let carrying = if together.contains(&TOKENS) { None } else { table(&TOKENS[..1], false)? };
        let whole = table(&TOKENS[..1 + second.len()], true)?;
        let places = factored.outline.features[TOKENS[0]].len();
        let is_complete = shared.len() + second.len() == wanted.len();
        Ok(Self { shared, places, carrying, whole, unit, is_complete, effort })
    }

    /// `facts` is by feature, and `tokens` has the place of each. `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&self, facts: &[Fact], tokens: &[usize]) -> Option<i64> {
        let mut estimate = 0;
        if let Some(table) = &self.carrying {
            cov_mark::hit!(tokens_are_added);
            let shared = table.index(&self.shared, facts);
            for &place in tokens {
                estimate += table.cost(shared + table.index_bits[place])?;
            }
        }
        if let Some(table) = &self.whole {
            let shared = table.index(&self.shared, facts);
            let has_pairs = table.features.len() == self.shared.len() + TOKENS.len();
            for (number, &place) in tokens.iter().enumerate() {
                let with_one = shared + table.index_bits[place];
                if !has_pairs {
                    estimate = estimate.max(table.cost(with_one)?);
                    continue;
                }
                for &other in &tokens[..number] {
                    cov_mark::hit!(tokens_in_pairs);
                    estimate = estimate.max(table.cost(with_one + table.index_bits[self.places + other])?);
                }
            }
        }
        Some(estimate.saturating_mul(self.unit))
    }
}
