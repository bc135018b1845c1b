//! Reads the editor's messages on a thread of its own, so that a new edit can stop the check of an old one.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{Message, Notification};

use crate::limits::Limits;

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
            let delivery = Delivery { message: serde_json::from_slice(&body), limits: Limits::default() };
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

/// The whole new text, if the notification is an edit.
pub fn edited_text(note: &Notification) -> Option<&str> {
    match note.method.as_str() {
        "textDocument/didOpen" => note.params["textDocument"]["text"].as_str(),
        "textDocument/didChange" => note.params["contentChanges"].as_array()?.last()?["text"].as_str(),
        _ => None,
    }
}
