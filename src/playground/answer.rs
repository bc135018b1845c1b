//! What the results show.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::problems::problems;
use crate::kinds::Error;
use crate::limits::Stop;
use crate::report::page::Introduction;
use crate::report::text::{Tone, Transcript, unknown};

/// Each question fills in some of it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub verdict: Option<(Tone, String)>,
    pub problems: Vec<Json>,
    /// The problems are those that a check finds, and not a fault that a search met.
    pub is_invalid: bool,
    pub transcript: Option<Transcript>,
    pub table: Option<Vec<Vec<String>>>,
    /// Of a comparison, by strategy.
    pub totals: Json,
    pub introduction: Option<Introduction>,
    /// As a page has it.
    pub data: Option<Json>,
    /// Of a game.
    pub turn: Option<Json>,
}

impl Answer {
    pub fn failure(error: &Error) -> Self {
        let verdict = match error {
            Error::Invalid(_) => (Tone::Bad, "This cannot run as it stands.".into()),
            Error::Fault(_) => (Tone::Bad, "The search could not go on.".into()),
            Error::Stopped(stop) => (Tone::Unsure, unknown(*stop) + remedy(*stop)),
        };
        Self {
            verdict: Some(verdict),
            problems: error.diagnosis().map_or(vec![], |found| problems(&found.diagnostics, &found.sources)),
            is_invalid: matches!(error, Error::Invalid(_)),
            ..Self::default()
        }
    }
}

pub fn remedy(stop: Stop) -> &'static str {
    if stop == Stop::Memory { " Allow more memory, or try another strategy." } else { "" }
}

impl From<Answer> for Json {
    fn from(answer: Answer) -> Self {
        json!(answer)
    }
}
