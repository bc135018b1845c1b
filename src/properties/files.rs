//! Files that are damaged, or merely untidy.

use itertools::Itertools;

use super::dice::Dice;
use super::generate::any_puzzle;
use super::{about, load};
use crate::analysis::{Strategy, solve};
use crate::diagnostic::{Code, Diagnosis, Source, render};
use crate::kinds::formatted;
use crate::limits::Limits;
use crate::report::page::page;
use crate::search::{Meter, SearchError};
use crate::syntax::{Role, classify};

fn gallery() -> Vec<String> {
    let entries = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"))
        .sort_by_file_name()
        .into_iter();
    entries.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect()
}

fn meter() -> Meter {
    Meter::new(&Limits { max_states: 300, ..Limits::default() }, 0)
}

fn mutated(dice: &mut Dice, text: &str) -> String {
    const SCRAPS: &[&str] = &[
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\"\"\"",
        ",",
        ":",
        "=",
        "..",
        "-",
        "^",
        "\n",
        " ",
        "#",
        "0",
        "-1",
        "9223372036854775807",
        " if ",
        " and ",
        " not ",
        " on ",
        " the ",
        "é",
        "늑",
        "🐐",
        "\u{1b}[2J",
        "\t",
        "\\",
        "“",
        "//",
        "&&",
        "+--+",
        "[]",
    ];
    let mut characters = text.chars().collect_vec();
    for _ in 0..dice.roll(1, 3) {
        let at = dice.roll(0, characters.len());
        let end = characters.len().min(at + dice.pick(&[0, 0, 1, 1, 4, 12]));
        let from = dice.roll(0, characters.len());
        let scrap = match dice.roll(0, 2) {
            0 => vec![],
            1 => dice.pick(SCRAPS).chars().collect(),
            _ => characters[from..characters.len().min(from + dice.roll(1, 30))].to_vec(),
        };
        characters.splice(at..end, scrap);
    }
    characters.into_iter().collect()
}

#[test]
fn nothing_panics_from_parsing_through_rendering() {
    let (mut dice, gallery) = (Dice::new(), gallery());
    for original in gallery.iter().cycle().take(6_000) {
        let text = mutated(&mut dice, original);
        about(&text, || {
            let Diagnosis { diagnostics, sources } = match load(&text) {
                Err(error) => {
                    let invalid = error.diagnosis().unwrap().clone();
                    assert!(invalid.diagnostics.iter().any(|diagnostic| diagnostic.is_error()));
                    invalid
                }
                Ok(puzzle) => match solve(&*puzzle.model, dice.pick(Strategy::ALL), &meter()) {
                    Err(fault @ SearchError::Fault(_)) => puzzle.blame(fault).diagnosis().unwrap().clone(),
                    solved => {
                        let solutions = solved.ok().flatten().into_iter().collect_vec();
                        let page = page(&puzzle, Strategy::Dfs, &solutions, None, &meter().limits).unwrap();
                        assert_eq!(page.matches("</script>").count(), 2);
                        puzzle.diagnosis()
                    }
                },
            };
            for diagnostic in &diagnostics {
                assert_ne!(diagnostic.code, Code::Internal);
                let shown = render(diagnostic, &sources, false);
                assert!(!shown.contains('\u{1b}') && !shown.contains("Failed to read"), "{shown}");
            }
            assert!(classify(&text).all(|(bytes, _)| text.get(bytes).is_some()));
        });
    }
}

/// The same file, typed carelessly. Comments are numbered, so that none can go missing unnoticed.
fn untidy(dice: &mut Dice, text: &str) -> String {
    let (mut untidy, mut at) = (String::new(), 0);
    for (number, (bytes, role)) in classify(text).enumerate() {
        let (gap, token) = (&text[at..bytes.start], &text[bytes.clone()]);
        let after_comment = untidy.lines().last().is_some_and(|line| line.contains('#'));
        untidy += &match gap.contains('\n') {
            true if after_comment => gap.to_owned(),
            true => dice.fill(&format!("«||  # note {number}|\n\n\n# note {number}»{gap}«||   |\t»")),
            false => dice.fill(&format!("{gap}«|||  »")),
        };
        untidy +=
            &if role == Role::Keyword && dice.one_in(4) { token.to_uppercase() } else { token.to_owned() };
        untidy += &match token {
            "," | "(" | "and" if dice.one_in(6) => format!(" # note {number}\n"),
            "capacity" | "goal" | "entities" if dice.one_in(2) => dice.fill("«:| =|:\n»"),
            _ => String::new(),
        };
        at = bytes.end;
    }
    untidy
}

#[test]
fn formatting_is_idempotent_and_keeps_every_comment_and_answer() {
    let mut dice = Dice::new();
    let originals =
        gallery().into_iter().cycle().take(300).chain((0..300).map(|_| any_puzzle(&mut dice))).collect_vec();
    let comments = |text: &str| {
        classify(text)
            .filter(|(_, role)| *role == Role::Comment)
            .map(|(bytes, _)| text[bytes].trim_end().to_owned())
            .collect_vec()
    };
    let answer = |text: &str| {
        let (puzzle, meter) = (load(text).ok()?, meter());
        let solution = solve(&*puzzle.model, Strategy::Ucs, &meter).ok().flatten();
        Some((
            solution.map(|solution| {
                solution.moves(&*puzzle.model).map(|step| (step.name, step.cost)).collect_vec()
            }),
            meter.stats().generated,
            puzzle.expectations.len(),
        ))
    };
    for original in originals {
        let text = untidy(&mut dice, &original);
        about(&text, || {
            let tidy = formatted(Source::new("", &text), &Limits::default()).unwrap();
            assert_eq!(formatted(Source::new("", &tidy), &Limits::default()).unwrap(), tidy);
            assert_eq!(comments(&tidy), comments(&text));
            assert_eq!([answer(&text), answer(&tidy)], [answer(&original), answer(&original)]);
        });
    }
}
