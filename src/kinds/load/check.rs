//! From a file that has been read to its model, or to its errors.

use std::sync::Arc;

use itertools::Itertools;

use super::{Parsed, Puzzle};
use crate::diagnostic::{Code, Diagnosis, Diagnostic, Diagnostics, SourceId, Span};
use crate::expr::{Lowerer, Names, Override, resolve};
use crate::kinds::corrections::{self, Reading};
use crate::kinds::sentences::{Sentences, Subject, plain_harm};
use crate::kinds::unused::unused;
use crate::kinds::{Error, Expectation, Model, custom, graph, maze, river};
use crate::limits::{Limits, Stop};
use crate::search::SearchError;
use crate::syntax::advice::Context;
use crate::syntax::ast::{Kind, Statement, StatementKind, Target, Text};
use crate::syntax::is_graph;

/// A search meets any fault in the rest.
const MOST_STARTS_TRIED: usize = 1_000;

struct Checked {
    /// Absent if there is an error.
    model: Option<Arc<dyn Model>>,
    expectations: Vec<Expectation>,
    sentences: Sentences,
    names: Names,
    diagnostics: Vec<Diagnostic>,
}

fn check_kind(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<Arc<dyn Model>> {
    Some(match lowerer.file.kind() {
        Kind::River => Arc::new(river::check(lowerer, heuristic)?),
        Kind::Maze => maze::check(lowerer, heuristic)?,
        Kind::Custom => Arc::new(custom::check(lowerer, heuristic)?),
        Kind::Graph => Arc::new(graph::check(lowerer, heuristic)?),
    })
}

impl Parsed {
    pub fn check(&self, limits: &Limits) -> Result<Puzzle, Error> {
        self.check_with(&[], self.level, limits)
    }

    pub fn check_with(
        &self,
        further: &[&Override],
        level: Option<usize>,
        limits: &Limits,
    ) -> Result<Puzzle, Error> {
        self.check_part(&self.file.expectations, further, level, limits)
    }

    /// The puzzle under one `expect` line's settings, with that line as its only expectation.
    pub fn check_for_expectation(
        &self,
        number: usize,
        with: &[Override],
        limits: &Limits,
    ) -> Result<Puzzle, Error> {
        self.check_part(
            &self.file.expectations[number..=number],
            &with.iter().collect_vec(),
            self.level,
            limits,
        )
    }

    /// With no advice. `None` if there is an error, or more warnings than these.
    pub(super) fn model(&self, warnings: usize, limits: &Limits) -> Result<Option<Arc<dyn Model>>, Stop> {
        let checked = self.lower(&[], &self.overrides_and(&[]), self.level, limits)?;
        let found = checked.diagnostics.iter().filter(|found| found.code != Code::Unused);
        Ok(checked.model.filter(|_| found.count() <= warnings))
    }

    fn check_part(
        &self,
        expect_lines: &[Statement],
        further: &[&Override],
        level: Option<usize>,
        limits: &Limits,
    ) -> Result<Puzzle, Error> {
        limits.check()?;
        let overrides = self.overrides_and(further);
        let checked = self.lower(expect_lines, &overrides, level, limits)?;
        let try_text = |text: String, limits: &Limits| {
            let parsed = self.rewritten(text, limits)?;
            Ok(parsed.reading(parsed.lower(&parsed.file.expectations, &overrides, level, limits)?))
        };
        let text = self.sources.main().text();
        let Some(model) = checked.model.clone().filter(|_| self.refusals.is_empty()) else {
            let reading = self.reading(checked);
            if self.is_bare() {
                return Err(self.invalid(reading.errors));
            }
            return Err(self.invalid(corrections::advised(text, reading, &try_text, limits)));
        };
        Ok(Puzzle {
            title: self.title(),
            model,
            rules: self.rules(),
            rules_in_words: self.rules_in_words(&checked.sentences),
            sentences: checked.sentences.into(),
            expectations: checked.expectations.into(),
            warnings: corrections::with_fixes_tried(text, checked.diagnostics, &try_text, limits),
            sources: self.sources.clone(),
        })
    }

    /// The same file with other text.
    fn rewritten(&self, text: String, limits: &Limits) -> Result<Self, Stop> {
        let mut parsed =
            Self::statements_in(self.sources.with_main(text), SourceId::MAIN, limits)?.screened();
        parsed.share_data(self, limits)?;
        parsed.file.ignores_goal = self.file.ignores_goal;
        if let Some(drawing) = self.drawing {
            parsed.use_drawing(drawing);
            parsed.file.is_drawing_replaced = self.file.is_drawing_replaced;
        }
        Ok(parsed)
    }

    fn lower(
        &self,
        expect_lines: &[Statement],
        overrides: &[&Override],
        level: Option<usize>,
        limits: &Limits,
    ) -> Result<Checked, Stop> {
        let mut found = Diagnostics::default();
        let names = resolve(&self.file, expect_lines, overrides, &mut found);
        let mut lowerer = Lowerer::new(&self.file, &self.sources, &names, &mut found, limits);
        lowerer.number_sides_and_attributes();
        lowerer.declare_drawing(level);
        lowerer.declare_constants(overrides);
        let mut model = check_kind(&mut lowerer, self.heuristic.as_deref());
        let sentences = Sentences::of(&lowerer);
        let mut expectations = vec![];
        for line in expect_lines {
            if let StatementKind::Expect(expect) = &line.kind {
                expectations.extend(lowerer.attempt(|lowerer| Expectation::new(lowerer, expect, line.span)));
            }
        }
        if let Some(stop) = lowerer.stopped {
            return Err(stop);
        }

        let mut diagnostics = self.diagnostics.clone();
        if let Some(model) = model.as_ref().filter(|_| !diagnostics.has_errors() && !found.has_errors()) {
            found.extend(unused(&names).chain(self.check_start(&**model)));
        }
        if diagnostics.has_errors() || found.has_errors() {
            model = None;
        }
        // What lies in a damaged statement may only be an effect of another error.
        let is_damaged = |span: Span| self.file.damage.spans.iter().any(|damaged| damaged.contains(span));
        diagnostics
            .extend(found.into_sorted().into_iter().filter(|found| !found.span().is_some_and(is_damaged)));
        Ok(Checked { model, expectations, sentences, names, diagnostics: diagnostics.into_sorted() })
    }

    fn reading(&self, checked: Checked) -> Reading {
        let text = self.sources.get(self.home).text();
        let kind = if is_graph(text) { Some(Kind::Graph) } else { self.apparent_kind };
        let names = checked.names.symbols.iter().map(|symbol| symbol.name.as_str());
        let names = names.chain(self.file.node_declarations().map(|node| self.file.name_of(node)));
        let statements = self.file.statements.iter().chain(&self.file.expectations);
        Reading {
            errors: checked.diagnostics.into_iter().filter(Diagnostic::is_error).collect(),
            statements: statements
                .map(|statement| statement.span)
                .chain(self.file.continuations.iter().copied())
                .chain(self.file.damage.spans.clone())
                .collect(),
            context: Context::new(&self.file, text, kind, names),
            has_puzzle: !self.file.statements.is_empty(),
            model: checked.model,
        }
    }

    fn invalid(&self, errors: Vec<Diagnostic>) -> Error {
        let mut diagnostics = Diagnostics::default();
        diagnostics.extend(self.refusals.iter().cloned().chain(errors));
        let mut diagnostics = diagnostics.into_sorted();
        if let Some((first, note)) = diagnostics.first_mut().zip(self.note.as_ref()) {
            first.add_help(note);
        }
        Error::Invalid(Diagnosis { diagnostics, sources: self.sources.clone() })
    }

    fn title(&self) -> Option<String> {
        self.file.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Title(title) => Some(title.text.clone()),
            _ => None,
        })
    }

    fn rules(&self) -> Vec<Span> {
        use StatementKind::{Cost, Def, EachCrossing, EachStep, Goal, Group, Move, Route, Rule};
        let is_rule = |statement: &&Statement| {
            matches!(
                statement.kind,
                Rule(_)
                    | Move(_)
                    | Def { .. }
                    | Group { .. }
                    | Route { .. }
                    | Cost(_)
                    | EachCrossing(_)
                    | EachStep(_)
                    | Goal(Target::Condition(_))
            )
        };
        let is_set =
            |name: &Text| self.overrides.iter().any(|given| given.name.text.eq_ignore_ascii_case(&name.text));
        let is_own_param = |statement: &&Statement| matches!(&statement.kind, StatementKind::Param(param) if !is_set(&param.name));
        let statements = self.file.statements.iter();
        let settings = self.overrides.iter().map(|given| self.sources.whole(given.name.span.source));
        let params = statements.clone().filter(is_own_param).map(Statement::whole_span).chain(settings);
        params.chain(statements.filter(is_rule).map(Statement::whole_span)).collect()
    }

    fn rules_in_words(&self, sentences: &Sentences) -> Vec<String> {
        let plain = self.file.statements.iter().filter_map(|statement| plain_harm(statement, &self.sources));
        plain.chain(sentences.on(Subject::Rule).map(|said| said.text.clone())).unique().collect()
    }

    /// Tries the goal on the starts, where it should neither hold nor fault.
    fn check_start(&self, model: &dyn Model) -> Option<Diagnostic> {
        if self.file.ignores_goal {
            return None;
        }
        let verdicts = model.starts().iter().map(|start| model.is_goal(start));
        match verdicts.take(MOST_STARTS_TRIED).find(|verdict| !matches!(verdict, Ok(false)))? {
            Ok(true) => {}
            Err(SearchError::Fault(fault)) => return Some(fault.diagnostic),
            Ok(false) | Err(SearchError::Stopped(_)) => return None,
        }
        let warning = Diagnostic::new(Code::StartIsGoal, "the start is already the goal")
            .help("the solution will have no moves; check the start and the goal");
        match self.file.statements.iter().find(|statement| matches!(statement.kind, StatementKind::Goal(_))) {
            Some(goal) => Some(warning.at(goal.span, "this holds from the start")),
            None => Some(warning),
        }
    }
}
