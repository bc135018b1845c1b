//! One command's output, its limits, and how it ends.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use serde_json::json;

use super::options::Searching;
use super::status::Status;
use super::watch::{Terminal, Watch, report_stop};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Sources, render};
use crate::kinds::{Invalid, Puzzle};
use crate::limits::{Limits, Stop};
use crate::report::json;
use crate::report::text::Printer;
use crate::search::SearchError;

/// What ends a command before it has a result to show.
pub enum CommandError {
    Invalid(Invalid),
    Fault(Invalid),
    Stopped(Stop),
    Output(io::Error),
}

pub type Finished = Result<Status, CommandError>;

impl CommandError {
    pub fn halted(puzzle: &Puzzle, error: SearchError) -> Self {
        match error {
            SearchError::Stopped(stop) => Self::Stopped(stop),
            SearchError::Fault(fault) => Self::Fault(puzzle.blame(*fault)),
        }
    }

    pub fn bad_option(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Invalid(Invalid::unread("", Diagnostic::new(Code::BadOption, message).help(help)))
    }
}

impl From<Invalid> for CommandError {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub struct Session {
    pub out: BufWriter<Terminal>,
    pub json: bool,
    pub limits: Limits,
    watch: Watch,
}

impl Session {
    pub fn new() -> Self {
        let watch = Watch::default();
        Self {
            out: BufWriter::with_capacity(1 << 16, watch.terminal()),
            json: false,
            limits: Limits::default(),
            watch,
        }
    }

    /// Starts the clock, and begins to listen for Ctrl-C.
    pub fn begin(&mut self, options: &Searching, json: bool) {
        (self.limits, self.json) = (options.limits(), json);
        self.watch.start(&self.limits, json);
    }

    /// Runs work that cannot look at the limits itself.
    pub fn loading<T>(&self, load: impl FnOnce() -> T) -> T {
        self.watch.unattended(load)
    }

    pub fn printer(&mut self) -> Printer<'_> {
        Printer::new(&mut self.out, AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    }

    pub fn print_json(&mut self, document: &serde_json::Value) -> io::Result<()> {
        writeln!(self.out, "{document}")
    }

    /// Writes to standard error, where a failure has nowhere to be reported.
    pub fn remark(&mut self, text: &str) {
        _ = self.out.flush();
        self.watch.hide_progress();
        _ = writeln!(anstream::stderr(), "{text}");
    }

    pub fn show(&mut self, diagnostics: &[Diagnostic], sources: &Sources) {
        let coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        diagnostics.iter().for_each(|diagnostic| self.remark(&render(diagnostic, sources, coloured)));
        match diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() {
            0 | 1 => {}
            Diagnostics::MOST => self.remark(&format!("Stopped after {} errors.", Diagnostics::MOST)),
            errors => self.remark(&format!("{}.", counted(errors, "error"))),
        }
    }

    pub fn end(mut self, finished: Finished) -> Status {
        let status = finished
            .or_else(|failure| self.report(failure))
            .and_then(|status| self.out.flush().map(|()| status));
        self.watch.hide_progress();
        match status {
            Ok(status) => status,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
            Err(error) => {
                self.remark(&format!("puzzle: {error}"));
                Status::Wrong
            }
        }
    }

    fn report(&mut self, failure: CommandError) -> io::Result<Status> {
        let (status, invalid) = match failure {
            CommandError::Output(error) => return Err(error),
            CommandError::Stopped(stop) => {
                return report_stop(&mut self.out, stop, self.json).map(|()| stop.into());
            }
            CommandError::Invalid(invalid) => ("invalid", invalid),
            CommandError::Fault(invalid) => ("error", invalid),
        };
        if self.json {
            self.print_json(&json!({"status": status, "diagnostics": json::errors(&invalid)}))?;
        } else {
            self.show(&invalid.diagnostics, &invalid.sources);
        }
        Ok(Status::Wrong)
    }
}
