//! Hover, go to definition, and completion.

use std::borrow::Cow;

use itertools::Itertools;

use super::Document;
use crate::diagnostic::words::cropped;
use crate::diagnostic::{SourceId, Span};
use crate::expr::{BuiltIn, Symbol, SymbolKind};
use crate::syntax::{Role, classify, vocabulary, written_node};

pub struct Hover {
    pub span: Span,
    pub heading: String,
    /// A declaration or an example.
    pub code: Option<String>,
}

pub struct Completion<'a> {
    pub label: Cow<'a, str>,
    pub category: Category,
    pub detail: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Category {
    Keyword,
    BuiltInFunction,
    Declared(SymbolKind),
}

impl Document {
    /// A cursor just after a name is on it too.
    fn symbol_at(&self, offset: usize) -> Option<(Span, &Symbol)> {
        let touching =
            self.names.mentions().filter(|(span, _)| (span.start()..=span.end()).contains(&offset));
        touching.max_by_key(|&(span, _)| span)
    }

    pub fn definition(&self, offset: usize) -> Option<Span> {
        self.symbol_at(offset)?.1.span
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let Some((span, symbol)) = self.symbol_at(offset) else { return self.hover_on_keyword(offset) };
        let declaration = symbol.span.and_then(|span| self.parsed.statement_around(span));
        Some(Hover {
            span,
            heading: format!("`{}` is {}.", symbol.name, symbol.kind.with_article()),
            code: declaration.map(|span| cropped(self.sources().text(span), 400)),
        })
    }

    fn hover_on_keyword(&self, offset: usize) -> Option<Hover> {
        let (bytes, _) =
            classify(self.text()).find(|(bytes, role)| *role == Role::Keyword && bytes.contains(&offset))?;
        let example = vocabulary::example(&self.text()[bytes.clone()])?;
        Some(Hover {
            span: SourceId::MAIN.span(bytes),
            heading: "For example:".into(),
            code: Some(example.into()),
        })
    }

    /// The editor narrows these by what has been typed.
    pub fn completions(&self) -> Vec<Completion<'_>> {
        let usable = self.names.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Move);
        let names = usable.map(|symbol| Completion {
            label: if symbol.kind == SymbolKind::Node {
                written_node(&symbol.name).into()
            } else {
                symbol.name.as_str().into()
            },
            category: Category::Declared(symbol.kind),
            detail: Some(symbol.kind.noun()),
        });
        let keywords = vocabulary::keywords().map(|label| Completion {
            label: label.into(),
            category: Category::Keyword,
            detail: vocabulary::example(label),
        });
        let functions = vocabulary::function_names().map(|label| Completion {
            label: label.into(),
            category: Category::BuiltInFunction,
            detail: None,
        });
        let built_ins = BuiltIn::names().map(|label| Completion {
            label: label.into(),
            category: Category::Keyword,
            detail: Some("built-in name"),
        });
        names
            .chain(keywords)
            .chain(functions)
            .chain(built_ins)
            .unique_by(|completion| completion.label.clone())
            .collect()
    }
}
