//! Operations and built-in functions.

use super::Coder;
use super::operand::Operand;
use crate::diagnostic::Span;
use crate::expr::{Domain, Operation, Primitive};
use crate::machine::{Operator, Word};

impl Coder<'_> {
    pub(super) fn operation(&mut self, operation: Operation, operands: [&Operand; 2], span: Span) -> Operand {
        let plain = move |value, operand| operation.apply(value, operand, span);
        if let Some(result) = self.tabulated(operands, plain) {
            return result;
        }
        let [value, operand] = operands;
        let operator = match operation {
            Operation::Add => Operator::Add,
            Operation::Subtract => Operator::Subtract,
            Operation::Multiply => Operator::Multiply,
            Operation::Divide | Operation::Remainder => {
                let [dividend, divisor] = operands.map(|operand| self.word(operand));
                return match self.division(dividend, divisor) {
                    Some([quotient, _]) if operation == Operation::Divide => Operand::Whole(quotient),
                    Some([_, remainder]) => Operand::Whole(remainder),
                    None => self.by_plain_rules(operands, plain),
                };
            }
            Operation::Raise => return self.by_plain_rules(operands, plain),
            Operation::AddPoint => return self.combined_points(Operator::Add, operands),
            Operation::SubtractPoint => return self.combined_points(Operator::Subtract, operands),
            Operation::PointTimesNumber => return self.scaled(value, operand),
            Operation::NumberTimesPoint => return self.scaled(operand, value),
        };
        let [left, right] = operands.map(|operand| self.word(operand));
        Operand::Whole(self.code.checked(operator, left, right, self.doubt))
    }

    /// The quotient and the remainder, unless the divisor may be below 0.
    fn division(&mut self, dividend: Word, divisor: Word) -> Option<[Word; 2]> {
        if divisor.low < 0 {
            return None;
        }
        let divisor = self.code.confine(divisor, 1, i64::MAX, self.doubt);
        // Below 0, the quotient is that of the complement, complemented: -7 / 2 is -1 - 6 / 2.
        let sign = self.code.apply_constant(Operator::ShiftRightSigned, dividend, 63);
        let size = self.code.apply(Operator::Xor, dividend, sign).between(0, i64::MAX);
        let times = self.code.apply(Operator::Divide, size, divisor);
        let quotient = self.code.apply(Operator::Xor, times, sign);
        let whole = self.code.apply(Operator::Multiply, quotient, divisor);
        let remainder = self.code.apply(Operator::Subtract, dividend, whole);
        Some([
            quotient.between(dividend.low.min(0), dividend.high.max(0)),
            remainder.between(0, divisor.high - 1),
        ])
    }

    fn point(&mut self, parts: [Word; 2]) -> Operand {
        let far = i64::from(i32::MAX);
        let [row, column] = parts.map(|part| self.code.confine(part, -far, far, self.doubt));
        Operand::Point(row, column)
    }

    fn by_parts(&mut self, operator: Operator, points: [&Operand; 2]) -> [Word; 2] {
        let [one, other] = points.map(|point| self.row_and_column(point));
        [0, 1].map(|part| self.code.apply(operator, one[part], other[part]))
    }

    fn combined_points(&mut self, operator: Operator, points: [&Operand; 2]) -> Operand {
        let parts = self.by_parts(operator, points);
        self.point(parts)
    }

    fn scaled(&mut self, point: &Operand, times: &Operand) -> Operand {
        let times = self.word(times);
        let parts = self
            .row_and_column(point)
            .map(|part| self.code.checked(Operator::Multiply, part, times, self.doubt));
        self.point(parts)
    }

    fn negative(&mut self, number: Word) -> Word {
        let zero = self.code.constant(0);
        self.code.checked(Operator::Subtract, zero, number, self.doubt)
    }

    fn absolute(&mut self, number: Word) -> Word {
        let negative = self.negative(number);
        let is_negative = self.code.apply_constant(Operator::Less, number, 0);
        self.code.select(is_negative, negative, number).between(0, i64::MAX)
    }

    pub(super) fn primitive(&mut self, function: &Primitive, operands: [&Operand; 2], span: Span) -> Operand {
        let owned = function.clone();
        let plain = move |first, second| owned.apply(first, second, span);
        if let Some(result) = self.tabulated(operands, &plain) {
            return result;
        }
        let [first, _] = operands;
        match function {
            Primitive::Abs => {
                let number = self.word(first);
                Operand::Whole(self.absolute(number))
            }
            Primitive::Point => {
                let parts = operands.map(|operand| self.word(operand));
                self.point(parts)
            }
            Primitive::Row => Operand::Whole(self.row_and_column(first)[0]),
            Primitive::Column => Operand::Whole(self.row_and_column(first)[1]),
            Primitive::Distance => {
                let [rows, columns] =
                    self.by_parts(Operator::Subtract, operands).map(|gap| self.absolute(gap));
                Operand::Whole(self.code.apply(Operator::Add, rows, columns))
            }
            Primitive::Clockwise => {
                let [row, column] = self.row_and_column(first);
                Operand::Point(column, self.negative(row))
            }
            Primitive::Drawn(grid) => {
                let cell = self.place_in(&Domain::cells(grid.dimensions()), first, self.off_grid);
                self.text_at(grid, cell)
            }
            Primitive::Wall(grid) => {
                self.place_in(&Domain::cells(grid.dimensions()), first, self.off_grid);
                self.by_plain_rules(operands, plain)
            }
            Primitive::Among(domain) => {
                Operand::Whole(self.truth_of(|this, fails| _ = this.place_in(domain, first, fails)))
            }
            _ => self.by_plain_rules(operands, plain),
        }
    }
}
