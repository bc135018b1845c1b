//! What runs beside a command: signals, and the progress line.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::status::Status;
use crate::diagnostic::words::grouped;
use crate::limits::Limits;

const TICK: Duration = Duration::from_millis(50);
/// How long a search runs without output before it shows progress.
const QUIET: Duration = Duration::from_millis(700);
/// How long a command has to end by itself after a signal. It may be stuck writing to a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// Makes Ctrl-C and `kill` interrupt the limits. A hang-up is left alone: it ends the program, unless
/// `nohup` has said otherwise.
pub fn catch_signals(limits: &Limits) {
    let limits = limits.clone();
    // Without a handler a signal still ends the program, only less politely.
    for signal in [SIGINT, SIGTERM] {
        _ = signal_hook::flag::register(signal, limits.signals.interrupted.clone());
    }
    _ = thread::Builder::new().spawn(move || {
        while !limits.is_interrupted() {
            thread::sleep(TICK);
        }
        thread::sleep(GRACE);
        std::process::exit(Status::Interrupted.code().into());
    });
}

#[derive(Clone, Default)]
pub struct ProgressLine(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    bar: Option<ProgressBar>,
    last_output: Option<Instant>,
}

impl ProgressLine {
    /// From now on it appears whenever a search has been quiet for a while,
    /// if there is a terminal to show it on.
    pub fn follow(&self, limits: &Limits) {
        if !io::stderr().is_terminal() {
            return;
        }
        let line = self.clone();
        let signals = limits.signals.clone();
        let began = Instant::now();
        _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(TICK);
                line.update(signals.generated.load(Ordering::Relaxed), began);
            }
        });
    }

    fn update(&self, generated: u64, began: Instant) {
        let Ok(mut shown) = self.0.lock() else { return };
        if generated == 0 || shown.last_output.unwrap_or(began).elapsed() < QUIET {
            return;
        }
        let bar = shown.bar.get_or_insert_with(|| {
            ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
                .with_style(ProgressStyle::default_spinner())
        });
        let seconds = began.elapsed().as_secs();
        bar.set_message(format!(
            "Searching: {} nodes generated in {seconds} s. Ctrl-C stops it.",
            grouped(generated)
        ));
        bar.tick();
    }

    pub fn hide(&self) {
        let Ok(mut shown) = self.0.lock() else { return };
        shown.last_output = Some(Instant::now());
        if let Some(bar) = shown.bar.take() {
            bar.finish_and_clear();
        }
    }
}
