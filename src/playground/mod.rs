//! The playground's engine. A worker passes it a request and gets a reply, both as JSON.
//! `playground/src/protocol.ts` describes them.

mod answer;
mod editing;
mod game;
mod host;
mod problems;
mod searching;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::analysis::Strategy;
use crate::analysis::choices::COURSES;
use crate::kinds::Error;
use crate::play::{Game, Try};
use crate::report::json::encode;
use crate::report::page::MOST_SEARCHES;
use answer::Answer;
use searching::Question;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Menus,
    Decode { name: String, bytes: Vec<u8> },
    Read { text: String },
    Check { text: String },
    Hover { text: String, offset: usize },
    Format { text: String },
    Solve(Question),
    Test(Question),
    Watch(Question),
    Trace(Question),
    Order(Question),
    Compare(Question),
    Begin { question: Question, tries: Vec<Try> },
    Play { action: game::Action },
}

#[derive(Deserialize)]
struct Envelope {
    #[serde(flatten)]
    request: Request,
    files: HashMap<String, String>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    game: Option<Game>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn reply(&mut self, request: &str) -> Result<String, String> {
        let Envelope { request, files } = serde_json::from_str(request).map_err(|error| error.to_string())?;
        host::FILES.set(files);
        let reply = self.reply_to(request).unwrap_or_else(|error| Answer::failure(&error).into());
        Ok(encode(reply))
    }

    fn reply_to(&mut self, request: Request) -> Result<Json, Error> {
        Ok(match request {
            Request::Menus => menus(),
            Request::Decode { name, bytes } => editing::decode(&name, bytes)?,
            Request::Read { text } => editing::read(&text)?,
            Request::Check { text } => editing::check(&text)?,
            Request::Hover { text, offset } => editing::hover(&text, offset)?,
            Request::Format { text } => editing::format(&text)?,
            Request::Solve(question) => question.solve()?.into(),
            Request::Test(question) => question.test()?.into(),
            Request::Watch(question) => question.watch()?.into(),
            Request::Trace(question) => question.trace()?.into(),
            Request::Order(question) => question.order()?.into(),
            Request::Compare(question) => question.compare()?.into(),
            Request::Begin { question, tries } => {
                let (game, opening) = game::begin(&question, &tries)?;
                self.game = Some(game);
                opening.into()
            }
            Request::Play { action } => json!(self.game.as_mut().map(|game| game::play(game, action))),
        })
    }
}

fn menus() -> Json {
    let strategy = |strategy: &Strategy| json!({"name": strategy.name(), "title": strategy.profile().title.trim_end_matches(" search")});
    json!({
        "strategies": Strategy::ALL.iter().map(strategy).collect::<Json>(),
        "courses": COURSES.map(|(name, _)| name),
        "mostLanes": MOST_SEARCHES,
    })
}
