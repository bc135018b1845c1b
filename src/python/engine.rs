//! One puzzle, and the questions that Python may ask of it. Long answers are the command's JSON.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::estimator::Estimator;
use super::interruptibly;
use super::state::State;
use crate::analysis::Solution;
use crate::analysis::verify::verify_each;
use crate::cli::embedded::{parse, plan_and_limits};
use crate::diagnostic::{Source, render};
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::report::json::{self, JsonRun};
use crate::report::marks::Mark;
use crate::report::page::{Contents, page};
use crate::report::{Ending, Run, RunOptions};
use crate::search::{Cost, Meter, States};

#[pyclass(frozen, module = "puzzle_dsl._native")]
pub struct Engine {
    puzzle: Arc<Puzzle>,
    /// The same for two loads of one puzzle, so that their states are equal.
    identity: u64,
    estimator: OnceLock<Estimator>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        python: Python,
        path: PathBuf,
        text: Option<String>,
        settings: Vec<String>,
        heuristic: Option<String>,
    ) -> PyResult<Self> {
        interruptibly(python, Limits::default(), move |limits| {
            let mut parsed = parse(&path, text, settings, limits)?;
            let mut identity = DefaultHasher::new();
            parsed.sources.texts().for_each(|text| text.hash(&mut identity));
            if let Some(heuristic) = &heuristic {
                parsed.choose_heuristic(heuristic);
            }
            let puzzle = parsed.check(limits)?;
            Ok(Self { puzzle: Arc::new(puzzle), identity: identity.finish(), estimator: OnceLock::new() })
        })
    }

    fn title(&self) -> Option<String> {
        self.puzzle.title.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.puzzle.warnings.iter().map(|warning| render(warning, &self.puzzle.sources, false)).collect()
    }

    fn starts(&self) -> Vec<State> {
        self.puzzle.model.starts().iter().map(|start| self.state(start.to_vec())).collect()
    }

    fn is_goal(&self, state: &State) -> PyResult<bool> {
        Ok(self.puzzle.model.is_goal(self.words(state)?).map_err(|error| self.puzzle.blame(error))?)
    }

    fn successors(&self, python: Python, state: &State) -> PyResult<Vec<(String, State, Py<PyAny>)>> {
        let attempts = self.puzzle.model.attempts(self.words(state)?, usize::MAX, &self.meter());
        let attempts = attempts.map_err(|error| self.puzzle.blame(error))?.into_iter();
        let legal = attempts.filter_map(|attempt| Some((attempt.name, attempt.result.ok()?)));
        legal
            .map(|(name, next)| Ok((name.to_string(), self.state(next.state), number(python, next.cost)?)))
            .collect()
    }

    fn estimate(&self, python: Python, state: &State) -> PyResult<Py<PyAny>> {
        if self.estimator.get().is_none() {
            _ = self.estimator.set(Estimator::of(self.puzzle.clone())?);
        }
        number(python, self.estimator.get().expect("it was just set").estimate(python, self.words(state)?)?)
    }

    /// The document of `run --json`, and the states of its solution.
    fn solve(&self, python: Python, options: Vec<String>) -> PyResult<(String, Vec<State>)> {
        let (plan, limits) = plan_and_limits(&options).map_err(PyValueError::new_err)?;
        let (plan, puzzle) = (plan?, self.puzzle.clone());
        let (document, solutions) = interruptibly(python, limits, move |limits| {
            let options = RunOptions {
                plan,
                order: false,
                all: false,
                only_optimal: false,
                summary: false,
                trace: false,
            };
            let mut document = vec![];
            let mut report = JsonRun::begin(&mut document, &puzzle, options)?;
            let mut run = Run::new(&puzzle, options, limits);
            let ending = run.search(&mut report)?;
            if let Ending::Unanswered(error) = &ending
                && error.diagnosis().is_some()
            {
                return Err(error.clone().into());
            }
            run.finish(&ending, &mut report)?;
            Ok((String::from_utf8(document)?, run.shown.kept))
        })?;
        let states = solutions.iter().flat_map(|solution| solution.path.iter());
        Ok((document, states.map(|state| self.state(state.to_vec())).collect()))
    }

    /// The document of `verify --json`. With `order`, the options name the strategy.
    fn verify(&self, python: Python, answer: String, options: Vec<String>, order: bool) -> PyResult<String> {
        let (plan, limits) = plan_and_limits(&options).map_err(PyValueError::new_err)?;
        let (plan, puzzle) = (plan?, self.puzzle.clone());
        interruptibly(python, limits, move |limits| {
            let answers = std::iter::once(Ok(Source::new("answer", answer)));
            let mark = match verify_each(&puzzle, order.then_some(plan), answers, limits).remove(0) {
                Ok(verdict) => json::mark(Mark::of(&puzzle, &verdict)),
                Err(error) if error.diagnosis().is_some() => return Err(error.into()),
                Err(stop) => json::mark(Mark::Unjudged(&stop)),
            };
            Ok(json::encode(&mark))
        })
    }

    /// The page that replays a solution through these states.
    fn page(&self, states: Vec<PyRef<State>>) -> PyResult<String> {
        let (model, meter) = (&*self.puzzle.model, self.meter());
        let words: Vec<&[u64]> = states.iter().map(|state| self.words(state)).collect::<PyResult<_>>()?;
        let path = States::from_words(model.start().len(), words.concat());
        let drawn = Solution::replayed(model, path, &meter).and_then(|solution| {
            page(
                &self.puzzle,
                &Contents { solutions: &[solution], found: 1, ..Contents::default() },
                &meter.limits,
            )
        });
        Ok(drawn.map_err(|error| self.puzzle.blame(error))?)
    }
}

impl Engine {
    fn state(&self, words: Vec<u64>) -> State {
        State { puzzle: self.puzzle.clone(), identity: self.identity, words }
    }

    fn words<'s>(&self, state: &'s State) -> PyResult<&'s [u64]> {
        if state.identity != self.identity {
            return Err(PyValueError::new_err("this state belongs to another puzzle"));
        }
        Ok(&state.words)
    }

    fn meter(&self) -> Meter {
        self.puzzle.model.meter(&Limits::default())
    }
}

/// An `int` wherever it is whole.
fn number(python: Python, cost: Cost) -> PyResult<Py<PyAny>> {
    if cost == Cost::of(cost.whole) {
        cost.whole.into_py_any(python)
    } else {
        cost.to_f64().into_py_any(python)
    }
}
