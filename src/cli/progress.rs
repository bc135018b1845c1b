//! The line that shows how a long search is getting on.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::terminal;

use crate::diagnostic::words::grouped;
use crate::limits::Limits;

const TICK: Duration = Duration::from_millis(50);
/// How long a search runs without output before it shows progress.
const QUIET: Duration = Duration::from_millis(700);

/// The nodes that the latest search has generated.
static GENERATED: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Default)]
pub struct ProgressLine(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    columns: usize,
    last_output: Option<Instant>,
}

impl ProgressLine {
    /// From now on it appears whenever a search has been quiet for a while,
    /// if there is a terminal to show it on.
    pub fn follow(&self, limits: &mut Limits) {
        if !io::stderr().is_terminal() {
            return;
        }
        limits.on_progress = |generated, _| GENERATED.store(generated, Ordering::Relaxed);
        let line = self.clone();
        let began = Instant::now();
        _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(TICK);
                line.update(GENERATED.load(Ordering::Relaxed), began);
            }
        });
    }

    fn update(&self, generated: u64, began: Instant) {
        let Ok(mut shown) = self.0.lock() else { return };
        if generated == 0 || shown.last_output.unwrap_or(began).elapsed() < QUIET {
            return;
        }
        let seconds = began.elapsed().as_secs();
        let mut text =
            format!("Searching: {} nodes generated in {seconds} s. Ctrl-C stops it.", grouped(generated));
        // A line that wrapped could not be written over.
        let room = terminal::size().ok().and_then(|(columns, _)| columns.checked_sub(1));
        text.truncate(room.map_or(usize::MAX, usize::from));
        shown.replace(&text);
    }

    pub fn hide(&self) {
        let Ok(mut shown) = self.0.lock() else { return };
        shown.last_output = Some(Instant::now());
        if shown.columns > 0 {
            shown.replace("");
        }
    }
}

impl Shown {
    fn replace(&mut self, text: &str) {
        _ = io::stderr().write_all(format!("{text:columns$}\r", columns = self.columns).as_bytes());
        self.columns = text.len();
    }
}
