//! Building the fast paths notices a limit part of the way through.

use super::sieve::Sieve;
use super::{River, Symmetry};
use crate::kinds::testing::{interrupt, load_as};
use crate::limits::{Limits, Stop};
use crate::search::{Meter, SearchError};

fn crowd_of(people: usize) -> River {
    load_as(&format!("entities p[1..{people}]\nboat capacity 1\nanyone rows"))
}

fn interrupted_meter() -> Meter {
    let meter = Meter::new(&Limits::default(), 0);
    interrupt(&meter);
    meter
}

#[test]
fn building_the_sieve_notices_a_stop() {
    assert!(matches!(Sieve::new(&crowd_of(3), 1 << 10, &interrupted_meter()), Ok(Some(_))));
    let stopped = Sieve::new(&crowd_of(1_000), 1 << 10, &interrupted_meter());
    assert!(matches!(stopped, Err(SearchError::Stopped(Stop::Interrupted))));
}

#[test]
fn looking_for_symmetry_gives_up_at_a_stop() {
    let river = crowd_of(128);
    assert!(!Symmetry::of(&river, &Meter::new(&Limits::default(), 0)).sorter.is_idle());
    assert!(Symmetry::of(&river, &interrupted_meter()).sorter.is_idle());
}
