//! The plain meaning of an expression.

use super::primitive::{overflow, packed};
use super::tree::{Extreme, Lookup, Node, Operation, Tally, Value};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::drawing::Point;
use crate::syntax::ast::Comparison;

/// Answers a river's questions about one place.
pub trait Tallies {
    fn tally(&self, tally: &Tally) -> Result<i64, Fault>;
}

/// For puzzles with no river, whose expressions hold no tally.
pub struct NoTallies;

impl Tallies for NoTallies {
    fn tally(&self, _: &Tally) -> Result<i64, Fault> {
        unreachable!("only a river declares entities")
    }
}

/// All that an expression can read.
pub struct Reader<'a, T> {
    pub slots: &'a [i64],
    pub tallies: &'a T,
}

impl<'a> Reader<'a, NoTallies> {
    pub fn of(slots: &'a [i64]) -> Self {
        Self { slots, tallies: &NoTallies }
    }
}

impl<T: Tallies> Reader<'_, T> {
    /// Leaves are read in place, which saves most of the calls.
    #[inline(always)]
    pub fn value(&self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Const(value) => Ok(*value),
            Node::Slot(slot) => Ok(self.slots[*slot]),
            Node::Tally(tally) => self.tallies.tally(tally),
            _ => self.compound(node),
        }
    }

    #[inline(always)]
    pub fn holds(&self, node: &Node) -> Result<bool, Fault> {
        match node {
            Node::Compare(comparison, sides, _) => {
                Ok(compare(*comparison, self.value(&sides[0])?, self.value(&sides[1])?))
            }
            _ => Ok(self.value(node)? != 0),
        }
    }

    fn compound(&self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Const(_) | Node::Slot(_) | Node::Tally(_) => self.value(node),
            Node::Compare(..) => self.holds(node).map(i64::from),
            Node::Not(inner) => Ok(i64::from(!self.holds(inner)?)),
            Node::All(parts) => self.any_is(false, parts).map(|found| i64::from(!found)),
            Node::Any(parts) => self.any_is(true, parts).map(i64::from),
            Node::Arithmetic(first, steps) => {
                let mut value = self.value(first)?;
                for step in steps {
                    value = step.operation.apply(value, self.value(&step.operand)?, step.span)?;
                }
                Ok(value)
            }
            Node::Call(call) => {
                let first = self.value(&call.first)?;
                let second = call.second.as_ref().map_or(Ok(0), |second| self.value(second))?;
                call.function.apply(first, second, call.span)
            }
            Node::OnGrid(condition) => match self.value(condition) {
                Err(fault) if fault.code.is_like_leaving_grid() => Ok(0),
                result => result,
            },
            Node::Extreme(extreme) => self.extreme(extreme),
            Node::If(branches, otherwise) => {
                for (condition, value) in branches {
                    if self.holds(condition)? {
                        return self.value(value);
                    }
                }
                self.value(otherwise)
            }
            Node::Lookup(lookup) => self.value(self.element(lookup)?),
            Node::Fault(fault) => Err(fault.clone()),
        }
    }

    #[inline(always)]
    fn any_is(&self, wanted: bool, parts: &[Node]) -> Result<bool, Fault> {
        for part in parts {
            if self.holds(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn extreme(&self, extreme: &Extreme) -> Result<i64, Fault> {
        let mut best: Option<i64> = None;
        for (condition, value) in &extreme.candidates {
            if self.holds(condition)? {
                let value = self.value(value)?;
                best = Some(match best {
                    None => value,
                    Some(best) if extreme.greatest => best.max(value),
                    Some(best) => best.min(value),
                });
            }
        }
        best.ok_or_else(|| {
            let message =
                format!("`{}` has nothing to choose from", if extreme.greatest { "max" } else { "min" });
            Diagnostic::new(Code::Arithmetic, message).at(extreme.span, "this is empty").into()
        })
    }

    pub(super) fn element<'n>(&self, lookup: &'n Lookup) -> Result<&'n Node, Fault> {
        let mut list = &lookup.list;
        for (index, span) in &lookup.indices {
            match &list.items[list.indices.position(self.value(index)?, *span)?] {
                Value::List(inner) => list = inner,
                Value::Scalar(_, node) => return Ok(node),
                _ => break,
            }
        }
        unreachable!("a lookup has an index for each level of its list")
    }
}

#[inline(always)]
pub fn compare(comparison: Comparison, left: i64, right: i64) -> bool {
    // One bit each for less, equal and greater. An ordering is -1, 0 or 1, so it picks its own bit
    // and the comparison needs no branch.
    let accepted: u8 = match comparison {
        Comparison::Less => 0b001,
        Comparison::Equal => 0b010,
        Comparison::AtMost => 0b011,
        Comparison::More => 0b100,
        Comparison::NotEqual => 0b101,
        Comparison::AtLeast => 0b110,
    };
    accepted >> (left.cmp(&right) as i8 + 1) & 1 == 1
}

impl Operation {
    #[inline]
    pub fn apply(self, value: i64, operand: i64, span: Span) -> Result<i64, Fault> {
        let result = match self {
            Self::Add => value.checked_add(operand),
            Self::Subtract => value.checked_sub(operand),
            Self::Multiply => value.checked_mul(operand),
            Self::Divide | Self::Remainder if operand == 0 => {
                return Err(arithmetic("division by zero", span, "the divisor is 0"));
            }
            Self::Divide => {
                value.checked_div(operand).map(|quotient| quotient - i64::from(rounds_up(value, operand)))
            }
            Self::Remainder => {
                Some(value.wrapping_rem(operand) + if rounds_up(value, operand) { operand } else { 0 })
            }
            Self::Raise if value < 0 => {
                let label = format!("the exponent is {value}");
                return Err(arithmetic("an exponent cannot be negative", span, &label));
            }
            // Past 64, only the exponent's parity matters: any base but -1, 0 or 1 overflows.
            Self::Raise => operand.checked_pow(value.min(64 + value % 2) as u32),
            Self::AddPoint => return moved(value, 1, operand, span),
            Self::SubtractPoint => return moved(value, -1, operand, span),
            Self::PointTimesNumber => return moved(0, operand, value, span),
            Self::NumberTimesPoint => return moved(0, value, operand, span),
        };
        result.ok_or_else(|| overflow(span))
    }
}

#[inline]
fn moved(point: i64, times: i64, step: i64, span: Span) -> Result<i64, Fault> {
    packed(Point::unpacked(point).moved(times, Point::unpacked(step)), span)
}

/// Whether Rust's division, which rounds towards zero, lands above the floor.
fn rounds_up(value: i64, divisor: i64) -> bool {
    value.wrapping_rem(divisor) != 0 && (value < 0) != (divisor < 0)
}

#[cold]
fn arithmetic(message: &str, span: Span, label: &str) -> Fault {
    Diagnostic::new(Code::Arithmetic, message).at(span, label).into()
}
