//! `run`, for every host: searches, tells a report as it goes, and keeps the solutions that a page needs.

use std::cell::OnceCell;
use std::io;

use super::trace::Tracer;
use super::{Ending, RunOptions, RunReport};
use crate::analysis::explain::{Explanation, explain};
use crate::analysis::order::OrderRecorder;
use crate::analysis::salvage::{Answer, Salvage, salvage, solve_or_salvage};
use crate::analysis::{AllSolutions, Solution, Strategy, solve, solve_observed};
use crate::kinds::Puzzle;
use crate::limits::{Limits, Stop};
use crate::search::{LowerBounds, Meter, SearchError};

pub struct Run<'a> {
    puzzle: &'a Puzzle,
    options: RunOptions,
    meter: Meter,
    explanation: OnceCell<Explanation>,
    /// Whether anyone still reads the report.
    pub is_read: &'a dyn Fn() -> bool,
    pub most_listed: u64,
    pub shown: Shown,
    /// What `auto` had proved, where a host could stop it only by ending it. It is not run again.
    pub stopped_at: Option<LowerBounds>,
}

/// The solutions so far.
pub struct Shown {
    pub count: usize,
    pub kept: Vec<Solution>,
    pub most_kept: usize,
}

impl<'a> Run<'a> {
    pub fn new(puzzle: &'a Puzzle, options: RunOptions, limits: &Limits) -> Self {
        Self {
            puzzle,
            options,
            meter: puzzle.model.meter(limits),
            explanation: OnceCell::new(),
            is_read: &|| true,
            most_listed: u64::MAX,
            stopped_at: None,
            shown: Shown { count: 0, kept: vec![], most_kept: 1 },
        }
    }

    pub fn search(&mut self, report: &mut dyn RunReport) -> io::Result<Ending> {
        let searched = if self.options.all { self.list(report) } else { self.solve(report) };
        match searched {
            Ok(ending) => Ok(ending),
            Err(Failure::Search(error)) => Ok(Ending::Unanswered(self.puzzle.blame(error))),
            Err(Failure::Writing(failure)) => Err(failure),
        }
    }

    pub fn finish(&self, ending: &Ending, report: &mut dyn RunReport) -> io::Result<()> {
        report.finish(ending, &self.meter, &|| self.explanation())
    }

    /// Of an unsolvable puzzle.
    pub fn explanation(&self) -> &Explanation {
        self.explanation.get_or_init(|| explain(self.puzzle, &self.meter.limits))
    }

    fn solve(&mut self, report: &mut dyn RunReport) -> Result<Ending, Failure> {
        let model = &*self.puzzle.model;
        let answer = if self.options.trace || self.options.order {
            Answer::Proved(self.solve_watched(report)?)
        } else if let Some(proved) = self.stopped_at {
            salvage(model, Stop::Interrupted, proved, &self.meter.limits)
        } else if self.options.plan.strategy == Strategy::Auto {
            solve_or_salvage(model, &mut self.meter)?
        } else {
            Answer::Proved(solve(model, self.options.plan, &self.meter)?)
        };
        match answer {
            Answer::Proved(None) => Ok(Ending::Unsolvable),
            Answer::Proved(Some(solution)) => {
                Ok(self.shown.add(solution, report, &self.meter)?.map_or(Ending::Solved, Ending::CutShort))
            }
            Answer::Stopped(Salvage { stop, solution, lower_bound }) => {
                let found = solution.as_ref().map(Solution::figures);
                if let Some(solution) = solution {
                    report.stopped_short();
                    self.shown.add(solution, report, &self.meter)?;
                }
                Ok(Ending::Unproved { stop, found, lower_bound })
            }
        }
    }

    fn solve_watched(&self, report: &mut dyn RunReport) -> Result<Option<Solution>, Failure> {
        let Self { options, meter, .. } = self;
        let model = &*self.puzzle.model;
        let mut observers = (
            options.trace.then(|| Tracer::new(model, options.plan, meter, &mut *report, self.is_read)),
            options.order.then(|| OrderRecorder::new(model.start(), meter)),
        );
        let solved = solve_observed(model, options.plan, meter, &mut observers);
        let (tracer, recorder) = observers;
        if let Some(failure) = tracer.and_then(|tracer| tracer.failure) {
            return Err(failure.into());
        }
        if let Some(recorder) = recorder
            && !matches!(solved, Err(SearchError::Fault(_)))
        {
            report.order(&recorder.finish(&solved), &meter.renewed(&meter.limits.with_grace()))?;
        }
        Ok(solved?)
    }

    fn list(&mut self, report: &mut dyn RunReport) -> Result<Ending, Failure> {
        let Self { options, meter, shown, .. } = self;
        let model = &*self.puzzle.model;
        let mut space = model.space(meter)?;

        let mut solutions = AllSolutions::new(model, &mut space, options.plan, options.only_optimal, meter)?;
        for listed in 0..self.most_listed {
            let Some(solution) = solutions.next_solution()? else {
                return Ok(if listed == 0 { Ending::Unsolvable } else { Ending::Solved });
            };
            if let Some(stop) = shown.add(solution, report, meter)? {
                return Ok(Ending::CutShort(stop));
            }
            if !(self.is_read)() && shown.kept.len() == shown.most_kept {
                return Ok(Ending::MoreSolutions);
            }
        }
        // All that was asked for is there, so a limit met while looking for one more changes nothing.
        Ok(if let Ok(None) = solutions.next_solution() { Ending::Solved } else { Ending::MoreSolutions })
    }
}

impl Shown {
    /// Returns the limit that cut the solution short, if one did.
    fn add(
        &mut self,
        solution: Solution,
        report: &mut dyn RunReport,
        meter: &Meter,
    ) -> io::Result<Option<Stop>> {
        let writing = meter.renewed(&meter.limits.with_grace());
        let written = report.solution(&solution, &writing);
        self.count += 1;
        if self.kept.len() < self.most_kept {
            self.kept.push(solution);
        }
        written.map(|()| writing.stop())
    }
}

enum Failure {
    Search(SearchError),
    Writing(io::Error),
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Search(error)
    }
}

impl From<io::Error> for Failure {
    fn from(failure: io::Error) -> Self {
        Self::Writing(failure)
    }
}
