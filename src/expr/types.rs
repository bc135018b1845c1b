//! The types of values.

use std::sync::Arc;

use crate::drawing::{Point, TextId};
use crate::syntax::written_string;

#[derive(Clone, Debug, Eq)]
pub enum Type {
    Number,
    Condition,
    Enum(Arc<Enum>),
    Point,
    /// A point that is shown by its name. Nothing else tells the two apart.
    Direction,
    Text,
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Enum(one), Self::Enum(other)) => one == other,
            (Self::Point | Self::Direction, Self::Point | Self::Direction) => true,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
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
            Self::Point => "a point".into(),
            Self::Direction => "a direction".into(),
            Self::Text => "a text".into(),
        }
    }

    /// Whether it is a point that stands for a place, rather than for a way to go.
    pub fn is_cell(&self) -> bool {
        matches!(self, Self::Point)
    }

    /// A text is bare.
    pub fn show(&self, value: i64) -> String {
        match self {
            Self::Number => value.to_string(),
            Self::Condition => (value != 0).to_string(),
            Self::Enum(declared) => declared.values[value as usize].clone(),
            Self::Point => Point::unpacked(value).to_string(),
            Self::Direction => {
                Point::unpacked(value).name().map_or_else(|| Self::Point.show(value), String::from)
            }
            Self::Text => TextId(value).to_string(),
        }
    }

    /// As any file can write it, whichever built-in names it has given other meanings.
    pub fn literal(&self, value: i64) -> String {
        match self {
            Self::Direction => Self::Point.show(value),
            // Its digits alone would overflow.
            Self::Number if value == i64::MIN => format!("{} - 1", value + 1),
            _ => self.written(value),
        }
    }

    /// As a file would write it.
    pub fn written(&self, value: i64) -> String {
        let shown = self.show(value);
        if *self == Self::Text { written_string(&shown) } else { shown }
    }
}
