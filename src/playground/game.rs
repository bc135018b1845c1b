//! A game, turn by turn.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::answer::Answer;
use super::offers::offers;
use super::searching::Question;
use crate::analysis::Step;
use crate::kinds::Error;
use crate::play::{Game, Try};
use crate::report::page::{Contents, Introduction, start_json, step_json};
use crate::report::text::has_costs;
use crate::search::Cost;
use crate::view::View;

const THINKING_TIME: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Action {
    Move { typed: String },
    Cross { load: BTreeMap<String, i64>, side: String },
    Undo,
    Restart,
    Hint,
}

/// With the tries of a game that is taken up again.
pub fn begin(question: &Question, tries: &[Try]) -> Result<(Game, Answer), Error> {
    let puzzle = question.puzzle()?;
    let data = question.data(&puzzle, &Contents::default())?;
    let introduction = Introduction::of(&puzzle);
    let mut game = Game::new(puzzle, question.limits(), THINKING_TIME);
    game.resume(tries);
    let turn = turn(&game, 0);
    Ok((
        game,
        Answer { introduction: Some(introduction), data: Some(data), turn: Some(turn), ..Answer::default() },
    ))
}

pub fn play(game: &mut Game, action: Action) -> Json {
    let steps_before = game.history.len() - 1;
    let mut hint = None;
    match action {
        Action::Move { typed } => _ = game.try_move(&typed),
        Action::Cross { load, side } => _ = game.try_move(&crossing(game, &load, &side)),
        Action::Undo => game.undo(),
        Action::Restart => game.restart(),
        Action::Hint => hint = game.hint(),
    }
    let mut turn = turn(game, steps_before.min(game.history.len() - 1));
    if let Some(hint) = hint {
        let step =
            Step { before: &game.now().state, after: &hint.next_state, name: hint.name, cost: Cost::ZERO };
        turn["hint"] = step_json(game.model(), &step, Cost::ZERO, false);
    }
    turn
}

/// As it would be typed.
fn crossing(game: &Game, load: &BTreeMap<String, i64>, side: &str) -> String {
    let View::Banks(banks) = game.view() else { return String::new() };
    let parties = banks.figures.iter().filter_map(|figure| Some(figure.party(*load.get(figure.name)?)));
    format!("{} -> {side}", parties.filter(|party| party.amount > 0).format(", "))
}

/// Whether what the arrows move is drawn as a blank.
fn is_gap(game: &Game) -> bool {
    let View::Grid(state) = game.view() else { return false };
    state.focus().is_some_and(|cell| state.picture().text(cell).trim().is_empty())
}

/// The page already has the first `kept` steps.
fn turn(game: &Game, kept: usize) -> Json {
    let model = game.model();
    let shows_costs = has_costs(model);
    let steps = game.history[kept..].iter().tuple_windows().filter_map(|(from, to)| {
        let name = to.reached_by.clone()?;
        let step = Step { before: &from.state, after: &to.state, name, cost: to.cost - from.cost };
        Some(step_json(model, &step, to.cost, shows_costs))
    });
    let (destinations, focus) = match game.view() {
        View::Banks(banks) => (banks.destinations.iter().map(|&side| &banks.sides[side]).collect(), None),
        View::Walker(walker) => (vec![], Some(walker.at)),
        View::Grid(state) => (vec![], state.focus()),
        View::Variables(_) | View::Place(_) => (vec![], None),
    };
    json!({
        "start": start_json(model, &game.history[0].state),
        "kept": kept,
        "steps": steps.collect::<Json>(),
        "offers": offers(game),
        "destinations": destinations,
        "focus": focus,
        "isGap": is_gap(game),
        "message": game.message,
        "score": game.score(),
        "tries": game.tries(),
        "isWon": game.is_won(),
    })
}
