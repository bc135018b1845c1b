//! Diagnostics, and their corrections as quick fixes.

use gen_lsp_types as lsp;

use super::document::Document;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::quoted;

pub fn published(document: &Document) -> Vec<lsp::Diagnostic> {
    document.diagnostics.iter().map(|diagnostic| convert(document, diagnostic)).collect()
}

fn convert(document: &Document, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let range = diagnostic.span().and_then(|span| document.range(span));
    let (file, line, column) = document.parsed.sources.locate(diagnostic);
    let elsewhere = if diagnostic.span().is_some() && range.is_none() {
        format!("{file}:{line}:{column}: ")
    } else {
        String::new()
    };
    let help = diagnostic.short_help().map_or(String::new(), |help| format!("\nhelp: {help}"));
    let related = diagnostic.related.as_ref().and_then(|label| {
        let location = lsp::Location { uri: document.uri.clone(), range: document.range(label.span)? };
        Some(vec![lsp::DiagnosticRelatedInformation { location, message: label.text.clone() }])
    });
    lsp::Diagnostic {
        range: range.unwrap_or_default(),
        severity: Some(if diagnostic.is_error() {
            lsp::DiagnosticSeverity::Error
        } else {
            lsp::DiagnosticSeverity::Warning
        }),
        code: Some(diagnostic.code.name().to_owned().into()),
        source: Some("puzzle".into()),
        message: format!("{elsewhere}{}{help}", diagnostic.short_message()).into(),
        related_information: related,
        ..Default::default()
    }
}

/// For the mistakes on the lines that `range` touches.
pub fn quick_fixes(document: &Document, range: lsp::Range) -> Vec<lsp::CodeAction> {
    let action = |diagnostic: &Diagnostic| {
        let (fix, shown) = (diagnostic.fix.as_ref()?, convert(document, diagnostic));
        let edit = lsp::TextEdit { range: document.range(fix.span)?, new_text: fix.replacement.clone() };
        (shown.range.start.line <= range.end.line && range.start.line <= shown.range.end.line).then(|| {
            lsp::CodeAction {
                title: if fix.replacement.is_empty() {
                    "Remove it".into()
                } else {
                    format!("Write `{}`", quoted(&fix.replacement))
                },
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown]),
                is_preferred: Some(true),
                edit: Some(lsp::WorkspaceEdit {
                    changes: Some([(document.uri.clone(), vec![edit])].into()),
                    ..Default::default()
                }),
                ..Default::default()
            }
        })
    };
    document.diagnostics.iter().filter_map(action).collect()
}
