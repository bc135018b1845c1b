//! How far a question may go, in every phase of answering it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::tuning::Tuning;

/// What any command holds, whatever its puzzle. It does not count against the limit on memory.
const OVERHEAD_BYTES: u64 = 4 << 20;

const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub struct Limits {
    pub max_states: u64,
    pub max_memory: u64,
    pub deadline: Option<Instant>,
    /// Another thread may set it.
    pub interrupted: Arc<AtomicBool>,
    /// The bytes that the whole program has allocated. Where the host cannot tell, only searches are counted.
    pub heap_in_use: fn() -> usize,
    /// A search calls it now and then, with the nodes that it has generated, and a whole cost and a number of steps. If it is
    /// `auto`, no solution is below those.
    pub on_progress: fn(u64, [u64; 2]),
    pub tuning: &'static Tuning,
}

/// The limit that a search stopped at, leaving the answer unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It generated as many nodes as it was allowed.
    #[error("the limit on states")]
    States,
    /// It needed more memory than it was allowed, or than the system would give.
    #[error("the limit on memory")]
    Memory,
    /// It ran out of time.
    #[error("the time limit")]
    Time,
    /// It was interrupted.
    #[error("an interruption")]
    Interrupted,
    /// It found nothing above its depth limit, and left nodes there unexpanded.
    #[error("the depth limit")]
    Depth,
    /// It found nothing among the nodes that it kept, and had left others out.
    #[error("running out of promising nodes")]
    GaveUp,
}

impl Stop {
    /// Whether the strategy itself ended the search, rather than a lack of time or room.
    pub(crate) fn is_by_design(self) -> bool {
        matches!(self, Self::Depth | Self::GaveUp)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_states: u64::MAX,
            max_memory: 4 << 30,
            deadline: None,
            interrupted: Arc::default(),
            heap_in_use: || 0,
            on_progress: |_, _| (),
            tuning: &Tuning::USUAL,
        }
    }
}

impl Limits {
    /// These limits, ending no later than `time` from now.
    pub fn within(&self, time: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(time)];
        Self { deadline: deadlines.into_iter().flatten().min(), ..self.clone() }
    }

    /// These limits, but with a moment to go even after a stop, in which to show what was found.
    pub fn with_grace(&self) -> Self {
        let grace = Instant::now() + GRACE;
        if self.is_interrupted() {
            return Self { deadline: Some(grace), interrupted: Arc::default(), ..self.clone() };
        }
        Self { deadline: self.deadline.map(|deadline| deadline.max(grace)), ..self.clone() }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Notices Ctrl-C and the deadline, after which nothing can go on.
    pub fn check_time(&self) -> Result<(), Stop> {
        if self.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        if self.time_left() == Some(Duration::ZERO) {
            return Err(Stop::Time);
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.check_room_for(0)
    }

    /// For work that cannot look at the limits while it allocates.
    pub fn check_room_for(&self, bytes: u64) -> Result<(), Stop> {
        self.check_time()?;
        if bytes.saturating_add((self.heap_in_use)() as u64).saturating_sub(OVERHEAD_BYTES) > self.max_memory
        {
            return Err(Stop::Memory);
        }
        Ok(())
    }

    /// The memory that counts against the limit now.
    pub fn bytes_held(&self) -> u64 {
        ((self.heap_in_use)() as u64).saturating_sub(OVERHEAD_BYTES)
    }
}
