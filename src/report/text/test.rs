//! `test`.

use std::io;

use super::{Printer, Tone};
use crate::analysis::expectations::{Check, Finding, Tally};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::words::{counted, grouped};
use crate::kinds::Invalid;

pub fn tested_file(
    printer: &mut Printer,
    name: &str,
    checked: &Result<Vec<Check>, Invalid>,
) -> io::Result<()> {
    let mut own = Tally::default();
    own.add(checked);
    let (tone, word) = match own {
        _ if checked.is_err() => (Tone::Bad, "invalid"),
        Tally { failed: 1.., .. } => (Tone::Bad, "FAILED"),
        Tally { unknown: 1.., .. } => (Tone::Unsure, "unknown"),
        _ => (Tone::Good, "ok"),
    };
    printer.write(tone, &format!("{word:8}"))?;
    let Ok(checks) = checked else { return printer.line(name) };
    printer.line(&format!(
        "{name} ({})",
        if checks.is_empty() { "no expect lines".into() } else { counted(checks.len(), "check") }
    ))?;
    let problems = checks.iter().filter_map(|Check { line, text, finding }| {
        let problem = match finding {
            Finding::Holds => return None,
            Finding::Fails(actual) => format!("but {actual}"),
            Finding::Stopped(stop) => format!("is unknown: stopped by {stop}"),
            Finding::Invalid(_) => "meets the error above".into(),
        };
        Some(format!("          line {line}: `{text}` {problem}"))
    });
    problems.take(Diagnostics::MOST).try_for_each(|problem| printer.line(&problem))?;
    printer.flush()
}

pub fn tally(printer: &mut Printer, tally: Tally) -> io::Result<()> {
    let unknown =
        if tally.unknown > 0 { format!(", {} unknown", grouped(tally.unknown)) } else { String::new() };
    printer.say(
        Tone::Heading,
        &format!("\n{} passed, {} failed{unknown}.", counted(tally.passed, "check"), grouped(tally.failed)),
    )
}
