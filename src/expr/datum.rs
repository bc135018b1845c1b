//! The value that a variable has in one state, as it is shown.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Datum<'a> {
    Number(i64),
    Condition(bool),
    EnumValue(&'a str),
    Array(Vec<Datum<'a>>),
}

#[derive(Clone, Debug)]
pub struct NamedDatum<'a> {
    pub name: &'a str,
    pub datum: Datum<'a>,
}

/// As a file would write it.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Condition(truth) => write!(out, "{truth}"),
            Self::EnumValue(name) => write!(out, "{name}"),
            Self::Array(items) => write!(out, "[{}]", items.iter().format(", ")),
        }
    }
}

impl fmt::Display for NamedDatum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.datum)
    }
}
