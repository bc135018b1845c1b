//! Files and answers that are easily misread, each with the right reply.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use crate::support::*;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    command: String,
    files: BTreeMap<String, String>,
    #[serde(default)]
    links: BTreeMap<String, String>,
    /// Fields of the reply, or of its first solution.
    wants: Option<Map<String, Json>>,
    or: Option<Map<String, Json>>,
    /// Texts parted by `|`, one of which an error must hold. That is required where there is no `wants`.
    error: Option<String>,
    warning: Option<String>,
    #[serde(default)]
    never: Vec<String>,
}

fn mentions(reply: &Json, severity: &str, texts: &str) -> bool {
    let found = reply["diagnostics"].as_array().into_iter().flatten();
    let said = found
        .filter(|one| one["severity"] == severity)
        .flat_map(|one| ["message", "label", "help"].map(|part| &one[part]));
    said.filter_map(Json::as_str)
        .any(|said| texts.split('|').any(|text| said.contains(&text.replace('\\', ""))))
}

fn has_fields(reply: &Json, fields: Option<&Map<String, Json>>) -> bool {
    let field = |name: &String| reply.get(name).unwrap_or(&reply["solutions"][0][name]);
    fields.is_some_and(|fields| fields.iter().all(|(name, value)| field(name) == value))
}

/// The file as an error's fix leaves it.
fn fixed(text: &str, fix: &Json) -> String {
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|part| fix[part].as_u64().unwrap() as usize - 1);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    [
        &text[..offset("line", "column")],
        fix["text"].as_str().unwrap(),
        &text[offset("end_line", "end_column")..],
    ]
    .concat()
}

fn check(case: Case) {
    let folder = case.files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    for (name, target) in &case.links {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    }
    let command = format!("{} --json", case.command);
    let run = folder.run(&command);
    assert!(case.never.iter().all(|text| !run.both().contains(text)), "{}", run.both());
    assert!(case.files.iter().all(|(name, text)| folder.read(name) == *text));
    let is_right =
        |run: &Run| has_fields(&run.json(), case.wants.as_ref()) || has_fields(&run.json(), case.or.as_ref());
    if let Some(texts) = &case.warning {
        let file = case.command.split(' ').nth(1).unwrap();
        assert!(mentions(&folder.run(&format!("check {file} --json")).json(), "warning", texts));
    }
    if run.status != 2 {
        return assert!(is_right(&run), "{}", run.both());
    }
    assert!(case.error.as_ref().is_some_and(|texts| mentions(&run.json(), "error", texts)), "{}", run.both());

    let error = &run.json()["diagnostics"][0];
    let advised = match error["help"].as_str().and_then(|help| help.split_once("try `puzzle ")) {
        Some((_, command)) => folder.run(command.trim_end_matches('`')),
        None if error["fix"].is_null() => return,
        None => {
            let name = error["file"].as_str().unwrap();
            folder.write(name, fixed(&folder.read(name), &error["fix"]));
            folder.run(&command)
        }
    };
    assert!(advised.status == 2 || is_right(&advised), "{}", advised.both());
}

fn check_all(file: &str) {
    check_each(
        toml::from_str::<Cases>(file).unwrap().case.into_iter().map(|case| (case.name.clone(), case)),
        check,
    );
}

#[test]
fn each_file_is_read_rightly_or_refused() {
    check_all(include_str!("readings.toml"));
}

#[test]
fn each_answer_is_marked_rightly() {
    check_all(include_str!("answers.toml"));
}

#[test]
fn each_file_of_data_is_read_rightly_or_refused() {
    check_all(include_str!("data.toml"));
}
