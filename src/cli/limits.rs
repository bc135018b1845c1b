//! The options that limit a search.

use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;

use crate::limits::Limits;

#[derive(Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct LimitOptions {
    /// Stop after generating this many nodes
    #[arg(long, value_name = "N", value_parser = count)]
    max_states: Option<u64>,

    /// Stop at this much memory, such as 500M (millions of bytes) or 500MiB [default: 4GiB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<ByteSize>,

    /// Stop after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl LimitOptions {
    /// The clock starts now.
    pub fn timed(&self, defaults: &Limits) -> Limits {
        self.untimed(defaults).within(self.timeout.unwrap_or(Duration::MAX))
    }

    pub fn untimed(&self, defaults: &Limits) -> Limits {
        Limits {
            max_states: self.max_states.unwrap_or(defaults.max_states),
            max_memory: self.max_memory.map_or(defaults.max_memory, |size| size.as_u64()),
            ..defaults.clone()
        }
    }

    /// For a command that runs as long as its user likes.
    pub fn time_for_each_question(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(3))
    }
}

fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace(['_', ','], "").parse()
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(|| humantime::parse_duration(text), Ok)
}
