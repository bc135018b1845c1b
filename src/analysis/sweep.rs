//! The best answer under each of several parameter values.

use itertools::Itertools;

use super::{Strategy, Verdict, solve};
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::expr::Override;
use crate::kinds::{Invalid, Parsed};
use crate::limits::{Limits, Stop};
use crate::search::{Cost, Meter, SearchError};

const MOST_VALUES: usize = 1_000;

pub struct Axis {
    pub name: String,
    /// Each as it was written.
    pub values: Vec<(String, Override)>,
}

pub enum Answer {
    Solved { steps: usize, cost: Cost },
    Unsolvable,
    Stopped(Stop),
    Invalid(Invalid),
}

pub struct Sweep {
    pub axes: Vec<Axis>,
    /// For each combination of values, the last axis varying fastest.
    pub answers: Vec<(Vec<String>, Answer)>,
}

/// Reads `n=2..8` or `n=2,3,5`. A setting with one value is no axis.
pub fn axis(parsed: &mut Parsed, setting: &str) -> Result<Option<Axis>, Fault> {
    let Some((name, listed)) = setting.split_once('=') else { return Ok(None) };
    let mut depth = 0;
    let parts = listed.split(|c| {
        depth += i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'));
        c == ',' && depth == 0
    });
    let bad = |message: String| {
        Diagnostic::new(Code::BadOption, message).help(format!(
            "write a range or several values, as in `--set {name}=2..8` or `--set {name}=2,3,5`"
        ))
    };
    let mut values = vec![];
    for part in parts.map(str::trim) {
        match part
            .split_once("..")
            .map(|(first, last)| (first.trim().parse::<i64>(), last.trim().parse::<i64>()))
        {
            None => values.push(part.to_owned()),
            Some((Ok(first), Ok(last))) if first <= last => {
                values.extend((first..=last).take(MOST_VALUES + 1).map(|value| value.to_string()))
            }
            Some(_) => {
                return Err(bad(format!("`{part}` is not a range of numbers that counts upwards")).into());
            }
        }
        if values.len() > MOST_VALUES {
            return Err(bad(format!("this is past the limit of {MOST_VALUES} values for `{name}`")).into());
        }
    }
    if values.len() == 1 && !listed.contains("..") {
        return Ok(None);
    }
    let values = values
        .into_iter()
        .map(|value| parsed.read_setting(&format!("{name}={value}")).map(|given| (value, given)));
    Ok(Some(Axis { name: name.trim().into(), values: values.try_collect()? }))
}

pub fn sweep(parsed: &Parsed, axes: Vec<Axis>, strategy: Strategy, limits: &Limits) -> Sweep {
    let answer = |settings: &[&Override]| {
        let puzzle = match limits.check().map(|()| parsed.check_with(settings)) {
            Ok(Ok(puzzle)) => puzzle,
            Ok(Err(invalid)) => return Answer::Invalid(invalid),
            Err(stop) => return Answer::Stopped(stop),
        };
        match solve(&puzzle.model, strategy, &Meter::new(limits)) {
            Ok(Verdict::Solved(solution)) => Answer::Solved { steps: solution.steps(), cost: solution.cost },
            Ok(Verdict::Unsolvable) => Answer::Unsolvable,
            Err(SearchError::Stopped(stop)) => Answer::Stopped(stop),
            Err(SearchError::Fault(fault)) => Answer::Invalid(puzzle.blame(*fault)),
        }
    };
    let combinations = axes.iter().map(|axis| &axis.values).multi_cartesian_product();
    let answers = combinations.map(|combination| {
        let (values, settings): (Vec<String>, Vec<&Override>) =
            combination.into_iter().map(|(value, given)| (value.clone(), given)).unzip();
        (values, answer(&settings))
    });
    Sweep { answers: answers.collect(), axes }
}
