//! The types of values, and the ranges that indices run over.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::crowd::Crowd;
use crate::diagnostic::{Code, Diagnostic, Fault, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Condition,
    Enum(Arc<Enum>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub values: Vec<String>,
}

impl Type {
    pub fn describe(&self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Condition => "a condition".into(),
            Self::Enum(declared) => format!("a value of `{}`", declared.name),
        }
    }

    pub fn show(&self, value: i64) -> String {
        match self {
            Self::Number => value.to_string(),
            Self::Condition => (value != 0).to_string(),
            Self::Enum(declared) => declared.values[value as usize].clone(),
        }
    }
}

/// The values that an index or a variable may take.
#[derive(Clone, Debug)]
pub struct Domain {
    pub kind: Type,
    pub values: RangeInclusive<i64>,
}

impl Domain {
    pub fn len(&self) -> usize {
        if self.values.is_empty() {
            0
        } else {
            (self.values.end().abs_diff(*self.values.start()) as usize).saturating_add(1)
        }
    }

    #[inline]
    pub fn position(&self, index: i64, span: Span) -> Result<usize, Fault> {
        if self.values.contains(&index) {
            Ok(index.abs_diff(*self.values.start()) as usize)
        } else {
            Err(self.bad_index(index, span))
        }
    }

    #[cold]
    fn bad_index(&self, index: i64, span: Span) -> Fault {
        let help = match self.len() {
            0 => "there is nothing in it".into(),
            _ => format!("the indices run from {} to {}", self.values.start(), self.values.end()),
        };
        Diagnostic::new(Code::BadIndex, format!("the index {index} is out of range"))
            .at(span, format!("this is {index}"))
            .help(help)
            .into()
    }
}

/// Individuals such as `wife[1..3]`, numbered in a run.
#[derive(Debug)]
pub struct Family {
    pub first: usize,
    pub indices: Domain,
}

impl Family {
    pub fn crowd(&self) -> Crowd {
        Crowd::run(self.first..self.first + self.indices.len())
    }
}
