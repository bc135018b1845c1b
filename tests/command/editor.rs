//! The language server, over its protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

use crate::support::*;

const URI: &str = "file:///river.puzzle";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn start() -> Self {
        let mut server = command(root(), "lsp").spawn().unwrap();
        let mut editor = Self { replies: BufReader::new(server.stdout.take().unwrap()), server };
        assert_eq!(
            editor.request("initialize", json!({"capabilities": {}}))["result"]["capabilities"]["hoverProvider"],
            true
        );
        editor.notify("initialized", json!({}));
        editor
    }

    fn notify(&mut self, method: &str, params: Json) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn receive(&mut self) -> Json {
        json!(Message::read(&mut self.replies).unwrap().unwrap())
    }

    fn request(&mut self, method: &str, params: Json) -> Json {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        self.receive()
    }

    /// Returns the diagnostics.
    fn type_in(&mut self, text: &str) -> Json {
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": text}]}),
        );
        self.receive()["params"]["diagnostics"].take()
    }

    fn ask(&mut self, method: &str, line: usize, character: usize) -> Json {
        let position = json!({"line": line, "character": character});
        let params = json!({"textDocument": {"uri": URI}, "position": position, "range": {"start": position, "end": position}, "context": {"diagnostics": []}});
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(reply["error"], Json::Null);
        reply["result"].take()
    }

    fn quit(mut self) {
        self.request("shutdown", Json::Null);
        self.notify("exit", Json::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn range(line: usize, start: usize, end: usize) -> Json {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn a_mistake_after_korean_and_emoji_is_placed_and_fixed() {
    let mut editor = Editor::start();
    let text = "param count = 2\r\nentities 농부(icon: \"🐐\"), coutn 염소\r\nboat capacity 2\r\n농부 rows";
    editor.notify(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": URI, "languageId": "puzzle", "version": 1, "text": text}}),
    );
    let published = editor.receive()["params"]["diagnostics"].take();
    assert_eq!(
        [&published[0]["range"], &published[0]["code"]],
        [&range(1, 25, 30), &json!("puzzle::unknown_name")]
    );
    assert_eq!(
        editor.ask("codeAction", 1, 0)[0]["edit"]["changes"][URI],
        json!([{"range": range(1, 25, 30), "newText": "count"}])
    );
    assert_eq!(editor.type_in(&text.replace("coutn", "count")), json!([]));
    assert_eq!(editor.ask("definition", 3, 1), json!({"uri": URI, "range": range(1, 9, 11)}));
    assert!(editor.ask("hover", 1, 26)["contents"]["value"].as_str().unwrap().contains("param count = 2"));
    editor.quit();
}

#[test]
fn it_completes_highlights_and_formats() {
    let mut editor = Editor::start();
    editor.type_in("ENTITY  농부 # 🐐\ncapacity 1\n농부 ro");
    let labels: Vec<_> =
        editor.ask("completion", 2, 5).as_array().unwrap().iter().map(|item| item["label"].clone()).collect();
    assert!(labels.contains(&json!("농부")) && labels.contains(&json!("rows")));
    assert_eq!(
        editor.ask("semanticTokens/full", 0, 0)["data"].as_array().unwrap()[..15],
        [0, 0, 6, 0, 0, 0, 8, 2, 5, 0, 0, 3, 4, 3, 0]
    );
    assert_eq!(editor.ask("formatting", 0, 0), Json::Null);
    editor.type_in("ENTITY  농부\ncapacity 1");
    assert_eq!(editor.ask("formatting", 0, 0)[0]["newText"], "entities 농부\nboat capacity 1\n");
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    editor.quit();
}

#[test]
fn it_survives_every_half_typed_file() {
    let mut editor = Editor::start();
    for text in ["river/farmer-korean.puzzle", "custom/jugs.puzzle", "maze/fences.puzzle"].map(gallery_file) {
        for (end, _) in text.char_indices() {
            assert!(editor.type_in(&text[..end]).is_array());
            for method in ["hover", "definition", "codeAction", "semanticTokens/full", "formatting"] {
                editor.ask(method, text[..end].lines().count().saturating_sub(1), end % 40);
            }
        }
    }
    editor.quit();
}
