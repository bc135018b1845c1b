//! What options change in a file that has been read: its parameters, and the heuristic to search by.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Parsed;
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fault, Source};
use crate::expr::{Override, OverrideValue, resolve};
use crate::kinds::heuristics;
use crate::syntax::ast::{Heuristic, HeuristicBody, Kind, Statement, StatementKind, Text};
use crate::syntax::parse_expression;
use crate::syntax::vocabulary::BuiltInHeuristic;

const SETTING_HELP: &str =
    "a value is a number, `true`, `false` or a list such as `[1, 2]`; only `puzzle sweep` takes a range";

impl Parsed {
    pub fn refuse_option(&mut self, message: &str, help: String) {
        self.refusals.push(Diagnostic::new(Code::BadOption, message).help(help));
    }

    /// Replaces a `param` from now on. `setting` is `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) {
        match self.read_setting(setting) {
            Ok(given) => self.overrides.push(given),
            Err(error) => self.refusals.push(*error),
        }
    }

    pub fn read_setting(&mut self, setting: &str) -> Result<Override, Fault> {
        let id = self.sources.add(Source::new("--set", setting));
        let whole = self.sources.whole(id);
        let text = self.sources.get(id).text();
        let Some((name, _)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Diagnostic::new(Code::BadOption, "`--set` takes a name, `=` and a value")
                .at(whole, "not NAME=VALUE")
                .help("for example, `--set n=5`")
                .into());
        };
        let value = parse_expression(&self.sources, id.span(name.len() + 1..text.len()));
        let value = value.map_err(|error| error.help(SETTING_HELP))?;
        Ok(Override {
            name: Text { text: name.trim().nfc().collect(), span: id.span(0..name.len()) },
            value: OverrideValue::Written(value),
        })
    }

    /// For a question about distances alone: no goal is needed, and of two moves the cheaper counts.
    pub fn ignore_goal(&mut self) {
        self.file.ignores_goal = true;
    }

    /// The names of the file's own.
    pub fn heuristics(&self) -> Vec<String> {
        heuristics::definitions(&self.file).iter().map(|definition| definition.name.to_owned()).collect()
    }

    /// The file's own, and then the built-in ones that suit its kind.
    pub fn heuristics_on_offer(&self) -> Vec<String> {
        let is_maze = self.file.kind() == Kind::Maze;
        let built_in = BuiltInHeuristic::NAMES.iter().filter(|name| is_maze || heuristics::is_trusted(name));
        self.heuristics().into_iter().chain(built_in.map(|&name| name.into())).unique().collect()
    }

    /// Searches by this heuristic from now on. Any text that names none is an expression.
    pub fn choose_heuristic(&mut self, given: &str) {
        self.heuristic = Some(given.into());
        if self.heuristics().iter().any(|name| name == given) || heuristics::is_trusted(given) {
            return;
        }
        let id = self.sources.add(Source::new("--heuristic", given));
        let span = self.sources.whole(id);
        let formula = match parse_expression(&self.sources, span) {
            Ok(formula) => formula,
            Err(error) => {
                self.refusals.push(error.help("give a heuristic's name, or an expression"));
                return;
            }
        };
        let is_declared =
            |word: &str| self.names().symbols.iter().any(|symbol| symbol.name.eq_ignore_ascii_case(word));
        if let Some(word) = formula.as_name()
            && BuiltInHeuristic::named(word).is_none()
            && !is_declared(word)
        {
            let unknown =
                Diagnostic::new(Code::UnknownName, format!("there is no heuristic called `{word}`"));
            let help = format!("it can be {}, or an expression", choices(self.heuristics_on_offer()));
            self.refusals.push(unknown.at(span, "not in the file").help(help));
            return;
        }
        let name = Some(Text { text: given.into(), span });
        let kind = StatementKind::Heuristic(Heuristic { name, body: HeuristicBody::Formula(formula) });
        self.file.statements.push(Statement::implied(kind, span));
    }

    /// A warning for each `param` that is set twice, with `further` settings after its own.
    pub fn repeated_settings(&self, further: &[&Override]) -> Vec<Diagnostic> {
        let mut found = Diagnostics::default();
        resolve(&self.file, &[], &self.overrides_and(further), &mut found);
        found.into_sorted().into_iter().filter(|diagnostic| diagnostic.code == Code::SetTwice).collect()
    }

    pub(super) fn overrides_and<'a>(&'a self, further: &[&'a Override]) -> Vec<&'a Override> {
        self.overrides.iter().chain(further.iter().copied()).collect()
    }
}
