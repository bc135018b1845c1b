//! The command line. Files, terminals, signals and exit statuses live here.

mod check;
mod compare;
mod completions;
mod count;
#[cfg(feature = "python")]
pub mod embedded;
mod files;
mod fmt;
mod graph;
mod guess;
mod heuristics;
mod input;
mod invent;
mod invent_costs;
mod legend;
mod limits;
mod new;
mod output;
mod page;
mod play;
mod progress;
mod reach;
mod run;
mod session;
mod signals;
mod status;
mod stdout;
mod strategy;
mod sweep;
mod test;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use files::Files;
use session::{CommandError, Finished, Medium, Session};
use status::Status;

/// Solve graphs, river crossings, mazes and other state-space puzzles
#[derive(Parser)]
#[command(
    name = "puzzle",
    version,
    max_term_width = 100,
    after_help = "Example:\n  puzzle new farmer.puzzle\n  puzzle run farmer.puzzle --bfs"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Let files read anywhere in or below this folder, and not only their own
    #[arg(long, global = true, value_name = "FOLDER", require_equals = true, value_parser = files::real_folder)]
    sandbox: Option<Option<PathBuf>>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    Check(check::CheckArgs),
    Test(test::TestArgs),
    Count(count::CountArgs),
    Reach(reach::ReachArgs),
    Verify(verify::VerifyArgs),
    Compare(compare::CompareArgs),
    Heuristics(heuristics::HeuristicsArgs),
    Sweep(sweep::SweepArgs),
    Invent(invent::InventArgs),
    Graph(graph::GraphArgs),
    Play(play::PlayArgs),
    New(new::NewArgs),
    Fmt(fmt::FmtArgs),
    /// Serve an editor over the Language Server Protocol
    #[command(
        after_help = "Example, in Helix's languages.toml:\n  [language-server.puzzle]\n  command = \"puzzle\"\n  args = [\"lsp\"]"
    )]
    Lsp {
        /// Talk over standard input and output, as it always does
        #[arg(long)]
        stdio: bool,
    },
    Completions(completions::CompletionsArgs),
}

/// The `puzzle` binary's `main`, which is not part of the library's face.
pub fn run_command_line(heap_in_use: fn() -> usize) -> ExitCode {
    ExitCode::from(run_command(std::env::args_os(), heap_in_use))
}

/// Gives the exit status.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>, heap_in_use: fn() -> usize) -> u8 {
    let arguments =
        Arguments::try_parse_from(arguments).unwrap_or_else(|error| strategy::with_better_tip(error).exit());
    let mut session = Session::new(Files::new(arguments.sandbox.flatten()), heap_in_use);
    let finished = match arguments.command {
        Command::Run(command) => command.run(&mut session),
        Command::Check(command) => command.run(&mut session),
        Command::Test(command) => command.run(&mut session),
        Command::Count(command) => command.run(&mut session),
        Command::Reach(command) => command.run(&mut session),
        Command::Verify(command) => command.run(&mut session),
        Command::Compare(command) => command.run(&mut session),
        Command::Heuristics(command) => command.run(&mut session),
        Command::Sweep(command) => command.run(&mut session),
        Command::Invent(command) => command.run(&mut session),
        Command::Graph(command) => command.run(&mut session),
        Command::Play(command) => command.run(&mut session),
        Command::New(command) => command.run(&mut session),
        Command::Fmt(command) => command.run(&mut session),
        Command::Lsp { .. } => serve_editor(&session.files),
        Command::Completions(command) => command.run(&mut session),
    };
    session.end(finished).code()
}

fn serve_editor(files: &Files) -> Finished {
    let was_shut_down =
        crate::lsp::serve(&|file, relative, limits| files.read_beside(file, relative, limits))?;
    Ok(if was_shut_down { Status::Success } else { Status::No })
}
