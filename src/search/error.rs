//! Why a search ends without an answer.

use super::States;
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::limits::Stop;

#[derive(Clone, Debug)]
pub enum SearchError {
    Stopped(Stop),
    Fault(Box<TracedFault>),
}

/// A fault, and how the search came upon it.
#[derive(Clone, Debug)]
pub struct TracedFault {
    pub diagnostic: Diagnostic,
    /// From a start to the state in which it happened.
    pub trail: Option<States>,
    /// The move that was being tried there.
    pub attempted: Option<String>,
}

impl SearchError {
    /// Parts a stop, which leaves something to show, from a fault, which does not.
    pub fn into_stop(self) -> Result<Stop, Self> {
        match self {
            Self::Stopped(stop) => Ok(stop),
            fault => Err(fault),
        }
    }

    /// Notes the move that was being tried.
    pub fn during(mut self, attempted: impl ToString) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.attempted = Some(attempted.to_string());
        }
        self
    }

    pub fn with_trail(mut self, trail: impl FnOnce() -> Result<States, Self>) -> Self {
        if let Self::Fault(fault) = &mut self
            && fault.trail.is_none()
        {
            fault.trail = trail().ok();
        }
        self
    }

    #[cold]
    pub fn cost_overflow() -> Self {
        Fault::from(
            Diagnostic::new(Code::Overflow, "the total cost of a path overflows a 64-bit number")
                .help("use smaller costs"),
        )
        .into()
    }
}

impl From<Fault> for SearchError {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(TracedFault { diagnostic: *fault, trail: None, attempted: None }))
    }
}

impl From<Stop> for SearchError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
