//! One command's output, its limits, and how it ends.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use anstream::{AutoStream, ColorChoice};
use serde_json::{Value as Json, json};

use super::files::Files;
use super::limits::LimitOptions;
use super::progress::ProgressLine;
use super::signals::catch_signals;
use super::status::Status;
use super::stdout::{self, Stdout};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Diagnostics, render};
use crate::kinds::Error;
use crate::limits::{Limits, Stop};
use crate::report::json;
use crate::report::text::{Printer, stopped};

/// What ends a command before it has a result to show.
pub enum CommandError {
    Unanswered(Error),
    Io(io::Error),
}

pub type Finished = Result<Status, CommandError>;

impl CommandError {
    pub fn bad_option(message: impl Into<String>, help: impl Into<String>) -> Self {
        Error::unread("", Diagnostic::new(Code::BadOption, message).help(help)).into()
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// What a command's standard output holds.
pub enum Medium {
    Text,
    /// With the command's blank document.
    Json(Json),
    /// A picture or a page, among which no message belongs.
    File,
}

impl Medium {
    pub fn text_or_json(is_json: bool, blank: Json) -> Self {
        if is_json { Self::Json(blank) } else { Self::Text }
    }
}

pub struct Session {
    pub out: Stdout,
    pub files: Files,
    pub limits: Limits,
    medium: Medium,
    progress: ProgressLine,
}

impl Session {
    pub fn new(files: Files, heap_in_use: fn() -> usize) -> Self {
        let progress = ProgressLine::default();
        Self {
            out: Stdout::new(progress.clone()),
            files,
            limits: Limits { heap_in_use, ..Limits::default() },
            medium: Medium::Text,
            progress,
        }
    }

    /// Starts the clock, and begins to listen for Ctrl-C.
    pub fn begin(&mut self, options: &LimitOptions, medium: Medium) {
        self.limits = options.timed(&self.limits);
        self.medium = medium;
        catch_signals(&self.limits);
        self.progress.follow(&mut self.limits);
    }

    /// Loading may wait on a pipe, or be deep in one huge statement. So it runs on a thread of its own,
    /// which is left behind once the time is up.
    pub fn load<T: Send + 'static>(
        &self,
        load: impl FnOnce(&Files, &Limits) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        const STACK_BYTES: usize = 8 << 20;
        const POLL_INTERVAL: Duration = Duration::from_millis(20);
        self.limits.check_time()?;
        let files = self.files.clone();
        let limits = self.limits.clone();
        let (sender, loaded) = mpsc::channel();
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || _ = sender.send(load(&files, &limits)));
        let worker = worker.map_err(|_| Stop::Memory)?;
        loop {
            match loaded.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => self.limits.check_time()?,
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                }
            }
        }
    }

    pub fn printer(&mut self) -> Printer<'_> {
        let mut printer = Printer::new(&mut self.out, stdout::is_coloured());
        printer.width = stdout::width().unwrap_or(printer.width);
        printer
    }

    pub fn print_json(&mut self, document: &Json) -> io::Result<()> {
        writeln!(self.out, "{}", json::encode(document))
    }

    /// Writes to standard error, where a failure has nowhere to be reported.
    pub fn remark(&mut self, text: &str) {
        _ = self.out.flush();
        self.progress.hide();
        _ = writeln!(anstream::stderr(), "{text}");
    }

    pub fn show(&mut self, diagnosis: &Diagnosis) {
        let coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        for diagnostic in &diagnosis.diagnostics {
            self.remark(&render(diagnostic, &diagnosis.sources, coloured));
        }
        match diagnosis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() {
            0 | 1 => {}
            Diagnostics::MOST => self.remark(&format!("Stopped after {} errors.", Diagnostics::MOST)),
            errors => self.remark(&format!("{}.", counted(errors, "error"))),
        }
    }

    /// On standard error, whatever standard output holds.
    pub fn show_error(&mut self, error: &Error) -> Status {
        match error {
            Error::Invalid(diagnosis) | Error::Fault(diagnosis) => self.show(diagnosis),
            Error::Stopped(stop) => self.remark(&stopped(*stop)),
        }
        error.into()
    }

    pub fn end(mut self, finished: Finished) -> Status {
        let status = match finished {
            Ok(status) => Ok(status),
            Err(CommandError::Unanswered(error)) => self.report(&error).map(|()| Status::from(&error)),
            Err(CommandError::Io(error)) => Err(error),
        };
        let flushed = self.out.flush();
        self.progress.hide();
        // The interruption may have been the terminal closing.
        if let Ok(Status::Interrupted) = status {
            return Status::Interrupted;
        }
        flushed.and(status).unwrap_or_else(|error| {
            self.remark(&format!("puzzle: {error}"));
            Status::Wrong
        })
    }

    fn report(&mut self, error: &Error) -> io::Result<()> {
        let document = match (&self.medium, error) {
            (Medium::Json(blank), Error::Stopped(stop)) => json::blank::stopped(blank.clone(), *stop),
            (Medium::Json(_), Error::Invalid(found)) => {
                json!({"status": "invalid", "diagnostics": json::diagnostics(found)})
            }
            (Medium::Json(_), Error::Fault(found)) => {
                json!({"status": "error", "diagnostics": json::diagnostics(found)})
            }
            (Medium::Text, Error::Stopped(stop)) => return writeln!(self.out, "{}", stopped(*stop)),
            (Medium::Text | Medium::File, _) => {
                self.show_error(error);
                return Ok(());
            }
        };
        self.print_json(&document)
    }
}
