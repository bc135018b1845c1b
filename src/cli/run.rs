//! `puzzle run`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::page::write_page;
use super::strategy::{StrategyOptions, one_of};
use super::{CommandError, Finished, Medium, Session, Status, output};
use crate::analysis::{Plan, Strategy, solve_observed};
use crate::kinds::{Error, Puzzle};
use crate::report::json::{self, JsonRun};
use crate::report::page::Contents;
use crate::report::table::{SearchTable, TABLE_FORMATS, TableFormat};
use crate::report::text::{Printer, TextRun, stopped, unproved};
use crate::report::{Ending, Run, RunOptions, RunReport, page};
use crate::search::Objective;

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

    /// List only the optimal solutions
    #[arg(long, requires = "all")]
    optimal: bool,

    /// Show each step of the search
    #[arg(long, conflicts_with = "all")]
    trace: bool,

    /// Give the order of expansion, the goal and the path
    #[arg(long, conflicts_with = "all")]
    order: bool,

    /// Print only a table of the search: each node taken, its g, h and f, and the frontier
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&TABLE_FORMATS), ignore_case = true)]
    #[arg(conflicts_with_all = ["all", "trace", "order", "summary", "json", "html"])]
    table: Option<TableFormat>,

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
            only_optimal: self.optimal,
            summary: self.summary,
            trace: self.trace,
        };
        let prints_page = self.prints_page();
        let medium = if prints_page && !self.json || self.table.is_some() {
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
        if self.trace || self.order || self.table.is_some() {
            if options.plan.strategy == Strategy::Auto && puzzle.model.objective() == Objective::Greatest {
                return Err(CommandError::bad_option(
                    "the search for a dearest solution has no steps to show",
                    "name a strategy, such as `--backtrack`, to watch it find any solution",
                ));
            }
            options.plan = options.plan.watchable(&*puzzle.model);
        }

        if let Some(format) = self.table {
            return tabulate(&puzzle, options.plan, format, session);
        }

        let out = session.out.clone();
        let is_read = || out.is_read();
        let mut run = Run::new(&puzzle, options, &session.limits);
        run.is_read = &is_read;
        run.shown.most_kept = if self.html.is_some() { page::MOST_SOLUTIONS } else { 0 };
        run.most_listed =
            self.limit.unwrap_or(if prints_page { run.shown.most_kept as u64 } else { u64::MAX });
        let ending = self.search(&mut run, &puzzle, options, session)?;
        let has_more = matches!(ending, Ending::MoreSolutions);
        let (status, verdict) = match ending {
            Ending::Solved | Ending::MoreSolutions => (Status::Success, None),
            Ending::Unsolvable => (Status::No, Some("This puzzle is unsolvable.".into())),
            Ending::CutShort(stop) => (stop.into(), None),
            Ending::Unproved { stop, found, lower_bound } => {
                (stop.into(), Some(unproved(&*puzzle.model, stop, found, lower_bound)))
            }
            Ending::Unanswered(Error::Stopped(stop)) => (stop.into(), Some(stopped(stop))),
            Ending::Unanswered(_) if self.json => return Ok(Status::Wrong),
            Ending::Unanswered(fault) => return Err(fault.into()),
        };
        let Some(path) = &self.html else { return Ok(status) };
        let explanation = (status == Status::No).then(|| run.explanation());
        let contents = Contents {
            plans: &[options.plan],
            trials: &[],
            solutions: &run.shown.kept,
            found: run.shown.count,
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

    fn search(
        &self,
        run: &mut Run,
        puzzle: &Puzzle,
        options: RunOptions,
        session: &mut Session,
    ) -> io::Result<Ending> {
        let mut nowhere = io::sink();
        let report: &mut dyn RunReport = if self.json {
            &mut JsonRun::begin(&mut session.out, puzzle, options)?
        } else if self.prints_page() {
            let summary = RunOptions { summary: true, ..options };
            &mut TextRun::begin(Printer::new(&mut nowhere, false), puzzle, summary)?
        } else {
            &mut TextRun::begin(session.printer(), puzzle, options)?
        };
        let ending = run.search(report)?;
        run.finish(&ending, report)?;
        Ok(ending)
    }
}

/// What is not the table goes to standard error.
fn tabulate(puzzle: &Puzzle, plan: Plan, format: TableFormat, session: &mut Session) -> Finished {
    let model = &*puzzle.model;
    let meter = model.meter(&session.limits);
    let mut table = SearchTable::new(model, plan, &meter);
    let (status, remark) =
        match solve_observed(model, plan, &meter, &mut table).map_err(|error| puzzle.blame(error)) {
            Ok(Some(_)) => (Status::Success, None),
            Ok(None) => (Status::No, Some("This puzzle is unsolvable.".into())),
            Err(Error::Stopped(stop)) => (stop.into(), Some(stopped(stop))),
            Err(error) => return Err(error.into()),
        };
    session.out.write_all(table.written(format).as_bytes())?;
    if let Some(remark) = remark {
        session.remark(&remark);
    }
    Ok(status)
}
