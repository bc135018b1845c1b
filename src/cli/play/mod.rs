//! `puzzle play`.

mod controls;
mod game;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::Args;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::input::Input;
use super::options::Searching;
use super::{CommandError, Finished, Session, Status};
use crate::limits::Limits;
use controls::{Flow, Player};

/// Play a puzzle in the terminal
#[derive(Args)]
#[command(after_help = "The keys are shown on the screen.\n\nExample:\n  puzzle play farmer.puzzle")]
pub struct PlayArgs {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    searching: Searching,
}

impl PlayArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        let puzzle = self.input.load(session)?;
        if !io::stdout().is_terminal()
            || !io::stdin().is_terminal() && !super::files::is_stdin(&self.input.file)
        {
            return Err(CommandError::bad_option(
                "`play` needs a terminal, and there is none",
                "to check moves from a file or a script, use `puzzle verify`",
            ));
        }
        let (limits, thinking_time) = self.searching.for_each_question();
        let signals = limits.signals.clone();
        // In raw mode Ctrl-C is a key, so this catches only signals from outside.
        _ = ctrlc::set_handler(move || signals.interrupted.store(true, Ordering::Relaxed));
        let mut player = Player::new(&puzzle, limits.clone(), thinking_time);
        let played = ratatui::try_init().and_then(|mut terminal| play(&mut terminal, &mut player, &limits));
        ratatui::restore();
        Ok(played?)
    }
}

fn play(terminal: &mut DefaultTerminal, player: &mut Player, limits: &Limits) -> io::Result<Status> {
    const POLL_INTERVAL: Duration = Duration::from_millis(200);
    while limits.check().is_ok() {
        terminal.draw(|frame| screen::draw(frame, player))?;
        if event::poll(POLL_INTERVAL)?
            && let Event::Key(key) = event::read()?
            && key.kind == KeyEventKind::Press
        {
            match player.press(key) {
                Flow::Continue => {}
                Flow::Quit => return Ok(Status::Success),
                Flow::Interrupt => break,
            }
        }
    }
    Ok(Status::Interrupted)
}
