//! Each mistake in `mistakes.toml` is reported on its lines, with its words, as its snapshot shows.

use serde::Deserialize;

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
        let words: String = found
            .iter()
            .flat_map(|diagnostic| {
                ["message", "label", "help"].map(|part| diagnostic[part].as_str().unwrap_or_default())
            })
            .collect();
        assert!(mentions.iter().all(|word| words.to_lowercase().contains(word)), "{name}: {report}");
        insta::assert_snapshot!(name, format!("{source}\n----------\n\n{}", on(&source, "check").err), "");
    });
}
