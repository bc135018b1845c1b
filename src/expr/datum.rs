//! The value that a variable has in one state, as it is shown.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::domain::Domain;
use super::types::Type;
use crate::drawing::Point;

#[derive(Clone, Debug)]
pub enum Datum<'a> {
    Single(&'a Type, i64),
    /// Its indices, and an item for each.
    Array(&'a Domain, Vec<Datum<'a>>),
    /// Bottom first. It counts as one value, since its items come and go.
    Stack(Vec<Datum<'a>>),
}

#[derive(Clone, Debug)]
pub struct NamedDatum<'a> {
    pub name: &'a str,
    pub datum: Datum<'a>,
}

impl<'a> NamedDatum<'a> {
    /// Each single value in it, with its name: `jug[2]`.
    pub fn elements(&self) -> Vec<(String, &Datum<'a>)> {
        let name = |indices: Vec<String>| match indices.join(", ") {
            indices if indices.is_empty() => self.name.to_owned(),
            indices => format!("{}[{indices}]", self.name),
        };
        self.datum.elements().into_iter().map(|(indices, datum)| (name(indices), datum)).collect()
    }
}

impl Datum<'_> {
    /// Each single value in it, with its indices.
    pub fn elements(&self) -> Vec<(Vec<String>, &Self)> {
        let Self::Array(indices, items) = self else { return vec![(vec![], self)] };
        let mut elements = vec![];
        for (index, item) in indices.values().zip(items) {
            for (mut inner, element) in item.elements() {
                inner.insert(0, indices.kind.show(index));
                elements.push((inner, element));
            }
        }
        elements
    }

    /// The number of single values in it.
    pub fn size(&self) -> usize {
        if let Self::Array(_, items) = self { items.iter().map(Self::size).sum() } else { 1 }
    }

    pub fn as_condition(&self) -> Option<bool> {
        if let Self::Single(Type::Condition, value) = self { Some(*value != 0) } else { None }
    }
}

impl Serialize for Datum<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Single(Type::Number, value) => value.serialize(out),
            Self::Single(Type::Condition, value) => (*value != 0).serialize(out),
            Self::Single(Type::Point, value) => {
                let Point { row, column } = Point::unpacked(*value);
                [row, column].serialize(out)
            }
            Self::Single(kind, value) => kind.show(*value).serialize(out),
            Self::Stack(items) => items.serialize(out),
            Self::Array(indices, items) => match indices.grid_width() {
                Some(width) => out.collect_seq(items.chunks(width)),
                None => items.serialize(out),
            },
        }
    }
}

impl fmt::Display for Datum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Single(kind, value) => out.write_str(&kind.show(*value)),
            // Conditions over cells are read more easily as the cells where they hold.
            Self::Array(cells, items)
                if cells.kind.is_cell() && items.iter().all(|item| item.as_condition().is_some()) =>
            {
                let holding = cells.values().zip(items).filter(|(_, item)| item.as_condition() == Some(true));
                write!(out, "{{{}}}", holding.map(|(cell, _)| Point::unpacked(cell)).format(", "))
            }
            Self::Array(_, items) | Self::Stack(items) => write!(out, "[{}]", items.iter().format(", ")),
        }
    }
}

impl fmt::Display for NamedDatum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.datum)
    }
}
