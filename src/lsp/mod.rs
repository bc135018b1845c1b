//! The language server: `editor`'s answers over the Language Server Protocol.

mod client;
mod diagnostics;
mod highlight;
mod inbox;
mod names;
mod open_file;
mod uri;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, from_value, json};

use crate::editor::Highlight;
use crate::limits::Limits;
use crate::report::json::encode;
use client::Client;
use inbox::{Delivery, edited_text};
use open_file::{OpenFile, ReadBeside};

/// How often an idle server looks at the files that `maze from` names.
const POLL_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server<'a> {
    read_beside: ReadBeside<'a>,
    phase: Phase,
    client: Client,
    files: HashMap<lsp::Uri, OpenFile<'a>>,
    requests_sent: i32,
}

/// Serves standard input and output. Returns whether the editor shut it down in good order.
pub fn serve(read_beside: ReadBeside) -> io::Result<bool> {
    let mut server = Server {
        read_beside,
        phase: Phase::Starting,
        client: Client::default(),
        files: HashMap::new(),
        requests_sent: 0,
    };
    let inbox = inbox::open()?;
    loop {
        match inbox.recv_timeout(POLL_INTERVAL) {
            Ok(Delivery { message: Ok(Message::Notification(note)), .. }) if note.method == "exit" => break,
            Ok(delivery) => server.receive(delivery)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.notice_changed_drawings()?;
    }
    Ok(server.phase == Phase::ShutDown)
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    send_fields(json!(message.into()))
}

fn send_fields(mut message: Json) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = encode(message);
    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

/// A message that could not be read has no id to answer to, which `Response` cannot say.
fn send_unreadable(error: &serde_json::Error) -> io::Result<()> {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    send_fields(json!({"id": null, "error": {"code": code as i32, "message": error.to_string()}}))
}

fn publish(diagnostics: lsp::PublishDiagnosticsParams) -> io::Result<()> {
    send(Notification::new("textDocument/publishDiagnostics".into(), diagnostics))
}

impl Server<'_> {
    fn receive(&mut self, delivery: Delivery) -> io::Result<()> {
        match delivery.message {
            Ok(Message::Request(request)) => send(self.respond(request)?),
            Ok(Message::Notification(note)) if self.phase == Phase::Serving => {
                self.take_note(&note, delivery.limits)
            }
            Ok(_) => Ok(()),
            Err(error) => send_unreadable(&error),
        }
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<Response> {
        let refuse =
            |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.into());
        Ok(match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => Response::new_ok(id, self.initialize(&params)),
            (Phase::Starting, _) => refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            (Phase::Serving, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server is already running")
            }
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.files.clear();
                Response::new_ok(id, ())
            }
            (Phase::Serving, "workspace/executeCommand") if params["command"] == diagnostics::APPLY_FIX => {
                self.requests_sent += 1;
                let edit = json!({"edit": params["arguments"][0]});
                send(Request::new(self.requests_sent.into(), "workspace/applyEdit".into(), edit))?;
                Response::new_ok(id, ())
            }
            (Phase::Serving, _) => match self.answer(&method, params) {
                Some(Ok(answer)) => Response::new_ok(id, answer),
                Some(Err(error)) => refuse(ErrorCode::InvalidParams, &error.to_string()),
                None => refuse(ErrorCode::MethodNotFound, &format!("`{method}` is not supported")),
            },
        })
    }

    fn initialize(&mut self, params: &Json) -> Json {
        self.phase = Phase::Serving;
        self.client = Client::new(&params["capabilities"]);
        let mut capabilities = json!({
            "textDocumentSync": lsp::TextDocumentSyncKind::Full,
            "codeActionProvider": {"codeActionKinds": [lsp::CodeActionKind::QuickFix]},
            "completionProvider": {},
            "hoverProvider": true,
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": Highlight::ALL.map(Highlight::name), "tokenModifiers": []},
                "full": true,
            },
        });
        if self.client.needs_commands {
            capabilities["codeActionProvider"] = true.into();
            capabilities["executeCommandProvider"] = json!({"commands": [diagnostics::APPLY_FIX]});
        }
        json!({"capabilities": capabilities})
    }

    /// `None` for a method that is not supported. A file that is not open has no answers.
    fn answer(&self, method: &str, params: Json) -> Option<serde_json::Result<Json>> {
        let answer: fn(&OpenFile, &Client, &Json) -> serde_json::Result<Json> = match method {
            "textDocument/hover" => {
                |file, client, params| Ok(json!(names::hover(file, position(params)?, client)))
            }
            "textDocument/definition" => {
                |file, _, params| Ok(json!(names::definition(file, position(params)?)))
            }
            "textDocument/completion" => |file, client, _| Ok(json!(names::completions(file, client))),
            "textDocument/codeAction" => |file, client, params| {
                Ok(diagnostics::quick_fixes(file, from_value(params["range"].clone())?, client))
            },
            "textDocument/formatting" => |file, _, _| Ok(json!(file.formatting())),
            "textDocument/semanticTokens/full" => {
                |file, client, _| Ok(json!(highlight::tokens(file, client)))
            }
            _ => return None,
        };
        let uri = from_value::<lsp::Uri>(params["textDocument"]["uri"].clone());
        Some(uri.and_then(|uri| {
            self.files.get(&uri).map_or(Ok(Json::Null), |file| answer(file, &self.client, &params))
        }))
    }

    fn take_note(&mut self, note: &Notification, limits: Limits) -> io::Result<()> {
        let Ok(uri) = from_value::<lsp::Uri>(note.params["textDocument"]["uri"].clone()) else {
            return Ok(());
        };
        if note.method == "textDocument/didClose" {
            self.files.remove(&uri);
            return publish(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: vec![] });
        }
        let Some(text) = edited_text(note) else { return Ok(()) };
        let version = from_value(note.params["textDocument"]["version"].clone()).ok();
        let mut file = OpenFile::new(uri.clone(), version, text.into(), self.read_beside, limits);
        if file.check().is_ok() {
            publish(diagnostics::published(&file, &self.client))?;
        }
        self.files.insert(uri, file);
        Ok(())
    }

    fn notice_changed_drawings(&mut self) -> io::Result<()> {
        for file in self.files.values_mut().filter(|file| file.has_stale_drawing()) {
            if file.check().is_ok() {
                publish(diagnostics::published(file, &self.client))?;
            }
        }
        Ok(())
    }
}

fn position(params: &Json) -> serde_json::Result<lsp::Position> {
    from_value(params["position"].clone())
}
