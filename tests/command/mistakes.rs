//! Each mistake in `mistakes.toml` is reported on its lines, with its words, as its snapshot shows,
//! and each of `first-attempts.toml` is led to its fix.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::support::*;

#[derive(Deserialize)]
struct Mistakes {
    mistake: Vec<Mistake>,
}

#[derive(Deserialize)]
struct Mistake {
    name: String,
    severity: String,
    lines: Vec<u64>,
    mentions: Vec<String>,
    source: String,
}

#[derive(Deserialize)]
struct Attempts {
    attempt: Vec<Attempt>,
}

#[derive(Deserialize)]
struct Attempt {
    name: String,
    lines: Vec<u64>,
    mentions: Vec<String>,
    never: Vec<String>,
    source: String,
}

/// In lower case.
fn words_of(diagnostics: &[Json]) -> String {
    let parts =
        diagnostics.iter().flat_map(|diagnostic| ["message", "label", "help"].map(|part| &diagnostic[part]));
    parts.filter_map(Json::as_str).collect::<Vec<_>>().join("\n").to_lowercase()
}

#[test]
fn every_mistake_is_explained() {
    let mistakes = toml::from_str::<Mistakes>(include_str!("mistakes.toml")).unwrap().mistake;
    let cases = mistakes.into_iter().map(|mistake| (mistake.name.clone(), mistake));
    check_each(cases, |Mistake { name, severity, lines, mentions, source }| {
        let report = on(&source, "check --json").exits(if severity == "error" { 2 } else { 0 }).json();
        let found = report["diagnostics"].as_array().unwrap();
        assert!(found.iter().all(|diagnostic| diagnostic["severity"] == severity), "{name}: {report}");
        assert_eq!(found.len(), lines.len().max(1), "{name} cascades: {report}");
        assert!(
            lines.iter().all(|&line| found.iter().any(|diagnostic| diagnostic["line"] == line)),
            "{name}: {report}"
        );
        let words = words_of(found);
        assert!(mentions.iter().all(|word| words.contains(word)), "{name}: {report}");
        insta::assert_snapshot!(name, format!("{source}\n----------\n\n{}", on(&source, "check").err), "");
    });
}

#[test]
fn every_first_attempt_is_led_to_its_fix() {
    let attempts = toml::from_str::<Attempts>(include_str!("first-attempts.toml")).unwrap().attempt;
    let cases = attempts.into_iter().map(|attempt| (attempt.name.clone(), attempt));
    check_each(cases, |Attempt { name, lines, mentions, never, source }| {
        let report = on(&source, "check --json").exits(2).json();
        let found = report["diagnostics"].as_array().unwrap();
        let blamed: Vec<u64> = found.iter().map(|diagnostic| diagnostic["line"].as_u64().unwrap()).collect();
        assert_eq!(blamed, lines, "{name}: {report}");
        let words = words_of(found);
        assert!(mentions.iter().all(|word| words.contains(&word.to_lowercase())), "{name}: {report}");
        assert!(!never.iter().any(|word| words.contains(&word.to_lowercase())), "{name}: {report}");
    });
}

/// Each line of `phrases.txt` is put in place of the `@` in the file above it.
#[test]
fn every_phrase_gets_the_advice_in_its_snapshot() {
    let mut advice = String::new();
    let mut file = String::new();
    for line in include_str!("phrases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let text = line.replace("\\n", "\n");
        if let Some(next) = text.strip_prefix("== ") {
            file = next.into();
            continue;
        }
        advice += &format!("{line}\n");
        let report = on(file.replace('@', &text), "check --json").exits(2).json();
        for error in report["diagnostics"].as_array().unwrap() {
            let [message, help] = ["message", "help"].map(|part| error[part].as_str().unwrap_or_default());
            let label = if error["fix"].is_null() { "help" } else { "fix" };
            advice += &format!("    {message}\n    {label}: {}\n", help.replace('\n', "\n    "));
        }
    }
    insta::assert_snapshot!("phrases", advice, "");
}

fn fixes(source: &str) -> Vec<Json> {
    let report = on(source, "check --json").exits(2).json();
    report["diagnostics"].as_array().unwrap().iter().map(|diagnostic| diagnostic["fix"].clone()).collect()
}

/// With each fix taken in turn, until there is none.
fn mended(source: &str) -> String {
    let report = on(source, "check --json").json();
    let mut fixes = report["diagnostics"].as_array().unwrap().iter().map(|diagnostic| &diagnostic["fix"]);
    let Some(fix) = fixes.find(|fix| !fix.is_null()) else { return source.into() };
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|key| fix[key].as_u64().unwrap() as usize - 1);
        let above: usize = source.split_inclusive('\n').take(line).map(str::len).sum();
        above + source[above..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    let (before, after) = (&source[..offset("line", "column")], &source[offset("end_line", "end_column")..]);
    mended(&[before, fix["text"].as_str().unwrap(), after].concat())
}

#[test]
fn fixes_lead_to_the_puzzle_that_was_meant() {
    let farmer = gallery_file("river/farmer-bare.puzzle");
    let farmer = farmer.lines().filter(|line| !line.starts_with("expect")).collect::<Vec<_>>().join("\n");
    let monks =
        "entities monk x3, ogre x3\nboat capacity 2\nanyone rows\nogre eats monk if ogre outnumber monk";
    let cases = [
        (monks.to_owned(), "steps 11"),
        (format!("{farmer}\nmax crossings 7"), "steps 7"),
        (format!("{farmer}\nmax crossings 6"), "unsolvable"),
        ("grid \"\"\"\nS#E\n...\n\"\"\"".into(), "steps 4"),
        ("S: A(1), B(4)\nA: B(2), G(5)\nB: G(1)\nG: []".into(), "cost 4"),
        ("entities 2 men, 2 boys\nboat capacity 2\nanyone rows\nmen must cross alone".into(), "steps 9"),
        (
            "var t[1..3]: 1..3 = [3, 2, 1]\nmove m(i in 1..2) { swap(t, i, i + 1) }\ngoal t == [1, 2, 3]"
                .into(),
            "steps 3",
        ),
    ];
    check_each(cases.map(|case| (case.0.clone(), case)), |(source, expected)| {
        on(format!("{}\nexpect {expected}", mended(&source)), "test").exits(0);
    });
}

#[test]
fn a_fix_counts_characters_and_leaves_out_its_end() {
    let fix = json!({"line": 2, "column": 9, "end_line": 2, "end_column": 10, "text": "=="});
    assert_eq!(fixes("var 수: 0..3 = 0\r\ngoal  수 = 3\r\nmove up { 수 = 3 }"), [fix]);
}

#[test]
fn a_slip_for_a_name_that_does_not_fit_is_not_corrected() {
    let source = "var done = false\nmove end { done = true }\ngoal dne + 1 == 2";
    assert_eq!(fixes(source), [Json::Null]);
    assert!(!on(source, "check").err.contains("did you mean"));
}

#[test]
fn what_a_broken_declaration_hides_is_reported_with_it() {
    let fixes = fixes("wolf eats gaot unless farmer present\nentitees farmer, wolf, goat\nboat capacity 2");
    assert_eq!(fixes.iter().map(|fix| &fix["text"]).collect::<Vec<_>>(), ["goat", "entities"]);
}
