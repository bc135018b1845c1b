//! What each key does.

use std::collections::HashSet;
use std::time::Duration;

use itertools::Itertools;

use super::game::{Game, MOST_MOVES};
use crate::kinds::{Model, Puzzle, Refusal, goal_line};
use crate::limits::Limits;
use crate::report::page::Introduction;
use crate::report::text::Tone;
use crate::view::{Banks, Party, View, Walker};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Tab,
    More,
    Fewer,
    /// The choice at this place in the list.
    Numbered(usize),
    Undo,
    Restart,
    Hint,
    ShowRule,
}

pub struct Player<'a> {
    pub game: Game,
    pub introduction: Introduction,
    model: &'a dyn Model,
    /// Where there is a boat, those on its side. Elsewhere, the moves.
    pub choices: Vec<Choice<'a>>,
    pub cursor: usize,
    /// The side that the boat will go to.
    pub destination: usize,
}

#[derive(Default)]
pub struct Choice<'a> {
    pub text: &'a str,
    /// Of a figure: its number, how many are on this side, and how many of those have boarded.
    pub figure: usize,
    pub available: i64,
    pub aboard: i64,
    /// A move whose own `if` does not hold.
    pub is_idle: bool,
}

impl<'a> Player<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits, thinking_time: Duration) -> Self {
        let game = Game::new(puzzle.clone(), limits, thinking_time);
        let mut player = Self {
            game,
            introduction: Introduction::of(puzzle),
            model: &*puzzle.model,
            choices: vec![],
            cursor: 0,
            destination: 0,
        };
        player.offer_choices();
        player
    }

    fn view(&self) -> View<'a> {
        self.model.view(&self.game.now().state)
    }

    fn offer_choices(&mut self) {
        self.cursor = 0;
        let menu = self.model.move_menu(MOST_MOVES);
        self.choices = menu.into_iter().map(|text| Choice { text, ..Choice::default() }).collect();
        match self.view() {
            View::Banks(banks) => self.offer_passengers(&banks),
            // Each direction keeps its number.
            View::Walker(_) => {}
            View::Variables(_) | View::Grid(_) => self.put_idle_moves_last(),
            View::Place(place) => {
                self.choices = place.ways_on().map(|(text, _)| Choice { text, ..Choice::default() }).collect()
            }
        }
    }

    fn offer_passengers(&mut self, banks: &Banks<'a>) {
        self.destination = banks.destinations.first().copied().unwrap_or(banks.boat);
        for (number, figure) in banks.figures.iter().enumerate() {
            let available = figure.on[banks.boat];
            if available > 0 {
                self.choices.push(Choice {
                    text: figure.name,
                    figure: number,
                    available,
                    ..Choice::default()
                });
            }
        }
    }

    fn put_idle_moves_last(&mut self) {
        let attempts = self.model.attempts(&self.game.now().state, MOST_MOVES, &self.game.meter());
        let Ok(attempts) = attempts else { return };
        let apt =
            attempts.iter().filter(|tried| tried.result.as_ref().map_or_else(Refusal::applies, |_| true));
        let apt: HashSet<&str> = apt.map(|tried| tried.name.label()).collect();
        for choice in &mut self.choices {
            choice.is_idle = !apt.contains(choice.text);
        }
        self.choices.sort_by_key(|choice| choice.is_idle);
    }

    pub fn press(&mut self, key: Key) {
        let choices = self.choices.len().max(1);
        match (key, self.view()) {
            (Key::Undo, _) => {
                self.game.undo();
                self.offer_choices();
            }
            (Key::Restart, _) => {
                self.game.restart();
                self.offer_choices();
            }
            (Key::Hint, _) => self.hint(),
            (Key::ShowRule, _) => self.show_rule(),
            (_, View::Walker(walker)) => self.walk(&walker, key),
            (Key::Up | Key::Down | Key::Left | Key::Right, View::Grid(state)) if state.canvas.is_steered => {
                self.steer(key)
            }
            (Key::Up, _) => self.cursor = (self.cursor + choices - 1) % choices,
            (Key::Down, _) => self.cursor = (self.cursor + 1) % choices,
            (_, View::Banks(banks)) => self.board(&banks, key),
            (Key::Enter | Key::Space, _) => self.make_choice(self.cursor),
            (Key::Numbered(place), _) => self.make_choice(place),
            (Key::Tab, _) => self.cursor = (self.cursor + 1) % choices,
            (_, View::Variables(_) | View::Grid(_) | View::Place(_)) => {}
        }
    }

    /// That which refused the last move, or else the goal.
    fn show_rule(&mut self) {
        let goal = || {
            goal_line(
                self.game
                    .puzzle
                    .briefing()
                    .goals
                    .iter()
                    .map(|goal| goal.code.as_str())
                    .filter(|code| !code.is_empty()),
            )
        };
        if let Some(code) = self.game.refused_by.take().or_else(goal) {
            self.game.message = (Tone::Plain, code);
        }
    }

    fn make_move(&mut self, typed: &str) {
        if self.game.try_move(typed) {
            self.offer_choices();
        }
    }

    fn make_choice(&mut self, place: usize) {
        if let Some(choice) = self.choices.get(place) {
            self.make_move(choice.text);
        }
    }

    /// Also sets the hinted move up, so that Enter makes it.
    fn hint(&mut self) {
        let Some(hint) = self.game.hint() else { return };
        if let (View::Banks(now), View::Banks(next)) = (self.view(), self.model.view(&hint.next_state)) {
            for choice in &mut self.choices {
                choice.aboard = choice.available - next.figures[choice.figure].on[now.boat];
            }
            self.destination = next.boat;
        } else if let Some(place) = self.choices.iter().position(|choice| choice.text == hint.name.label()) {
            self.cursor = place;
        }
    }

    fn walk(&mut self, walker: &Walker, key: Key) {
        match key {
            Key::Numbered(place) => self.make_choice(place),
            Key::Up | Key::Down | Key::Left | Key::Right if walker.board.has_jumps() => {
                self.game.message = (Tone::Plain, "A knight's moves are on the number keys.".into());
            }
            _ => self.steer(key),
        }
    }

    fn steer(&mut self, key: Key) {
        match key {
            Key::Right => self.make_move("right"),
            Key::Down => self.make_move("down"),
            Key::Left => self.make_move("left"),
            Key::Up => self.make_move("up"),
            _ => {}
        }
    }

    fn board(&mut self, banks: &Banks, key: Key) {
        match key {
            Key::Tab => {
                let later = banks.destinations.iter().find(|&&side| side > self.destination);
                self.destination = *later.or(banks.destinations.first()).unwrap_or(&self.destination);
            }
            Key::Enter => self.cross(banks),
            Key::Numbered(place) if place < self.choices.len() => {
                self.cursor = place;
                self.change_load(Key::Space);
            }
            _ => self.change_load(key),
        }
    }

    fn change_load(&mut self, key: Key) {
        let Some(choice) = self.choices.get_mut(self.cursor) else { return };
        choice.aboard = match key {
            Key::Space => (choice.aboard + 1) % (choice.available + 1),
            Key::Right | Key::More => (choice.aboard + 1).min(choice.available),
            Key::Left | Key::Fewer => (choice.aboard - 1).max(0),
            _ => choice.aboard,
        };
    }

    fn cross(&mut self, banks: &Banks) {
        let load = self.load(banks).join(", ");
        if load.is_empty() {
            self.game.message = (Tone::Unsure, "The boat is empty; Space boards whoever is chosen.".into());
        } else {
            self.make_move(&format!("{load} -> {}", banks.sides[self.destination]));
        }
    }

    /// Those who have boarded.
    pub fn load<'b>(&self, banks: &Banks<'b>) -> impl Iterator<Item = Party<'b>> {
        let aboard = self.choices.iter().filter(|choice| choice.aboard > 0);
        aboard.map(|choice| banks.figures[choice.figure].party(choice.aboard))
    }

    /// Those on a side who have not.
    pub fn ashore<'b>(&self, banks: &Banks<'b>, side: usize) -> Vec<Party<'b>> {
        if side != banks.boat {
            return banks.parties_on(side).collect();
        }
        let waiting = self.choices.iter().filter(|choice| choice.aboard < choice.available);
        waiting.map(|choice| banks.figures[choice.figure].party(choice.available - choice.aboard)).collect()
    }
}
