//! `puzzle sweep`.

use clap::Args;

use super::input::Input;
use super::options::{Searching, StrategyChoice};
use super::{CommandError, Finished, Session, Status};
use crate::analysis::sweep::{Answer, Axis, axis, sweep};
use crate::kinds::{Invalid, Parsed};
use crate::report::{json, text};

/// Tabulate the best answer over one or two parameters
#[derive(Args)]
#[command(
    after_help = "Here --set also takes a range, n=2..8, or several values, n=2,3,5.\n\nExample:\n  puzzle sweep missionaries.puzzle --set n=2..8 --set seats=2..4"
)]
pub struct SweepArgs {
    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    strategy: StrategyChoice,

    #[command(flatten)]
    searching: Searching,
}

impl SweepArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.searching, self.json);
        let mut parsed = session.loading(|| self.input.reading.parse(&self.input.file))?;
        let axes = self.axes(&mut parsed)?;
        let swept = sweep(&parsed, axes, self.strategy.0.unwrap_or_default(), &session.limits);

        let errors: Vec<&Invalid> = swept
            .answers
            .iter()
            .filter_map(
                |(_, answer)| if let Answer::Invalid(invalid) = answer { Some(invalid) } else { None },
            )
            .collect();
        if errors.len() == swept.answers.len() {
            return Err(errors[0].clone().into());
        }
        let stop = swept
            .answers
            .iter()
            .filter_map(
                |(_, answer)| {
                    if let Answer::Stopped(stop) = answer { Some(Status::from(*stop)) } else { None }
                },
            )
            .max();
        let (word, status) = match (stop, errors.first()) {
            (Some(Status::Interrupted), _) | (Some(_), None) => ("stopped", stop),
            (_, Some(_)) => ("error", Some(Status::Wrong)),
            (None, None) => ("done", None),
        };
        if self.json {
            session.print_json(&json::sweep(word, &swept))?;
        } else {
            text::sweep(&mut session.printer(), &swept)?;
            errors.first().inspect(|first| session.show(&first.diagnostics, &first.sources));
        }
        Ok(status.unwrap_or(Status::Success))
    }

    /// Applies the settings that have one value, and returns the others.
    fn axes(&self, parsed: &mut Parsed) -> Result<Vec<Axis>, CommandError> {
        let mut axes: Vec<Axis> = vec![];
        for setting in &self.input.reading.set {
            match axis(parsed, setting)
                .map_err(|error| Invalid { diagnostics: vec![*error], sources: parsed.sources.clone() })?
            {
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
            _ => Err(parsed.check().err().map_or_else(
                || CommandError::bad_option("`sweep` runs over one or two parameters", help),
                CommandError::Invalid,
            )),
        }
    }
}
