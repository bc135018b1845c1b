//! `puzzle completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Finished, Session, Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  puzzle completions bash > ~/.local/share/bash-completion/completions/puzzle"
)]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        // clap_complete panics if its output fails, so it writes to memory.
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut Arguments::command(), "puzzle", &mut script);
        session.out.write_all(&script)?;
        Ok(Status::Success)
    }
}
