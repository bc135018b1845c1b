//! Builds statements from pest's pairs.

use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::ast::*;
use super::grammar::Rule as R;
use super::token::FENCE;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Span};

pub type Built<T> = Result<T, Fault>;

/// The children of a pair, taken by their rule.
pub struct Parts<'a>(Vec<Pair<'a, R>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a, R>) -> Self {
        Self(pair.into_inner().collect())
    }

    pub fn optional(&mut self, rule: R) -> Option<Pair<'a, R>> {
        let at = self.0.iter().position(|pair| pair.as_rule() == rule)?;
        Some(self.0.remove(at))
    }

    pub fn one(&mut self, rule: R) -> Pair<'a, R> {
        self.optional(rule).expect("the grammar requires this part")
    }

    pub fn has(&mut self, rule: R) -> bool {
        self.optional(rule).is_some()
    }

    pub fn all(&self, rule: R) -> impl Iterator<Item = Pair<'a, R>> {
        self.0.iter().filter(move |pair| pair.as_rule() == rule).cloned()
    }
}

pub struct Builder {
    /// Where the parsed text stands.
    whole: Span,
    pub depth: usize,
    pub operators: usize,
}

impl Builder {
    pub fn new(whole: Span) -> Self {
        Self { whole, depth: 0, operators: 0 }
    }

    /// pest lets a span take in the blanks after it.
    pub fn span(&self, pair: &Pair<R>) -> Span {
        let start = self.whole.start() + pair.as_span().start();
        self.whole.source.span(start..start + pair.as_str().trim_end().len())
    }

    pub fn name(&self, pair: Pair<R>) -> Text {
        Text { text: pair.as_str().nfc().collect(), span: self.span(&pair) }
    }

    fn names(&self, parts: &Parts) -> Vec<Text> {
        parts.all(R::name).map(|name| self.name(name)).collect()
    }

    pub fn string(&self, pair: Pair<R>) -> Text {
        let quoted = pair.as_str();
        let mut characters = quoted[1..quoted.len() - 1].chars();
        let unescaped = std::iter::from_fn(|| {
            characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) })
        });
        Text { text: unescaped.nfc().collect(), span: self.span(&pair) }
    }

    pub fn each<'p, T>(
        &mut self,
        pairs: impl Iterator<Item = Pair<'p, R>>,
        build: fn(&mut Self, Pair<'p, R>) -> Built<T>,
    ) -> Built<Vec<T>> {
        pairs.map(|pair| build(self, pair)).collect()
    }

    fn optional_expr(&mut self, pair: Option<Pair<R>>) -> Built<Option<Expr>> {
        pair.map(|pair| self.expr(pair)).transpose()
    }

    /// The expression of a part such as `if C` or `cost E`.
    fn clause(&mut self, parts: &mut Parts, rule: R) -> Built<Option<Expr>> {
        self.optional_expr(parts.optional(rule).map(|pair| Parts::of(pair).one(R::expr)))
    }

    pub fn statement(&mut self, mut pair: Pair<R>) -> Built<Statement> {
        let mut loops = vec![];
        while pair.as_rule() == R::repeat {
            let span = self.span(&pair);
            Ceiling::NESTING.check(loops.len() + 1, span)?;
            let mut parts = Parts::of(pair);
            loops.push(self.loop_of(&mut parts, span)?);
            pair = parts
                .0
                .into_iter()
                .rfind(|part| part.as_rule() != R::full_stop)
                .expect("`for` repeats a statement");
        }
        let span = self.span(&pair);
        let kind = self.kind(pair)?;
        let repeats = matches!(
            kind,
            StatementKind::Rule(_)
                | StatementKind::Rows(_)
                | StatementKind::Start(_)
                | StatementKind::Goal(_)
                | StatementKind::Draw(_)
        );
        if !loops.is_empty() && !repeats {
            let message = "`for` can repeat only a rule, `rows`, `start`, `goal` or `draw`";
            let help = "moves, variables and entities take an index of their own: \
                        `move step(i in 1..3)`, `var x[1..3]`, `entities wife[1..3]`";
            return Err(Diagnostic::new(Code::Misplaced, message)
                .at(span, "cannot be repeated")
                .help(help)
                .into());
        }
        Ok(Statement { kind, span, loops })
    }

    fn kind(&mut self, pair: Pair<R>) -> Built<StatementKind> {
        use StatementKind as S;
        let rule = pair.as_rule();
        let span = self.span(&pair);
        let parts = &mut Parts::of(pair);
        Ok(match rule {
            R::title => S::Title(self.string(parts.one(R::string))),
            R::enumeration => S::Enum { name: self.name(parts.one(R::name)), values: self.names(parts) },
            R::def => S::Def {
                name: self.name(parts.one(R::name)),
                parameters: self.names(parts),
                body: self.expr(parts.one(R::expr))?,
            },
            R::expectation | R::exact_cost => S::Expect(self.expect(parts)?),
            R::param => S::Param(self.declaration(parts)?),
            R::var => S::Var(self.declaration(parts)?),
            R::sides => S::Sides(self.names(parts)),
            R::route => S::Route { first: self.name(parts.one(R::name)), legs: self.legs(parts) },
            R::entities => S::Entities(self.each(parts.all(R::entity), Self::entity)?),
            R::group => S::Group {
                name: self.name(parts.one(R::name)),
                members: self.references(parts.one(R::references))?,
            },
            R::capacity => S::Capacity {
                most: self.expr(parts.one(R::expr))?,
                by: parts.optional(R::name).map(|name| self.name(name)),
            },
            R::rows => S::Rows(self.references(parts.one(R::references))?),
            R::cost => S::Cost(self.expr(parts.one(R::expr))?),
            R::each_crossing => S::EachCrossing(self.block(parts.one(R::block))?),
            R::start => S::Start(self.target(parts)?),
            R::goal => S::Goal(self.target(parts)?),
            R::constraint => S::Rule(self.rule(parts)?),
            R::maze => S::Maze(self.drawing(parts)),
            R::grid => S::Grid(self.drawing(parts)),
            R::draw => S::Draw(Draw {
                what: self.expr(parts.one(R::expr))?,
                at: self.expr(parts.one(R::expr))?,
                condition: self.clause(parts, R::filter)?,
            }),
            R::moves => S::Moves(self.names(parts)),
            R::slippery => S::Slippery,
            R::shape => S::Shape(self.name(parts.one(R::name))),
            R::move_ => S::Move(self.move_of(parts, span)?),
            R::heuristic => S::Heuristic(Heuristic {
                name: parts.optional(R::name).map(|name| self.name(name)),
                body: HeuristicBody::Formula(self.expr(parts.one(R::expr))?),
            }),
            R::table => S::Heuristic(Heuristic {
                name: parts.optional(R::name).map(|name| self.name(name)),
                body: HeuristicBody::Table(self.each(parts.all(R::estimate), Self::estimate)?),
            }),
            R::edges => S::Edges(self.edges(parts)?),
            R::nodes => S::Nodes(self.nodes(parts)?),
            R::start_node => S::Start(Target::Nodes(self.nodes(parts)?)),
            R::goal_nodes => S::Goal(Target::Nodes(self.nodes(parts)?)),
            _ => S::Legend(self.legend(rule, parts)?),
        })
    }

    fn declaration(&mut self, parts: &mut Parts) -> Built<Declaration> {
        let domain = parts.optional(R::var_domain).map(|domain| Parts::of(domain).one(R::domain));
        Ok(Declaration {
            name: self.name(parts.one(R::name)),
            indices: self.binders(parts)?,
            domain: domain.map(|domain| self.domain(domain)).transpose()?,
            initial: self.expr(parts.one(R::expr))?,
        })
    }

    fn drawing(&self, parts: &mut Parts) -> DrawingSource {
        let Some(fenced) = parts.optional(R::drawing).map(|drawing| self.span(&drawing)) else {
            return DrawingSource::File(self.string(parts.one(R::string)));
        };
        DrawingSource::Text(fenced.source.span(fenced.start() + FENCE.len()..fenced.end() - FENCE.len()))
    }

    fn symbols(&self, pair: Pair<R>) -> Symbols {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let first = self.string(parts.one(R::string));
        Symbols { first, last: parts.optional(R::string).map(|last| self.string(last)), span }
    }

    fn legs(&self, parts: &Parts) -> Vec<Leg> {
        let links = parts.0.iter().map(Pair::as_rule).filter(|rule| matches!(rule, R::one_way | R::two_way));
        links.zip(self.names(parts)).map(|(way, to)| Leg { one_way: way == R::one_way, to }).collect()
    }

    fn setting(&mut self, pair: Pair<R>) -> Built<Setting> {
        let mut parts = Parts::of(pair);
        Ok(Setting { name: self.name(parts.one(R::name)), value: self.expr(parts.one(R::expr))? })
    }

    fn expect(&mut self, parts: &mut Parts) -> Built<Expect> {
        let measures = [
            (R::OPTIMAL, Measure::OptimalSolutions),
            (R::SOLUTIONS, Measure::Solutions),
            (R::STEPS, Measure::Steps),
            (R::COST, Measure::Cost),
            (R::STATES, Measure::States),
        ];
        let measure = measures.into_iter().find(|&(word, _)| parts.has(word)).map(|(_, measure)| measure);
        Ok(Expect {
            figure: measure.zip(self.amount(parts)?),
            with: self.each(parts.all(R::setting), Self::setting)?,
        })
    }

    pub fn loop_of(&mut self, parts: &mut Parts, span: Span) -> Built<Loop> {
        let binders = self.binders(parts)?;
        Ceiling::NESTING.check(binders.len(), span)?;
        let filter = self.clause(parts, R::filter)?;
        let first = binders[0].name.as_ref().map_or(span, |name| name.span);
        let last = filter.as_ref().map_or(binders[binders.len() - 1].domain.span, |filter| filter.span);
        Ok(Loop { binders, filter, span: first.to(last) })
    }

    fn binders(&mut self, parts: &Parts) -> Built<Vec<Binder>> {
        let binders = parts.0.iter().filter(|part| matches!(part.as_rule(), R::binder | R::domain)).cloned();
        let binders = self.each(binders, |this, pair| {
            if pair.as_rule() == R::domain {
                return Ok(Binder { name: None, domain: this.domain(pair)? });
            }
            let mut parts = Parts::of(pair);
            Ok(Binder {
                name: Some(this.name(parts.one(R::name))),
                domain: this.domain(parts.one(R::domain))?,
            })
        })?;
        if let Some(last) = binders.last() {
            Ceiling::NESTING.check(binders.len(), last.domain.span)?;
        }
        Ok(binders)
    }

    fn domain(&mut self, pair: Pair<R>) -> Built<Domain> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        Ok(Domain {
            first: self.expr(parts.one(R::expr))?,
            last: self.optional_expr(parts.optional(R::expr))?,
            span,
        })
    }

    pub fn references(&mut self, pair: Pair<R>) -> Built<Vec<Expr>> {
        self.each(Parts::of(pair).all(R::reference), Self::reference)
    }

    fn entity(&mut self, pair: Pair<R>) -> Built<Entity> {
        let mut parts = Parts::of(pair);
        let attributes = self.each(parts.all(R::attribute), |this, pair| {
            let mut parts = Parts::of(pair);
            let value = match parts.optional(R::string) {
                Some(text) => Attribute::Text(this.string(text)),
                None => Attribute::Number(this.expr(parts.one(R::expr))?),
            };
            Ok((this.name(parts.one(R::name)), value))
        })?;
        Ok(Entity {
            amount: self.optional_expr(parts.optional(R::amount))?,
            name: self.name(parts.one(R::name)),
            indices: self.binders(&parts)?,
            attributes,
        })
    }

    fn target(&mut self, parts: &mut Parts) -> Built<Target> {
        Ok(if let Some(marks) = parts.optional(R::symbols) {
            Target::Marks(self.symbols(marks))
        } else if let Some(condition) = parts.optional(R::expr) {
            Target::Condition(self.expr(condition)?)
        } else if parts.has(R::AT) {
            Target::Cells(self.each(parts.all(R::cell), Self::cell)?)
        } else {
            Target::Placements(self.each(parts.all(R::placement), Self::placement)?)
        })
    }

    fn cell(&mut self, pair: Pair<R>) -> Built<Cell> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        Ok(Cell { row: self.expr(parts.one(R::expr))?, column: self.expr(parts.one(R::expr))?, span })
    }

    fn placement(&mut self, pair: Pair<R>) -> Built<Placement> {
        let mut parts = Parts::of(pair);
        let parties = self.each(parts.all(R::party), |this, pair| {
            let mut parts = Parts::of(pair);
            Ok(Party {
                amount: this.optional_expr(parts.optional(R::amount))?,
                who: this.reference(parts.one(R::reference))?,
            })
        })?;
        Ok(Placement { parties, side: self.name(parts.one(R::name)) })
    }

    fn rule(&mut self, parts: &mut Parts) -> Built<Rule> {
        let places = self.each(parts.all(R::place), |this, pair| {
            let word = pair.into_inner().next_back().expect("a place has a word");
            Ok(match word.as_rule() {
                R::BOAT => Place::Boat,
                R::SIDES => Place::Sides,
                R::DEPARTURE => Place::Departure,
                R::ARRIVAL => Place::Arrival,
                _ => Place::Side(this.name(word)),
            })
        })?;
        let body = if let Some(condition) = self.clause(parts, R::require)? {
            RuleBody::Require(condition)
        } else if let Some(condition) = self.clause(parts, R::forbid)? {
            RuleBody::Forbid(condition)
        } else {
            let harm = &mut Parts::of(parts.one(R::harm));
            RuleBody::Harm(Harm {
                subjects: self.references(harm.one(R::references))?,
                victims: self.references(harm.one(R::references))?,
                when: self.clause(harm, R::when)?,
                unless: self.clause(harm, R::unless)?,
            })
        };
        Ok(Rule { places, body })
    }

    fn legend(&mut self, rule: R, parts: &mut Parts) -> Built<Legend> {
        let Some(marks) = parts.optional(R::symbols).map(|marks| self.symbols(marks)) else {
            return Ok(Legend::TerrainDigits);
        };
        Ok(match rule {
            R::terrain => Legend::Terrain(marks, self.expr(parts.one(R::expr))?),
            R::keys => Legend::Keys { keys: marks, doors: self.symbols(parts.one(R::symbols)) },
            R::arrow => Legend::Arrow(marks, self.name(parts.one(R::name))),
            _ if parts.has(R::WALL) => Legend::Wall(marks),
            _ if parts.has(R::OPEN) => Legend::Open(marks),
            _ if parts.has(R::COLLECT) => Legend::Collect(marks),
            _ => Legend::Portal(marks),
        })
    }

    fn move_of(&mut self, parts: &mut Parts, span: Span) -> Built<Move> {
        let name = self.name(parts.one(R::name));
        let guard = self.clause(parts, R::filter)?;
        let head = span.source.span(span.start()..guard.as_ref().map_or(name.span, |guard| guard.span).end());
        Ok(Move {
            name,
            binders: self.binders(parts)?,
            guard,
            cost: self.clause(parts, R::cost)?,
            effects: self.block(parts.one(R::block))?,
            head,
        })
    }

    fn block(&mut self, pair: Pair<R>) -> Built<Vec<Effect>> {
        let effects = pair
            .into_inner()
            .filter(|part| !matches!(part.as_rule(), R::open_brace | R::close_brace | R::semicolon));
        self.each(effects, Self::effect)
    }

    fn effect(&mut self, pair: Pair<R>) -> Built<Effect> {
        let rule = pair.as_rule();
        let span = self.span(&pair);
        if rule == R::let_ {
            return Ok(Effect::Let(self.setting(pair)?));
        }
        let parts = &mut Parts::of(pair);
        Ok(match rule {
            R::swap => Effect::Swap(
                self.reference(parts.one(R::reference))?,
                self.reference(parts.one(R::reference))?,
                span,
            ),
            R::for_each => Effect::For(self.loop_of(parts, span)?, self.block(parts.one(R::block))?),
            R::while_ => Effect::While(self.expr(parts.one(R::expr))?, self.block(parts.one(R::block))?),
            R::require => Effect::Require(self.expr(parts.one(R::expr))?, span),
            R::var => Effect::Scratch(Box::new(self.declaration(parts)?)),
            R::branches => {
                let conditions = self.exprs(parts.all(R::expr))?;
                let mut blocks = self.each(parts.all(R::block), Self::block)?.into_iter();
                Effect::If {
                    branches: conditions.into_iter().zip(&mut blocks).collect(),
                    otherwise: blocks.next().unwrap_or_default(),
                }
            }
            _ => {
                let change = if parts.has(R::plus_equals) {
                    Some(Arithmetic::Add)
                } else if parts.has(R::minus_equals) {
                    Some(Arithmetic::Subtract)
                } else {
                    None
                };
                Effect::Assign {
                    target: self.reference(parts.one(R::reference))?,
                    change,
                    value: self.expr(parts.one(R::expr))?,
                    span,
                }
            }
        })
    }
}
