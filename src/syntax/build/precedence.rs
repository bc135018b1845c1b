//! Builds expressions from pest's flat runs of operands and operators.

use std::iter::Peekable;

use itertools::Itertools;
use pest::iterators::{Pair, Pairs};

use super::{Builder, Built, Parts};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::syntax::ast::{Arithmetic, Comparison, Domain, Expr, ExprKind, Fold, Presence};
use crate::syntax::grammar::Rule;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
    Operand,
}

impl Precedence {
    fn of(operator: Rule) -> Self {
        match operator {
            Rule::OR => Self::Or,
            Rule::AND => Self::And,
            Rule::plus | Rule::minus => Self::Sum,
            Rule::times | Rule::divide | Rule::remainder => Self::Product,
            Rule::power => Self::Power,
            _ => Self::Comparison,
        }
    }

    fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Power,
            Self::Power | Self::Operand => Self::Operand,
        }
    }
}

type PairStream<'a> = Peekable<Pairs<'a, Rule>>;

impl Builder<'_> {
    pub fn expr(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        if self.depth == 0 {
            self.operators = 0;
        }
        self.climb(&mut pair.into_inner().peekable(), Precedence::Or)
    }

    pub(super) fn exprs<'a>(&mut self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Built<Vec<Expr>> {
        pairs.filter(|pair| pair.as_rule() == Rule::expr).map(|pair| self.expr(pair)).collect()
    }

    fn climb(&mut self, run: &mut PairStream, loosest: Precedence) -> Built<Expr> {
        let mut left = self.operand(run)?;
        while let Some(next) = run.peek() {
            let level = Precedence::of(next.as_rule());
            if level < loosest {
                break;
            }
            left = match level {
                Precedence::Comparison => self.comparison(left, run)?,
                _ => self.operator_run(level, left, run)?,
            };
        }
        Ok(left)
    }

    /// The next operator, if it is of this level.
    fn operator<'a>(&mut self, level: Precedence, run: &mut PairStream<'a>) -> Built<Option<Pair<'a, Rule>>> {
        let operator = run.next_if(|operator| Precedence::of(operator.as_rule()) == level);
        if let Some(operator) = &operator {
            self.operators += 1;
            Ceiling::OPERATORS.check(self.operators, self.span(operator))?;
        }
        Ok(operator)
    }

    fn operator_run(&mut self, level: Precedence, first: Expr, run: &mut PairStream) -> Built<Expr> {
        let mut rest = vec![];
        while let Some(operator) = self.operator(level, run)? {
            rest.push((operator.as_rule(), self.climb(run, level.tighter())?));
        }
        Ok(join(level, first, rest))
    }

    fn comparison(&mut self, left: Expr, run: &mut PairStream) -> Built<Expr> {
        let operator = self.operator(Precedence::Comparison, run)?.expect("a comparison is next");
        let compared = if operator.as_rule() == Rule::membership {
            self.membership(left, operator)?
        } else {
            let right = self.climb(run, Precedence::Sum)?;
            let span = left.span.to(right.span);
            Expr { kind: ExprKind::Compare(comparison(operator.as_rule()), Box::new([left, right])), span }
        };
        match self.operator(Precedence::Comparison, run)? {
            Some(second) => Err(Diagnostic::new(Code::Syntax, "comparisons cannot be chained")
                .at(self.span(&second), "a second comparison")
                .help("join two of them with `and`, as in `0 < x and x < 3`")
                .into()),
            None => Ok(compared),
        }
    }

    fn membership(&mut self, element: Expr, test: Pair<Rule>) -> Built<Expr> {
        let span = element.span.to(self.span(&test));
        let mut parts = Parts::of(test);
        let mut end = |pair: Pair<Rule>| self.climb(&mut pair.into_inner().peekable(), Precedence::Sum);
        let first = end(parts.one(Rule::amount))?;
        let last = parts.optional(Rule::amount).map(end).transpose()?;
        let among = Domain { span: first.span.to(last.as_ref().unwrap_or(&first).span), first, last };
        let plain = Expr { kind: ExprKind::In(Box::new(element), Box::new(among)), span };
        Ok(if parts.has(Rule::NOT) { Expr { kind: ExprKind::Not(Box::new(plain)), span } } else { plain })
    }

    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        self.depth += 1;
        Ceiling::NESTING.check(self.depth, span)?;
        let built = build(self);
        self.depth -= 1;
        built
    }

    fn operand(&mut self, run: &mut PairStream) -> Built<Expr> {
        let pair = run.next().expect("an operator has an operand");
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::NOT => self.prefixed(ExprKind::Not, span, run, Precedence::Comparison),
            Rule::negative => self.prefixed(ExprKind::Negate, span, run, Precedence::Power),
            _ => {
                let primary = Expr { kind: self.primary(pair)?, span };
                let indexed = self.indexed(primary, run)?;
                Ok(match run.next_if(|next| next.as_rule() == Rule::presence) {
                    Some(test) => self.presence(indexed, test),
                    None => indexed,
                })
            }
        }
    }

    /// The prefix operator at `span`, with all that follows it and binds no looser than `loosest`.
    fn prefixed(
        &mut self,
        operator: fn(Box<Expr>) -> ExprKind,
        span: Span,
        run: &mut PairStream,
        loosest: Precedence,
    ) -> Built<Expr> {
        let inner = self.nested(span, |this| this.climb(run, loosest))?;
        Ok(Expr { span: span.to(inner.span), kind: operator(Box::new(inner)) })
    }

    pub(super) fn reference(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        let mut run = pair.into_inner().peekable();
        let name = self.name(run.next().expect("a reference starts with a name"));
        self.indexed(name.into(), &mut run)
    }

    /// `grid[r][c]` is the same as `grid[r, c]`.
    fn indexed(&mut self, list: Expr, run: &mut PairStream) -> Built<Expr> {
        let mut indices = vec![];
        let mut span = list.span;
        while let Some(index) = run.next_if(|next| next.as_rule() == Rule::index) {
            span = span.to(self.span(&index));
            indices.extend(self.nested(span, |this| this.exprs(index.into_inner()))?);
        }
        Ok(if indices.is_empty() {
            list
        } else {
            Expr { kind: ExprKind::Index(Box::new(list), indices), span }
        })
    }

    fn presence(&self, who: Expr, test: Pair<Rule>) -> Expr {
        let span = who.span.to(self.span(&test));
        let mut words = Parts::of(test);
        let negated = words.has(Rule::NOT);
        let presence = if words.has(Rule::PRESENT) {
            Presence::Present
        } else if words.has(Rule::ABSENT) {
            Presence::Absent
        } else {
            Presence::Alone
        };
        let plain = Expr { kind: ExprKind::Presence(Box::new(who), presence), span };
        if negated { Expr { kind: ExprKind::Not(Box::new(plain)), span } } else { plain }
    }

    fn primary(&mut self, pair: Pair<Rule>) -> Built<ExprKind> {
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::number => ExprKind::Number(pair.as_str().replace('_', "").parse().map_err(|_| {
                Diagnostic::new(Code::Overflow, "this number does not fit in 64 bits")
                    .at(span, "too large")
                    .help(format!("the largest number is {}", i64::MAX))
            })?),
            Rule::string => ExprKind::String(self.string(pair).text),
            Rule::TRUE => ExprKind::Bool(true),
            Rule::FALSE => ExprKind::Bool(false),
            Rule::name => ExprKind::Name(self.name(pair).text),
            _ => self.nested(span, |this| this.compound(pair))?,
        })
    }

    fn compound(&mut self, pair: Pair<Rule>) -> Built<ExprKind> {
        let rule = pair.as_rule();
        let span = self.span(&pair);
        if rule == Rule::list {
            return Ok(ExprKind::List(self.exprs(pair.into_inner())?));
        }
        let mut parts = Parts::of(pair);
        Ok(match rule {
            Rule::bracketed => {
                let first = self.expr(parts.one(Rule::expr))?;
                match parts.optional(Rule::expr) {
                    Some(column) => ExprKind::Point(Box::new([first, self.expr(column)?])),
                    None => ExprKind::Bracketed(Box::new(first)),
                }
            }
            Rule::conditional => {
                let mut exprs = self.exprs(parts.all(Rule::expr))?;
                let otherwise = exprs.pop().expect("`if` has an `else`");
                ExprKind::If(exprs.into_iter().tuples().collect(), Box::new(otherwise))
            }
            Rule::heading => {
                let heading = if parts.has(Rule::LEAVING) { ExprKind::Leaving } else { ExprKind::Reaching };
                heading(Box::new(self.name(parts.one(Rule::name))))
            }
            Rule::count_on => ExprKind::CountOn(
                self.references(parts.one(Rule::references))?,
                Box::new(self.name(parts.one(Rule::name))),
            ),
            Rule::fold => ExprKind::Fold(Box::new(Fold {
                function: self.name(parts.one(Rule::name)),
                over: self.loop_of(&mut parts, span)?,
                body: self.expr(parts.one(Rule::expr))?,
            })),
            _ => {
                ExprKind::Call(Box::new(self.name(parts.one(Rule::name))), self.exprs(parts.all(Rule::expr))?)
            }
        })
    }
}

fn join(level: Precedence, first: Expr, rest: Vec<(Rule, Expr)>) -> Expr {
    let span = rest.last().map_or(first.span, |(_, last)| first.span.to(last.span));
    let operands = |first, rest: Vec<(Rule, Expr)>| {
        std::iter::once(first).chain(rest.into_iter().map(|(_, expr)| expr)).collect()
    };
    let kind = match level {
        Precedence::Or => ExprKind::Or(operands(first, rest)),
        Precedence::And => ExprKind::And(operands(first, rest)),
        Precedence::Power => ExprKind::Power(operands(first, rest)),
        _ => ExprKind::Arithmetic(
            Box::new(first),
            rest.into_iter().map(|(operator, expr)| (arithmetic(operator), expr)).collect(),
        ),
    };
    Expr { kind, span }
}

fn comparison(operator: Rule) -> Comparison {
    match operator {
        Rule::same => Comparison::Equal,
        Rule::different => Comparison::NotEqual,
        Rule::less => Comparison::Less,
        Rule::at_most => Comparison::AtMost,
        Rule::at_least => Comparison::AtLeast,
        _ => Comparison::More,
    }
}

fn arithmetic(operator: Rule) -> Arithmetic {
    match operator {
        Rule::plus => Arithmetic::Add,
        Rule::minus => Arithmetic::Subtract,
        Rule::times => Arithmetic::Multiply,
        Rule::divide => Arithmetic::Divide,
        _ => Arithmetic::Remainder,
    }
}
