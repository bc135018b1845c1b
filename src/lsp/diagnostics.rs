//! Diagnostics, and their corrections as quick fixes.

use gen_lsp_types as lsp;
use serde_json::{Value as Json, json};

use super::client::Client;
use super::open_file::OpenFile;
use crate::diagnostic::Diagnostic;

/// The command that stands for a fix. Its argument is the edit.
pub const APPLY_FIX: &str = "puzzle.applyFix";

pub fn published(file: &OpenFile, client: &Client) -> lsp::PublishDiagnosticsParams {
    let diagnostics = file.diagnostics.iter().map(|diagnostic| convert(file, diagnostic, client)).collect();
    lsp::PublishDiagnosticsParams { uri: file.uri.clone(), version: file.version, diagnostics }
}

fn convert(file: &OpenFile, diagnostic: &Diagnostic, client: &Client) -> lsp::Diagnostic {
    let range = diagnostic.span().and_then(|span| file.range(span));
    let mut message = diagnostic.short_message();
    if diagnostic.span().is_some() && range.is_none() {
        let (name, line, column) = file.document().sources().locate(diagnostic);
        message = format!("{name}:{line}:{column}: {message}");
    }
    if let Some(help) = diagnostic.short_help() {
        message += &format!("\nhelp: {help}");
    }
    let severity =
        if diagnostic.is_error() { lsp::DiagnosticSeverity::Error } else { lsp::DiagnosticSeverity::Warning };
    lsp::Diagnostic {
        range: range.unwrap_or_default(),
        severity: Some(severity),
        code: Some(diagnostic.code.name().to_owned().into()),
        source: Some("puzzle".into()),
        message: message.into(),
        related_information: if client.shows_related_information { related(file, diagnostic) } else { None },
        ..Default::default()
    }
}

fn related(file: &OpenFile, diagnostic: &Diagnostic) -> Option<Vec<lsp::DiagnosticRelatedInformation>> {
    let label = diagnostic.related.as_ref()?;
    let location = lsp::Location { uri: file.uri.clone(), range: file.range(label.span)? };
    Some(vec![lsp::DiagnosticRelatedInformation { location, message: label.text.clone() }])
}

/// For the mistakes on the lines that `range` touches.
pub fn quick_fixes(file: &OpenFile, range: lsp::Range, client: &Client) -> Json {
    file.diagnostics.iter().filter_map(|diagnostic| quick_fix(file, diagnostic, range, client)).collect()
}

fn quick_fix(file: &OpenFile, diagnostic: &Diagnostic, range: lsp::Range, client: &Client) -> Option<Json> {
    let fix = diagnostic.fix.as_ref()?;
    let shown = convert(file, diagnostic, client);
    if shown.range.start.line > range.end.line || shown.range.end.line < range.start.line {
        return None;
    }
    let title = fix.title();
    let change = lsp::TextEdit { range: file.range(fix.span)?, new_text: fix.replacement.clone() };
    let edit =
        lsp::WorkspaceEdit { changes: Some([(file.uri.clone(), vec![change])].into()), ..Default::default() };
    if client.needs_commands {
        return Some(json!({"title": title, "command": APPLY_FIX, "arguments": [edit]}));
    }
    Some(json!(lsp::CodeAction {
        title,
        kind: Some(lsp::CodeActionKind::QuickFix),
        diagnostics: Some(vec![shown]),
        is_preferred: client.knows_preferred_fixes.then_some(true),
        edit: Some(edit),
        ..Default::default()
    }))
}
