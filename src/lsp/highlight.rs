//! Semantic tokens.

use gen_lsp_types as lsp;

use super::document::Document;
use crate::diagnostic::SourceId;
use crate::expr::SymbolKind;
use crate::syntax::{Role, classify, vocabulary};

pub const TOKEN_TYPES: [&str; 11] = [
    "keyword",
    "number",
    "string",
    "comment",
    "operator",
    "variable",
    "parameter",
    "function",
    "type",
    "enumMember",
    "property",
];

fn token_type(role: Role, symbol: Option<SymbolKind>, text: &str) -> Option<&'static str> {
    Some(match (role, symbol) {
        (Role::Keyword, _) => "keyword",
        (Role::Number, _) => "number",
        (Role::Text, _) => "string",
        (Role::Comment, _) => "comment",
        (Role::Punctuation, _) if "()[]{},:;.".contains(text) => return None,
        (Role::Punctuation, _) => "operator",
        (Role::Name, Some(SymbolKind::Param | SymbolKind::Local)) => "parameter",
        (Role::Name, Some(SymbolKind::Def | SymbolKind::Move)) => "function",
        (Role::Name, Some(SymbolKind::Enum | SymbolKind::Group | SymbolKind::Everyone)) => "type",
        (Role::Name, Some(SymbolKind::EnumValue | SymbolKind::Side)) => "enumMember",
        (Role::Name, Some(SymbolKind::Attribute)) => "property",
        (Role::Name, None) if vocabulary::is_function(text) => "function",
        (Role::Name, _) => "variable",
    })
}

pub fn tokens(document: &Document) -> lsp::SemanticTokens {
    let text = document.source().text();
    // Positions are counted on from the last token, so that a long line takes linear time.
    let (mut data, mut previous, mut at) = (vec![], lsp::Position::default(), (0, document.position(0)));
    for (bytes, role) in classify(text) {
        let symbol = document.names.at(SourceId::MAIN.span(bytes.clone())).map(|symbol| symbol.kind);
        let Some(name) = token_type(role, symbol, &text[bytes.clone()]) else { continue };
        let token_type = TOKEN_TYPES.iter().position(|&known| known == name).unwrap_or(0) as u32;
        // A token may not span lines, and a drawing does.
        let mut start = bytes.start;
        for line in text[bytes].split('\n') {
            let passed = &text[at.0..start];
            at = match passed.contains('\n') {
                true => (start, document.position(start)),
                false => (
                    start,
                    lsp::Position {
                        character: at.1.character + passed.encode_utf16().count() as u32,
                        ..at.1
                    },
                ),
            };
            if !line.is_empty() {
                let delta_line = at.1.line - previous.line;
                let delta_start = at.1.character - if delta_line == 0 { previous.character } else { 0 };
                data.push(lsp::SemanticToken {
                    delta_line,
                    delta_start,
                    length: line.encode_utf16().count() as u32,
                    token_type,
                    token_modifiers_bitset: 0,
                });
                previous = at.1;
            }
            start += line.len() + 1;
        }
    }
    lsp::SemanticTokens { result_id: None, data }
}
