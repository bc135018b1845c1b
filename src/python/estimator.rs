//! A puzzle's estimates, from one space that is kept, since its tables may take seconds to build.

use std::sync::{Arc, mpsc};

use pyo3::prelude::*;

use super::{awaited, spawn};
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::search::{Cost, StateSpace};

type Request = (Vec<u64>, mpsc::Sender<PyResult<Cost>>);

/// A space borrows its puzzle, so it lives on a thread that owns one. That ends when this is dropped.
pub struct Estimator(mpsc::Sender<Request>);

impl Estimator {
    pub fn of(puzzle: Arc<Puzzle>) -> PyResult<Self> {
        let (sender, requests) = mpsc::channel::<Request>();
        spawn(move || {
            let meter = puzzle.model.meter(&Limits::default());
            let mut space = puzzle.model.space(&meter);
            for (state, reply) in requests {
                let estimate =
                    space.as_mut().map_err(|error| error.clone()).and_then(|space| space.estimate(&state));
                _ = reply.send(estimate.map_err(|error| puzzle.blame(error).into()));
            }
        })?;
        Ok(Self(sender))
    }

    pub fn estimate(&self, python: Python, state: &[u64]) -> PyResult<Cost> {
        let (reply, receiver) = mpsc::channel();
        _ = self.0.send((state.to_vec(), reply));
        awaited(python, receiver)
    }
}
