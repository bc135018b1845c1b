//! Results as text, JSON, CSV, pictures and a page. Each writes to whatever the caller passes.

pub mod csv;
pub mod json;
pub mod marks;
pub mod page;
pub mod picture;
mod run;
mod running;
pub mod table;
pub mod text;
mod trace;

pub use run::{Ending, RunOptions, RunReport};
pub use running::Run;
