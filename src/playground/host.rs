//! What a worker has in place of a process: a counted heap, someone to tell of progress, and the files that were opened beside the puzzle.

use std::alloc::System;
use std::cell::RefCell;
use std::collections::HashMap;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kinds::Error;
use crate::limits::Limits;

#[cfg_attr(target_family = "wasm", global_allocator)]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(generated: f64, least_cost: f64, fewest_steps: f64);
}

pub fn limits(max_memory: u64) -> Limits {
    Limits {
        max_memory,
        heap_in_use: || HEAP.allocated(),
        on_progress: |generated, bounds| {
            // A larger one might be rounded up.
            let [cost, steps] = bounds.map(|bound| bound.min(1 << f64::MANTISSA_DIGITS) as f64);
            report_progress(generated as f64, cost, steps)
        },
        ..Limits::default()
    }
}

pub fn source(text: &str) -> Source {
    // A byte order mark would be left out, and every offset would then be one less than the editor's.
    Source::new("Puzzle", text.strip_prefix('\u{feff}').map_or(text.into(), |rest| format!(" {rest}")))
}

thread_local! {
    /// Those that came with the request in hand, by name.
    pub static FILES: RefCell<HashMap<String, String>> = RefCell::default();
}

pub fn file(name: &str) -> Result<Source, Error> {
    if let Some(source) = FILES.with_borrow(|files| Some(Source::new(name, files.get(name)?))) {
        return Ok(source);
    }
    let error = Diagnostic::new(Code::File, format!("the playground has no file called `{name}`"))
        .help("open it, or drop it on this page");
    Err(Error::unread(name, error))
}
