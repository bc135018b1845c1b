//! The best answer under each of several parameter values.

use itertools::Itertools;

use super::choices::misfit;
use super::{Figures, Plan, solve};
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::expr::Override;
use crate::kinds::{Error, Parsed};
use crate::limits::Limits;

const MOST_VALUES: usize = 1_000;

pub struct Axis {
    pub name: String,
    pub values: Vec<AxisValue>,
}

pub struct AxisValue {
    pub written: String,
    pub setting: Setting,
}

pub enum Setting {
    Param(Override),
    Level(usize),
}

impl AxisValue {
    pub fn param(&self) -> Option<&Override> {
        if let Setting::Param(given) = &self.setting { Some(given) } else { None }
    }
}

/// One combination of values, with its answer. No figures means unsolvable.
pub struct Sample<'a> {
    pub values: Vec<&'a AxisValue>,
    pub answer: Result<Option<Figures>, Error>,
}

impl Axis {
    /// Reads `n=2..8` or `n=2,3,5`. A setting with one value is no axis.
    pub fn read(parsed: &mut Parsed, setting: &str) -> Result<Option<Self>, Fault> {
        let Some((name, list)) = setting.split_once('=') else { return Ok(None) };
        let all_written = listed_values(name, list).map_err(|message| {
            let help =
                format!("write a range or several values, as in `--set {name}=2..8` or `--set {name}=2,3,5`");
            Diagnostic::new(Code::BadOption, message).help(help)
        })?;
        if all_written.len() == 1 && !list.contains("..") {
            return Ok(None);
        }
        let mut values = vec![];
        for written in all_written {
            values.push(AxisValue {
                setting: Setting::Param(parsed.read_setting(&format!("{name}={written}"))?),
                written,
            });
        }
        Ok(Some(Self { name: name.trim().into(), values }))
    }

    /// Reads `2..8`, `2,3,5` or `all`.
    pub fn of_levels(parsed: &Parsed, list: &str) -> Result<Self, Fault> {
        let misfit = |message| misfit(message, "write `--level 2..8`, `--level 2,3,5` or `--level all`");
        let all_written = match list.eq_ignore_ascii_case("all") {
            true => (1..=parsed.levels().max(1)).map(|level| level.to_string()).collect(),
            false => listed_values("--level", list).map_err(misfit)?,
        };
        let value = |written: String| match written.parse() {
            Ok(level) => Ok(AxisValue { setting: Setting::Level(level), written }),
            Err(_) => Err(misfit(format!("`{written}` is not the number of a level"))),
        };
        Ok(Self { name: "level".into(), values: all_written.into_iter().map(value).try_collect()? })
    }
}

fn listed_values(name: &str, list: &str) -> Result<Vec<String>, String> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'));
        c == ',' && depth == 0
    });
    let mut values = vec![];
    for part in parts.map(str::trim) {
        let ends =
            part.split_once("..").map(|(first, last)| (first.trim().parse::<i64>(), last.trim().parse()));
        match ends {
            None => values.push(part.to_owned()),
            Some((Ok(first), Ok(last))) if first <= last => {
                values.extend((first..=last).take(MOST_VALUES + 1).map(|value| value.to_string()))
            }
            Some(_) => return Err(format!("`{part}` is not a range of numbers that counts upwards")),
        }
        if values.len() > MOST_VALUES {
            return Err(format!("this is past the limit of {MOST_VALUES} values for `{name}`"));
        }
    }
    Ok(values)
}

/// The samples, the last axis varying fastest. Each is worked out as it is asked for,
/// since there may be a million.
/// Where no sample has an answer but an error, the first of those is all there is to say.
pub fn sweep<'a>(
    parsed: &'a Parsed,
    axes: &'a [Axis],
    plan: Plan,
    limits: &'a Limits,
) -> Result<impl Iterator<Item = Sample<'a>>, Error> {
    let samples = move || {
        let combinations = axes.iter().map(|axis| &axis.values).multi_cartesian_product();
        combinations.map(move |values| Sample { answer: answer(parsed, &values, plan, limits), values })
    };
    let mut rest = samples();
    let mut first_error = None;
    for (errors, sample) in rest.by_ref().enumerate() {
        match sample.answer {
            Err(Error::Invalid(diagnosis) | Error::Fault(diagnosis)) => {
                _ = first_error.get_or_insert(diagnosis)
            }
            // The errors before it are worked out again, rather than kept.
            _ => return Ok(samples().take(errors).chain([sample]).chain(rest)),
        }
    }
    Err(Error::Invalid(first_error.expect("an axis has a value")))
}

fn answer(
    parsed: &Parsed,
    values: &[&AxisValue],
    plan: Plan,
    limits: &Limits,
) -> Result<Option<Figures>, Error> {
    let level = values
        .iter()
        .find_map(|value| if let Setting::Level(level) = value.setting { Some(level) } else { None });
    let settings = values.iter().filter_map(|value| value.param()).collect_vec();
    let puzzle = parsed.check_with(&settings, level.or(parsed.level), limits)?;
    let solution =
        solve(&*puzzle.model, plan, &puzzle.model.meter(limits)).map_err(|error| puzzle.blame(error))?;
    Ok(solution.map(|solution| solution.figures()))
}
