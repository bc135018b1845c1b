//! Solving, watching, tracing and comparing, as the commands do.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::answer::{Answer, remedy};
use super::host;
use super::problems::Offsets;
use crate::analysis::choices::{COURSES, Choices};
use crate::analysis::compare::compare;
use crate::analysis::expectations::{Check, Finding, check_expectation};
use crate::analysis::order::OrderRecorder;
use crate::analysis::{Plan, Solution, solve_observed};
use crate::kinds::{Error, Parsed, Puzzle};
use crate::limits::Limits;
use crate::report::page::{Contents, Data, Totals};
use crate::report::text::{self, Printer, TextRun, Tone, Transcript};
use crate::report::{Ending, Run, RunOptions};
use crate::search::{Cost, LowerBounds};

const TIME_AFTER_STOP: Duration = Duration::from_millis(1_500);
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
    /// What the same question had proved when the user stopped it: a cost, and a number of steps.
    #[serde(rename = "stoppedAt")]
    stopped_at: Option<(i64, u64)>,
}

impl Question {
    pub fn limits(&self) -> Limits {
        host::limits(self.memory)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.parsed()?.check(&self.limits())
    }

    fn parsed(&self) -> Result<Parsed, Error> {
        let mut parsed = Parsed::new(host::source(&self.text), &host::file, &self.limits())?;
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
        let mut data = Data::of(puzzle, contents, &self.limits()).map_err(|error| puzzle.blame(error))?;
        data.take_fault().map_or_else(|| Ok(json!(data)), Err)
    }

    pub fn solve(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let (answer, found) = self.run(&puzzle, RunOptions { plan: self.plan()?, ..RunOptions::default() });
        if found.is_empty() {
            return Ok(answer);
        }
        let replay = Contents { solutions: &found, ..Contents::default() };
        Ok(Answer { data: Some(self.data(&puzzle, &replay)?), ..answer })
    }

    /// The search ends with its transcript, if that fills up first. There may then be no verdict.
    fn run(&self, puzzle: &Puzzle, options: RunOptions) -> (Answer, Vec<Solution>) {
        let time = if self.stopped_at.is_some() { TIME_AFTER_STOP } else { Duration::MAX };
        let mut run = Run::new(puzzle, options, &self.limits().within(time));
        run.stopped_at = self.stopped_at.map(|(cost, steps)| LowerBounds { cost: Cost::of(cost), steps });
        let mut ending = None;
        let transcript = Transcript::of(|out| {
            let mut report = TextRun::begin(Printer::transcribing(out), puzzle, options)?;
            let ending = ending.insert(run.search(&mut report)?);
            run.finish(ending, &mut report)
        });
        let found = run.shown.kept;
        let answer = match ending {
            Some(Ending::Unproved { stop, found: figures, lower_bound }) => {
                let model = &*puzzle.model;
                let mut verdict = text::unproved(model, stop, figures, lower_bound) + remedy(stop);
                if options.plan.might_gain_by_heuristic(model, stop) {
                    verdict += " A* goes by the file's heuristic, and may need far less.";
                }
                return (Answer { verdict: Some((Tone::Unsure, verdict)), ..Answer::default() }, found);
            }
            Some(Ending::Unanswered(error)) if !options.trace => return (Answer::failure(&error), found),
            Some(Ending::Unanswered(error)) => Answer::failure(&error),
            None if found.is_empty() => Answer::default(),
            _ => Answer { verdict: Some(text::verdict(&*puzzle.model, found.first())), ..Answer::default() },
        };
        (Answer { transcript: Some(transcript), ..answer }, found)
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

    pub fn trace(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let plan = self.plan()?.watchable(&*puzzle.model);
        let (mut answer, _) =
            self.run(&puzzle, RunOptions { plan, trace: true, order: true, ..RunOptions::default() });
        answer.verdict.get_or_insert_with(|| (Tone::Plain, format!("{}: its first steps.", plan.title())));
        Ok(answer)
    }

    /// Each strategy's search, to replay.
    pub fn watch(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let objective = puzzle.model.objective();
        let mut plans = self.choices().plans_to_compare(objective);
        // The lanes were chosen for any puzzle, and one that this one refuses is not to hide the others.
        if plans.iter().any(|plan| !plan.contradicts(objective)) {
            plans.retain(|plan| !plan.contradicts(objective));
        }
        let contents = Contents { plans: &plans, ..Contents::default() };
        Ok(Answer { data: Some(self.data(&puzzle, &contents)?), ..Answer::default() })
    }

    /// The order of expansion, as far as a moment's search goes.
    pub fn order(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let (model, limits) = (&*puzzle.model, self.limits());
        let plan = self.plan()?.watchable(model);
        let meter = model.meter(&limits.within(TIME_TO_TEST));
        let mut recorder = OrderRecorder::new(model.start(), &meter);
        let solved = solve_observed(model, plan, &meter, &mut recorder);
        let order = recorder.finish(&solved);
        let transcript = Transcript::of(|out| {
            text::order(&mut Printer::transcribing(out), model, plan, &order, &model.meter(&limits))
        });
        Ok(Answer { transcript: Some(transcript), ..Answer::default() })
    }

    pub fn compare(&self) -> Result<Answer, Error> {
        let puzzle = self.puzzle()?;
        let plans = self.choices().plans_to_compare(puzzle.model.objective());
        let comparison =
            compare(&*puzzle.model, &plans, false, &self.limits()).map_err(|error| puzzle.blame(error))?;
        let audit =
            |found| Transcript::of(|out| text::audit(&mut Printer::transcribing(out), &puzzle, found));
        Ok(Answer {
            totals: comparison
                .rows
                .iter()
                .map(|trial| (trial.plan.name(), json!(Totals::of(&*puzzle.model, trial))))
                .collect(),
            table: Some(text::comparison_table(&comparison)),
            transcript: comparison.heuristic.as_ref().map(audit),
            ..Answer::default()
        })
    }
}
