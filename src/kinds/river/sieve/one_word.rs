//! The sieve for the commonest river: two sides, with its state and its loads in a word each.
//!
//! What is not on the far side is on the near one, so every test can be put in terms of the far
//! side's headcounts, and those are read straight from the packed state.

use super::{LEAVING, REACHING, Sieve, Test};
use crate::kinds::river::River;

const MOST_FORMS: usize = 8;

pub struct OneWord {
    terms: Vec<Term>,
    /// For each side that the boat may leave, the tests of all cases in a row.
    steps: [Vec<TestTable>; 2],
    every_load: u64,
}

/// What one entity's field adds to one form.
struct Term {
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
    fn new(test: Test, rows: &[u64], own_headcount: impl Fn(i64) -> i64, is_last: bool) -> Self {
        // `sign` is 1 or -1, and `own_headcount` is its own inverse.
        let ends = [test.first_row, test.last_row].map(|row| own_headcount((row - test.offset) * test.sign));
        let (lowest, highest) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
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
        let (forms, rows) = (&sieve.tables.forms, &sieve.tables.rows);
        let cases = || sieve.cases.iter().flatten().flatten();
        let is_small =
            forms.len() <= MOST_FORMS && cases().map(Vec::len).sum::<usize>() * rows.len() <= MOST_ROWS;
        if sieve.words() > 1
            || river.start.len() > 1
            || river.sides.len() > 2
            || !is_small
            || cases().any(Vec::is_empty)
        {
            return None;
        }
        let total = |form: usize| {
            forms[form].iter().map(|&(entity, weight)| river.entities[entity].count * weight).sum::<i64>()
        };
        let steps = [0, 1].map(|from| {
            let mut steps = vec![];
            for (side, when) in [(from, LEAVING), (1 - from, REACHING)] {
                for (case, at) in
                    sieve.cases[side][when].iter().flat_map(|case| (0..case.len()).map(move |at| (case, at)))
                {
                    let total = total(case[at].form);
                    steps.push(TestTable::new(
                        case[at],
                        rows,
                        |far| if side == 1 { far } else { total - far },
                        at + 1 == case.len(),
                    ));
                }
            }
            steps
        });
        let terms = forms.iter().enumerate().flat_map(|(form, weights)| {
            weights.iter().map(move |&(entity, weight)| {
                let field = river.placing.field_of_second_side(entity);
                Term { form, shift: field.shift, mask: field.mask, weight }
            })
        });
        Some(Self { terms: terms.collect(), steps, every_load: sieve.every_load[0] })
    }

    /// The loads that may leave `from`.
    #[inline(always)]
    pub(super) fn sift(&self, state: u64, from: usize) -> u64 {
        let mut headcounts = [0; MOST_FORMS];
        for term in &self.terms {
            headcounts[term.form % MOST_FORMS] += (state >> term.shift & term.mask) as i64 * term.weight;
        }
        let (mut allowed, mut caught) = (self.every_load, u64::MAX);
        for step in &self.steps[from % 2] {
            let above_lowest = (headcounts[step.form % MOST_FORMS] - step.lowest).max(0) as usize;
            caught &= step.passing[above_lowest.min(step.passing.len() - 1)];
            allowed &= !(caught & step.ends_case);
            caught |= step.ends_case;
        }
        allowed
    }
}
