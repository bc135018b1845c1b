//! Solving, watching, tracing and comparing, as the commands do.

use std::cell::LazyCell;
use std::io;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::answer::{Answer, stopped};
use super::host;
use super::problems::Offsets;
use crate::analysis::choices::{COURSES, Choices};
use crate::analysis::compare::compare;
use crate::analysis::expectations::{Check, Finding, check_expectation};
use crate::analysis::explain::explain;
use crate::analysis::{Plan, Solution, solve};
use crate::kinds::{Error, Parsed, Puzzle};
use crate::limits::Limits;
use crate::report::page::{Contents, Data};
use crate::report::text::{self, Printer, TextRun, Tone, Transcript};
use crate::report::{Ending, RunOptions, RunReport, solve_reporting};
use crate::search::Meter;

/// For all the strategies together.
const TIME_TO_COMPARE: Duration = Duration::from_secs(20);
const TIME_TO_TEST: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
pub struct Question {
    text: String,
    strategies: Vec<String>,
    /// These two are empty where none is chosen.
    course: String,
    heuristic: String,
    /// In bytes.
    memory: u64,
}

type Searched = Result<Option<Solution>, Error>;

impl Question {
    pub fn limits(&self) -> Limits {
        host::limits(self.memory)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.parsed()?.check(&self.limits())
    }

    fn parsed(&self) -> Result<Parsed, Error> {
        let mut parsed = Parsed::new(host::source(&self.text), &host::no_drawings, &self.limits())?;
        if !self.heuristic.is_empty() {
            parsed.choose_heuristic(&self.heuristic);
        }
        Ok(parsed)
    }

    fn choices(&self) -> Choices {
        Choices {
            strategies: self.strategies.iter().filter_map(|name| name.parse().ok()).collect(),
            course: COURSES.iter().find(|(name, _)| *name == self.course).map(|&(_, course)| course),
            ..Choices::default()
        }
    }

    fn plan(&self) -> Result<Plan, Error> {
        Ok(self.choices().plan().map_err(|misfit| Error::unread("", *misfit))?.unwrap_or_default())
    }

    pub fn data(&self, puzzle: &Puzzle, contents: &Contents) -> Result<Json, Error> {
        Ok(json!(Data::of(puzzle, contents, &self.limits()).map_err(|error| puzzle.blame(error))?))
    }

    pub fn solve(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let model = &*puzzle.model;
        let plan = self.plan()?;
        let meter = model.meter(&self.limits());
        let searched = solve(model, plan, &meter).map_err(|error| puzzle.blame(error));
        let Ok(found) = &searched else { return Ok(outcome(&puzzle, plan, &searched)) };

        let transcript = Transcript::of(|out| {
            let mut report = TextRun::begin(
                Printer::transcribing(out),
                &puzzle,
                RunOptions { plan, ..RunOptions::default() },
            )?;
            conclude(&mut report, &puzzle, found.as_ref(), &meter)
        });
        let replay = Contents { solutions: found.as_slice(), ..Contents::default() };
        Ok(Answer {
            transcript: Some(transcript),
            data: if found.is_some() { Some(self.data(&puzzle, &replay)?) } else { None },
            ..outcome(&puzzle, plan, &searched)
        })
    }

    /// A warning for each `expect` line that is not shown to hold.
    pub fn test(&self) -> Result<Answer, Error> {
        let parsed = self.parsed()?;
        let puzzle = parsed.check(&self.limits())?;
        let limits = self.limits().within(TIME_TO_TEST);
        let offsets = Offsets::of(puzzle.sources.main().text());
        let mut problems = vec![];
        for (number, expectation) in puzzle.expectations.iter().enumerate() {
            let Check { line, text, finding } =
                check_expectation(&parsed, &puzzle, number, Plan::default(), &limits);
            let message = match finding {
                Ok(Finding::Holds) => continue,
                Ok(Finding::Fails(instead)) => format!("`{text}` does not hold: {instead}"),
                Err(Error::Stopped(_)) => format!("`{text}` is too much to check here"),
                Err(Error::Invalid(_) | Error::Fault(_)) => format!("`{text}` meets an error"),
            };
            let range = offsets.range(expectation.span);
            problems.push(json!({"severity": "warning", "message": message, "range": range, "line": line}));
        }
        Ok(Answer { problems, ..Answer::default() })
    }

    /// The search ends with its transcript, if that fills up first.
    pub fn trace(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let model = &*puzzle.model;
        let plan = self.plan()?.watchable(model);
        let options = RunOptions { plan, trace: true, order: true, ..RunOptions::default() };
        let meter = model.meter(&self.limits());
        let mut answer = Answer::default();
        let transcript = Transcript::of(|out| {
            let mut report = TextRun::begin(Printer::transcribing(out), &puzzle, options)?;
            let searched = solve_reporting(model, options, &meter, &mut report, &|| true)?
                .map_err(|error| puzzle.blame(error));
            answer = outcome(&puzzle, plan, &searched);
            searched.map_or(Ok(()), |found| conclude(&mut report, &puzzle, found.as_ref(), &meter))
        });
        answer.verdict.get_or_insert_with(|| (Tone::Plain, format!("{}: its first steps.", plan.title())));
        Ok(Answer { transcript: Some(transcript), ..answer })
    }

    /// Each strategy's search, to replay.
    pub fn watch(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let contents = Contents { plans: &self.choices().plans_to_compare(), ..Contents::default() };
        Ok(Answer { data: Some(self.data(&puzzle, &contents)?), ..Answer::default() })
    }

    pub fn compare(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let plans = self.choices().plans_to_compare();
        let comparison = compare(&*puzzle.model, &plans, false, &self.limits().within(TIME_TO_COMPARE))
            .map_err(|error| puzzle.blame(error))?;
        let audit =
            |found| Transcript::of(|out| text::audit(&mut Printer::transcribing(out), &puzzle, found));
        Ok(Answer {
            table: Some(text::comparison_table(&comparison)),
            transcript: comparison.heuristic.as_ref().map(audit),
            ..Answer::default()
        })
    }
}

fn outcome(puzzle: &Puzzle, plan: Plan, searched: &Searched) -> Answer {
    let verdict = match searched {
        Ok(found) => text::verdict(&*puzzle.model, found.as_ref()),
        Err(Error::Stopped(stop)) if plan.might_gain_by_heuristic(&*puzzle.model, *stop) => (
            Tone::Unsure,
            format!("{} A* goes by the file's heuristic, and may need far less.", stopped(*stop)),
        ),
        Err(error) => return Answer::failure(error),
    };
    Answer { verdict: Some(verdict), ..Answer::default() }
}

fn conclude(
    report: &mut TextRun,
    puzzle: &Puzzle,
    found: Option<&Solution>,
    meter: &Meter,
) -> io::Result<()> {
    if let Some(solution) = found {
        report.solution(solution, &meter.renewed(&meter.limits))?;
    }
    let ending = if found.is_some() { Ending::Solved } else { Ending::Unsolvable };
    report.finish(&ending, meter.stats(), &LazyCell::new(|| explain(puzzle, &meter.limits)))
}
