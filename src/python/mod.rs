//! `puzzle_dsl._native`, on which `python/puzzle_dsl` builds the module that users see.

mod engine;
mod estimator;
mod state;

use std::alloc::System;
use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;

use crate::cli;
use crate::diagnostic::render;
use crate::kinds::Error;
use crate::limits::Limits;

/// Counts what is allocated, so that the command's `--max-memory` holds outside a search too.
#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const STACK_BYTES: usize = 8 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(30);

create_exception!(
    puzzle_dsl,
    PuzzleError,
    PyException,
    "A mistake in a puzzle, or an option that does not fit it. Its text is the full diagnostic."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        PuzzleError::new_err(match error {
            Error::Invalid(found) | Error::Fault(found) => found
                .diagnostics
                .iter()
                .map(|diagnostic| render(diagnostic, &found.sources, false))
                .join("\n"),
            Error::Stopped(stop) => format!("stopped by {stop}"),
        })
    }
}

/// Works on a thread of its own, without the interpreter's lock, so that this one can hear Ctrl-C.
fn interruptibly<T: Send + 'static>(
    python: Python,
    limits: Limits,
    work: impl FnOnce(&Limits) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let interrupted = limits.interrupted.clone();
    let (sender, receiver) = mpsc::channel();
    spawn(move || _ = sender.send(work(&limits)))?;
    awaited(python, receiver).inspect_err(|_| interrupted.store(true, Ordering::Relaxed))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    Ok(())
}

fn awaited<T: Send>(python: Python, receiver: mpsc::Receiver<PyResult<T>>) -> PyResult<T> {
    let receiver = Mutex::new(receiver);
    loop {
        match python
            .detach(|| receiver.lock().expect("only this thread takes it").recv_timeout(POLL_INTERVAL))
        {
            Ok(done) => return done,
            Err(mpsc::RecvTimeoutError::Timeout) => python.check_signals()?,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the engine has a bug"));
            }
        }
    }
}

/// Gives the exit status.
#[pyfunction]
fn run_command(python: Python, arguments: Vec<OsString>) -> u8 {
    python.detach(|| cli::run_command(arguments, || HEAP.allocated()))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("PuzzleError", module.py().get_type::<PuzzleError>())?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<state::State>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
