//! `puzzle test`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::input::Reading;
use super::options::Searching;
use super::{Finished, Session, Status, files};
use crate::analysis::expectations::{Check, Finding, Tally, check_expectation};
use crate::analysis::scenarios;
use crate::diagnostic::{Fault, Sources};
use crate::kinds::{Invalid, Puzzle};
use crate::report::{json, text};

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
    searching: Searching,
}

impl TestArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, self.json);
        let (mut status, mut tally, mut listed) = (Status::Success, Tally::default(), vec![]);
        let (mut diagnostics, paths) = (vec![], files::find(&self.paths, &["puzzle", "scen"])?);
        for path in paths {
            let checked = if files::has_extension(&path, "scen") {
                check_scenarios(&path, session)
            } else {
                check_expectations(&path, session)
            };
            let checks = checked.as_deref().unwrap_or_default();
            let faults = checks.iter().filter_map(|check| {
                if let Finding::Invalid(invalid) = &check.finding { Some(invalid) } else { None }
            });
            for invalid in checked.as_ref().err().into_iter().chain(faults) {
                if self.json {
                    diagnostics.extend(json::errors(invalid))
                } else {
                    session.show(&invalid.diagnostics, &invalid.sources)
                }
            }
            tally.add(&checked);
            status = checks
                .iter()
                .map(|check| status_of(&check.finding))
                .chain(checked.is_err().then_some(Status::Wrong))
                .fold(status, Status::max);
            match self.json {
                true => listed.push(json::tested_file(&files::name(&path), &checked)),
                false => text::tested_file(&mut session.printer(), &files::name(&path), &checked)?,
            }
            if status == Status::Interrupted {
                break;
            }
        }
        if self.json {
            let word = match status {
                Status::Success => "passed",
                Status::No => "failed",
                Status::Wrong => "invalid",
                Status::Unknown | Status::Interrupted => "stopped",
            };
            session.print_json(&json!({"status": word, "passed": tally.passed, "failed": tally.failed, "unknown": tally.unknown, "files": listed, "diagnostics": diagnostics}))?;
        } else {
            text::tally(&mut session.printer(), tally)?;
        }
        Ok(status)
    }
}

fn status_of(finding: &Finding) -> Status {
    match finding {
        Finding::Holds => Status::Success,
        Finding::Fails(_) => Status::No,
        Finding::Stopped(stop) => (*stop).into(),
        Finding::Invalid(_) => Status::Wrong,
    }
}

fn check_expectations(path: &Path, session: &mut Session) -> Result<Vec<Check>, Invalid> {
    let (parsed, puzzle) = session.loading(|| Reading::default().load(path))?;
    session.show(&puzzle.warnings, &puzzle.sources);
    Ok((0..puzzle.expectations.len())
        .map(|number| check_expectation(&parsed, &puzzle, number, &session.limits))
        .collect())
}

fn check_scenarios(path: &Path, session: &Session) -> Result<Vec<Check>, Invalid> {
    let sources = Sources::new(session.loading(|| files::read(path))?);
    let (mut maps, mut checks): (HashMap<String, Puzzle>, _) = (HashMap::new(), vec![]);
    for scenario in scenarios::read(&sources)? {
        if !maps.contains_key(&scenario.map) {
            let unread = |error: Fault| Invalid {
                diagnostics: vec![error.at(scenario.span, "its map is looked for beside this file")],
                sources: sources.clone(),
            };
            let map = session
                .loading(|| scenarios::load_map(files::read_beside(path, &scenario.map).map_err(unread)?))?;
            maps.insert(scenario.map.clone(), map);
        }
        checks.push(scenario.check(&maps[&scenario.map], &sources, &session.limits));
    }
    Ok(checks)
}
