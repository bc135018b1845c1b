//! For each weighted headcount, the sets of loads that carry at least so much of it.

use std::collections::HashMap;

use super::cases::RowTest;
use super::linear::{Form, Threshold};
use super::load_list::LoadList;
use crate::search::{Meter, SearchError};

/// For all tables together.
pub const MOST_WORDS: usize = 1 << 22;

#[derive(Default)]
pub struct ThresholdTables {
    pub forms: Vec<Form>,
    /// The rows of all the tables, each a set of loads.
    pub rows: Vec<u64>,
    known: HashMap<Form, Table>,
}

/// One form's rows. The first has every load, each next one asks for one more, and the last has none.
#[derive(Clone, Copy)]
pub struct Table {
    form: usize,
    /// The least that a load carries.
    lowest: i64,
    first_row: i64,
    last_row: i64,
}

impl ThresholdTables {
    /// Builds a form's table unless it is known. `None` if there is no room for it.
    pub fn table(
        &mut self,
        form: &Form,
        loads: &LoadList,
        meter: &Meter,
    ) -> Result<Option<Table>, SearchError> {
        meter.work(1 + form.len())?;
        if let Some(&known) = self.known.get(form) {
            return Ok(Some(known));
        }
        let words_before = self.rows.len();
        let table = self.build(form, loads);
        meter.work(loads.effort_to_weigh() + self.rows.len() - words_before)?;
        Ok(table)
    }

    fn build(&mut self, form: &Form, loads: &LoadList) -> Option<Table> {
        let carried = loads.carried(form);
        let lowest = *carried.iter().min()?;
        let highest = *carried.iter().max()?;
        let rows = usize::try_from(highest - lowest + 2).ok()?;
        let words = loads.words();
        let start = self.rows.len();
        if rows.saturating_mul(words).saturating_add(start) > MOST_WORDS
            || self.forms.len() * words > MOST_WORDS / 4
        {
            return None;
        }

        self.rows.resize(start + rows * words, 0);
        let sets = &mut self.rows[start..];
        for (load, amount) in carried.iter().enumerate() {
            sets[(amount - lowest) as usize * words + load / 64] |= 1 << (load % 64);
        }
        // Each row takes in the one after it, which turns "exactly" into "at least".
        for word in (0..(rows - 1) * words).rev() {
            sets[word] |= sets[word + words];
        }
        let first_row = (start / words) as i64;
        let table =
            Table { form: self.forms.len(), lowest, first_row, last_row: first_row + rows as i64 - 1 };
        self.forms.push(form.clone());
        self.known.insert(form.clone(), table);
        Some(table)
    }
}

impl Table {
    /// Those left behind meet `here - load >= least` unless `load >= here - least + 1`.
    pub fn test_on_leaving(self, threshold: &Threshold) -> RowTest {
        self.test(1, 1 - threshold.least, !threshold.is_met)
    }

    /// Those on the far side meet `there + load >= least` if `load >= least - there`.
    pub fn test_on_reaching(self, threshold: &Threshold) -> RowTest {
        self.test(-1, threshold.least, threshold.is_met)
    }

    /// Passes the loads for which `load >= headcount * sign + constant` is as `wanted`.
    fn test(self, sign: i64, constant: i64, wanted: bool) -> RowTest {
        let Self { form, lowest, first_row, last_row } = self;
        let invert = if wanted { 0 } else { u64::MAX };
        RowTest { form, sign, offset: first_row - lowest + constant, first_row, last_row, invert }
    }
}
