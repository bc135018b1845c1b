//! `puzzle new`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{CommandError, Finished, Session, Status, files, output};

/// Start a puzzle file that solves as it stands
#[derive(Args)]
#[command(after_help = "Example:\n  puzzle new mine.puzzle --kind maze")]
pub struct NewArgs {
    /// The file to write, which must not exist; .puzzle is added if it has no extension
    file: PathBuf,

    /// The kind of puzzle
    #[arg(long, default_value = "river")]
    kind: Starter,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starter {
    River,
    Maze,
    Graph,
    Grid,
    Custom,
}

impl NewArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let starter = match self.kind {
            Starter::River => include_str!("starters/river.puzzle"),
            Starter::Maze => include_str!("starters/maze.puzzle"),
            Starter::Graph => include_str!("starters/graph.puzzle"),
            Starter::Grid => include_str!("starters/grid.puzzle"),
            Starter::Custom => include_str!("starters/custom.puzzle"),
        };
        if output::is_stdout(&self.file) {
            session.out.write_all(starter.as_bytes())?;
            return Ok(Status::Success);
        }
        let path =
            if self.file.extension().is_none() { self.file.with_extension("puzzle") } else { self.file };
        if !files::has_extension(&path, "puzzle") {
            let help = format!("call it `{}`", path.with_extension("puzzle").display());
            return Err(CommandError::bad_option(
                "a file whose name does not end in `.puzzle` would be read as a bare drawing",
                help,
            ));
        }
        File::create_new(&path)
            .and_then(|mut file| file.write_all(starter.as_bytes()))
            .map_err(|error| files::cannot("create", &path, &error))?;
        session.printer().line(&format!("Wrote {0}. Solve it with: puzzle run {0}", path.display()))?;
        Ok(Status::Success)
    }
}
