//! The sieve for the commonest river: two sides, with its state and its loads in a word each.
//!
//! What is not on the far side is on the near one, so every test can be put in terms of the far
//! side's headcounts, and those are read straight from the packed state.

use super::{LEAVING, REACHING, RowTest, Sieve};
use crate::kinds::river::River;

const MOST_FORMS: usize = 8;

pub struct OneWord {
    contributions: Vec<Contribution>,
    /// For each side that the boat may leave, the tests of all cases in a row.
    tests: [Vec<TestTable>; 2],
    every_load: u64,
}

/// What one entity's field adds to one form.
struct Contribution {
    form: usize,
    shift: u32,
    mask: u64,
    weight: i64,
}

struct TestTable {
    form: usize,
    /// The loads that pass, for each headcount from `lowest` up. Beyond either end nothing changes.
    passing: Box<[u64]>,
    lowest: i64,
    /// All ones on the last test of a case.
    ends_case: u64,
}

impl TestTable {
    /// `own_headcount` gives the headcount on the test's side from the one on the far side.
    fn new(test: RowTest, rows: &[u64], own_headcount: impl Fn(i64) -> i64, is_last: bool) -> Self {
        // `sign` is 1 or -1, and `own_headcount` is its own inverse.
        let ends = [test.first_row, test.last_row].map(|row| own_headcount((row - test.offset) * test.sign));
        let lowest = ends[0].min(ends[1]);
        let highest = ends[0].max(ends[1]);
        let passing =
            (lowest..=highest).map(|far| rows[test.row_at(own_headcount(far)) as usize] ^ test.invert);
        Self {
            form: test.form,
            passing: passing.collect(),
            lowest,
            ends_case: if is_last { u64::MAX } else { 0 },
        }
    }
}

impl OneWord {
    pub(super) fn new(river: &River, sieve: &Sieve) -> Option<Self> {
        const MOST_ROWS: usize = 1 << 20;
        let forms = &sieve.tables.forms;
        let rows = &sieve.tables.rows;
        let cases = || sieve.cases.iter().flatten().flatten();
        let rows_needed = cases().map(Vec::len).sum::<usize>().saturating_mul(rows.len());
        let is_small = forms.len() <= MOST_FORMS && rows_needed <= MOST_ROWS;
        if sieve.words() > 1
            || river.starts.width() > 1
            || river.sides.len() > 2
            || !is_small
            || cases().any(Vec::is_empty)
        {
            return None;
        }
        let mut contributions = vec![];
        for (form, weights) in forms.iter().enumerate() {
            for &(entity, weight) in weights {
                let field = river.placing.field_of_second_side(entity);
                contributions.push(Contribution { form, shift: field.shift, mask: field.mask, weight });
            }
        }
        let tests = [0, 1].map(|from| tests_on_leaving(from, river, sieve));
        Some(Self { contributions, tests, every_load: sieve.every_load[0] })
    }

    /// The loads that may leave `from`. Each `%` changes nothing, but spares a bounds check.
    #[inline(always)]
    pub(super) fn sift(&self, state: u64, from: usize) -> u64 {
        cov_mark::hit!(sieve_of_one_word);
        let mut headcounts = [0; MOST_FORMS];
        for part in &self.contributions {
            headcounts[part.form % MOST_FORMS] += (state >> part.shift & part.mask) as i64 * part.weight;
        }
        let mut allowed = self.every_load;
        // The loads that passed every test of the current case so far. At a case's last test,
        // `ends_case` strikes them out and refills the set; elsewhere it is 0 and does neither.
        let mut caught = u64::MAX;
        for test in &self.tests[from % 2] {
            let above_lowest = (headcounts[test.form % MOST_FORMS] - test.lowest).max(0) as u64;
            caught &= test.passing[above_lowest.min(test.passing.len() as u64 - 1) as usize];
            allowed &= !(caught & test.ends_case);
            caught |= test.ends_case;
        }
        allowed
    }
}

fn tests_on_leaving(from: usize, river: &River, sieve: &Sieve) -> Vec<TestTable> {
    let mut tables = vec![];
    for (side, when) in [(from, LEAVING), (1 - from, REACHING)] {
        for case in &sieve.cases[side][when] {
            for (at, &test) in case.iter().enumerate() {
                let form = &sieve.tables.forms[test.form];
                let total: i64 =
                    form.iter().map(|&(entity, weight)| river.entities[entity].count * weight).sum();
                let own_headcount = |far| if side == 1 { far } else { total - far };
                tables.push(TestTable::new(test, &sieve.tables.rows, own_headcount, at + 1 == case.len()));
            }
        }
    }
    tables
}
