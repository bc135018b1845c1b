//! Pattern databases: the least cost to a goal from every combination of a few features.
//!
//! Whatever solves the puzzle also solves each such projection, so no estimate is too high.

use super::factored::FactoredTask;
use super::outline::{Action, Fact};
use super::projection::{Projection, Table};
use crate::search::{Meter, SearchError};

pub struct PatternDatabases {
    tables: Vec<Table>,
    is_additive: bool,
    /// What 1 in a table stands for.
    unit: i64,
    /// The steps that building them took.
    pub effort: u64,
}

impl PatternDatabases {
    /// No table has more than 2 ^ `bits` entries.
    pub fn new(factored: &FactoredTask, bits: u32, meter: &Meter) -> Result<Self, SearchError> {
        let patterns = factored.patterns(bits, meter)?;
        let unit = factored.unit();
        let mut databases = Self { tables: vec![], is_additive: patterns.is_additive, unit, effort: 0 };
        for (number, group) in patterns.groups.iter().enumerate() {
            let projection = Projection::new(factored, &patterns.shared, group);
            // The first table also pays for the moves that change only what all of them keep.
            let pays_for_all =
                |action: &Action| number == 0 && changes_only(factored, action, &patterns.shared);
            databases.tables.extend(projection.table(unit, pays_for_all, &mut databases.effort, meter)?);
        }
        if databases.tables.len() > 1 {
            if databases.is_additive {
                cov_mark::hit!(tables_are_added);
            } else {
                cov_mark::hit!(greatest_table_is_taken);
            }
        }
        Ok(databases)
    }

    /// `facts` has one for each feature. `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&self, facts: &[Fact]) -> Option<i64> {
        let mut estimate = 0;
        for table in &self.tables {
            let cost = table.cost(table.index(&table.features, facts))?;
            estimate = if self.is_additive { estimate + cost } else { estimate.max(cost) };
        }
        Some(estimate.saturating_mul(self.unit))
    }
}

fn changes_only(factored: &FactoredTask, action: &Action, features: &[usize]) -> bool {
    let mut others =
        factored.outline.features.iter().enumerate().filter(|(feature, _)| !features.contains(feature));
    others.all(|(_, facts)| action.changes(facts.clone()).all(|(fact, next)| fact == next))
}
