//! `puzzle run`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::options::{Searching, StrategyChoice};
use super::{CommandError, Finished, Session, Status, files};
use crate::analysis::explain::explain;
use crate::analysis::{Detail, Solution, Solutions, Verdict, solve_observed};
use crate::kinds::Puzzle;
use crate::report::json::JsonRun;
use crate::report::text::{TextRun, stopped};
use crate::report::trace::Tracer;
use crate::report::{Ending, RunOptions, RunReport, page};
use crate::search::{Meter, SearchError};

/// Solve a puzzle and show the solution
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle run farmer.puzzle --bfs\n  puzzle run farmer.puzzle --all --html farmer.html\n  puzzle run maze.txt --wall 1 --start 0,0 --goal -1,-1"
)]
pub struct RunArgs {
    /// List every solution
    #[arg(long)]
    all: bool,

    /// Stop after N solutions
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// List only the cheapest solutions
    #[arg(long, requires = "all")]
    optimal: bool,

    /// Show each step of the search
    #[arg(long, conflicts_with = "all")]
    trace: bool,

    /// Show the verdict and the figures, without the moves
    #[arg(long)]
    summary: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Also write a page that replays the solution and the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyChoice,

    #[command(flatten)]
    searching: Searching,
}

/// A search's result, inside that of showing it.
type Shown<T> = io::Result<Result<T, SearchError>>;

impl RunArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, self.json);
        let puzzle = self.input.load(session)?;
        let strategy = self.strategy.0.unwrap_or_default();
        let strategy = if self.trace { strategy.watchable(&puzzle.model) } else { strategy };
        let options = RunOptions {
            strategy,
            all: self.all,
            only_cheapest: self.optimal,
            summary: self.summary,
            trace: self.trace,
        };
        let (limits, mut kept) = (session.limits.clone(), vec![]);

        let mut report: Box<dyn RunReport> = match self.json {
            true => Box::new(JsonRun::begin(&mut session.out, &puzzle, options)?),
            false => Box::new(TextRun::begin(session.printer(), &puzzle, options)?),
        };
        let meter = Meter::new(&limits);
        let searched = if self.all {
            self.list(&puzzle, options, &meter, &mut *report, &mut kept)?
        } else {
            self.solve(&puzzle, options, &meter, &mut *report, &mut kept)?
        };
        let ending = searched.unwrap_or_else(|error| match error {
            SearchError::Stopped(stop) => Ending::Stopped(stop),
            SearchError::Fault(fault) => Ending::Fault(puzzle.blame(*fault)),
        });
        report.finish(&ending, meter.stats(), &|| explain(&puzzle, &limits))?;
        drop(report);

        let (status, verdict) = match ending {
            Ending::Solved | Ending::MoreSolutions => (Status::Success, None),
            Ending::Unsolvable => (Status::No, Some("This puzzle is unsolvable.".into())),
            Ending::Stopped(stop) => (stop.into(), Some(stopped(stop))),
            Ending::Fault(_) if self.json => return Ok(Status::Wrong),
            Ending::Fault(invalid) => return Err(CommandError::Fault(invalid)),
        };
        if let Some(path) = &self.html {
            let page = page::page(&puzzle, strategy, &kept, verdict, &Meter::new(&limits));
            if let Err(unwritten) = files::write_output(path, &self.input.file, &page) {
                session.show(&unwritten.diagnostics, &unwritten.sources);
                return Ok(Status::Wrong);
            }
        }
        Ok(status)
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        options: RunOptions,
        meter: &Meter,
        report: &mut dyn RunReport,
        kept: &mut Vec<Solution>,
    ) -> Shown<Ending> {
        let mut tracer = Tracer::new(puzzle.model.rules(), meter, report);
        let detail = if self.summary && self.html.is_none() { Detail::Figures } else { Detail::Moves };
        let verdict = solve_observed(
            &puzzle.model,
            options.strategy,
            detail,
            meter,
            self.trace.then_some(&mut tracer as _),
        );
        tracer.failure.map_or(Ok(()), Err)?;
        Ok(match verdict {
            Ok(Verdict::Solved(solution)) => {
                self.show(solution, report, kept).map(|()| Ok(Ending::Solved))?
            }
            other => other.map(|_| Ending::Unsolvable),
        })
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        options: RunOptions,
        meter: &Meter,
        report: &mut dyn RunReport,
        kept: &mut Vec<Solution>,
    ) -> Shown<Ending> {
        let mut written = Ok(());
        let mut list = || {
            let mut space = puzzle.model.space(meter)?;
            let mut solutions =
                Solutions::new(&puzzle.model, &mut space, options.strategy, self.optimal, meter)?;
            for listed in 0..self.limit.unwrap_or(u64::MAX) {
                let Some(solution) = solutions.next_solution()? else {
                    return Ok(if listed == 0 { Ending::Unsolvable } else { Ending::Solved });
                };
                written = self.show(solution, report, kept);
                if written.is_err() {
                    return Ok(Ending::MoreSolutions);
                }
            }
            // All that was asked for is there, so a limit met while looking for one more changes nothing.
            Ok(if let Ok(None) = solutions.next_solution() { Ending::Solved } else { Ending::MoreSolutions })
        };
        let ending = list();
        written.map(|()| ending)
    }

    fn show(
        &self,
        solution: Solution,
        report: &mut dyn RunReport,
        kept: &mut Vec<Solution>,
    ) -> io::Result<()> {
        report.solution(&solution)?;
        kept.extend((self.html.is_some() && kept.len() < page::MOST_SOLUTIONS).then_some(solution));
        Ok(())
    }
}
