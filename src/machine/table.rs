//! A constant list, in the form that is quickest to read.

use itertools::Itertools;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub(super) entries: Entries,
    pub(super) low: i64,
    pub(super) high: i64,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Entries {
    /// They rise or fall evenly.
    Line {
        first: i64,
        step: i64,
    },
    /// At most 64 zeros and ones, from the lowest bit up.
    Bits(i64),
    Bytes(Vec<u8>),
    Words(Vec<i64>),
}

impl Table {
    pub fn of(values: impl Iterator<Item = i64> + Clone) -> Self {
        let (low, high) = values.clone().minmax().into_option().unwrap_or_default();
        let mut steps = values.clone().tuple_windows().map(|(one, next)| next.wrapping_sub(one));
        let step = steps.next().unwrap_or(0);
        let entries = if steps.all(|other| other == step) {
            Entries::Line { first: values.clone().next().unwrap_or(0), step }
        } else if low >= 0 && high <= 1 && values.clone().nth(64).is_none() {
            Entries::Bits(values.enumerate().fold(0, |bits, (place, bit)| bits | bit << place))
        } else if low >= 0 && high <= u8::MAX.into() {
            Entries::Bytes(values.map(|value| value as u8).collect())
        } else {
            Entries::Words(values.collect())
        };
        Self { entries, low, high }
    }
}
