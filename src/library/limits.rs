//! Limits as a caller sets them.

use std::time::Duration;

use crate::limits;
use crate::search::Meter;

/// How far one call may go. By default only memory is limited, to 4 GiB.
///
/// ```
/// use puzzle::{Error, Limits, Puzzle, Stop, Strategy};
///
/// let text = "var x: 0..1000 = 0\nmove up if x < 1000 { x += 1 }\ngoal x == 1000";
/// let outcome = Puzzle::load("far.puzzle", text)?.solve(Strategy::Bfs, &Limits::default().max_states(10));
/// assert!(matches!(outcome, Err(Error::Stopped(Stop::States))));
/// # Ok::<(), puzzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    limits: limits::Limits,
    timeout: Option<Duration>,
}

impl Limits {
    /// Limits the nodes generated.
    #[must_use]
    pub fn max_states(mut self, nodes: u64) -> Self {
        self.limits.max_states = nodes;
        self
    }

    /// Limits the memory that the search holds.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.max_memory = bytes;
        self
    }

    /// Limits the time of each call.
    #[must_use]
    pub fn timeout(mut self, time: Duration) -> Self {
        self.timeout = Some(time);
        self
    }

    pub(super) fn meter(&self) -> Meter {
        Meter::new(&self.limits.within(self.timeout.unwrap_or(Duration::MAX)))
    }
}
