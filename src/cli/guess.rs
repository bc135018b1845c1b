//! Leads from a bare drawing's unknown characters to the command that is probably meant.

use std::time::Duration;

use itertools::Itertools;

use super::legend;
use crate::analysis::{Strategy, solve};
use crate::diagnostic::words::{listed, printable};
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Source};
use crate::kinds::{Guess, LegendOption, Parsed, Puzzle};
use crate::limits::Limits;

const TIME_TO_SOLVE: Duration = Duration::from_secs(1);

/// The command as it was typed.
pub struct Command {
    pub words: Vec<String>,
    /// Those that its options stand for.
    pub statements: String,
}

impl Command {
    /// Makes one error of those about characters with no role. `note` says that this is a bare drawing.
    pub fn explain(&self, found: Diagnosis, parsed: &Parsed, note: &str, limits: &Limits) -> Diagnosis {
        let is_no_role = |error: &Diagnostic| error.code == Code::NoRole;
        let Some(first) = found.diagnostics.iter().position(is_no_role) else { return found };
        let Some(guess) = parsed.guess_legend(limits) else { return found };
        let Diagnosis { mut diagnostics, sources } = found;

        let mut error = diagnostics[first].clone();
        if guess.unknown.len() > 1 {
            let shown = |symbol: &String| {
                if symbol == "\t" { "a tab".into() } else { format!("`{}`", printable(symbol)) }
            };
            error.message =
                format!("{} have no role in this maze", listed(guess.unknown.iter().map(shown), "and"));
        }
        let Some(options) = self.likeliest(&guess, sources.main(), limits) else {
            diagnostics.retain(|other| !is_no_role(other));
            diagnostics.insert(first, error);
            return Diagnosis { diagnostics, sources };
        };
        // With that command it loads, so any other error came of these.
        let help =
            format!("{note}\nits shape was taken to be `{}`\ntry `{}`", guess.shape, self.with(&options));
        Diagnosis { diagnostics: vec![error.help(help)], sources }
    }

    /// The first legend under which the maze can be solved, or else the first under which it loads.
    fn likeliest(&self, guess: &Guess, drawing: &Source, limits: &Limits) -> Option<Vec<LegendOption>> {
        let is_settled =
            |puzzle: &Puzzle| puzzle.warnings.iter().all(|warning| warning.code != Code::TwoShapes);
        let mut first_to_load = None;
        for mut options in guess.legends.iter().cloned() {
            let mut puzzle = self.load(&options, drawing, limits).filter(is_settled);
            // A legend may make another reading work than the one that it was guessed for.
            if puzzle.is_none() {
                options.push(("shape", guess.shape.to_string()));
                puzzle = self.load(&options, drawing, limits);
            }
            let Some(Puzzle { model, .. }) = puzzle else { continue };
            let solved = solve(&*model, Strategy::Auto, &model.meter(&limits.within(TIME_TO_SOLVE)));
            if !matches!(solved, Ok(None)) {
                return Some(options);
            }
            first_to_load.get_or_insert(options);
        }
        first_to_load
    }

    fn load(&self, options: &[LegendOption], drawing: &Source, limits: &Limits) -> Option<Puzzle> {
        let more = options.iter().map(|(word, value)| legend::statement(word, value)).join("\n");
        let statements = Source::new("options", format!("{}\n{more}", self.statements));
        let parsed = Parsed::bare_drawing(Source::new(&drawing.name, drawing.text()), statements, limits);
        parsed.ok()?.check(limits).ok()
    }

    /// As a shell takes it.
    fn with(&self, options: &[LegendOption]) -> String {
        let mut words = self.words.clone();
        // After `--`, no word is an option.
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, options.iter().flat_map(|(word, value)| [format!("--{word}"), value.clone()]));
        format!("puzzle {}", words.iter().map(|word| shell_word(word)).format(" "))
    }
}

fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,/:+@%".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
