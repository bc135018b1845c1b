//! The editor's questions.

use serde_json::{Value as Json, json};

use super::host;
use super::problems::{Offsets, problems};
use crate::editor::{Category, Completion, Document};
use crate::kinds::{Error, Parsed, declares_puzzle, decoded};
use crate::limits::{Limits, Stop};

const MEMORY: u64 = 512 << 20;

fn limits() -> Limits {
    host::limits(MEMORY)
}

fn document(text: &str) -> Result<Document, Stop> {
    Document::new(host::source(text), &host::file, &limits())
}

/// With whether the command would take it for statements under any name.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Json, Error> {
    let source = decoded(name, bytes)?;
    let text = source.text().to_owned();
    let is_puzzle = source.lines().any(declares_puzzle)
        || !Parsed::drawing_or_edges(source, String::new(), &host::file, &limits())?.is_bare();
    Ok(json!({"text": text, "isPuzzle": is_puzzle}))
}

/// All that can be told without a check, which may take long.
pub fn read(text: &str) -> Result<Json, Stop> {
    let document = document(text)?;
    let offsets = Offsets::of(document.sources().main().text());
    let highlights = document.highlights().map(|(bytes, highlight)| {
        json!([offsets.units(bytes.start), offsets.units(bytes.end), highlight.name()])
    });
    let completion = |Completion { label, category, detail }: Completion| {
        let kind = match category {
            Category::Keyword => "keyword",
            Category::BuiltInFunction => "function",
            Category::Declared(_) => "variable",
        };
        json!({"label": label, "type": kind, "detail": detail})
    };
    Ok(json!({
        "highlights": highlights.collect::<Json>(),
        "completions": document.completions().into_iter().map(completion).collect::<Json>(),
        "heuristics": document.heuristics(),
    }))
}

pub fn check(text: &str) -> Result<Json, Stop> {
    let document = document(text)?;
    Ok(json!({"problems": problems(&document.check(&limits())?, document.sources())}))
}

pub fn hover(text: &str, offset: usize) -> Result<Json, Stop> {
    let document = document(text)?;
    let offsets = Offsets::of(document.sources().main().text());
    let Some(hover) = document.hover(offsets.byte(offset)) else { return Ok(json!({})) };
    Ok(json!({"range": offsets.range(hover.span), "heading": hover.heading, "code": hover.code}))
}

pub fn format(text: &str) -> Result<Json, Stop> {
    Ok(json!({"text": document(text)?.formatted()}))
}
