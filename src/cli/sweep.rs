//! `puzzle sweep`.

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::strategy::StrategyOptions;
use super::{CommandError, Finished, Medium, Session, Status};
use crate::analysis::sweep::{Axis, Sample, sweep};
use crate::diagnostic::{Diagnosis, Fault};
use crate::kinds::{Error, Parsed};
use crate::limits::{Limits, Stop};
use crate::report::json::{self, JsonSweep};
use crate::report::text::TextSweep;

/// Tabulate the best answer over one or two parameters
#[derive(Args)]
#[command(
    after_help = "Here --set also takes a range, n=2..8, or several values, n=2,3,5. So does --level, or all.\n\nExample:\n  puzzle sweep missionaries.puzzle --set n=2..8 --set seats=2..4"
)]
pub struct SweepArgs {
    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

/// What kept some samples from having an answer.
#[derive(Default)]
struct Gaps {
    first_error: Option<Diagnosis>,
    last_stop: Option<Stop>,
}

impl Gaps {
    fn note(&mut self, sample: Sample) {
        match sample.answer {
            Ok(_) => {}
            Err(Error::Stopped(stop)) => self.last_stop = Some(stop),
            Err(Error::Invalid(diagnosis) | Error::Fault(diagnosis)) => {
                _ = self.first_error.get_or_insert(diagnosis)
            }
        }
    }

    fn status(&self) -> Status {
        let by_error = if self.first_error.is_some() { Status::Wrong } else { Status::Success };
        self.last_stop.map_or(Status::Success, Status::from).max(by_error)
    }
}

impl SweepArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::sweep()));
        let plan = self.strategy.plan()?.unwrap_or_default();
        self.strategy.warn_of_idle_heuristic(plan, session);
        let limits = session.limits.clone();
        let mut reading = self.input.reading.clone();
        let levels = reading.level.take_if(|level| level.parse::<usize>().is_err());
        let settings: Vec<String> = reading.written_settings().cloned().collect();
        let mut parsed = session.load(move |files, limits| reading.parse(&self.input.file, files, limits))?;
        if let Some(heuristic) = &self.strategy.heuristic {
            parsed.choose_heuristic(heuristic);
        }
        let axes = axes(levels, &settings, &mut parsed, &limits)?;
        let first_values: Vec<_> = axes.iter().filter_map(|axis| axis.values[0].param()).collect();
        session.show(&Diagnosis {
            diagnostics: parsed.repeated_settings(&first_values),
            sources: parsed.sources.clone(),
        });

        let samples = sweep(&parsed, &axes, plan, &limits)?;
        let mut gaps = Gaps::default();
        if self.json {
            let mut report = JsonSweep::begin(&mut session.out, &axes)?;
            for sample in samples {
                report.row(&sample)?;
                gaps.note(sample);
            }
            let word = match gaps.status() {
                Status::Success => "done",
                Status::No | Status::Wrong => "error",
                Status::Unknown | Status::Interrupted => "stopped",
            };
            report.finish(word, gaps.last_stop)?;
        } else {
            let mut report = TextSweep::new(&axes);
            for sample in samples {
                report.add(&sample);
                gaps.note(sample);
                if gaps.last_stop.is_some() && limits.check().is_err() {
                    break;
                }
            }
            report.print(&mut session.printer(), gaps.last_stop)?;
            if let Some(first) = &gaps.first_error {
                session.show(first);
            }
        }
        Ok(gaps.status())
    }
}

/// Applies the settings that have one value, and returns the others.
fn axes(
    levels: Option<String>,
    settings: &[String],
    parsed: &mut Parsed,
    limits: &Limits,
) -> Result<Vec<Axis>, CommandError> {
    let invalid = |error: Fault, parsed: &Parsed| {
        Error::Invalid(Diagnosis { diagnostics: vec![*error], sources: parsed.sources.clone() })
    };
    let mut axes = vec![];
    if let Some(levels) = levels {
        axes.push(Axis::of_levels(parsed, &levels).map_err(|error| invalid(error, parsed))?);
    }
    for setting in settings {
        match Axis::read(parsed, setting).map_err(|error| invalid(error, parsed))? {
            Some(axis) => axes.push(axis),
            None => parsed.set(setting),
        }
    }
    let help = "give each a range, as in `--set n=2..8 --set seats=2..4`";
    match &axes[..] {
        [one, other] if one.name == other.name => {
            Err(CommandError::bad_option(format!("`{}` is swept twice", one.name), help))
        }
        [_] | [_, _] => Ok(axes),
        _ => {
            parsed.check(limits)?;
            Err(CommandError::bad_option("`sweep` runs over one or two parameters", help))
        }
    }
}
