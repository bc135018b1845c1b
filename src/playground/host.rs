//! What a worker has in place of a process: a counted heap, someone to tell of progress, and no files.

use std::alloc::System;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::Error;
use crate::limits::Limits;

#[cfg_attr(target_family = "wasm", global_allocator)]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(generated: f64);
}

pub fn limits(max_memory: u64) -> Limits {
    Limits {
        max_memory,
        heap_in_use: || HEAP.allocated(),
        on_progress: |generated| report_progress(generated as f64),
        ..Limits::default()
    }
}

pub fn source(text: &str) -> Source {
    // A byte order mark would be left out, and every offset would then be one less than the editor's.
    Source::new("Puzzle", text.strip_prefix('\u{feff}').map_or(text.into(), |rest| format!(" {rest}")))
}

pub fn no_drawings(name: &str) -> Result<Source, Error> {
    let error = Diagnostic::new(Code::File, format!("the playground cannot read `{name}`"))
        .help("paste the drawing here instead, between two lines of `\"\"\"`, and leave out `from`");
    Err(Error::unread(name, error))
}
