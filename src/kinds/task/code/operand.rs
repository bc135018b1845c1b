//! A value while its program is being written, in whichever form costs least to go on with.

use std::rc::Rc;

use itertools::Itertools;

use super::Coder;
use crate::diagnostic::Fault;
use crate::drawing::Point;
use crate::expr::Domain;
use crate::machine::{Label, Operator, Word};

pub const MOST_ENTRIES: usize = 256;

#[derive(Clone)]
pub enum Operand {
    Whole(Word),
    /// Its row and its column.
    Point(Word, Word),
    /// The one at a place in a short list. A function of it is another list, so `grid[p] in "abc"` is one lookup.
    Entry(Word, Rc<[i64]>),
}

impl Operand {
    pub fn constant(&self) -> Option<i64> {
        match self {
            Self::Whole(word) => word.constant(),
            Self::Point(row, column) => Some(Point::new(row.constant()?, column.constant()?)?.packed()),
            Self::Entry(_, values) => values.iter().copied().all_equal_value().ok(),
        }
    }
}

impl Coder<'_> {
    pub(super) fn constant(&mut self, value: i64) -> Operand {
        Operand::Whole(self.code.constant(value))
    }

    pub(super) fn pick(&mut self, place: Word, values: impl Iterator<Item = i64> + Clone) -> Word {
        let table = self.tables.of(values);
        self.code.read(&table, place)
    }

    pub(super) fn word(&mut self, operand: &Operand) -> Word {
        match *operand {
            Operand::Whole(word) => word,
            Operand::Point(row, column) => {
                let row = self.code.apply_constant(Operator::ShiftLeft, row, 32);
                let column = self.code.apply_constant(Operator::And, column, u32::MAX.into());
                self.code.apply(Operator::Or, row, column)
            }
            Operand::Entry(place, ref values) => self.pick(place, values.iter().copied()),
        }
    }

    pub(super) fn row_and_column(&mut self, operand: &Operand) -> [Word; 2] {
        match *operand {
            Operand::Whole(word) => {
                let column_on_top = self.code.apply_constant(Operator::ShiftLeft, word, 32);
                [word, column_on_top]
                    .map(|word| self.code.apply_constant(Operator::ShiftRightSigned, word, 32))
            }
            Operand::Point(row, column) => [row, column],
            Operand::Entry(place, ref values) => {
                let points = values.iter().map(|&value| Point::unpacked(value));
                let row = self.pick(place, points.clone().map(|point| point.row.into()));
                [row, self.pick(place, points.map(|point| point.column.into()))]
            }
        }
    }

    pub(super) fn label_for(&self, fault: &Fault) -> Label {
        if fault.code.is_like_leaving_grid() { self.off_grid } else { self.doubt }
    }

    /// Works a function out now, if one operand is constant and the other has few values.
    pub(super) fn tabulated(
        &mut self,
        operands: [&Operand; 2],
        function: impl Fn(i64, i64) -> Result<i64, Fault>,
    ) -> Option<Operand> {
        let (place, results) = match (operands, operands.map(Operand::constant)) {
            (_, [Some(first), Some(second)]) => (self.code.constant(0), vec![function(first, second)]),
            ([Operand::Entry(place, firsts), _], [_, Some(second)]) => {
                (*place, firsts.iter().map(|&first| function(first, second)).collect())
            }
            ([_, Operand::Entry(place, seconds)], [Some(first), _]) => {
                (*place, seconds.iter().map(|&second| function(first, second)).collect())
            }
            _ => return None,
        };
        let faults = results.iter().filter_map(|result| result.as_ref().err());
        for fault in faults.unique_by(|fault| fault.code.is_like_leaving_grid()) {
            let is_alike =
                |other: &Fault| other.code.is_like_leaving_grid() == fault.code.is_like_leaving_grid();
            let faults =
                self.pick(place, results.iter().map(|result| result.as_ref().is_err_and(is_alike).into()));
            self.code.branch(faults, true, self.label_for(fault));
        }
        let filler = results.iter().flatten().next().copied().unwrap_or(0);
        Some(Operand::Entry(place, results.into_iter().map(|result| result.unwrap_or(filler)).collect()))
    }

    /// For a function that has no instructions, and cannot leave the grid.
    pub(super) fn by_plain_rules(
        &mut self,
        operands: [&Operand; 2],
        function: impl Fn(i64, i64) -> Result<i64, Fault> + 'static,
    ) -> Operand {
        let [first, second] = operands.map(|operand| match *operand {
            Operand::Whole(word) if word.high.abs_diff(word.low) < MOST_ENTRIES as u64 => {
                let place = self.code.apply_constant(Operator::Subtract, word, word.low);
                Operand::Entry(place, (word.low..=word.high).collect())
            }
            _ => operand.clone(),
        });
        if let Some(result) = self.tabulated([&first, &second], &function) {
            return result;
        }
        let arguments = operands.map(|operand| self.word(operand));
        Operand::Whole(self.code.call(
            move |first, second| function(first, second).ok(),
            arguments,
            self.doubt,
        ))
    }

    /// Its place in a domain. It jumps if it has none.
    pub(super) fn place_in(&mut self, domain: &Domain, operand: &Operand, outside: Label) -> Word {
        if let Some(value) = operand.constant() {
            let place = domain.place_of(value);
            if place.is_none() {
                self.code.jump(outside);
            }
            return self.code.constant(place.unwrap_or(0) as i64);
        }
        if let Operand::Entry(entry, values) = operand {
            let is_inside = self.pick(*entry, values.iter().map(|&value| domain.contains(value).into()));
            self.code.branch(is_inside, false, outside);
            return self.pick(*entry, values.iter().map(|&value| domain.place_of(value).unwrap_or(0) as i64));
        }
        if let Some((height, width)) = domain.grid_size() {
            let [row, column] = self.row_and_column(operand);
            let row = self.code.confine(row, 0, height as i64 - 1, outside);
            let column = self.code.confine(column, 0, width as i64 - 1, outside);
            let above = self.code.apply_constant(Operator::Multiply, row, width as i64);
            return self.code.apply(Operator::Add, above, column);
        }
        if let Some((enclosure, places)) = self.tables.places_in(domain) {
            let around = self.place_in(&enclosure, operand, outside);
            let counted_from_one = self.code.read(&places, around);
            let counted_from_one = self.code.confine(counted_from_one, 1, domain.len() as i64, outside);
            return self.code.apply_constant(Operator::Subtract, counted_from_one, 1);
        }
        let value = self.word(operand);
        if let Some((low, high)) = domain.as_range() {
            let value = self.code.confine(value, low, high, outside);
            return self.code.apply_constant(Operator::Subtract, value, low);
        }
        let listed = domain.clone();
        let place = self.code.call(move |value, _| Some(listed.place_of(value)? as i64), [value; 2], outside);
        place.between(0, domain.last_place().unwrap_or(0) as i64)
    }

    /// The value at a place in a domain.
    pub(super) fn value_at(&mut self, domain: &Domain, place: Word) -> Operand {
        let place = match domain.last_place().map(i64::try_from) {
            Some(Ok(last)) => place.between(0, last),
            _ => place,
        };
        if let Some((_, width)) = domain.grid_size() {
            let row = self.code.apply_constant(Operator::Divide, place, width as i64);
            let above = self.code.apply_constant(Operator::Multiply, row, width as i64);
            let column = self.code.apply(Operator::Subtract, place, above);
            return Operand::Point(row, column.between(0, width as i64 - 1));
        }
        if let Some((low, high)) = domain.as_range() {
            return Operand::Whole(self.code.apply_constant(Operator::Add, place, low).between(low, high));
        }
        if domain.len() <= MOST_ENTRIES {
            return Operand::Entry(place, domain.values().collect());
        }
        let listed = domain.clone();
        Operand::Whole(self.code.call(
            move |place, _| Some(listed.value_at(place as u64)),
            [place; 2],
            self.doubt,
        ))
    }
}
