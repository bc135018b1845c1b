//! `puzzle test`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Reading;
use super::limits::LimitOptions;
use super::strategy::StrategyOptions;
use super::{Finished, Medium, Session, Status, files};
use crate::analysis::Plan;
use crate::analysis::expectations::{Check, Finding, Score, check_expectation, check_scenario, diagnoses};
use crate::diagnostic::{Diagnosis, Sources};
use crate::kinds::Error;
use crate::kinds::scenarios::{self, Map, Scenario};
use crate::limits::Stop;
use crate::report::json::{self, JsonTest};
use crate::report::text;

/// Check the expect lines of puzzles, and the rows of Moving AI .scen files
#[derive(Args)]
#[command(after_help = "Example:\n  puzzle test puzzles/")]
pub struct TestArgs {
    /// Files, or folders of .puzzle and .scen files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl TestArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::test()));
        let plan = self.strategy.plan()?.unwrap_or_default();
        self.strategy.warn_of_idle_heuristic(plan, session);
        if plan.promises_nothing() {
            let title = plan.title();
            session.remark(&format!("{title} proves no figure, so it checks only `expect unsolvable`."));
        }
        let paths = files::find(&self.paths, &["puzzle", "scen"])?;
        let mut report = if self.json { Some(JsonTest::begin(session.out.clone())?) } else { None };
        let mut status = Status::Success;
        let mut score = Score::default();
        for path in paths {
            let checked = if files::has_extension(&path, "scen") {
                check_scenarios(&path, plan, session)
            } else {
                check_expectations(&path, plan, self.strategy.heuristic.clone(), session)
            };
            score.add(&checked);
            status = status.max(status_of(&checked));
            if let Some(report) = &mut report {
                report.file(&files::name(&path), &checked)?;
            } else {
                for diagnosis in diagnoses(&checked) {
                    session.show(diagnosis);
                }
                text::tested_file(&mut session.printer(), &files::name(&path), &checked)?;
            }
            if status == Status::Interrupted {
                break;
            }
        }
        let word = match status {
            Status::Success => "passed",
            Status::No => "failed",
            Status::Wrong => "invalid",
            Status::Unknown | Status::Interrupted => "stopped",
        };
        match report {
            Some(report) => report.finish(word, score)?,
            None => text::score(&mut session.printer(), score)?,
        }
        Ok(status)
    }
}

fn status_of(checked: &Result<Vec<Check>, Error>) -> Status {
    let of_check = |check: &Check| match &check.finding {
        Ok(Finding::Holds) => Status::Success,
        Ok(Finding::Fails(_)) => Status::No,
        Err(error) => error.into(),
    };
    match checked {
        Ok(checks) => checks.iter().map(of_check).fold(Status::Success, Status::max),
        Err(error) => error.into(),
    }
}

fn check_expectations(
    path: &Path,
    plan: Plan,
    heuristic: Option<String>,
    session: &mut Session,
) -> Result<Vec<Check>, Error> {
    let (parsed, puzzle) = Reading::default().load(path, heuristic, session)?;
    session.show(&puzzle.diagnosis());
    let checks: Vec<Check> = (0..puzzle.expectations.len())
        .map(|number| check_expectation(&parsed, &puzzle, number, plan, &session.limits))
        .collect();
    let might_gain = |check: &Check| match check.finding {
        Err(Error::Stopped(stop)) => plan.might_gain_by_heuristic(&*puzzle.model, stop),
        _ => false,
    };
    if checks.iter().any(might_gain) {
        session.remark(text::TRY_ASTAR);
    }
    Ok(checks)
}

fn check_scenarios(path: &Path, plan: Plan, session: &Session) -> Result<Vec<Check>, Error> {
    let file = path.to_owned();
    let sources = Sources::new(session.load(move |files, limits| files.read(&file, limits))?);
    let mut maps = HashMap::new();
    let mut checks = vec![];
    for scenario in scenarios::read(&sources, &session.limits)? {
        let map = match maps.entry(scenario.map.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(load_map(path, &scenario, &sources, session)?),
        };
        if let Some(refusal) = map.refuse_scaled(&scenario) {
            return Err(Error::Invalid(Diagnosis { diagnostics: vec![refusal], sources }));
        }
        // Once memory is short, even the rows' own results are too many to keep.
        if session.limits.check() == Err(Stop::Memory) {
            return Err(Stop::Memory.into());
        }
        checks.push(check_scenario(&scenario, map, &sources, plan, &session.limits));
    }
    Ok(checks)
}

/// Looks by its base name beside the scenarios,
/// then at its written path from there and from the working folder.
fn load_map(path: &Path, scenario: &Scenario, sources: &Sources, session: &Session) -> Result<Map, Error> {
    let base_name = scenario.map.rsplit('/').next().unwrap_or_default();
    let places = [
        files::beside(path, base_name),
        files::beside(path, &scenario.map),
        Path::new(".").join(&scenario.map),
    ];
    let missing = &places[usize::from(!session.files.may_read(path, &places[1]))];
    let place = places
        .iter()
        .find(|place| session.files.may_read(path, place) && place.exists())
        .unwrap_or(missing)
        .clone();
    let file = path.to_owned();
    let source = match session.load(move |files, limits| files.read_named_by(&file, &place, limits)) {
        Err(Error::Invalid(unread)) => {
            let label = "its map is looked for beside this file, and at this path";
            let diagnostics =
                unread.diagnostics.into_iter().map(|error| error.at(scenario.span, label)).collect();
            return Err(Error::Invalid(Diagnosis { diagnostics, sources: sources.clone() }));
        }
        source => source?,
    };
    session.load(|_, limits| Map::load(source, limits))
}
