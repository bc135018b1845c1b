//! The language server. It uses the same front end as `check`.

mod diagnostics;
mod document;
mod highlight;
mod names;

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use gen_lsp_types as lsp;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, from_value, json};

use crate::diagnostic::{Fault, Source};
use document::Document;

/// Reads the file that another one names.
pub type ReadBeside = fn(&Path, &str) -> Result<Source, Fault>;

struct Server<'a> {
    connection: &'a Connection,
    read_beside: ReadBeside,
    documents: HashMap<lsp::Uri, Document>,
}

/// Serves standard input and output. Returns whether the editor shut it down in good order.
pub fn serve(read_beside: ReadBeside) -> Result<bool, Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(json!({
        "textDocumentSync": lsp::TextDocumentSyncKind::Full,
        "codeActionProvider": {"codeActionKinds": [lsp::CodeActionKind::QuickFix]},
        "completionProvider": {},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {"legend": {"tokenTypes": highlight::TOKEN_TYPES, "tokenModifiers": []}, "full": true},
    }))?;
    let was_shut_down = Server { connection: &connection, read_beside, documents: HashMap::new() }.run()?;
    drop(connection);
    threads.join()?;
    Ok(was_shut_down)
}

impl Server<'_> {
    fn run(mut self) -> Result<bool, Box<dyn Error>> {
        for message in &self.connection.receiver {
            let reply = match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(true),
                Message::Request(request) => Some(self.respond(request).into()),
                Message::Notification(notification) => self.take_note(notification).map(Message::from),
                Message::Response(_) => None,
            };
            if let Some(reply) = reply {
                self.connection.sender.send(reply)?;
            }
        }
        Ok(false)
    }

    fn respond(&self, Request { id, method, params }: Request) -> Response {
        let at = |answer: fn(&Document, lsp::Position) -> Json| {
            self.answer(&params, |document, params: lsp::TextDocumentPositionParams| {
                answer(document, params.position)
            })
        };
        let answer = match method.as_str() {
            "textDocument/hover" => at(|document, position| json!(names::hover(document, position))),
            "textDocument/definition" => {
                at(|document, position| json!(names::definition(document, position)))
            }
            "textDocument/completion" => at(|document, _| json!(names::completions(document))),
            "textDocument/codeAction" => self.answer(&params, |document, params: lsp::CodeActionParams| {
                json!(diagnostics::quick_fixes(document, params.range))
            }),
            "textDocument/formatting" => {
                self.answer(&params, |document, _: Json| json!(document.formatting()))
            }
            "textDocument/semanticTokens/full" => {
                self.answer(&params, |document, _: Json| json!(highlight::tokens(document)))
            }
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("`{method}` is not supported"),
                );
            }
        };
        match answer {
            Ok(answer) => Response::new_ok(id, answer),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// A document that is not open has no answers.
    fn answer<P: DeserializeOwned>(
        &self,
        params: &Json,
        answer: impl FnOnce(&Document, P) -> Json,
    ) -> serde_json::Result<Json> {
        let (uri, params): (lsp::Uri, P) =
            (from_value(params["textDocument"]["uri"].clone())?, from_value(params.clone())?);
        Ok(self.documents.get(&uri).map_or(Json::Null, |document| answer(document, params)))
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<Notification> {
        let uri: lsp::Uri = from_value(params["textDocument"]["uri"].clone()).ok()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => Some(params["textDocument"]["text"].as_str()?),
            "textDocument/didChange" => Some(params["contentChanges"].as_array()?.last()?["text"].as_str()?),
            "textDocument/didClose" => None,
            _ => return None,
        };
        self.documents.remove(&uri);
        self.documents
            .extend(text.map(|text| (uri.clone(), Document::new(uri.clone(), text, self.read_beside))));
        let diagnostics = self.documents.get(&uri).map(diagnostics::published).unwrap_or_default();
        let version = from_value(params["textDocument"]["version"].clone()).ok();
        Some(Notification::new(
            "textDocument/publishDiagnostics".into(),
            lsp::PublishDiagnosticsParams { uri, version, diagnostics },
        ))
    }
}
