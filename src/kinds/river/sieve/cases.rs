//! The ways to break a rule, each tried on a whole set of loads at once.

use itertools::izip;

/// It catches the loads that pass all its tests.
pub type Case = Vec<RowTest>;

/// A threshold, turned into a row number: `headcount * sign + offset`, kept within the table.
#[derive(Clone, Copy)]
pub struct RowTest {
    pub form: usize,
    pub sign: i64,
    pub offset: i64,
    /// The first row has every load, and the last has none.
    pub first_row: i64,
    pub last_row: i64,
    /// All ones to take the loads that are not in the row.
    pub invert: u64,
}

impl RowTest {
    #[inline(always)]
    pub fn row_at(&self, headcount: i64) -> i64 {
        (headcount * self.sign + self.offset).max(self.first_row).min(self.last_row)
    }
}

#[inline(always)]
pub fn caught_in_one_word(cases: &[Case], rows: &[u64], headcounts: &[i64]) -> u64 {
    let mut caught = 0;
    for case in cases {
        let mut loads = u64::MAX;
        for test in case {
            loads &= rows[test.row_at(headcounts[test.form]) as usize] ^ test.invert;
        }
        caught |= loads;
    }
    caught
}

/// Removes from `allowed` the loads that any case catches. `caught` is room to work in.
pub fn strike(cases: &[Case], rows: &[u64], headcounts: &[i64], caught: &mut [u64], allowed: &mut [u64]) {
    let words = allowed.len();
    // The tests that some loads pass and others fail.
    let mut open: Vec<(&[u64], u64)> = Vec::with_capacity(8);
    'cases: for case in cases {
        open.clear();
        for test in case {
            let row = test.row_at(headcounts[test.form]);
            if row != test.first_row && row != test.last_row {
                open.push((&rows[row as usize * words..][..words], test.invert));
            } else if (row == test.first_row) != (test.invert == 0) {
                // No load passes this test, so the case catches none.
                continue 'cases;
            }
        }
        // Up to three tests are combined in a single pass.
        match open[..] {
            [] => return allowed.fill(0),
            [(row, invert)] => narrow(allowed, row, !invert),
            [(a, not_a), (b, not_b)] => {
                for (loads, a, b) in izip!(&mut *allowed, a, b) {
                    *loads &= !((a ^ not_a) & (b ^ not_b));
                }
            }
            [(a, not_a), (b, not_b), (c, not_c)] => {
                for (loads, a, b, c) in izip!(&mut *allowed, a, b, c) {
                    *loads &= !((a ^ not_a) & (b ^ not_b) & (c ^ not_c));
                }
            }
            _ => {
                caught.fill(u64::MAX);
                for &(row, invert) in &open {
                    narrow(caught, row, invert);
                }
                narrow(allowed, caught, u64::MAX);
            }
        }
    }
}

/// Keeps the loads that are in `row`, or with `invert` those that are not.
#[inline(always)]
fn narrow(loads: &mut [u64], row: &[u64], invert: u64) {
    for (loads, row) in loads.iter_mut().zip(row) {
        *loads &= row ^ invert;
    }
}
