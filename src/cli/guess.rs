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

const LIKE_A_GRAPH: &str = "it looks more like a graph's edges or their matrix than like a maze; \
                            give `--edges two-way`, `--edges one-way` or `--edges matrix`, with `--start` and `--goal`";

/// The command as it was typed.
pub struct Command {
    pub words: Vec<String>,
    /// Those that its options stand for.
    pub statements: String,
    pub level: Option<usize>,
}

impl Command {
    /// Makes one error of those about characters with no role. `note` says that this is a bare drawing.
    pub fn explain(&self, found: Diagnosis, parsed: &Parsed, note: &str, limits: &Limits) -> Diagnosis {
        let is_no_role = |error: &Diagnostic| error.code == Code::NoRole;
        let Some(first) = found.diagnostics.iter().position(is_no_role) else { return found };
        let Some(guess) = parsed.guess_legend() else { return found };
        let Diagnosis { mut diagnostics, sources } = found;

        let mut error = diagnostics[first].clone();
        if guess.unknown.len() > 1 {
            let shown = |symbol: &String| {
                if symbol == "\t" { "a tab".into() } else { format!("`{}`", printable(symbol)) }
            };
            error.message =
                format!("{} have no role in this maze", listed(guess.unknown.iter().map(shown), "and"));
        }
        if let Some(options) = self.likeliest(&guess, sources.main(), limits) {
            // With that command it loads, so any other error came of these.
            let help = format!("{note}\nits shape was taken to be `{}`", guess.shape);
            return Diagnosis {
                diagnostics: vec![error.help(format!("{help}\ntry `{}`", self.with(&options)))],
                sources,
            };
        }
        if guess.is_like_graph {
            error = error.help(format!("{note}\n{LIKE_A_GRAPH}"));
        } else {
            error.add_help("remove whatever is no part of the maze, such as a title, a label or a tag");
        }
        diagnostics.retain(|other| !is_no_role(other));
        diagnostics.insert(first, error);
        Diagnosis { diagnostics, sources }
    }

    /// The legend, if it makes a maze that can be solved and its inverse does not.
    fn likeliest(&self, guess: &Guess, drawing: &Source, limits: &Limits) -> Option<Vec<LegendOption>> {
        let load =
            |options: &Vec<LegendOption>| Some((options.clone(), self.load(options, drawing, limits)?));
        let may_be_solvable = |Puzzle { model, .. }: &Puzzle| {
            !matches!(solve(&**model, Strategy::Auto, &model.meter(&limits.within(TIME_TO_SOLVE))), Ok(None))
        };
        let (options, _) =
            guess.legends.iter().find_map(load).filter(|(_, puzzle)| may_be_solvable(puzzle))?;
        let is_rivalled =
            guess.inverses.iter().find_map(load).is_some_and(|(_, puzzle)| may_be_solvable(&puzzle));
        // A legend may make the same text another drawing than the one that it was guessed for.
        let read = self.parse(&options, drawing, limits)?.guess_legend()?;
        (!is_rivalled && (read.shape, read.size) == (guess.shape, guess.size)).then_some(options)
    }

    fn parse(&self, options: &[LegendOption], drawing: &Source, limits: &Limits) -> Option<Parsed> {
        let more = options.iter().map(|(word, value)| legend::statement(word, value)).join("\n");
        let statements = Source::new("options", format!("{}\n{more}", self.statements));
        let mut parsed =
            Parsed::bare_drawing(Source::new(&drawing.name, drawing.text()), statements, limits).ok()?;
        parsed.level = self.level;
        Some(parsed)
    }

    fn load(&self, options: &[LegendOption], drawing: &Source, limits: &Limits) -> Option<Puzzle> {
        self.parse(options, drawing, limits)?.check(limits).ok()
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
