//! Loading and interrupting, for tests.

use std::any::Any;
use std::sync::atomic::Ordering;

use super::{Error, Model, Parsed, Puzzle};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::limits::Limits;
use crate::search::Meter;

pub fn load(text: &str) -> Result<Puzzle, Error> {
    let no_files = |name: &str| Err(Error::unread(name, Diagnostic::new(Code::File, "no files here")));
    Parsed::new(Source::new("test.puzzle", text), &no_files, &Limits::default())?.check(&Limits::default())
}

pub fn load_as<Kind: Model + Clone>(text: &str) -> Kind {
    (&*load(text).unwrap().model as &dyn Any).downcast_ref::<Kind>().unwrap().clone()
}

/// Just after a look at the limits, so that only a long stretch of work will look again.
pub fn interrupt(meter: &Meter) {
    meter.work(usize::MAX).unwrap();
    meter.limits.interrupted.store(true, Ordering::Relaxed);
}
