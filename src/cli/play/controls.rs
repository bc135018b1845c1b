//! What each key does.

use std::time::Duration;

use itertools::Itertools;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::game::Game;
use crate::kinds::maze::{Direction, Maze};
use crate::kinds::river::River;
use crate::kinds::{Model, Puzzle};
use crate::limits::Limits;
use crate::report::text::Tone;

const MOST_MOVES: usize = 10_000;

pub enum Flow {
    Continue,
    Quit,
    Interrupt,
}

pub struct Player<'a> {
    pub game: Game<'a>,
    /// In a river, those on the boat's side; elsewhere, the moves.
    pub choices: Vec<Choice>,
    pub cursor: usize,
    /// The side that a river's boat will go to.
    pub destination: usize,
}

#[derive(Default)]
pub struct Choice {
    pub text: String,
    /// Of an entity: its number, how many are on this side, and how many of those have boarded.
    pub entity: usize,
    pub available: i64,
    pub aboard: i64,
    /// A move whose own `if` does not hold.
    pub is_idle: bool,
}

impl<'a> Player<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits, thinking_time: Duration) -> Self {
        let mut player = Self {
            game: Game::new(puzzle, limits, thinking_time),
            choices: vec![],
            cursor: 0,
            destination: 0,
        };
        player.offer_choices();
        player
    }

    fn offer_choices(&mut self) {
        let (game, state) = (&self.game, self.game.state());
        self.cursor = 0;
        self.choices =
            match &game.puzzle.model {
                Model::River(river) => {
                    let boat = river.placing.boat(state);
                    self.destination = river.destinations(boat).next().unwrap_or(boat);
                    let choice = |(entity, available): (usize, i64)| Choice {
                        text: river.entities[entity].name.clone(),
                        entity,
                        available,
                        ..Choice::default()
                    };
                    river.parties_on(state, boat).into_iter().map(choice).collect()
                }
                Model::Maze(maze) => maze
                    .directions
                    .iter()
                    .map(|direction| Choice { text: direction.name.into(), ..Choice::default() })
                    .collect(),
                Model::Custom(custom) => {
                    let attempts = game
                        .rules()
                        .attempts(state, MOST_MOVES, &game.meter(Duration::from_secs(1)))
                        .unwrap_or_default();
                    let is_idle = |number: usize| {
                        attempts.get(number).is_some_and(|attempt| {
                            attempt.result.as_ref().is_err_and(|refusal| !refusal.breaks_rule)
                        })
                    };
                    let moves = custom.move_names().take(MOST_MOVES).enumerate().map(|(number, name)| {
                        Choice { text: name.into(), is_idle: is_idle(number), ..Choice::default() }
                    });
                    moves.sorted_by_key(|choice| choice.is_idle).collect()
                }
            };
    }

    pub fn press(&mut self, key: KeyEvent) -> Flow {
        let code = if let KeyCode::Char(letter) = key.code {
            KeyCode::Char(letter.to_ascii_lowercase())
        } else {
            key.code
        };
        match (code, &self.game.puzzle.model) {
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Flow::Interrupt;
            }
            (KeyCode::Char('q') | KeyCode::Esc, _) => return Flow::Quit,
            (KeyCode::Char('u') | KeyCode::Backspace, _) => self.go_back(Game::undo),
            (KeyCode::Char('r'), _) => self.go_back(Game::restart),
            (KeyCode::Char('h' | '?'), _) => self.hint(),
            (_, Model::Maze(maze)) => self.walk(maze, code),
            (KeyCode::Up, _) => {
                self.cursor = self.cursor.checked_sub(1).unwrap_or(self.choices.len().saturating_sub(1))
            }
            (KeyCode::Down, _) => self.cursor = (self.cursor + 1) % self.choices.len().max(1),
            (_, Model::River(river)) => self.board(river, code),
            (KeyCode::Enter | KeyCode::Char(' '), _) => self.make_choice(self.cursor),
            (KeyCode::Char(digit @ '1'..='9'), _) => self.make_choice(place_of(digit)),
            _ => {}
        }
        Flow::Continue
    }

    fn go_back(&mut self, how: fn(&mut Game<'a>)) {
        how(&mut self.game);
        self.offer_choices();
    }

    fn make_move(&mut self, typed: &str) {
        if self.game.try_move(typed) {
            self.offer_choices();
        }
    }

    fn make_choice(&mut self, place: usize) {
        if let Some(text) = self.choices.get(place).map(|choice| choice.text.clone()) {
            self.make_move(&text);
        }
    }

    /// Also sets the hinted move up, so that Enter makes it.
    fn hint(&mut self) {
        let Some((text, next)) = self.game.hint() else { return };
        self.cursor = self.choices.iter().position(|choice| choice.text == text).unwrap_or(self.cursor);
        if let Model::River(river) = &self.game.puzzle.model {
            let boat = river.placing.boat(self.game.state());
            self.choices.iter_mut().for_each(|choice| {
                choice.aboard = choice.available - river.placing.count(&next, choice.entity, boat)
            });
            self.destination = river.placing.boat(&next);
        }
    }

    fn walk(&mut self, maze: &Maze, key: KeyCode) {
        let arrows = [
            (KeyCode::Right, Direction::RIGHT),
            (KeyCode::Down, Direction::DOWN),
            (KeyCode::Left, Direction::LEFT),
            (KeyCode::Up, Direction::UP),
        ];
        match (key, arrows.into_iter().find(|&(arrow, _)| arrow == key)) {
            (_, Some(_)) if maze.directions[0].is_jump() => {
                self.game.message = (Tone::Plain, "A knight's moves are on the number keys.".into())
            }
            (_, Some((_, direction))) => self.make_move(direction.name),
            (KeyCode::Char(digit @ '1'..='9'), _) => self.make_choice(place_of(digit)),
            _ => {}
        }
    }

    fn board(&mut self, river: &River, key: KeyCode) {
        if let KeyCode::Char(digit @ '1'..='9') = key {
            if place_of(digit) >= self.choices.len() {
                return;
            }
            self.cursor = place_of(digit);
        }
        let load = self.load();
        match (key, self.choices.get_mut(self.cursor)) {
            (KeyCode::Char(' ' | '1'..='9'), Some(choice)) => {
                choice.aboard = (choice.aboard + 1) % (choice.available + 1)
            }
            (KeyCode::Right | KeyCode::Char('+'), Some(choice)) => {
                choice.aboard = (choice.aboard + 1).min(choice.available)
            }
            (KeyCode::Left | KeyCode::Char('-'), Some(choice)) => choice.aboard = (choice.aboard - 1).max(0),
            (KeyCode::Tab, _) => {
                let destinations = || river.destinations(river.placing.boat(self.game.state()));
                self.destination = destinations()
                    .find(|&side| side > self.destination)
                    .or(destinations().next())
                    .unwrap_or(self.destination);
            }
            (KeyCode::Enter, _) if load.is_empty() => {
                self.game.message =
                    (Tone::Unsure, "The boat is empty; Space boards whoever is chosen.".into())
            }
            (KeyCode::Enter, _) => self.make_move(&format!(
                "{} -> {}",
                river.party_texts(&load).format(", "),
                river.sides[self.destination]
            )),
            _ => {}
        }
    }

    pub fn load(&self) -> Vec<(usize, i64)> {
        self.choices
            .iter()
            .filter(|choice| choice.aboard > 0)
            .map(|choice| (choice.entity, choice.aboard))
            .collect()
    }
}

fn place_of(digit: char) -> usize {
    digit as usize - '1' as usize
}
