//! `test`.

use std::io;

use super::{Printer, Tone};
use crate::analysis::expectations::{Check, Finding, Score};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::words::{counted, grouped};
use crate::kinds::Error;

pub fn tested_file(printer: &mut Printer, name: &str, checked: &Result<Vec<Check>, Error>) -> io::Result<()> {
    let mut own = Score::default();
    own.add(checked);
    let (tone, word) = match own {
        Score { failed: 1.., .. } if checked.is_err() => (Tone::Bad, "invalid"),
        Score { failed: 1.., .. } => (Tone::Bad, "FAILED"),
        Score { unknown: 1.., .. } => (Tone::Unsure, "unknown"),
        _ => (Tone::Good, "ok"),
    };
    printer.write(tone, &format!("{word:8}"))?;
    match checked {
        Ok(checks) if checks.is_empty() => printer.line(&format!("{name} (no expect lines)"))?,
        Ok(checks) => printer.line(&format!("{name} ({})", counted(checks.len(), "check")))?,
        Err(Error::Stopped(stop)) => printer.line(&format!("{name} (stopped by {stop} while loading)"))?,
        Err(_) => printer.line(name)?,
    }
    for problem in checked.iter().flatten().filter_map(problem).take(Diagnostics::MOST) {
        printer.line(&format!("          {problem}"))?;
    }
    printer.flush()
}

fn problem(Check { line, text, finding }: &Check) -> Option<String> {
    let problem = match finding {
        Ok(Finding::Holds) => return None,
        Ok(Finding::Fails(actual)) => format!("but {actual}"),
        Err(Error::Stopped(stop)) => format!("is unknown: stopped by {stop}"),
        Err(_) => "meets the error above".into(),
    };
    Some(format!("line {line}: `{text}` {problem}"))
}

pub fn score(printer: &mut Printer, score: Score) -> io::Result<()> {
    let unknown =
        if score.unknown > 0 { format!(", {} unknown", grouped(score.unknown)) } else { String::new() };
    printer.say(
        Tone::Heading,
        &format!("\n{} passed, {} failed{unknown}.", counted(score.passed, "check"), grouped(score.failed)),
    )
}
