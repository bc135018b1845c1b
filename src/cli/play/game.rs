//! A game in progress, whatever its controls.

use std::time::Duration;

use crate::analysis::{Solution, Strategy, Verdict, solve};
use crate::kinds::{Attempt, Puzzle, Rules};
use crate::limits::Limits;
use crate::report::text::{Tone, measure};
use crate::search::{Cost, Meter, SearchError};

/// How long the solver may look ahead after a move, so that play stays brisk.
const TIME_TO_LOOK_AHEAD: Duration = Duration::from_millis(150);

pub struct Game<'a> {
    pub puzzle: &'a Puzzle,
    limits: Limits,
    thinking_time: Duration,
    /// The start first.
    pub history: Vec<Position>,
    /// From the start, unless that took too long.
    best: Option<Verdict>,
    pub message: (Tone, String),
    hints: usize,
}

pub struct Position {
    pub state: Vec<u64>,
    pub reached_by: String,
    cost: Cost,
    is_lost: bool,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits, thinking_time: Duration) -> Self {
        let start = Position {
            state: puzzle.model.rules().start().to_vec(),
            reached_by: String::new(),
            cost: Cost::ZERO,
            is_lost: false,
        };
        let mut game = Self {
            puzzle,
            limits,
            thinking_time,
            history: vec![start],
            best: None,
            message: (Tone::Plain, String::new()),
            hints: 0,
        };
        game.best = game.look_ahead(thinking_time);
        game.history[0].is_lost = matches!(game.best, Some(Verdict::Unsolvable));
        game.announce();
        game
    }

    pub fn rules(&self) -> &'a dyn Rules {
        self.puzzle.model.rules()
    }

    fn now(&self) -> &Position {
        &self.history[self.history.len() - 1]
    }

    pub fn state(&self) -> &[u64] {
        &self.now().state
    }

    pub fn meter(&self, time: Duration) -> Meter {
        Meter::new(&self.limits.within(time))
    }

    fn look_ahead(&self, time: Duration) -> Option<Verdict> {
        solve(&self.puzzle.model.starting_at(self.state()), Strategy::Auto, &self.meter(time)).ok()
    }

    fn is_won(&self) -> bool {
        self.rules().is_goal(self.state()).unwrap_or(false)
    }

    /// Returns whether the move was made.
    pub fn try_move(&mut self, typed: &str) -> bool {
        let attempt = (!self.is_won()).then(|| self.rules().attempt_typed(self.state(), typed));
        self.message = match attempt {
            None => return false,
            Some(Ok(Attempt { text, result: Ok((state, cost)) })) => {
                let (cost, was_lost) = (self.now().cost.saturating_add(cost), self.now().is_lost);
                self.history.push(Position { state, reached_by: text, cost, is_lost: was_lost });
                if !was_lost && let Some(Verdict::Unsolvable) = self.look_ahead(TIME_TO_LOOK_AHEAD) {
                    self.mark_lost();
                }
                self.announce();
                return true;
            }
            Some(Ok(Attempt { text, result: Err(refusal) })) => {
                (Tone::Bad, format!("`{text}` is not allowed: {}", refusal.describe(&self.puzzle.sources)))
            }
            Some(Err(SearchError::Fault(fault))) => {
                (Tone::Bad, format!("The puzzle file has a fault here: {}", fault.diagnostic.message))
            }
            Some(Err(SearchError::Stopped(stop))) => (Tone::Unsure, format!("Stopped by {stop}.")),
        };
        false
    }

    fn mark_lost(&mut self) {
        self.history.last_mut().into_iter().for_each(|now| now.is_lost = true);
    }

    pub fn undo(&mut self) {
        self.history.truncate(self.history.len().max(2) - 1);
        self.announce();
    }

    pub fn restart(&mut self) {
        self.history.truncate(1);
        self.hints = 0;
        self.announce();
    }

    /// The first move of a cheapest way on, and the state that it leads to.
    pub fn hint(&mut self) -> Option<(String, Vec<u64>)> {
        match self.look_ahead(self.thinking_time) {
            Some(Verdict::Solved(way)) if way.steps() > 0 => {
                let (next, _) = way.moves(&self.puzzle.model.starting_at(self.state())).swap_remove(0);
                self.message =
                    (Tone::Plain, format!("Hint: {next}. From here the goal takes {}.", self.measure(&way)));
                self.hints += 1;
                return Some((next, way.path.get(1).to_vec()));
            }
            Some(Verdict::Solved(_)) => {}
            Some(Verdict::Unsolvable) => {
                self.mark_lost();
                self.announce();
            }
            None => {
                self.message =
                    (Tone::Unsure, "The solver found no hint in time; --timeout gives it longer.".into())
            }
        }
        None
    }

    fn measure(&self, solution: &Solution) -> String {
        measure(self.rules(), solution.steps(), solution.cost)
    }

    fn own_measure(&self) -> String {
        measure(self.rules(), self.history.len() - 1, self.now().cost)
    }

    pub fn score(&self) -> String {
        let best = match &self.best {
            Some(Verdict::Solved(best)) => self.measure(best),
            Some(Verdict::Unsolvable) => "unsolvable".into(),
            None => "unknown".into(),
        };
        format!("You: {}   Best: {best}   Hints: {}", self.own_measure(), self.hints)
    }

    fn announce(&mut self) {
        self.message = match &self.best {
            Some(Verdict::Solved(best)) if self.is_won() && best.cost == self.now().cost => {
                (Tone::Good, format!("Solved in {}: the best possible!", self.own_measure()))
            }
            Some(Verdict::Solved(best)) if self.is_won() => (
                Tone::Good,
                format!(
                    "Solved in {}. The best is {}; r starts again.",
                    self.own_measure(),
                    self.measure(best)
                ),
            ),
            _ if self.is_won() => (Tone::Good, format!("Solved in {}.", self.own_measure())),
            Some(Verdict::Unsolvable) => {
                (Tone::Unsure, "This puzzle is unsolvable, but you may explore it.".into())
            }
            _ if self.now().is_lost => {
                (Tone::Unsure, "The goal can no longer be reached from here; u undoes a move.".into())
            }
            _ => (Tone::Plain, String::new()),
        };
    }
}
