//! The sieve for the commonest river: two sides, with its state and its loads in a word each.
//!
//! What is not on the far side is on the near one, so every test can be put in terms of the far
//! side's headcounts, and those are read straight from the packed state.

use super::{LEAVING, REACHING, Sieve, Test};
use crate::kinds::river::River;

const MOST_FORMS: usize = 16;

pub struct OneWord {
    /// For each form, a field's shift and mask and its weight, for each entity that it counts.
    forms: Vec<Vec<(u32, u64, i64)>>,
    /// For each side that the boat may leave, the tests of all cases in a row.
    tests: [Vec<Step>; 2],
    every_load: u64,
}

struct Step {
    test: Test,
    /// All ones on the last test of a case.
    ends_case: u64,
}

impl OneWord {
    pub(super) fn new(river: &River, sieve: &Sieve) -> Option<Self> {
        let forms = &sieve.tables.forms;
        let ([every_load], [_], 2, ..=MOST_FORMS) =
            (&sieve.every_load[..], &river.start[..], river.sides.len(), forms.len())
        else {
            return None;
        };
        let total = |form: usize| {
            forms[form].iter().map(|&(entity, weight)| river.entities[entity].count * weight).sum::<i64>()
        };
        let tests = [0, 1].map(|from| {
            let cases = [(from, LEAVING), (1 - from, REACHING)]
                .into_iter()
                .flat_map(|(side, when)| sieve.cases[side][when].iter().map(move |case| (side, case)));
            let steps = cases.flat_map(|(side, case)| {
                case.iter().enumerate().map(move |(at, &test)| Step {
                    test: if side == 1 {
                        test
                    } else {
                        Test { sign: -test.sign, offset: test.offset + test.sign * total(test.form), ..test }
                    },
                    ends_case: if at + 1 == case.len() { u64::MAX } else { 0 },
                })
            });
            steps.collect()
        });
        let term = |&(entity, weight): &(usize, i64)| {
            let field = river.placing.field_of_second_side(entity);
            (field.shift, field.mask, weight)
        };
        let has_empty_case = sieve.cases.iter().flatten().flatten().any(Vec::is_empty);
        (!has_empty_case).then(|| Self {
            forms: forms.iter().map(|form| form.iter().map(term).collect()).collect(),
            tests,
            every_load: *every_load,
        })
    }

    /// The loads that may leave `from`.
    #[inline(always)]
    pub(super) fn sift(&self, state: u64, from: usize, rows: &[u64]) -> u64 {
        let mut headcounts = [0; MOST_FORMS];
        for (headcount, form) in headcounts.iter_mut().zip(&self.forms) {
            for &(shift, mask, weight) in form {
                *headcount += (state >> shift & mask) as i64 * weight;
            }
        }
        let (mut allowed, mut caught) = (self.every_load, u64::MAX);
        for Step { test, ends_case } in &self.tests[from % 2] {
            caught &= rows[test.row_at(headcounts[test.form % MOST_FORMS]) as usize] ^ test.invert;
            allowed &= !(caught & ends_case);
            caught |= ends_case;
        }
        allowed
    }
}
