//! Limits as a caller sets them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::limits;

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

    /// Lets another thread stop each call, with [`Stop::Interrupted`](crate::Stop::Interrupted).
    #[must_use]
    pub fn cancellation(mut self, cancellation: &Cancellation) -> Self {
        self.limits.interrupted = cancellation.0.clone();
        self
    }

    pub(super) fn starting_now(&self) -> limits::Limits {
        self.limits.within(self.timeout.unwrap_or(Duration::MAX))
    }
}

/// Stops the calls whose [`Limits`] were given it. Its clones are the same cancellation.
///
/// ```
/// use puzzle::{Cancellation, Error, Limits, Puzzle, Stop, Strategy};
///
/// let endless = Puzzle::load("up.puzzle", "var x: 0..2 ^ 60 = 0\nmove up { x += 1 }\ngoal x < 0")?;
/// let cancellation = Cancellation::new();
/// let limits = Limits::default().cancellation(&cancellation);
/// let search = std::thread::spawn(move || endless.solve(Strategy::Bfs, &limits));
/// cancellation.cancel();
/// assert!(matches!(search.join().unwrap(), Err(Error::Stopped(Stop::Interrupted))));
/// # Ok::<(), puzzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// One that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the calls that are running, and any that begin later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
