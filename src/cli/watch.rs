//! What runs beside a command: Ctrl-C, the deadline while a file loads, and the progress line.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use serde_json::json;

use super::status::Status;
use crate::diagnostic::words::grouped;
use crate::limits::{Limits, Stop};
use crate::report::json::stop_reason;
use crate::report::text::stopped;

const TICK: Duration = Duration::from_millis(50);
/// How long a search runs without output before it shows progress.
const QUIET: Duration = Duration::from_millis(700);
/// How long a command has to end by itself after Ctrl-C.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Watch(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// The command cannot notice a limit just now, so it is ended from outside.
    is_unattended: AtomicBool,
    progress: std::sync::Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    bar: Option<ProgressBar>,
    last_output: Option<Instant>,
}

/// Standard output, which first clears the progress line away.
pub struct Terminal(Watch);

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.hide_progress();
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Watch {
    pub fn terminal(&self) -> Terminal {
        Terminal(Self(self.0.clone()))
    }

    pub fn start(&self, limits: &Limits, json: bool) {
        let (watch, signals) = (Self(self.0.clone()), limits.signals.clone());
        // Without a handler, Ctrl-C still ends the program, only less politely.
        _ = ctrlc::set_handler(move || {
            signals.interrupted.store(true, Ordering::Relaxed);
            let pressed = Instant::now();
            while !watch.0.is_unattended.load(Ordering::Relaxed) && pressed.elapsed() < GRACE {
                thread::sleep(TICK);
            }
            if pressed.elapsed() < GRACE {
                watch.abandon(Stop::Interrupted, json);
            }
            std::process::exit(Status::Interrupted.code().into());
        });
        let shows_progress = io::stderr().is_terminal();
        if shows_progress || limits.deadline.is_some() {
            let (watch, limits) = (Self(self.0.clone()), limits.clone());
            _ = thread::Builder::new().spawn(move || watch.tick(&limits, json, shows_progress));
        }
    }

    fn tick(&self, limits: &Limits, json: bool, shows_progress: bool) {
        let began = Instant::now();
        loop {
            thread::sleep(TICK);
            if self.0.is_unattended.load(Ordering::Relaxed) {
                if limits.check() == Err(Stop::Time) {
                    self.abandon(Stop::Time, json);
                }
            } else if let (true, Ok(mut progress)) = (shows_progress, self.0.progress.lock())
                && progress.last_output.unwrap_or(began).elapsed() > QUIET
            {
                let nodes = grouped(limits.signals.generated.load(Ordering::Relaxed));
                let bar = progress.bar.get_or_insert_with(|| {
                    ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
                        .with_style(indicatif::ProgressStyle::default_spinner())
                });
                bar.set_message(format!(
                    "Searching: {nodes} nodes generated in {} s. Ctrl-C stops it.",
                    began.elapsed().as_secs()
                ));
                bar.tick();
            }
        }
    }

    pub fn hide_progress(&self) {
        if let Ok(mut progress) = self.0.progress.lock() {
            progress.last_output = Some(Instant::now());
            progress.bar.take().inspect(ProgressBar::finish_and_clear);
        }
    }

    pub fn unattended<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.is_unattended.store(true, Ordering::Relaxed);
        let result = work();
        self.0.is_unattended.store(false, Ordering::Relaxed);
        result
    }

    fn abandon(&self, stop: Stop, json: bool) -> ! {
        // Holding the lock keeps the command from printing a result of its own meanwhile.
        let mut out = io::stdout().lock();
        self.hide_progress();
        _ = report_stop(&mut out, stop, json);
        std::process::exit(Status::from(stop).code().into())
    }
}

/// For a command that was stopped before it had anything to show.
pub fn report_stop(out: &mut dyn Write, stop: Stop, json: bool) -> io::Result<()> {
    if json {
        writeln!(
            out,
            "{}",
            json!({"status": "stopped", "stopped_by": stop_reason(stop), "complete": false, "solutions": []})
        )
    } else {
        writeln!(out, "{}", stopped(stop))
    }
}
