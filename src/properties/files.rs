//! Files that are damaged.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::dice::Dice;
use super::generate::gallery;
use super::oracle::Oracle;
use super::runner::{Verdict, for_all, small_limits};
use crate::analysis::{Strategy, solve};
use crate::diagnostic::{Code, Diagnosis, Diagnostic, render};
use crate::kinds::testing::load;
use crate::limits::Limits;
use crate::report::page::{Contents, page};
use crate::search::{Meter, SearchError};
use crate::syntax::classify;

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

fn damaged(dice: &mut Dice, text: &str) -> String {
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

/// All that is said of a file, once it has been taken as far as it will go.
fn diagnose(text: &str) -> Diagnosis {
    let puzzle = match load(text) {
        Ok(puzzle) => puzzle,
        Err(error) => {
            let invalid = error.diagnosis().unwrap().clone();
            assert!(invalid.diagnostics.iter().any(|diagnostic| diagnostic.is_error()));
            return invalid;
        }
    };
    let limits = Limits { max_states: 300, ..small_limits() };
    // Any will do, but the text alone must repeat a failure.
    let strategy = Strategy::ALL[text.len() % Strategy::ALL.len()];
    let solutions = match solve(&*puzzle.model, strategy, &Meter::new(&limits, 0)) {
        Ok(Some(solution)) => vec![solution],
        Ok(None) | Err(SearchError::Stopped(_)) => vec![],
        Err(fault) => return puzzle.blame(fault).diagnosis().unwrap().clone(),
    };
    let contents = Contents { plans: &[Strategy::Dfs.into()], solutions: &solutions, ..Contents::default() };
    let page = page(&puzzle, &contents, &limits).unwrap();
    assert_eq!(page.matches("</script>").count(), 2);
    puzzle.diagnosis()
}

#[test]
fn nothing_panics_from_parsing_through_rendering() {
    let gallery = gallery();
    let generate = |dice: &mut Dice| {
        let original = dice.pick(&gallery);
        damaged(dice, &original)
    };
    for_all(6_000, generate, |text| {
        let Diagnosis { diagnostics, sources } = diagnose(text);
        for diagnostic in &diagnostics {
            assert_ne!(diagnostic.code, Code::Internal);
            let shown = render(diagnostic, &sources, false);
            assert!(!shown.contains('\u{1b}') && !shown.contains("Failed to read"), "{shown}");
        }
        assert!(classify(text).all(|(bytes, _)| text.get(bytes).is_some()));
        Verdict::Holds
    });
}

/// Slips of the kind that a correction might undo.
fn mistyped(dice: &mut Dice, text: &str) -> String {
    const SWAPS: &[(&str, &str)] = &[
        ("==", "="),
        (" and ", " && "),
        (",", ""),
        ("#", "//"),
        ("\"", "'"),
        (" if ", " when "),
        (" in ", " = "),
        (" on ", " "),
        (" rows", " can row"),
        (" {", ":"),
        ("..", " to "),
        (" -> ", " to "),
        ("e", ""),
        ("a", "e"),
        ("s", "ss"),
    ];
    let mut text = text.to_owned();
    for _ in 0..dice.roll(1, 4) {
        let (right, wrong) = dice.pick(SWAPS);
        let places = text.match_indices(right).map(|(at, _)| at).collect_vec();
        if !places.is_empty() {
            let at = dice.pick(&places);
            text.replace_range(at..at + right.len(), wrong);
        }
    }
    text
}

fn errors_in(text: &str) -> Vec<Diagnostic> {
    load(text).err().map_or(vec![], |error| error.diagnosis().unwrap().diagnostics.clone())
}

#[test]
fn every_fix_leaves_fewer_errors() {
    let gallery = gallery();
    let generate = |dice: &mut Dice| {
        let original = dice.pick(&gallery);
        if dice.roll(0, 1) == 0 { damaged(dice, &original) } else { mistyped(dice, &original) }
    };
    let applied = AtomicUsize::new(0);
    for_all(3_000, generate, |text| {
        let errors = errors_in(text);
        for fix in errors.iter().filter_map(|error| error.fix.as_ref()) {
            let mut fixed = text.to_owned();
            fixed.replace_range(fix.span.bytes(), &fix.replacement);
            assert!(errors_in(&fixed).len() < errors.len(), "{fixed}");
            applied.fetch_add(1, Ordering::Relaxed);
        }
        Verdict::Holds
    });
    assert!(applied.into_inner() > 500);
}

/// A number as people write it, and as the language does. The second is absent where it has no such number.
fn foreign_number(dice: &mut Dice) -> (String, Option<String>) {
    let name = dice.pick(&["x", "y"]);
    let [n, m] = [dice.roll(2, 3), dice.roll(1, 9)];
    let raised = ["²", "³"][n - 2];
    let (written, meant) = match dice.roll(0, 13) {
        0..=2 => (name.to_owned(), Some(name.to_owned())),
        3 => (m.to_string(), Some(m.to_string())),
        4 => (format!("{name}{raised}"), Some(format!("({name} ^ {n})"))),
        5 => (format!("{m}{raised}"), Some(format!("({m} ^ {n})"))),
        6 => (format!("{n}{name}"), Some(format!("({n} * {name})"))),
        7 => (format!("{name} ** {n}"), Some(format!("({name} ^ {n})"))),
        8 => (format!("{{{name} + {m}}}"), Some(format!("({name} + {m})"))),
        9 => (format!("|{name} − {m}|"), Some(format!("abs({name} - {m})"))),
        10 => (format!("{n},00{m}"), Some(format!("{n}00{m}"))),
        11 => (format!("{n}{}", dice.pick(&[",5", ".5", "½", "k", " 000", "%", ":30"])), None),
        12 => (format!("{name}{}", dice.pick(&["2", "!", "₂", "ⁿ", "⁻¹"])), None),
        _ => (format!("{}{name}", dice.pick(&["√", "±", "½"])), None),
    };
    (written, meant)
}

/// A condition as people write it, and on a second line as the language does, if it can.
fn foreign_condition(dice: &mut Dice) -> String {
    let [(a, one), (b, two), (c, three)] = [(); 3].map(|()| foreign_number(dice));
    let (sign, operator) =
        dice.pick(&[("+", "+"), ("×", "*"), ("−", "-"), ("* 12 ÷", "* 12 /"), ("mod", "%")]);
    let (words, test) = dice.pick(&[("=", "=="), ("≠", "!="), ("≥", ">="), ("is not", "!="), ("<", "<")]);
    let (written, meant) = match dice.roll(0, 4) {
        0 => (format!("{a} {sign} {b} is even and y < {c}"), "(A O B) % 2 == 0 and y < C"),
        1 => (format!("x == 1 or {a} < {b}, y {words} {c}"), "(x == 1 or A < B) and y T C"),
        2 => (format!("not {a} < {b} <= {c}"), "not (A < B and B <= C)"),
        _ => (format!("{a} {sign} {b} {words} {c}"), "A O B T C"),
    };
    let Some(((one, two), three)) = one.zip(two).zip(three) else { return written };
    let parts = [("A", &*one), ("B", &two), ("C", &three), ("O", operator), ("T", test)];
    let meant = parts.iter().fold(meant.to_owned(), |text, (mark, part)| text.replace(mark, part));
    format!("{written}\n{meant}")
}

/// Once every fix has been taken. `None` if an error is left.
fn goal_in_each_state(condition: &str) -> Option<Vec<Option<bool>>> {
    let mut text = format!(
        "var x: 0..4 = 1\nvar y: 0..4 = 1\nmove set(i in 0..4, j in 0..4) {{ x = i; y = j }}\ngoal {condition}"
    );
    while let Some(fix) = errors_in(&text).into_iter().find_map(|error| error.fix) {
        text.replace_range(fix.span.bytes(), &fix.replacement);
    }
    let oracle = Oracle::new(&*load(&text).ok()?.model)?;
    Some(oracle.nodes.iter().map(|node| node.goal_test.as_ref().ok().copied()).collect())
}

#[test]
fn fixes_lead_to_the_condition_that_was_meant_or_to_an_error() {
    let mended = AtomicUsize::new(0);
    for_all(600, foreign_condition, |case| {
        let mut lines = case.lines();
        if let Some(found) = lines.next().and_then(goal_in_each_state) {
            assert_eq!(Some(found), lines.next().and_then(goal_in_each_state));
            mended.fetch_add(1, Ordering::Relaxed);
        }
        Verdict::Holds
    });
    assert!(mended.into_inner() > 40);
}
