//! Tables for like tokens, such as Sokoban's boxes. What is so of one or two alone on the board is so of any.

use itertools::Itertools;

use super::factored::FactoredTask;
use super::outline::Fact;
use super::projection::{Projection, Table};
use crate::search::{Meter, SearchError};

/// The features that stand for any two tokens of a kind. Their values are the same places.
pub fn token_features(kind: usize) -> [usize; 2] {
    [2 * kind, 2 * kind + 1]
}

pub struct TokenTables {
    kinds: Vec<KindTables>,
    unit: i64,
    /// No feature was left out for lack of room.
    pub is_complete: bool,
    /// The steps that building them took.
    pub effort: u64,
}

struct KindTables {
    /// What each table keeps besides, such as whoever pushes.
    shared: Vec<usize>,
    /// Of each of its two features.
    first_facts: [usize; 2],
    /// Of one token, paying only for the moves that carry it. Absent if a move may carry two, since these are added up.
    carrying: Option<Table>,
    /// Of as many as there is room for, paying for every move.
    whole: Option<Table>,
    has_pairs: bool,
}

impl TokenTables {
    /// No table has more than 2 ^ `bits` entries, unless one token needs more.
    pub fn new(factored: &FactoredTask, kinds: usize, bits: u32, meter: &Meter) -> Result<Self, SearchError> {
        let tokens = (0..kinds).flat_map(token_features).collect_vec();
        let mut others = factored.informative_features();
        others.retain(|feature| !tokens.contains(feature));
        let together = factored.changed_together(&[&tokens[..], &others].concat(), meter)?;
        let is_additive = !together.iter().any(|[_, later]| tokens.contains(later));

        let mut tables = Self { kinds: vec![], unit: factored.unit(), is_complete: true, effort: 0 };
        for [first, second] in (0..kinds).map(token_features) {
            // Of the others, only the first that moves with a token is worth more than a second token.
            let mut wanted = others.clone();
            wanted.sort_by_key(|&feature| !together.contains(&[first, feature]));
            wanted.insert(wanted.len().min(1), second);
            let mut room = bits.saturating_sub(factored.bits(first));
            let mut fits =
                |feature: usize| room.checked_sub(factored.bits(feature)).map(|left| room = left).is_some();
            let mut shared = wanted.iter().copied().filter(|&feature| fits(feature)).collect_vec();
            tables.is_complete &= shared.len() == wanted.len();
            let has_pairs = shared.contains(&second);
            shared.retain(|&feature| feature != second);

            let mut table = |own: &[usize], pays_for_all| {
                Projection::new(factored, &shared, own).table(
                    tables.unit,
                    |_| pays_for_all,
                    &mut tables.effort,
                    meter,
                )
            };
            let carrying = if is_additive { table(&[first], false)? } else { None };
            let whole = if has_pairs { table(&[first, second], true)? } else { table(&[first], true)? };
            let first_facts = [first, second].map(|feature| factored.outline.features[feature].start);
            tables.kinds.push(KindTables { shared, first_facts, carrying, whole, has_pairs });
        }
        Ok(tables)
    }

    /// `facts` is by feature, and `places` has those of the tokens of each kind. `None` if no goal can be reached.
    #[inline]
    pub fn estimate<'p>(&self, facts: &[Fact], places: impl Iterator<Item = &'p [usize]>) -> Option<i64> {
        let (mut carrying, mut whole) = (0, 0);
        for (kind, places) in self.kinds.iter().zip(places) {
            carrying += kind.cost_of_carrying(facts, places)?;
            whole = whole.max(kind.whole_cost(facts, places)?);
        }
        Some(carrying.max(whole).saturating_mul(self.unit))
    }
}

impl KindTables {
    #[inline]
    fn cost_of_carrying(&self, facts: &[Fact], places: &[usize]) -> Option<i64> {
        let Some(table) = &self.carrying else { return Some(0) };
        cov_mark::hit!(tokens_are_added);
        let shared = table.index(&self.shared, facts);
        places.iter().map(|place| table.cost(shared + table.index_bits[self.first_facts[0] + place])).sum()
    }

    #[inline]
    fn whole_cost(&self, facts: &[Fact], places: &[usize]) -> Option<i64> {
        let Some(table) = &self.whole else { return Some(0) };
        let shared = table.index(&self.shared, facts);
        let mut greatest = 0;
        for (number, place) in places.iter().enumerate() {
            let with_one = shared + table.index_bits[self.first_facts[0] + place];
            if !self.has_pairs {
                greatest = greatest.max(table.cost(with_one)?);
                continue;
            }
            for other in &places[..number] {
                cov_mark::hit!(tokens_in_pairs);
                greatest =
                    greatest.max(table.cost(with_one + table.index_bits[self.first_facts[1] + other])?);
            }
        }
        Some(greatest)
    }
}
