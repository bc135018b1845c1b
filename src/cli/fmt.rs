//! `puzzle fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{CommandError, Finished, Session, Status, files};
use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::{Invalid, formatted};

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
                Err(CommandError::Invalid(invalid)) => {
                    session.show(&invalid.diagnostics, &invalid.sources);
                    Status::Wrong
                }
                finished => finished?,
            });
        }
        Ok(worst)
    }

    fn format(&self, path: &Path, session: &mut Session) -> Finished {
        let name = files::name(path);
        if !files::is_stdin(path) && !files::has_extension(path, "puzzle") {
            return Err(Invalid::unread(
                &name,
                Diagnostic::new(
                    Code::File,
                    format!("`{name}` is not a `.puzzle` file, so it is left as it is"),
                ),
            )
            .into());
        }
        let (source, saved) = files::read_with_bytes(path, <[u8]>::to_vec)?;
        let text = formatted(source)?;
        if files::is_stdin(path) && !self.check {
            session.out.write_all(text.as_bytes())?;
        } else if text.as_bytes() != saved && self.check {
            session.printer().line(&format!("{name} is not formatted."))?;
            return Ok(Status::No);
        } else if text.as_bytes() != saved {
            files::replace_atomically(path, &text).map_err(|error| files::failed("write", path, &error))?;
            session.printer().line(&format!("Formatted {name}."))?;
        }
        Ok(Status::Success)
    }
}
