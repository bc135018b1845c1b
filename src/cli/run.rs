//! `puzzle run`.

use std::cell::LazyCell;
use std::io;
use std::ops::Deref;
use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::page::write_page;
use super::stdout::Stdout;
use super::strategy::StrategyOptions;
use super::{CommandError, Finished, Medium, Session, Status, output};
use crate::analysis::explain::{Explanation, explain};
use crate::analysis::{AllSolutions, Plan, Solution};
use crate::kinds::{Error, Puzzle};
use crate::limits::Stop;
use crate::report::json::{self, JsonRun};
use crate::report::page::Contents;
use crate::report::text::{Printer, TextRun, stopped};
use crate::report::{Ending, RunOptions, RunReport, page, solve_reporting};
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

    /// Give the order of expansion, the goal and the path
    #[arg(long, conflicts_with = "all")]
    order: bool,

    /// Show the verdict and the figures, without the moves
    #[arg(long)]
    summary: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Also write a page that replays the solution and the search; - prints only the page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl RunArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        // A bad plan fails only after `begin`, which settles whether that is told as JSON.
        let plan = self.plan();
        let mut options = RunOptions {
            plan: plan.as_ref().map_or(Plan::default(), |&plan| plan),
            order: self.order,
            all: self.all,
            only_cheapest: self.optimal,
            summary: self.summary,
            trace: self.trace,
        };
        let prints_page = self.prints_page();
        let medium = if prints_page && !self.json {
            Medium::File
        } else {
            Medium::text_or_json(self.json, json::blank::run(options))
        };
        session.begin(&self.limits, medium);
        self.strategy.warn_of_idle_heuristic(plan?, session);
        if prints_page && (self.json || self.trace || self.order) {
            return Err(CommandError::bad_option(
                "standard output cannot hold both the page and `--json`, `--trace` or `--order`",
                "give the page a file, as in `--html page.html`",
            ));
        }
        let puzzle = self.input.load_guided(self.strategy.heuristic.clone(), session)?;
        if let Some(path) = &self.html {
            output::check_destination(path, output::Format::HTML, &session.files)?;
        }
        if self.trace || self.order {
            options.plan = options.plan.watchable(&*puzzle.model);
        }

        let limits = session.limits.clone();
        let why = LazyCell::new(|| explain(&puzzle, &limits));
        let Searched { ending, kept, found } = self.search(&puzzle, options, &why, session)?;
        let has_more = matches!(ending, Ending::MoreSolutions);
        let (status, verdict) = match ending {
            Ending::Solved | Ending::MoreSolutions => (Status::Success, None),
            Ending::Unsolvable => (Status::No, Some("This puzzle is unsolvable.".into())),
            Ending::CutShort(stop) => (stop.into(), None),
            Ending::Unanswered(Error::Stopped(stop)) => (stop.into(), Some(stopped(stop))),
            Ending::Unanswered(_) if self.json => return Ok(Status::Wrong),
            Ending::Unanswered(fault) => return Err(fault.into()),
        };
        let Some(path) = &self.html else { return Ok(status) };
        let explanation = (status == Status::No).then(|| &*why);
        let contents = Contents {
            plans: &[options.plan],
            trials: &[],
            solutions: &kept,
            found,
            has_more,
            verdict,
            explanation,
        };
        Ok(status.max(write_page(path, &puzzle, &contents, session)?))
    }

    fn plan(&self) -> Result<Plan, CommandError> {
        if self.all && self.strategy.choices().has_conventions() {
            return Err(CommandError::bad_option(
                "`--all` lists every solution, whatever a search would prune, weigh or test first",
                "leave out `--all`, or keep only the strategy",
            ));
        }
        let plan = self.strategy.plan()?.unwrap_or_default();
        if self.all && plan.listing_order().is_none() {
            let message = format!("`{}` looks for one solution, so it cannot list them all", plan.name());
            return Err(CommandError::bad_option(
                message,
                "use `--bfs`, `--backtrack` or `--ucs` with `--all`",
            ));
        }
        Ok(plan)
    }

    fn prints_page(&self) -> bool {
        self.html.as_deref().is_some_and(output::is_stdout)
    }

    /// Shows the run as it goes.
    fn search(
        &self,
        puzzle: &Puzzle,
        options: RunOptions,
        why: &dyn Deref<Target = Explanation>,
        session: &mut Session,
    ) -> io::Result<Searched> {
        let limits = session.limits.clone();
        let out = session.out.clone();
        let mut nowhere = io::sink();
        let mut report: Box<dyn RunReport> = if self.json {
            Box::new(JsonRun::begin(&mut session.out, puzzle, options)?)
        } else if self.prints_page() {
            Box::new(TextRun::begin(
                Printer::new(&mut nowhere, false),
                puzzle,
                RunOptions { summary: true, ..options },
            )?)
        } else {
            Box::new(TextRun::begin(session.printer(), puzzle, options)?)
        };
        let meter = puzzle.model.meter(&limits);
        let keeps = if self.html.is_some() { page::MOST_SOLUTIONS } else { 0 };
        let most = self.limit.unwrap_or(if self.prints_page() { keeps as u64 } else { u64::MAX });
        let mut runner = Runner {
            puzzle,
            options,
            meter: &meter,
            report: &mut *report,
            out,
            keeps,
            kept: vec![],
            found: 0,
        };
        let searched = if self.all { runner.list(most) } else { runner.solve() };
        let ending = match searched {
            Ok(ending) => ending,
            Err(CommandError::Unanswered(error)) => Ending::Unanswered(error),
            Err(CommandError::Io(failure)) => return Err(failure),
        };
        runner.report.finish(&ending, meter.stats(), why)?;
        Ok(Searched { ending, kept: runner.kept, found: runner.found })
    }
}

struct Searched {
    ending: Ending,
    /// The solutions that a page needs, of so many that were found.
    kept: Vec<Solution>,
    found: usize,
}

/// A search, and the report that shows it as it goes.
struct Runner<'a> {
    puzzle: &'a Puzzle,
    options: RunOptions,
    meter: &'a Meter,
    report: &'a mut dyn RunReport,
    out: Stdout,
    /// So many solutions are kept for the page.
    keeps: usize,
    kept: Vec<Solution>,
    found: usize,
}

impl Runner<'_> {
    fn solve(&mut self) -> Result<Ending, CommandError> {
        let is_read = || self.out.is_read();
        let solved = solve_reporting(&*self.puzzle.model, self.options, self.meter, self.report, &is_read)?;
        match solved.map_err(|error| self.puzzle.blame(error))? {
            Some(solution) => Ok(self.show(solution)?.map_or(Ending::Solved, Ending::CutShort)),
            None => Ok(Ending::Unsolvable),
        }
    }

    fn list(&mut self, most: u64) -> Result<Ending, CommandError> {
        let Self { puzzle, options, meter, .. } = *self;
        let blame = |error: SearchError| puzzle.blame(error);
        let mut space = puzzle.model.space(meter).map_err(blame)?;
        let order = options.plan.listing_order().expect("the plan was checked");
        let mut solutions =
            AllSolutions::new(&*puzzle.model, &mut space, order, options.only_cheapest, meter)
                .map_err(blame)?;
        for listed in 0..most {
            let Some(solution) = solutions.next_solution().map_err(blame)? else {
                return Ok(if listed == 0 { Ending::Unsolvable } else { Ending::Solved });
            };
            if let Some(stop) = self.show(solution)? {
                return Ok(Ending::CutShort(stop));
            }
            if !self.out.is_read() && self.kept.len() == self.keeps {
                return Ok(Ending::MoreSolutions);
            }
        }
        // All that was asked for is there, so a limit met while looking for one more changes nothing.
        Ok(if let Ok(None) = solutions.next_solution() { Ending::Solved } else { Ending::MoreSolutions })
    }

    /// Returns the limit that cut the solution short, if one did.
    fn show(&mut self, solution: Solution) -> io::Result<Option<Stop>> {
        let writing = self.meter.renewed(&self.meter.limits.with_grace());
        self.report.solution(&solution, &writing)?;
        self.found += 1;
        if self.kept.len() < self.keeps {
            self.kept.push(solution);
        }
        Ok(writing.stop())
    }
}
