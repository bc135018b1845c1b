//! Ctrl-C and `kill`.

use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::status::Status;
use crate::limits::Limits;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a command has to end by itself after a signal. It may be stuck writing to a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// Makes Ctrl-C and `kill` interrupt the limits. A hang-up is left alone: it ends the program, unless
/// `nohup` has said otherwise.
pub fn catch_signals(limits: &Limits) {
    let limits = limits.clone();
    // Without a handler a signal still ends the program, only less politely.
    for signal in [SIGINT, SIGTERM] {
        _ = signal_hook::flag::register(signal, limits.interrupted.clone());
    }
    _ = thread::Builder::new().spawn(move || {
        while !limits.is_interrupted() {
            thread::sleep(POLL_INTERVAL);
        }
        thread::sleep(GRACE);
        std::process::exit(Status::Interrupted.code().into());
    });
}
