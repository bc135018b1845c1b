//! Hover, go to definition, and completion.

use gen_lsp_types as lsp;
use itertools::Itertools;

use super::document::Document;
use crate::diagnostic::words::cropped;
use crate::diagnostic::{SourceId, Span};
use crate::expr::{Symbol, SymbolKind};
use crate::syntax::{Role, classify, vocabulary};

/// A cursor just after a name is on it too.
fn symbol_at(document: &Document, position: lsp::Position) -> Option<(Span, &Symbol)> {
    let offset = document.offset(position);
    document
        .names
        .mentions()
        .filter(|(span, _)| (span.start()..=span.end()).contains(&offset))
        .max_by_key(|&(span, _)| span)
}

pub fn definition(document: &Document, position: lsp::Position) -> Option<lsp::Location> {
    let (_, symbol) = symbol_at(document, position)?;
    Some(lsp::Location { uri: document.uri.clone(), range: document.range(symbol.span?)? })
}

pub fn hover(document: &Document, position: lsp::Position) -> Option<lsp::Hover> {
    let (span, heading, code) = match symbol_at(document, position) {
        Some((span, symbol)) => {
            let declaration = symbol
                .span
                .and(document.parsed.statement_span(symbol.statement))
                .map(|span| cropped(document.parsed.sources.text(span), 400));
            (span, format!("`{}` is {}.", symbol.name, symbol.kind.with_article()), declaration)
        }
        None => {
            let (text, offset) = (document.source().text(), document.offset(position));
            let (bytes, _) =
                classify(text).find(|(bytes, role)| *role == Role::Keyword && bytes.contains(&offset))?;
            let example = vocabulary::example(&text[bytes.clone()])?;
            (SourceId::MAIN.span(bytes), "For example:".into(), Some(example.into()))
        }
    };
    let value = heading + &code.map_or(String::new(), |code| format!("\n\n````puzzle\n{code}\n````"));
    Some(lsp::Hover {
        contents: lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }.into(),
        range: document.range(span),
    })
}

/// The editor narrows these by what has been typed.
pub fn completions(document: &Document) -> Vec<lsp::CompletionItem> {
    use lsp::CompletionItemKind as Kind;
    let item = |label: &str, kind, detail: Option<&str>| lsp::CompletionItem {
        label: label.into(),
        kind: Some(kind),
        detail: detail.map(Into::into),
        ..Default::default()
    };
    let names =
        document.names.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Move).map(|symbol| {
            let kind = match symbol.kind {
                SymbolKind::Param => Kind::Constant,
                SymbolKind::Def => Kind::Function,
                SymbolKind::Enum => Kind::Enum,
                SymbolKind::EnumValue | SymbolKind::Side => Kind::EnumMember,
                SymbolKind::Attribute => Kind::Property,
                _ => Kind::Variable,
            };
            item(&symbol.name, kind, Some(symbol.kind.noun()))
        });
    let keywords = vocabulary::keywords().map(|word| item(word, Kind::Keyword, vocabulary::example(word)));
    let functions = vocabulary::function_names().map(|name| item(name, Kind::Function, None));
    names.chain(keywords).chain(functions).unique_by(|item| item.label.clone()).collect()
}
