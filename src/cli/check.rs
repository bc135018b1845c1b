//! `puzzle check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::input::Reading;
use super::options::Searching;
use super::{Finished, Session, Status, files};
use crate::diagnostic::words::counted;
use crate::report::json;
use crate::report::text::Tone;

/// Report errors and warnings without searching
#[derive(Args)]
#[command(after_help = "Example:\n  puzzle check farmer.puzzle puzzles/")]
pub struct CheckArgs {
    /// Files, or folders of .puzzle files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    searching: Searching,
}

impl CheckArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, self.json);
        let paths = files::find(&self.paths, &["puzzle"])?;
        let (mut is_valid, mut warnings, mut listed) = (true, 0, vec![]);
        for path in &paths {
            let (diagnostics, sources) = match session.loading(|| self.reading.load(path)) {
                Ok((_, puzzle)) => (puzzle.warnings, puzzle.sources),
                Err(invalid) => {
                    is_valid = false;
                    (invalid.diagnostics, invalid.sources)
                }
            };
            warnings += diagnostics.len();
            if self.json {
                listed.extend(json::diagnostics(&diagnostics, &sources))
            } else {
                session.show(&diagnostics, &sources)
            }
        }
        if self.json {
            session.print_json(
                &json!({"status": if is_valid { "valid" } else { "invalid" }, "diagnostics": listed}),
            )?;
        } else if is_valid {
            let subject = if let [only] = &paths[..] {
                format!("{} is", files::name(only))
            } else {
                format!("All {} files are", paths.len())
            };
            let doubts = if warnings == 0 {
                String::new()
            } else {
                format!(", with {}", counted(warnings, "warning"))
            };
            session.printer().say(Tone::Good, &format!("{subject} valid{doubts}."))?;
        }
        Ok(if is_valid { Status::Success } else { Status::Wrong })
    }
}
