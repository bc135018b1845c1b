//! Builds statements from pest's pairs.

mod edges;
mod effects;
mod maze;
mod parts;
mod precedence;
mod river;
mod sayings;

use pest::iterators::Pair;
use unicode_normalization::UnicodeNormalization;

use super::ast::*;
use super::grammar::Rule as R;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Span};
use parts::Parts;

type Built<T> = Result<T, Fault>;

pub struct Builder<'n> {
    /// Where the parsed text stands.
    whole: Span,
    node_names: &'n mut NodeNames,
    depth: usize,
    operators: usize,
}

impl<'n> Builder<'n> {
    pub fn new(whole: Span, node_names: &'n mut NodeNames) -> Self {
        Self { whole, node_names, depth: 0, operators: 0 }
    }

    /// pest lets a span take in the blanks after it.
    fn span(&self, pair: &Pair<R>) -> Span {
        let start = self.whole.start() + pair.as_span().start();
        self.whole.source.span(start..start + pair.as_str().trim_end().len())
    }

    fn name(&self, pair: Pair<R>) -> Text {
        Text { text: normalised(pair.as_str()), span: self.span(&pair) }
    }

    fn names(&self, parts: &Parts) -> Vec<Text> {
        parts.all(R::name).map(|name| self.name(name)).collect()
    }

    fn string(&self, pair: Pair<R>) -> Text {
        let quoted = pair.as_str();
        let inside = &quoted[1..quoted.len() - 1];
        if !inside.contains('\\') {
            return Text { text: normalised(inside), span: self.span(&pair) };
        }
        let mut characters = inside.chars();
        let unescaped = std::iter::from_fn(|| {
            characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) })
        });
        Text { text: unescaped.nfc().collect(), span: self.span(&pair) }
    }

    fn each<'p, T>(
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
            let repeated = parts.iter().rfind(|part| part.as_rule() != R::full_stop);
            pair = repeated.expect("`for` repeats a statement").clone();
        }
        let span = self.span(&pair);
        let sayings = self.sayings(&pair)?;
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
        Ok(Statement { kind, span, loops, sayings })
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
            R::each_step => S::EachStep(self.block(parts.one(R::block))?),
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
            R::maximize => S::Maximize,
            R::shape => S::Shape(self.name(parts.one(R::name))),
            R::level => {
                S::Level(parts.one(R::number).as_str().replace('_', "").parse().unwrap_or(usize::MAX))
            }
            R::edge_file | R::table_file => S::Import(self.import(rule, parts)),
            R::move_ => S::Move(self.move_of(parts, span)?),
            R::heuristic => S::Heuristic(Heuristic {
                name: parts.optional(R::name).map(|name| self.name(name)),
                body: HeuristicBody::Formula(self.expr(parts.one(R::expr))?),
            }),
            R::table | R::more_estimates => S::Heuristic(Heuristic {
                name: parts.optional(R::name).map(|name| self.name(name)),
                body: HeuristicBody::Table(self.each(parts.all(R::estimate), Self::estimate)?),
            }),
            R::edges | R::more_edges => S::Edges(self.edges(parts)?),
            R::nodes | R::more_nodes => S::Nodes(self.nodes(parts)?),
            R::start_node => S::Start(Target::Nodes(self.nodes(parts)?)),
            R::goal_nodes => S::Goal(Target::Nodes(self.nodes(parts)?)),
            _ => S::Legend(self.legend(rule, parts)?),
        })
    }

    fn declaration(&mut self, parts: &mut Parts) -> Built<Declaration> {
        let mut values = parts.optional(R::var_domain).map(Parts::of);
        Ok(Declaration {
            name: self.name(parts.one(R::name)),
            indices: self.binders(parts)?,
            capacity: self.optional_expr(values.as_mut().and_then(|values| values.optional(R::expr)))?,
            domain: values.map(|mut values| self.domain(values.one(R::domain))).transpose()?,
            initial: self.initial(parts)?,
        })
    }

    fn initial(&mut self, parts: &mut Parts) -> Built<Expr> {
        if let Some(file) = parts.optional(R::data_file) {
            let span = self.span(&file);
            let path = self.string(Parts::of(file).one(R::string));
            return Ok(Expr { kind: ExprKind::File(DataFile { path, lines: None }.into()), span });
        }
        let Some(any_of) = parts.optional(R::any_of) else { return self.expr(parts.one(R::expr)) };
        let span = self.span(&any_of);
        Ok(Expr { kind: ExprKind::AnyOf(self.domain(Parts::of(any_of).one(R::domain))?.into()), span })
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

    fn loop_of(&mut self, parts: &mut Parts, span: Span) -> Built<Loop> {
        let binders = self.binders(parts)?;
        let filter = self.clause(parts, R::filter)?;
        let first = binders[0].name.as_ref().map_or(span, |name| name.span);
        let last = filter.as_ref().map_or(binders[binders.len() - 1].domain.span, |filter| filter.span);
        Ok(Loop { binders, filter, span: first.to(last) })
    }

    fn binders(&mut self, parts: &Parts) -> Built<Vec<Binder>> {
        let binders = parts.iter().filter(|part| matches!(part.as_rule(), R::binder | R::domain)).cloned();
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

    fn target(&mut self, parts: &mut Parts) -> Built<Target> {
        Ok(if let Some(marks) = parts.optional(R::symbols) {
            Target::Marks(Symbols { is_any_of: parts.has(R::ANY_ONE), ..self.symbols(marks) })
        } else if let Some(condition) = parts.optional(R::expr) {
            Target::Condition(self.expr(condition)?)
        } else if parts.has(R::AT) {
            Target::Cells(self.each(parts.all(R::cell), Self::cell)?)
        } else {
            Target::Placements(self.each(parts.all(R::placement), Self::placement)?)
        })
    }
}

pub fn normalised(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
