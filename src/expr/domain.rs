//! The values that an index or a variable may take, each with its place among them.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::types::Type;
use crate::diagnostic::words::{cropped, listed};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::drawing::{Point, Square};

type ValueSet = IndexSet<i64, hashbrown::DefaultHashBuilder>;

#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    pub kind: Type,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    Range {
        low: i64,
        high: i64,
    },
    /// Every cell of a grid of this size, in reading order.
    Cells(Square),
    Listed(Arc<ValueSet>),
}

impl Domain {
    pub const BOOL: Self = Self { kind: Type::Condition, values: Values::Range { low: 0, high: 1 } };

    pub fn range(kind: Type, values: RangeInclusive<i64>) -> Self {
        Self { kind, values: Values::Range { low: *values.start(), high: *values.end() } }
    }

    pub fn cells(dimensions: Square) -> Self {
        Self { kind: Type::Point, values: Values::Cells(dimensions) }
    }

    pub fn listed(kind: Type, values: impl IntoIterator<Item = i64>) -> Self {
        Self { kind, values: Values::Listed(Arc::new(values.into_iter().collect())) }
    }

    /// The greatest place, unless it is empty. Unlike the length, this always fits in 64 bits.
    pub fn last_place(&self) -> Option<u64> {
        match &self.values {
            Values::Range { low, high } => (low <= high).then(|| high.abs_diff(*low)),
            Values::Cells((height, width)) => ((height * width) as u64).checked_sub(1),
            Values::Listed(values) => (values.len() as u64).checked_sub(1),
        }
    }

    pub fn len(&self) -> usize {
        self.last_place().map_or(0, |last| usize::try_from(last).unwrap_or(usize::MAX).saturating_add(1))
    }

    #[inline]
    pub fn place_of(&self, value: i64) -> Option<u64> {
        match &self.values {
            Values::Range { low, high } => (*low <= value && value <= *high).then(|| value.abs_diff(*low)),
            Values::Cells(size) => {
                Point::unpacked(value).within(*size).map(|(row, column)| (row * size.1 + column) as u64)
            }
            Values::Listed(values) => values.get_index_of(&value).map(|place| place as u64),
        }
    }

    #[inline]
    pub fn value_at(&self, place: u64) -> i64 {
        match &self.values {
            Values::Range { low, .. } => low.wrapping_add_unsigned(place),
            Values::Cells((_, width)) => Point::at((place as usize / width, place as usize % width)).packed(),
            Values::Listed(values) => values[place as usize],
        }
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        self.place_of(value).is_some()
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + use<> {
        let domain = self.clone();
        (0..self.len() as u64).map(move |place| domain.value_at(place))
    }

    /// Its least and greatest value, which for a range may cross.
    pub fn extremes(&self) -> (i64, i64) {
        match &self.values {
            Values::Range { low, high } => (*low, *high),
            Values::Cells((height, width)) => (0, Point::at((height - 1, width - 1)).packed()),
            Values::Listed(values) => values.iter().copied().minmax().into_option().unwrap_or((1, 0)),
        }
    }

    /// A range or a grid that holds it, unless that would be mostly empty.
    pub fn enclosure(&self) -> Option<Self> {
        let whole = if self.kind.is_cell() {
            let mut size = (1, 1);
            for Point { row, column } in self.values().map(Point::unpacked) {
                let (row, column) = (u16::try_from(row).ok()?, u16::try_from(column).ok()?);
                size = (size.0.max(usize::from(row) + 1), size.1.max(usize::from(column) + 1));
            }
            size.0.checked_mul(size.1)?;
            Self::cells(size)
        } else {
            let (low, high) = self.extremes();
            Self::range(self.kind.clone(), low..=high)
        };
        (1..=16 * self.len() + 4_096).contains(&whole.len()).then_some(whole)
    }

    /// Whether it holds every value from `low` to `high`, as far as is plain.
    pub fn spans(&self, low: i64, high: i64) -> bool {
        matches!(self.values, Values::Range { .. }) && self.contains(low) && self.contains(high)
    }

    /// Of its list, if it is listed.
    pub fn address(&self) -> Option<usize> {
        if let Values::Listed(values) = &self.values { Some(Arc::as_ptr(values).addr()) } else { None }
    }

    /// Whether the two were made from one list. That takes no time to tell, however long it is.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        self.address().is_some() && self.address() == other.address()
    }

    /// Whether each value has the same place in both.
    pub fn has_places_of(&self, other: &Self) -> bool {
        let is_listed = matches!(self.values, Values::Listed(_));
        self.is_shared_with(other)
            || self.values == other.values && (!is_listed || self.values().eq(other.values()))
    }

    pub fn as_range(&self) -> Option<(i64, i64)> {
        if let Values::Range { low, high } = self.values { Some((low, high)) } else { None }
    }

    pub fn grid_size(&self) -> Option<Square> {
        if let Values::Cells(size) = self.values { Some(size) } else { None }
    }

    /// The length of a row, if it is a whole grid.
    pub fn grid_width(&self) -> Option<usize> {
        self.grid_size().map(|(_, width)| width)
    }

    /// The place of an index.
    #[inline]
    pub fn position(&self, index: i64, span: Span) -> Result<usize, Fault> {
        self.place_of(index).map(|place| place as usize).ok_or_else(|| self.bad_index(index, span))
    }

    /// The fault of any index into an empty domain.
    pub(super) fn nothing_at(&self, index: Span) -> Fault {
        let code = if self.kind.is_cell() { Code::OffGrid } else { Code::BadIndex };
        Diagnostic::new(code, "this index is out of range").at(index, "there is nothing to pick").into()
    }

    #[cold]
    fn bad_index(&self, index: i64, span: Span) -> Fault {
        if self.kind.is_cell() {
            return off_grid(Point::unpacked(index), self.grid_width().is_some(), span);
        }
        let help = match &self.values {
            _ if self.len() == 0 => return self.nothing_at(span),
            Values::Range { low, high } => {
                format!("the indices run from {} to {}", self.kind.written(*low), self.kind.written(*high))
            }
            _ => format!(
                "an index can be {}",
                listed(self.values().map(|value| self.kind.written(value)), "or")
            ),
        };
        let index = self.kind.written(index);
        Diagnostic::new(Code::BadIndex, format!("the index {index} is out of range"))
            .at(span, format!("this is {index}"))
            .help(help)
            .into()
    }
}

/// As a file would write it, cut short if it is long.
impl fmt::Display for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST: usize = 80;
        let written = |value| self.kind.written(value);
        match (&self.values, &self.kind) {
            (Values::Cells(_), _) => write!(out, "grid"),
            (Values::Range { low, high }, Type::Number | Type::Text) => {
                write!(out, "{}..{}", written(*low), written(*high))
            }
            (Values::Range { .. }, Type::Condition) => write!(out, "bool"),
            _ => write!(out, "[{}]", cropped(&self.values().take(LONGEST).map(written).join(", "), LONGEST)),
        }
    }
}

/// Inside a move this is no fault, but refuses the move or fails a condition.
#[cold]
pub fn off_grid(point: Point, is_whole_grid: bool, span: Span) -> Fault {
    let message =
        if is_whole_grid { "this reads off the grid" } else { "the array has no element for this cell" };
    Diagnostic::new(Code::OffGrid, message)
        .at(span, format!("this is {point}"))
        .help("only a move may do that; test the point first, as in `p in grid and ...`")
        .into()
}
