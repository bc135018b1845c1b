//! `puzzle fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{CommandError, Finished, Session, Status, files, output};
use crate::kinds::formatted;

/// Rewrite files in the canonical layout and spelling
#[derive(Args)]
#[command(after_help = "Examples:\n  puzzle fmt mine.puzzle\n  puzzle fmt --check puzzles/")]
pub struct FmtArgs {
    /// Files, folders of .puzzle files, or - to filter standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Change nothing, and exit with 1 if any file would change
    #[arg(long)]
    check: bool,
}

impl FmtArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let mut worst = Status::Success;
        for path in files::find(&self.paths, &["puzzle"])? {
            worst = worst.max(match self.format(&path, session) {
                Err(CommandError::Unanswered(error)) => session.show_error(&error),
                finished => finished?,
            });
        }
        Ok(worst)
    }

    fn format(&self, path: &Path, session: &mut Session) -> Finished {
        let name = files::name(path);
        if !files::is_stdin(path) && !files::has_extension(path, "puzzle") {
            let message = format!("`{name}` is not a `.puzzle` file, so it is left as it is");
            return Err(files::error_about(path, message).into());
        }
        let saved = session.files.read_bytes(path, &session.limits)?;
        let text = formatted(files::decode(path, saved.clone())?, &session.limits)?;
        if files::is_stdin(path) && !self.check {
            session.out.write_all(text.as_bytes())?;
        } else if text.as_bytes() != saved {
            if self.check {
                session.printer().line(&format!("{name} is not formatted."))?;
                return Ok(Status::No);
            }
            output::rewrite(path, &text).map_err(|error| files::cannot("write", path, &error))?;
            session.printer().line(&format!("Formatted {name}."))?;
        }
        Ok(Status::Success)
    }
}
