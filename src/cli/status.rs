//! Exit statuses.

use crate::kinds::Error;
use crate::limits::Stop;

/// From best to worst, so that several results come to their greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    Unknown,
    /// Unsolvable, or a check failed.
    No,
    Wrong,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::No => 1,
            Self::Wrong => 2,
            Self::Unknown => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Interrupted { Self::Interrupted } else { Self::Unknown }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Invalid(_) | Error::Fault(_) => Self::Wrong,
            Error::Stopped(stop) => (*stop).into(),
        }
    }
}
