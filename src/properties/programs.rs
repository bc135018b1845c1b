//! Native code and the interpreter against the plain rules, with no move left to the tables.

use super::dice::Dice;
use super::generate::{any_task, reckoning};
use super::runner::{SMALL, for_puzzles};
use super::spaces::check_space;
use crate::limits::Limits;
use crate::search::Meter;
use crate::tuning::Tuning;

const INTERPRETED: Tuning = Tuning { most_moves_to_split: 0, ..SMALL };
const NATIVE: Tuning = Tuning { cost_of_compiling: 0, ..INTERPRETED };

fn check_with(tuning: &'static Tuning, cases: u32, generate: fn(&mut Dice) -> String) {
    let meter = || Meter::new(&Limits { tuning, ..Limits::default() }, 0);
    for_puzzles(cases, generate, |model, oracle| check_space(model, oracle, &meter()));
}

#[test]
fn the_interpreter_has_the_moves_goals_and_faults_of_the_plain_rules() {
    cov_mark::check!(move_by_program);
    cov_mark::check!(move_by_plain_rules);
    cov_mark::check!(move_faults);
    check_with(&INTERPRETED, 1_500, any_task);
    check_with(&INTERPRETED, 3_000, reckoning);
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn so_has_native_code() {
    cov_mark::check!(program_is_compiled);
    cov_mark::check!(move_by_program);
    cov_mark::check!(move_faults);
    check_with(&NATIVE, 100, any_task);
    check_with(&NATIVE, 200, reckoning);
}
