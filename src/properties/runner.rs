//! Tries a property on many cases, and shrinks one that fails. `PROPERTY_SEED` picks another series.

use std::fmt::{Debug, Display};

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner, basic_result_cache};

use super::dice::Dice;
use super::oracle::Oracle;
use crate::diagnostic::Code;
use crate::kinds::Model;
use crate::kinds::testing::load;
use crate::limits::Limits;
use crate::search::Meter;
use crate::tuning::Tuning;

const TAPE_LENGTH: usize = 1_024;

/// How a check ends, unless it panics.
pub enum Verdict {
    Holds,
    /// The case says nothing about the property, and another takes its place.
    Skipped,
}

/// The property must hold of `cases` different cases.
pub fn for_all<Case: Debug + Display>(
    cases: u32,
    generate: impl Fn(&mut Dice) -> Case,
    check: impl Fn(&Case) -> Verdict,
) {
    let seed = match std::env::var("PROPERTY_SEED") {
        Ok(seed) => seed.parse().expect("PROPERTY_SEED is a number"),
        Err(_) => 0,
    };
    let mut runner = TestRunner::new(Config {
        cases,
        max_global_rejects: 3 * cases,
        max_shrink_iters: 100_000,
        rng_seed: RngSeed::Fixed(seed),
        // Most changes to a tape leave its case as it was.
        result_cache: basic_result_cache,
        failure_persistence: None,
        ..Config::default()
    });
    let tapes = proptest::collection::vec(any::<u16>(), TAPE_LENGTH);
    let generated = tapes.prop_map(|tape| generate(&mut Dice::new(tape)));
    let result = runner.run(&generated, |case| match check(&case) {
        Verdict::Holds => Ok(()),
        Verdict::Skipped => Err(TestCaseError::reject("skipped")),
    });
    match result {
        Ok(()) => {}
        Err(TestError::Abort(_)) => panic!("too few cases could be judged"),
        Err(TestError::Fail(reason, case)) => panic!("{reason}\nShrunk, with PROPERTY_SEED={seed}:\n{case}"),
    }
}

/// Skips a puzzle whose start breaks a rule, or that is too large for the oracle.
pub fn for_puzzles(
    cases: u32,
    generate: fn(&mut Dice) -> String,
    check: impl Fn(&dyn Model, &Oracle) -> Verdict,
) {
    for_all(cases, generate, |text| {
        let puzzle = match load(text) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let diagnostics = &error.diagnosis().unwrap().diagnostics;
                let first_error = diagnostics.iter().find(|diagnostic| diagnostic.is_error()).unwrap();
                assert_eq!(first_error.code, Code::IllegalStart, "{first_error:?}");
                return Verdict::Skipped;
            }
        };
        match Oracle::new(&*puzzle.model) {
            Some(oracle) => check(&*puzzle.model, &oracle),
            None => Verdict::Skipped,
        }
    });
}

/// With these, puzzles small enough to check go all the ways that large ones do. Compiling has a property of its own.
pub const SMALL: Tuning = Tuning {
    calls_by_plain_rules: 0,
    cost_of_compiling: u64::MAX,
    most_moves_to_split: 300,
    narrow_enough_bits: 12,
    most_values_unguessed: 4,
    trials: &[(3, 4), (12, 6)],
    trial_share: 1,
    ladder: &[2, 5, 8],
    bits_to_compare: 4,
    derived_bits: 4,
    first_steps_for_symmetry: 20_000,
    later_steps_for_symmetry: 2_000,
    small_board: 8,
    few_states: 4,
    first_ration: 2,
    most_nodes_taken_singly: 8,
    most_loads: 1 << 10,
    sampled_sizes: 8..64,
    top_limb_limit: 1 << 3,
};

pub fn small_limits() -> Limits {
    Limits { tuning: &SMALL, ..Limits::default() }
}

pub fn meter() -> Meter {
    Meter::new(&small_limits(), 0)
}
