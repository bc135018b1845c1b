//! A game in progress, whatever its controls.

use std::time::Duration;

use crate::analysis::{Figures, Solution, Step, Strategy, solve, way_on};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{counted, sentence};
use crate::kinds::{Attempt, Model, Puzzle};
use crate::limits::Limits;
use crate::report::text::{Tone, measure};
use crate::search::{Cost, Meter, NodeId, Objective, SearchError};
use crate::view::{MoveName, View};

/// That a player is offered.
pub const MOST_MOVES: usize = 10_000;
/// How long the solver may look ahead after a move, so that play stays brisk.
const TIME_TO_LOOK_AHEAD: Duration = Duration::from_millis(150);

pub struct Game {
    pub puzzle: Puzzle,
    limits: Limits,
    thinking_time: Duration,
    /// The start first.
    pub history: Vec<Position>,
    /// The games that were restarted, the latest last, each with its hints. Undo goes back into them.
    pub(super) restarted: Vec<(Vec<Position>, usize)>,
    best: Best,
    pub message: (Tone, String),
    /// The code behind the message, if that is a refusal.
    pub refused_by: Option<String>,
    pub hints: usize,
}

#[derive(Clone)]
pub struct Position {
    pub state: Vec<u64>,
    pub reached_by: Option<MoveName>,
    /// Of the way from the start.
    pub cost: Cost,
    is_lost: bool,
}

/// What can be done from the start.
#[derive(Clone, Copy)]
enum Best {
    Solution(Figures),
    Unsolvable,
    Unknown,
}

pub struct Hint {
    pub name: MoveName,
    pub next_state: Vec<u64>,
    /// "From here the goal takes 7 moves."
    pub outlook: String,
}

impl Game {
    pub fn new(puzzle: Puzzle, limits: Limits, thinking_time: Duration) -> Self {
        let model = &*puzzle.model;
        let solved = solve(model, Strategy::Auto, &model.meter(&limits.within(thinking_time)));
        let best = match &solved {
            Ok(Some(solution)) => Best::Solution(solution.figures()),
            Ok(None) => Best::Unsolvable,
            Err(_) => Best::Unknown,
        };

        let mut game = Self {
            puzzle,
            limits,
            thinking_time,
            history: vec![],
            restarted: vec![],
            best,
            message: (Tone::Plain, String::new()),
            refused_by: None,
            hints: 0,
        };
        game.begin_at(0);
        game.announce();
        if let Err(SearchError::Fault(fault)) = solved {
            game.tell_of(&fault.diagnostic);
        }
        game
    }

    /// By its place among the puzzle's starts.
    pub(super) fn begin_at(&mut self, start: usize) {
        let starts = self.model().starts();
        let state = starts.get((start % starts.len()) as NodeId).to_vec();
        let is_lost = matches!(self.best, Best::Unsolvable);
        self.history = vec![Position { state, reached_by: None, cost: Cost::ZERO, is_lost }];
    }

    /// The place among the puzzle's starts of the one that a game began at.
    pub(super) fn start_of(&self, history: &[Position]) -> usize {
        self.model().starts().iter().position(|start| start == history[0].state).unwrap_or(0)
    }

    pub fn model(&self) -> &dyn Model {
        &*self.puzzle.model
    }

    pub fn now(&self) -> &Position {
        &self.history[self.history.len() - 1]
    }

    pub fn view(&self) -> View<'_> {
        self.model().view(&self.now().state)
    }

    /// For one question.
    pub fn meter(&self) -> Meter {
        self.model().meter(&self.limits.within(self.thinking_time))
    }

    fn way_on(&self, time: Duration) -> Result<Option<Solution>, SearchError> {
        let so_far: Vec<&[u64]> = self.history.iter().map(|position| &position.state[..]).collect();
        way_on(self.model(), &so_far, &self.limits.within(time))
    }

    pub fn is_won(&self) -> bool {
        self.model().is_goal(&self.now().state).unwrap_or(false)
    }

    /// Returns whether the move was made.
    pub fn try_move(&mut self, typed: &str) -> bool {
        self.try_moves([typed]) == 1
    }

    /// Returns how many were made before one was refused.
    pub fn try_moves<'t>(&mut self, typed: impl IntoIterator<Item = &'t str>) -> usize {
        let made = typed.into_iter().take_while(|typed| self.advance(typed)).count();
        if made > 0 {
            if !self.now().is_lost && matches!(self.way_on(TIME_TO_LOOK_AHEAD), Ok(None)) {
                self.mark_lost();
            }
            self.announce();
        }
        made
    }

    pub(super) fn advance(&mut self, typed: &str) -> bool {
        self.refused_by = None;
        if self.is_won() {
            return false;
        }
        let model = self.model();
        let attempt = model.attempt_typed(&self.now().state, typed, &model.meter(&self.limits));
        match attempt.map(|attempt| self.in_this_game(attempt)) {
            Ok(Attempt { name, result: Ok(next) }) => {
                let cost = self.now().cost.saturating_add(next.cost);
                let is_lost = self.now().is_lost;
                self.history.push(Position { state: next.state, reached_by: Some(name), cost, is_lost });
                return true;
            }
            Ok(Attempt { result: Err(refusal), .. }) => {
                let why = self.puzzle.in_words(&refusal).map(|words| sentence(&words));
                self.message = (Tone::Bad, why.unwrap_or("That move is not allowed.".into()));
                self.refused_by = refusal.statement.map(|_| refusal.quote(&self.puzzle.sources));
            }
            Err(SearchError::Fault(fault)) => self.tell_of(&fault.diagnostic),
            Err(SearchError::Stopped(stop)) => self.message = (Tone::Unsure, format!("Stopped by {stop}.")),
        }
        false
    }

    /// A move that the rules allow may still not be open to this player.
    pub fn in_this_game(&self, attempt: Attempt) -> Attempt {
        if self.model().objective() == Objective::Least {
            return attempt;
        }
        attempt.without_wandering(false, |state| self.history.iter().any(|position| position.state == state))
    }

    fn tell_of(&mut self, fault: &Diagnostic) {
        let (_, line, _) = self.puzzle.sources.locate(fault);
        self.message = (Tone::Bad, format!("The puzzle has a fault on line {line}: {}", fault.message));
    }

    fn mark_lost(&mut self) {
        if let Some(now) = self.history.last_mut() {
            now.is_lost = true;
        }
    }

    pub fn undo(&mut self) {
        if self.history.len() > 1 {
            self.history.pop();
        } else if let Some(earlier) = self.restarted.pop() {
            (self.history, self.hints) = earlier;
        }
        self.announce();
    }

    /// Before any move, it goes on to the next start.
    pub fn restart(&mut self) {
        if self.history.len() > 1 {
            self.restarted.push((self.history.clone(), self.hints));
            self.history.truncate(1);
        } else {
            self.begin_at(self.start_of(&self.history) + 1);
        }
        self.hints = 0;
        self.announce();
    }

    /// The first move of the best way on.
    pub fn hint(&mut self) -> Option<Hint> {
        self.refused_by = None;
        match self.way_on(self.thinking_time) {
            Ok(Some(way)) => {
                let Step { name, after, .. } = way.moves(self.model()).next()?;
                let outlook = format!("From here the goal takes {}.", measure(self.model(), way.figures()));
                let hint = Hint { name, next_state: after.to_vec(), outlook };
                self.message = (Tone::Plain, format!("Hint: {}. {}", hint.name.captioned(), hint.outlook));
                self.hints += 1;
                return Some(hint);
            }
            Ok(None) => {
                self.mark_lost();
                self.announce();
            }
            Err(SearchError::Fault(fault)) => self.tell_of(&fault.diagnostic),
            Err(SearchError::Stopped(_)) => {
                self.message = (Tone::Unsure, "The solver found no hint in the time that it has.".into())
            }
        }
        None
    }

    /// If it is known.
    pub fn best(&self) -> Option<Figures> {
        if let Best::Solution(best) = self.best { Some(best) } else { None }
    }

    pub fn own_measure(&self) -> String {
        measure(self.model(), Figures { steps: self.history.len() - 1, cost: self.now().cost })
    }

    pub fn score(&self) -> String {
        let best = match self.best {
            Best::Solution(best) => measure(self.model(), best),
            Best::Unsolvable => "unsolvable".into(),
            Best::Unknown => "unknown".into(),
        };
        format!("You: {}   Best: {best}   Hints: {}", self.own_measure(), self.hints)
    }

    pub(super) fn announce(&mut self) {
        self.refused_by = None;
        self.message = if self.is_won() {
            (Tone::Good, self.congratulation())
        } else if self.history.len() == 1 && self.model().starts().len() > 1 && !self.now().is_lost {
            let (start, starts) = (self.start_of(&self.history) + 1, self.model().starts().len());
            (Tone::Plain, format!("This is start {start} of {starts}. Restart goes to the next."))
        } else if let ([_start], Some((earlier, _))) = (&self.history[..], self.restarted.last()) {
            let moves = counted(earlier.len() - 1, "move");
            (Tone::Plain, format!("Restarted. Undo brings back your game of {moves}."))
        } else if let Best::Unsolvable = self.best {
            (Tone::Unsure, "This puzzle is unsolvable, but you may explore it.".into())
        } else if self.now().is_lost {
            (Tone::Unsure, "The goal can no longer be reached from here. Undo takes a move back.".into())
        } else {
            (Tone::Plain, String::new())
        };
    }

    fn congratulation(&self) -> String {
        let own = self.own_measure();
        match self.best() {
            Some(best) if best.cost == self.now().cost => format!("Solved in {own}: the best possible!"),
            Some(best) => format!("Solved in {own}. The best is {}.", measure(self.model(), best)),
            None => format!("Solved in {own}."),
        }
    }
}
