//! Semantic tokens.

use gen_lsp_types as lsp;

use super::client::Client;
use super::open_file::OpenFile;
use crate::editor::Highlight;

/// A token's type is sent as its place in `Highlight::ALL`.
pub fn tokens(file: &OpenFile, client: &Client) -> lsp::SemanticTokens {
    let text = file.source().text();
    let units = |text: &str| text.encode_utf16().count() as u32;
    let is_known = Highlight::ALL.map(|highlight| client.knows_token_type(highlight.name()));
    let mut data = vec![];
    // Each token is placed from the start of the one before, so that a long line takes linear time.
    let mut previous: Option<(usize, u32)> = None;
    for (bytes, highlight) in file.document().highlights() {
        let token_type = Highlight::ALL.iter().position(|&other| other == highlight);
        let Some(token_type) = token_type.filter(|&place| is_known[place]) else { continue };
        // A token may not span lines, and a drawing does.
        let mut start = bytes.start;
        for part in text[bytes].split('\n') {
            if !part.is_empty() {
                let line = file.source().line_of(start) as u32;
                let delta_start = match previous {
                    Some((offset, previous_line)) if previous_line == line => units(&text[offset..start]),
                    _ => file.position(start).character,
                };
                data.push(lsp::SemanticToken {
                    delta_line: line - previous.map_or(0, |(_, line)| line),
                    delta_start,
                    length: units(part),
                    token_type: token_type as u32,
                    token_modifiers_bitset: 0,
                });
                previous = Some((start, line));
            }
            start += part.len() + 1;
        }
    }
    lsp::SemanticTokens { result_id: None, data }
}
