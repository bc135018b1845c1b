//! The command's own reading of files and options, for a host that is no terminal.

use std::path::Path;

use clap::Parser;

use super::files::Files;
use super::input::Reading;
use super::limits::LimitOptions;
use super::strategy::StrategyOptions;
use crate::analysis::Plan;
use crate::kinds::{Error, Parsed, decoded};
use crate::limits::Limits;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Options {
    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

/// What these options of `run` mean. The clock starts now.
pub fn plan_and_limits(options: &[String]) -> Result<(Result<Plan, Error>, Limits), String> {
    let Options { strategy, limits } = Options::try_parse_from(options).map_err(|error| {
        let told = error.to_string();
        told.split("\n\nUsage:")
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ")
            .trim_end()
            .to_owned()
    })?;
    Ok((strategy.plan().map(Option::unwrap_or_default), limits.timed(&Limits::default())))
}

/// The file at `path`, or else `text` as if that were it.
pub fn parse(
    path: &Path,
    text: Option<String>,
    settings: Vec<String>,
    limits: &Limits,
) -> Result<Parsed, Error> {
    let files = Files::default();
    let Some(text) = text else {
        let mut reading = Reading::default();
        reading.set = settings;
        return reading.parse_and_set(path, &files, limits);
    };
    let source = decoded(&path.to_string_lossy(), text.into())?;
    let mut parsed = Parsed::new(source, &|relative| files.read_beside(path, relative, limits), limits)?;
    for setting in &settings {
        parsed.set(setting);
    }
    Ok(parsed)
}
