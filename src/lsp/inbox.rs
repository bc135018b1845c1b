//! Reads the editor's messages on a thread of its own, so that a new edit can stop the check of an old one.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{Message, Notification};

use crate::limits::Limits;

const ESCAPE_LENGTH: usize = "\\u0000".len();

pub struct Delivery {
    pub message: serde_json::Result<Message>,
    /// For an edit: they are interrupted as soon as a later edit of the same file arrives.
    pub limits: Limits,
}

pub fn open() -> io::Result<Receiver<Delivery>> {
    let (sender, inbox) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut latest_edits: HashMap<String, Limits> = HashMap::new();
        while let Some(body) = next_body(&mut io::stdin().lock()) {
            let delivery =
                Delivery { message: serde_json::from_str(&well_formed(&body)), limits: Limits::default() };
            if let Ok(Message::Notification(note)) = &delivery.message
                && edited_text(note).is_some()
                && let Some(uri) = note.params["textDocument"]["uri"].as_str()
                && let Some(superseded) = latest_edits.insert(uri.into(), delivery.limits.clone())
            {
                superseded.interrupted.store(true, Ordering::Relaxed);
            }
            if sender.send(delivery).is_err() {
                return;
            }
        }
    })?;
    Ok(inbox)
}

/// Passes over whatever is not a header with a length, so that one bad frame does not lose those after it.
fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = vec![];
        if input.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if line.trim().is_empty()
            && let Some(length) = length
        {
            let mut body = vec![];
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}

/// An editor's text may hold half of a surrogate pair, as an escape or as bytes, which no Rust string can.
/// U+FFFD takes its place, and is as long in UTF-16, so positions still agree.
fn well_formed(body: &[u8]) -> String {
    let mut json = String::with_capacity(body.len());
    for chunk in body.utf8_chunks() {
        json += chunk.valid();
        let is_continuation = |byte: &u8| (0x80..0xc0).contains(byte);
        if !chunk.invalid().iter().all(is_continuation) {
            json.push(char::REPLACEMENT_CHARACTER);
        }
    }
    let mut at = 0;
    while let Some(skipped) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += skipped;
        match (escaped_unit(&json, at), escaped_unit(&json, at + ESCAPE_LENGTH)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += ESCAPE_LENGTH,
            (Some(0xd800..0xe000), _) => json.replace_range(at..at + ESCAPE_LENGTH, "\\ufffd"),
            _ => {}
        }
        // Past what is escaped, which may be a backslash.
        at += 2;
    }
    json
}

fn escaped_unit(json: &str, at: usize) -> Option<u16> {
    u16::from_str_radix(json.get(at..at + ESCAPE_LENGTH)?.strip_prefix("\\u")?, 16).ok()
}

/// The whole new text, if the notification is an edit.
pub fn edited_text(note: &Notification) -> Option<&str> {
    match note.method.as_str() {
        "textDocument/didOpen" => note.params["textDocument"]["text"].as_str(),
        "textDocument/didChange" => note.params["contentChanges"].as_array()?.last()?["text"].as_str(),
        _ => None,
    }
}
