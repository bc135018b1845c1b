//! What expressions can say about a river: who is here, who is on a side, which way the boat goes.

use super::{Context, Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::crowd::Crowd;
use crate::expr::names::SymbolKind;
use crate::expr::tree::{List, Lookup, Node, Tally, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{Comparison, Expr, ExprKind, Presence, Text};

impl Node {
    pub fn at_least_here(crowd: &Crowd, least: i64) -> Self {
        Self::compare(Comparison::AtLeast, Self::Tally(Tally::Here(crowd.clone())), Self::Const(least))
    }
}

impl Lowerer<'_> {
    /// Numbers the sides and the attributes, each in the order of declaration.
    pub fn number_sides_and_attributes(&mut self) {
        let ids = |kind| {
            self.names
                .symbols
                .iter()
                .enumerate()
                .filter(move |(_, symbol)| symbol.kind == kind)
                .map(|(id, _)| id)
        };
        let sides = ids(SymbolKind::Side).enumerate().map(|(number, id)| (id, Value::Side(number as u8)));
        let attributes =
            ids(SymbolKind::Attribute).zip(0..).map(|(id, number)| (id, Value::Attribute(number)));
        for (id, value) in sides.chain(attributes) {
            self.values[id] = Some(Ok(value));
        }
    }

    pub fn define_everyone(&mut self, entities: usize) {
        self.entities = entities;
        for (value, symbol) in self.values.iter_mut().zip(&self.names.symbols) {
            if symbol.kind == SymbolKind::Everyone {
                *value = Some(Ok(Value::Crowd(Crowd::run(0..entities))));
            }
        }
    }

    pub fn side(&mut self, name: &Text) -> Lowered<u8> {
        match self.named(name.span)? {
            Value::Side(side) => Ok(side),
            _ => Err(NoValue::Reported),
        }
    }

    pub fn attribute(&mut self, name: &Text) -> Lowered<usize> {
        match self.named(name.span)? {
            Value::Attribute(attribute) => Ok(attribute as usize),
            _ => Err(NoValue::Reported),
        }
    }

    /// Everyone in a list of names.
    pub fn crowd(&mut self, list: &[Expr]) -> Lowered<Crowd> {
        let crowds = list.iter().map(|who| match self.value(who)? {
            Value::Crowd(crowd) => Ok(crowd),
            Value::Family(family) => Ok(family.crowd()),
            Value::Member(_, index) => Err(self.not_constant(index.1).into()),
            other => Err(self.mismatch("an entity", &other, who.span).into()),
        });
        Ok(Crowd::union(&crowds.collect::<Lowered<Vec<_>>>()?))
    }

    /// Whether any entity is named while `read` runs.
    pub fn noting_entities<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        self.reads.entity = false;
        let result = read(self);
        (result, self.reads.entity)
    }

    fn of_crowd(&mut self, who: &Value, span: Span, ask: &dyn Fn(Crowd) -> Node) -> Lowered<Node> {
        match who {
            Value::Crowd(crowd) => Ok(ask(crowd.clone())),
            Value::Family(family) => Ok(ask(family.crowd())),
            Value::Member(family, index) => {
                self.spend_nodes(family.indices.len() + index.0.size(), span)?;
                let answers = family
                    .crowd()
                    .members()
                    .map(|member| Value::Scalar(Type::Number, ask(Crowd::one(member))))
                    .collect();
                let list = List::indexed(family.indices.clone(), answers).into();
                Ok(Node::Lookup(Box::new(Lookup { list, indices: vec![(**index).clone()] })))
            }
            other => Err(self.mismatch("an entity", other, span).into()),
        }
    }

    pub(super) fn require_place(&self, span: Span) -> Lowered<()> {
        if self.context >= Context::Place {
            return Ok(());
        }
        let misplaced = Diagnostic::new(
            Code::Misplaced,
            format!("`{}` is read at one place, and here there is none", self.quote(span)),
        );
        Err(misplaced
            .at(span, "where?")
            .help("name a side, as in `sheep on right` or `count(sheep on right) >= 2`")
            .into())
    }

    pub(super) fn headcount(&mut self, who: &Value, span: Span) -> Lowered<Node> {
        self.require_place(span)?;
        self.of_crowd(who, span, &|crowd| Node::Tally(Tally::Here(crowd)))
    }

    pub(super) fn presence(&mut self, crowd: &Value, who: &Expr, presence: Presence) -> Lowered<Node> {
        if presence == Presence::Present && who.is_word("everyone") {
            let message = "`everyone present` would mean at least one of them, not all";
            let help = "write `anyone present` for at least one, \
                        or compare the headcount, as in `everyone == 4`";
            return Err(Diagnostic::new(Code::Misplaced, message)
                .at(who.span, "this would mislead")
                .help(help)
                .into());
        }
        let everyone = Node::Tally(Tally::Here(Crowd::run(0..self.entities)));
        let test = self.of_crowd(crowd, who.span, &|crowd| match presence {
            Presence::Present => Node::at_least_here(&crowd, 1),
            Presence::Absent => Node::at_least_here(&crowd, 1).negated(),
            Presence::Alone => Node::all([
                Node::at_least_here(&crowd, 1),
                Node::compare(Comparison::AtLeast, Node::Tally(Tally::Here(crowd)), everyone.clone()),
            ]),
        })?;
        self.require_place(who.span)?;
        Ok(test)
    }

    /// The condition after `unless`, where `farmer` is short for `farmer present`.
    pub fn unless(&mut self, expr: &Expr) -> Lowered<Node> {
        match &expr.kind {
            ExprKind::Or(_) | ExprKind::And(_) | ExprKind::Not(_) => self.logic(expr, Self::unless),
            ExprKind::Bracketed(inner) => self.unless(inner),
            _ => match self.value(expr) {
                Ok(crowd @ (Value::Crowd(_) | Value::Family(_) | Value::Member(..))) => {
                    self.presence(&crowd, expr, Presence::Present)
                }
                Err(NoValue::Fault(fault)) => Ok(Node::Fault(fault)),
                value => self.as_type(value?, &Type::Condition, expr.span),
            },
        }
    }

    pub(super) fn count_on(&mut self, who: &[Expr], side: &Text) -> Lowered<Value> {
        let side = self.side(side)?;
        let crowd = match who {
            [one] => self.value(one)?,
            several => Value::Crowd(self.crowd(several)?),
        };
        let headcount = self.of_crowd(&crowd, who[0].span, &|crowd| Node::Tally(Tally::On(crowd, side)))?;
        Ok(Value::Scalar(Type::Number, headcount))
    }

    pub(super) fn heading(&mut self, side: &Text, leaving: bool, span: Span) -> Lowered<Value> {
        if self.context < Context::Crossing {
            let misplaced = Diagnostic::new(
                Code::Misplaced,
                format!("`{}` has a meaning only during a crossing", self.quote(span)),
            )
            .at(span, "no crossing is under way here");
            return Err(misplaced
                .help("start the rule with `in boat:`, `on departure:` or `on arrival:`")
                .into());
        }
        let side = self.side(side)?;
        Ok(Value::condition(Node::Tally(if leaving { Tally::Leaving(side) } else { Tally::Reaching(side) })))
    }
}
