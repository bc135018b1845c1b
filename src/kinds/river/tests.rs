//! Building the fast paths notices a limit part of the way through.

use std::sync::atomic::Ordering;

use super::sieve::Sieve;
use super::{River, Symmetry};
use crate::diagnostic::Source;
use crate::kinds::{Model, Parsed};
use crate::limits::{Limits, Stop};
use crate::search::{Meter, SearchError};

fn crowd_of(people: usize) -> River {
    let text = format!("entities p[1..{people}]\nboat capacity 1\nanyone rows");
    let puzzle = Parsed::new(Source::new("test.puzzle", text), &|_| unreachable!("it names no file")).check();
    match puzzle.map(|puzzle| puzzle.model) {
        Ok(Model::River(river)) => River::clone(&river),
        _ => panic!("not a river"),
    }
}

/// Interrupted just after a look at the limits, so that only a long stretch of work will look again.
fn interrupted_meter() -> Meter {
    let meter = Meter::new(&Limits::default());
    meter.work(usize::MAX).unwrap();
    meter.limits.signals.interrupted.store(true, Ordering::Relaxed);
    meter
}

#[test]
fn building_the_sieve_notices_a_stop() {
    assert!(matches!(Sieve::new(&crowd_of(3), &interrupted_meter()), Ok(Some(_))));
    let stopped = Sieve::new(&crowd_of(1_000), &interrupted_meter());
    assert!(matches!(stopped, Err(SearchError::Stopped(Stop::Interrupted))));
}

#[test]
fn looking_for_symmetry_gives_up_at_a_stop() {
    let river = crowd_of(100);
    assert!(Symmetry::of(&river, &Meter::new(&Limits::default())).is_some());
    assert!(Symmetry::of(&river, &interrupted_meter()).is_none());
}
