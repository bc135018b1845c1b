//! The `puzzle` command.

use std::alloc::System;

/// Counts what is allocated, so that `--max-memory` holds outside a search too. The Python module has its own count.
#[cfg_attr(not(feature = "python"), global_allocator)]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

fn main() -> std::process::ExitCode {
    puzzle::run_command_line(|| HEAP.allocated())
}
