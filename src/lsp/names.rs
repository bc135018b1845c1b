//! Hover, go to definition, and completion.

use gen_lsp_types as lsp;
use serde_json::json;

use super::client::Client;
use super::open_file::OpenFile;
use crate::editor::{Category, Completion};
use crate::expr::SymbolKind;

pub fn definition(file: &OpenFile, position: lsp::Position) -> Option<lsp::Location> {
    let span = file.document().definition(file.offset(position))?;
    Some(lsp::Location { uri: file.uri.clone(), range: file.range(span)? })
}

pub fn hover(file: &OpenFile, position: lsp::Position, client: &Client) -> Option<lsp::Hover> {
    let hover = file.document().hover(file.offset(position))?;
    let value = match hover.code {
        Some(code) if client.reads_markdown => format!("{}\n\n````puzzle\n{code}\n````", hover.heading),
        Some(code) => format!("{}\n\n{code}", hover.heading.replace('`', "")),
        None if client.reads_markdown => hover.heading,
        None => hover.heading.replace('`', ""),
    };
    let kind = if client.reads_markdown { lsp::MarkupKind::Markdown } else { lsp::MarkupKind::PlainText };
    Some(lsp::Hover { contents: lsp::MarkupContent { kind, value }.into(), range: file.range(hover.span) })
}

pub fn completions(file: &OpenFile, client: &Client) -> Vec<lsp::CompletionItem> {
    let item = |completion: Completion| lsp::CompletionItem {
        label: completion.label.into(),
        kind: Some(item_kind(completion.category)).filter(|kind| client.knows_completion_kind(&json!(kind))),
        detail: completion.detail.map(Into::into),
        ..Default::default()
    };
    file.document().completions().into_iter().map(item).collect()
}

fn item_kind(category: Category) -> lsp::CompletionItemKind {
    use lsp::CompletionItemKind::*;
    match category {
        Category::Keyword => Keyword,
        Category::BuiltInFunction | Category::Declared(SymbolKind::Def) => Function,
        Category::Declared(SymbolKind::Param) => Constant,
        Category::Declared(SymbolKind::Enum) => Enum,
        Category::Declared(SymbolKind::EnumValue | SymbolKind::Side | SymbolKind::Node) => EnumMember,
        Category::Declared(SymbolKind::Attribute) => Property,
        Category::Declared(_) => Variable,
    }
}
