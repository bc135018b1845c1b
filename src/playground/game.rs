//! A game, turn by turn.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::answer::Answer;
use super::searching::Question;
use crate::analysis::Step;
use crate::kinds::Error;
use crate::play::{Game, Try};
use crate::report::page::{Contents, Introduction, Steps};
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
        let typed = hint.name.to_string();
        let step =
            Step { before: &game.now().state, after: &hint.next_state, name: hint.name, cost: Cost::ZERO };
        turn["hint"] = json!({"typed": typed, "outlook": hint.outlook, "step": Steps::of(game.model()).step(&step, Cost::ZERO)});
    }
    turn
}

/// As it would be typed.
fn crossing(game: &Game, load: &BTreeMap<String, i64>, side: &str) -> String {
    let View::Banks(banks) = game.view() else { return String::new() };
    let parties = banks.figures.iter().filter_map(|figure| Some(figure.party(*load.get(figure.name)?)));
    format!("{} -> {side}", parties.filter(|party| party.amount > 0).format(", "))
}

/// The page already has the first `kept` steps.
fn turn(game: &Game, kept: usize) -> Json {
    let model = game.model();
    let writer = Steps::of(model);
    let steps = game.history[kept..].iter().tuple_windows().filter_map(|(from, to)| {
        let name = to.reached_by.clone()?;
        let step = Step { before: &from.state, after: &to.state, name, cost: to.cost - from.cost };
        Some(writer.step(&step, to.cost))
    });
    let destinations = match game.view() {
        View::Banks(banks) => banks.destinations.iter().map(|&side| &banks.sides[side]).collect(),
        _ => vec![],
    };
    json!({
        "start": writer.start(&game.history[0].state),
        "kept": kept,
        "steps": steps.collect::<Json>(),
        "offers": game.offers(),
        "destinations": destinations,
        "message": game.message,
        "rule": game.refused_by,
        "score": game.own_measure(),
        "hints": game.hints,
        "tries": game.tries(),
        "win": game.is_won().then(|| win(game)),
    })
}

/// The best is told only now, since it is part of the answer.
fn win(game: &Game) -> Json {
    let unit =
        if has_costs(game.model()) { "in total".into() } else { format!("{}s", game.model().step_noun()) };
    json!({"own": game.now().cost.to_string(), "best": game.best().map(|best| best.cost.to_string()), "unit": unit})
}
