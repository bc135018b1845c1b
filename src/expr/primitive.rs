//! The built-in functions of one or two single values.

use std::sync::Arc;

use super::domain::{Domain, off_grid};
use super::types::Type;
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::drawing::{Grid, Paths, Point, Square, TextId};

#[derive(Clone, Debug)]
pub enum Primitive {
    Abs,
    Sqrt,
    Gcd,
    Lcm,
    /// Makes a point of a row and a column.
    Point,
    Row,
    Column,
    Distance,
    Clockwise,
    Number,
    Code,
    /// Of a text.
    Length,
    /// At a place in a text. Past its ends, this gives one that means nothing.
    Character,
    /// The text at a cell.
    Drawn(Arc<Grid>),
    Wall(Arc<Grid>),
    PathLength(Arc<Paths>),
    Among(Domain),
}

impl Primitive {
    /// A function of one value takes no notice of `second`.
    #[inline]
    pub fn apply(&self, first: i64, second: i64, span: Span) -> Result<i64, Fault> {
        let point = Point::unpacked(first);
        match self {
            Self::Abs => first.checked_abs().ok_or_else(|| overflow(span)),
            Self::Sqrt => first.checked_isqrt().ok_or_else(|| no_root(first, span)),
            Self::Gcd => gcd(first, second).try_into().map_err(|_| overflow(span)),
            Self::Lcm => {
                let multiple =
                    (first.unsigned_abs() / gcd(first, second).max(1)).checked_mul(second.unsigned_abs());
                multiple.and_then(|multiple| multiple.try_into().ok()).ok_or_else(|| overflow(span))
            }
            Self::Point => packed(Point::new(first, second), span),
            Self::Row => Ok(point.row.into()),
            Self::Column => Ok(point.column.into()),
            Self::Distance => Ok(point.distance(Point::unpacked(second))),
            Self::Clockwise => Ok(point.clockwise().packed()),
            Self::Number => TextId(first).number().ok_or_else(|| bad_text(first, "a number", span)),
            Self::Code => TextId(first).code().ok_or_else(|| bad_text(first, "one character", span)),
            Self::Length => Ok(TextId(first).length() as i64),
            Self::Character => Ok(TextId(first).character(second).map_or(0, |character| character.0)),
            Self::Drawn(grid) => Ok(grid.text_at(square(grid, point, span)?).0),
            Self::Wall(grid) => {
                square(grid, point, span)?;
                Ok(grid.has_wall(point, Point::unpacked(second)).into())
            }
            Self::PathLength(paths) => {
                let [from, to] = [point, Point::unpacked(second)];
                let steps = paths.length(square(&paths.grid, from, span)?, square(&paths.grid, to, span)?);
                steps.map(i64::from).ok_or_else(|| no_path(from, to, span))
            }
            Self::Among(domain) => Ok(domain.contains(first).into()),
        }
    }
}

pub fn gcd(one: i64, other: i64) -> u64 {
    let (mut one, mut other) = (one.unsigned_abs(), other.unsigned_abs());
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

#[inline]
fn square(grid: &Grid, point: Point, span: Span) -> Result<Square, Fault> {
    point.within(grid.dimensions()).ok_or_else(|| off_grid(point, true, span))
}

#[inline]
pub fn packed(point: Option<Point>, span: Span) -> Result<i64, Fault> {
    point.map(Point::packed).ok_or_else(|| {
        Diagnostic::new(Code::Overflow, "a point's row and column must fit in 32 bits")
            .at(span, "too far")
            .into()
    })
}

#[cold]
pub fn overflow(span: Span) -> Fault {
    Diagnostic::new(Code::Overflow, "this overflows a 64-bit number").at(span, "too large").into()
}

#[cold]
fn no_path(from: Point, to: Point, span: Span) -> Fault {
    Diagnostic::new(Code::NoPath, format!("no path leads from {from} to {to}"))
        .at(span, "so it has no length")
        .help("only a move may ask that, and it is then refused")
        .into()
}

#[cold]
fn no_root(number: i64, span: Span) -> Fault {
    Diagnostic::new(Code::Arithmetic, "a negative number has no square root")
        .at(span, format!("it is given {number}"))
        .into()
}

#[cold]
fn bad_text(text: i64, wanted: &str, span: Span) -> Fault {
    let text = Type::Text.written(text);
    Diagnostic::new(Code::BadValue, format!("the text {text} is not {wanted}"))
        .at(span, format!("it is given {text}"))
        .help("rule such texts out first, as in `if t in \"0\"..\"9\" then number(t) else 1`")
        .into()
}
