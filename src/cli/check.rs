//! `puzzle check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::input::Reading;
use super::limits::LimitOptions;
use super::{Finished, Medium, Session, Status, files};
use crate::diagnostic::words::counted;
use crate::kinds::Error;
use crate::report::json;
use crate::report::text::{Tone, stopped};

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
    limits: LimitOptions,
}

impl CheckArgs {
    pub fn run(mut self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::check()));
        let paths = files::find(&self.paths, &["puzzle"])?;
        self.reading.other_paths = self.paths;
        let mut status = Status::Success;
        let mut stop = None;
        let mut warnings = 0;
        let mut listed = vec![];
        for path in &paths {
            let loaded = self.reading.load(path, None, session);
            status = status.max(loaded.as_ref().map_or_else(Status::from, |_| Status::Success));
            let diagnosis = match loaded {
                Ok((_, puzzle)) => puzzle.diagnosis(),
                Err(Error::Invalid(diagnosis) | Error::Fault(diagnosis)) => diagnosis,
                Err(Error::Stopped(limit)) => {
                    stop = Some(limit);
                    continue;
                }
            };
            warnings += diagnosis.diagnostics.len();
            if self.json {
                listed.extend(json::diagnostics(&diagnosis));
            } else {
                session.show(&diagnosis);
            }
        }

        if self.json {
            let word = match status {
                Status::Success => "valid",
                Status::No | Status::Wrong => "invalid",
                Status::Unknown | Status::Interrupted => "stopped",
            };
            session.print_json(&json::with_stop(json!({"status": word, "diagnostics": listed}), stop))?;
        } else if let Some(stop) = stop {
            session.printer().say(Tone::Unsure, &stopped(stop))?;
        } else if status == Status::Success {
            session.printer().say(Tone::Good, &all_valid(&paths, warnings))?;
        }
        Ok(status)
    }
}

fn all_valid(paths: &[PathBuf], warnings: usize) -> String {
    let subject = match paths {
        [only] => format!("{} is", files::name(only)),
        _ => format!("All {} files are", paths.len()),
    };
    if warnings == 0 {
        format!("{subject} valid.")
    } else {
        format!("{subject} valid, with {}.", counted(warnings, "warning"))
    }
}
