//! The one way in which a value becomes JSON text.

use std::fmt::Write;

use serde::Serialize;

use crate::diagnostic::words::is_control;

/// On one line, with every control character as an escape. `serde_json` escapes only those that JSON forbids.
pub fn encode(value: impl Serialize) -> String {
    let json = serde_json::to_string(&value).expect("it is plain data");
    if !json.contains(is_control) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_control(character) {
            _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
