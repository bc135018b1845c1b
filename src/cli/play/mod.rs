//! `puzzle play`.

mod keys;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use clap::Args;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::input::Input;
use super::limits::LimitOptions;
use super::{CommandError, Finished, Session, Status, files, signals};
use crate::limits::Limits;
use crate::play::Player;
use keys::Press;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Play a puzzle in the terminal
#[derive(Args)]
#[command(after_help = "The keys are shown on the screen.\n\nExample:\n  puzzle play farmer.puzzle")]
pub struct PlayArgs {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,
}

impl PlayArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.limits = self.limits.untimed(&session.limits);
        let puzzle = self.input.load(session)?;
        let has_keyboard = io::stdin().is_terminal() || files::is_stdin(&self.input.file);
        if !io::stdout().is_terminal() || !has_keyboard {
            return Err(CommandError::bad_option(
                "`play` needs a terminal, and there is none",
                "to check moves from a file or a script, use `puzzle verify`",
            ));
        }
        // In raw mode Ctrl-C is a key, so this catches only signals from outside.
        signals::catch_signals(&session.limits);
        let mut player = Player::new(&puzzle, session.limits.clone(), self.limits.time_for_each_question());
        let played = ratatui::try_init().and_then(|terminal| {
            // To drop it would panic if the terminal has been closed.
            let mut terminal = ManuallyDrop::new(terminal);
            let played = play(&mut terminal, &mut player, &session.limits);
            terminal.show_cursor().and(played)
        });
        if !io::stdout().is_terminal() {
            return Ok(Status::Interrupted);
        }
        ratatui::try_restore()?;
        Ok(played?)
    }
}

fn play(terminal: &mut DefaultTerminal, player: &mut Player, limits: &Limits) -> io::Result<Status> {
    // crossterm never returns from reading a terminal that has been closed, so it reads on another thread.
    let (sender, events) = mpsc::channel();
    thread::Builder::new()
        .spawn(move || iter::repeat_with(event::read).try_for_each(|event| sender.send(event)))?;
    terminal.draw(|frame| screen::draw(frame, player))?;
    while !limits.is_interrupted() && io::stdout().is_terminal() {
        let event = match events.recv_timeout(POLL_INTERVAL) {
            Ok(event) => event?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if let Event::Key(key) = event
            && key.kind == KeyEventKind::Press
        {
            match keys::meaning(key) {
                Some(Press::Game(key)) => player.press(key),
                Some(Press::Quit) => return Ok(Status::Success),
                Some(Press::Interrupt) => break,
                None => {}
            }
        }
        terminal.draw(|frame| screen::draw(frame, player))?;
    }
    Ok(Status::Interrupted)
}
