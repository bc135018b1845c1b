//! The language server, over its protocol.

use std::io::{BufRead, BufReader, Read, Write};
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
        Self::with_capabilities(json!({}))
    }

    fn with_capabilities(capabilities: Json) -> Self {
        let mut server = command(root(), "lsp").spawn().unwrap();
        let mut editor = Self { replies: BufReader::new(server.stdout.take().unwrap()), server };
        assert_eq!(
            editor.request("initialize", json!({"capabilities": capabilities}))["result"]["capabilities"]["hoverProvider"],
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
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.replies.read_line(&mut header).unwrap(), 0, "the server has gone");
        }
        let mut body = vec![0; header["Content-Length:".len()..].trim().parse().unwrap()];
        self.replies.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn request(&mut self, method: &str, params: Json) -> Json {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        self.receive()
    }

    fn write(&mut self, bytes: &str) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    fn edit(&mut self, uri: &str, version: i32, text: &str) {
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    /// Returns the diagnostics.
    fn type_in(&mut self, text: &str) -> Json {
        self.edit(URI, 2, text);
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
fn a_node_of_a_graph_is_a_name_like_any_other() {
    let mut editor = Editor::start();
    editor.type_in("S -> \"Far End\" 2.5\ngoal FarEnd");
    assert_eq!(editor.ask("codeAction", 1, 6)[0]["edit"]["changes"][URI][0]["newText"], "\"Far End\"");
    assert_eq!(editor.type_in("S -> \"Far End\" 2.5\ngoal \"Far End\""), json!([]));
    assert_eq!(editor.ask("definition", 1, 7), json!({"uri": URI, "range": range(0, 5, 14)}));
    assert!(editor.ask("hover", 0, 0)["contents"]["value"].as_str().unwrap().contains("is a node"));
    let completions = editor.ask("completion", 1, 5);
    assert!(completions.as_array().unwrap().iter().any(|item| item["label"] == "\"Far End\""));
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

#[test]
fn a_version_that_is_superseded_is_not_checked() {
    let slow = "var x: 0..1 = 0\nmove m(i in 1..900000) if x < i { x = 1 }\ngoal x == 1";
    let mut editor = Editor::start();
    for version in 1..=5 {
        editor.edit(URI, version, slow);
    }
    editor.edit(URI, 6, "param n = 1\nvar x: 0..n = 0");
    assert_eq!(editor.receive()["params"]["version"], 6);
    assert!(editor.ask("hover", 0, 6).is_object());
    editor.quit();
}

#[cfg(unix)]
#[test]
fn a_drawing_is_found_by_any_form_of_uri_and_read_again_when_it_changes() {
    let folder = Folder::new();
    let path = folder.path("my%20mazes/a.puzzle").display().to_string();
    for uri in [format!("file://{path}"), format!("file:{path}"), format!("file://localhost{path}")] {
        folder.write("my mazes/drawing.txt", "S.E");
        let mut editor = Editor::start();
        editor.edit(&uri, 1, "maze from \"drawing.txt\"");
        assert_eq!(editor.receive()["params"]["diagnostics"], json!([]), "{uri}");
        folder.write("my mazes/new.txt", "S.?E");
        std::fs::rename(folder.path("my mazes/new.txt"), folder.path("my mazes/drawing.txt")).unwrap();
        assert_eq!(editor.receive()["params"]["diagnostics"][0]["code"], "puzzle::no_role");
        editor.quit();
    }
}

#[test]
fn it_outlives_malformed_messages_and_refuses_requests_after_shutdown() {
    let mut editor = Editor::start();
    editor.write("Content-Length: 5\r\n\r\n{oops");
    assert_eq!(editor.receive()["error"]["code"], -32700);
    editor.write("Content-Length: 2\r\n\r\n[]");
    assert_eq!(editor.receive()["error"]["code"], -32600);
    editor.write("Content-Length: many\r\n\r\n{}");
    assert_eq!(editor.request("textDocument/hover", json!(7))["error"]["code"], -32602);
    assert_eq!(editor.type_in("param n =")[0]["severity"], 1);

    editor.request("shutdown", Json::Null);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.quit();
}

#[test]
fn half_of_a_surrogate_pair_is_one_character_like_any_other() {
    let mut editor = Editor::start();
    let titles: [(&[u8], usize); 6] = [
        (br"\ud83d", 1),
        (br"\uDC10\ud83d", 2),
        (br"\ud83d\ud83d\udc10", 3),
        (br"\\\\ud83d", 7),
        (b"\xed\xa0\xbd", 1),
        (b"\xff", 1),
    ];
    for (title, length) in titles {
        let text = "puzzle \"@\"; farmr rows\nentities farmer\nboat capacity 1";
        let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": text}]});
        let message =
            json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).to_string();
        let (before, after) = message.split_once('@').unwrap();
        let body = [before.as_bytes(), title, after.as_bytes()].concat();
        editor.write(&format!("Content-Length: {}\r\n\r\n", body.len()));
        editor.server.stdin.as_mut().unwrap().write_all(&body).unwrap();
        assert_eq!(editor.receive()["params"]["diagnostics"][0]["range"], range(0, 11 + length, 16 + length));
    }
    editor.quit();
}

#[test]
fn it_sends_only_what_the_editor_understands() {
    let text = "param n = 1\nparam n = 2\nvar x: 0..1 = 0\nmove up { x = nn }\ngoal x == n";
    let mut plain = Editor::with_capabilities(json!({"textDocument": {
        "hover": {"contentFormat": ["plaintext"]},
        "codeAction": {},
        "semanticTokens": {"tokenTypes": ["number"]},
    }}));
    assert_eq!(plain.type_in(text)[0]["relatedInformation"], Json::Null);
    assert_eq!(
        plain.ask("hover", 0, 6)["contents"],
        json!({"kind": "plaintext", "value": "n is a parameter.\n\nparam n = 1"})
    );
    assert_eq!(plain.ask("completion", 0, 0)[0], json!({"label": "n", "detail": "parameter"}));
    assert_eq!(plain.ask("semanticTokens/full", 0, 0)["data"].as_array().unwrap()[..5], [0, 10, 1, 1, 0]);
    let fix = plain.ask("codeAction", 3, 0)[0].take();
    let asked = plain.request("workspace/executeCommand", fix);
    assert_eq!(asked["method"], "workspace/applyEdit");
    assert_eq!(asked["params"]["edit"]["changes"][URI][0]["newText"], "n");
    assert_eq!(plain.receive()["error"], Json::Null);
    plain.quit();

    let mut rich = Editor::with_capabilities(json!({"textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": true},
        "codeAction": {"codeActionLiteralSupport": {}, "isPreferredSupport": true},
    }}));
    assert!(rich.type_in(text)[0]["relatedInformation"].is_array());
    assert_eq!(rich.ask("hover", 0, 6)["contents"]["kind"], "markdown");
    assert_eq!(rich.ask("codeAction", 3, 0)[0]["isPreferred"], true);
    rich.quit();
}
