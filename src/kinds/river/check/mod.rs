//! Checks a river's statements and builds its model.

mod cast;
mod placements;
mod rules;

use super::evaluator::CrossingEvaluator;
use super::placing::Placing;
use super::{Capacity, River, Sides};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::{Context, Crowd, Effect, Lowered, Lowerer, NoValue, Node, SymbolKind};
use crate::kinds::heuristics::{Guide, choose};
use crate::kinds::packing::{Layout, PackedVariables};
use crate::kinds::rules::{Rules, checked_cost, objective_of};
use crate::syntax::ast::{Expr, Leg, Statement, StatementKind, Text};
use cast::Cast;
use placements::{Goals, Start};
use rules::RuleList;

pub fn check(lowerer: &mut Lowerer, heuristic: Option<&str>) -> Option<River> {
    let sides = lowerer.attempt(sides)?;
    let cast = Cast::declare(lowerer);
    lowerer.declare_variables();
    let mut builder = RiverBuilder {
        routes: None,
        capacities: vec![],
        rowers: vec![],
        rows_span: None,
        rules: RuleList::default(),
        cost: Node::Const(1),
        cost_span: None,
        effects: vec![],
        start: Start::new(&cast),
        goals: Goals::default(),
        cast,
        sides,
    };
    let statements = &lowerer.file.statements;
    for statement in statements {
        lowerer.attempt(|lowerer| {
            lowerer.repeat(&statement.loops, &mut |lowerer| builder.add(lowerer, statement))
        });
    }
    if !statements.iter().any(|statement| matches!(statement.kind, StatementKind::Capacity { .. })) {
        lowerer.report_missing(
            Diagnostic::new(Code::Missing, "the boat has no capacity")
                .help("add `boat capacity 2`; the number counts the rower's seat too"),
        );
    }
    lowerer.context = Context::State;
    let guide = choose(lowerer, heuristic, Guide::Derived, |lowerer, definition| definition.as_node(lowerer));
    if !lowerer.is_sound() {
        return None;
    }
    lowerer.attempt(|lowerer| builder.check_seats(lowerer))?;
    let rowers = lowerer.attempt(|lowerer| builder.rowers(lowerer))?;
    let river = lowerer.attempt(|lowerer| builder.finish(lowerer, rowers, guide))?;
    lowerer
        .attempt(|lowerer| river.starts.iter().try_for_each(|start| check_start(&river, start, lowerer)))?;
    Some(river)
}

fn sides(lowerer: &mut Lowerer) -> Lowered<Vec<String>> {
    let sides: Vec<_> = lowerer.names.of_kind(SymbolKind::Side).collect();
    match (&sides[..], sides.last().and_then(|last| last.span)) {
        ([only], Some(span)) if lowerer.is_sound() => {
            let help = format!("name at least two, as in `sides {}, far`", only.name);
            Err(Diagnostic::new(Code::BadValue, "a river needs two sides or more")
                .at(span, "the only side")
                .help(help)
                .into())
        }
        ([] | [_], _) => Err(NoValue::Reported),
        (_, Some(span)) if sides.len() > Ceiling::SIDES.most => Err(Ceiling::SIDES.passed_at(span).into()),
        _ => Ok(sides.iter().map(|side| side.name.clone()).collect()),
    }
}

/// What the statements have said so far.
struct RiverBuilder {
    sides: Vec<String>,
    cast: Cast,
    routes: Option<Vec<Sides>>,
    capacities: Vec<Capacity>,
    rowers: Vec<Crowd>,
    rows_span: Option<Span>,
    rules: RuleList,
    cost: Node,
    cost_span: Option<Span>,
    effects: Vec<Effect>,
    start: Start,
    goals: Goals,
}

impl RiverBuilder {
    fn add(&mut self, lowerer: &mut Lowerer, statement: &Statement) -> Lowered<()> {
        lowerer.context = match statement.kind {
            StatementKind::Cost(_) | StatementKind::EachCrossing(_) => Context::Crossing,
            _ => Context::State,
        };
        match &statement.kind {
            StatementKind::Route { first, legs } => self.route(lowerer, first, legs)?,
            StatementKind::Capacity { most, by } => {
                self.capacity(lowerer, most, by.as_ref(), statement.span)?
            }
            StatementKind::Rows(rowers) => {
                self.rows_span.get_or_insert(statement.span);
                self.rowers.push(lowerer.crowd(rowers)?);
            }
            StatementKind::Cost(cost) => {
                self.cost = lowerer.number(cost)?;
                self.cost_span = Some(cost.span);
                if let Some(known) = self.cost.constant() {
                    checked_cost(known, self.cost_span)?;
                }
            }
            StatementKind::EachCrossing(effects) => self.effects.extend(lowerer.effects(effects)?),
            StatementKind::Rule(rule) => self.rules.add(lowerer, &self.cast, rule, statement)?,
            StatementKind::Start(target) => self.start.add(lowerer, &self.cast, target)?,
            StatementKind::Goal(target) => self.goals.add(lowerer, &self.cast, target, statement.span)?,
            _ => {}
        }
        Ok(())
    }

    fn route(&mut self, lowerer: &mut Lowerer, first: &Text, legs: &[Leg]) -> Lowered<()> {
        let routes = self.routes.get_or_insert_with(|| vec![0; self.sides.len()]);
        let mut from = lowerer.side(first)?;
        for leg in legs {
            let to = lowerer.side(&leg.to)?;
            if from == to {
                return Err(Diagnostic::new(Code::BadValue, "a leg must join two different sides")
                    .at(leg.to.span, "the boat is already here")
                    .into());
            }
            routes[usize::from(from)] |= 1 << to;
            if !leg.one_way {
                routes[usize::from(to)] |= 1 << from;
            }
            from = to;
        }
        Ok(())
    }

    fn capacity(&mut self, lowerer: &mut Lowerer, most: &Expr, by: Option<&Text>, span: Span) -> Lowered<()> {
        let least = if by.is_some() { 0 } else { 1 };
        let most = match lowerer.at_least(least, most, "the boat's capacity") {
            Err(NoValue::Error(error)) if error.code == Code::BadValue => {
                return Err(error.help("it counts the rower's seat too").into());
            }
            most => most?,
        };
        let mut capacity = Capacity { most, by: None, sizes: vec![1; self.cast.entities.len()], span };
        if let Some(name) = by {
            let attribute = lowerer.attribute(name)?;
            capacity.by = Some(attribute);
            for (entity, size) in capacity.sizes.iter_mut().enumerate() {
                *size = self.size_by(attribute, name, entity)?;
            }
        }
        self.capacities.push(capacity);
        Ok(())
    }

    /// What an entity takes of a capacity that goes by an attribute.
    fn size_by(&self, attribute: usize, name: &Text, entity: usize) -> Lowered<i64> {
        let declared = &self.cast.entities[entity];
        let message = match self.cast.attributes[attribute].of(entity) {
            Some(size) if size >= 0 => return Ok(size),
            Some(size) => format!("`{}` has a `{}` of {size}", declared.name, name.text),
            None => format!("`{}` has no `{}`", declared.name, name.text),
        };
        Err(Diagnostic::new(Code::BadValue, message)
            .at(declared.span, "declared here")
            .also(name.span, "the boat's capacity needs it")
            .help(format!("every entity needs it, at 0 or more: `{}({}: 0)`", declared.name, name.text))
            .into())
    }

    fn rowers(&self, lowerer: &mut Lowerer) -> Lowered<Crowd> {
        if lowerer.file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Rows(_))) {
            return Ok(Crowd::union(&self.rowers));
        }
        if let Some(guardian) = self.rules.only_guardian() {
            return Ok(Crowd::one(guardian));
        }
        if let Some(guardian) = self.rules.likely_rower() {
            let name = &self.cast.entities[guardian].literal;
            return Err(Diagnostic::new(
                Code::Missing,
                format!("nothing says whether only `{name}` rows, or anyone"),
            )
            .at(self.capacities[0].span, "who rows this boat?")
            .help(format!("add `{name} rows`, or `anyone rows`"))
            .into());
        }
        let warning = Diagnostic::new(Code::NoRower, "nobody is said to row, so anyone may")
            .at(self.capacities[0].span, "who rows this boat?")
            .help("write `anyone rows`, or name who does: `farmer rows`");
        lowerer.diagnostics.push(warning);
        Ok(Crowd::run(0..self.cast.entities.len()))
    }

    /// With more seats than there is anyone to fill, and weights that nothing reads, a limit on weight is meant.
    fn check_seats(&self, lowerer: &mut Lowerer) -> Lowered<()> {
        let [seats @ Capacity { by: None, .. }] = &self.capacities[..] else { return Ok(()) };
        let everyone = Crowd::run(0..self.cast.entities.len());
        if seats.most <= self.cast.headcount(&everyone) {
            return Ok(());
        }
        for (symbol, attribute) in lowerer.names.of_kind(SymbolKind::Attribute).zip(&self.cast.attributes) {
            let fits = |entity| attribute.of(entity).is_some_and(|size| size <= seats.most);
            let load = |entity: usize| {
                attribute.of(entity).unwrap_or(0).saturating_mul(self.cast.entities[entity].count)
            };
            let is_a_limit = everyone.members().map(load).fold(0, i64::saturating_add) > seats.most;
            if symbol.last_read.is_none() && everyone.members().any(fits) && is_a_limit {
                let name = &attribute.name;
                let message = format!("this counts {} seats, and nothing reads `{name}`", seats.most);
                let help =
                    format!("for a limit on their sum, add `by {name}`; for seats, remove each `{name}`");
                return Err(Diagnostic::new(Code::BadValue, message)
                    .at(seats.span, "room for all")
                    .help(help)
                    .into());
            }
        }
        Ok(())
    }

    fn finish(self, lowerer: &mut Lowerer, rowers: Crowd, guide: Guide<Node>) -> Lowered<River> {
        let sides = self.sides.len();
        let mut layout = Layout::default();
        let variables = PackedVariables::new(std::mem::take(&mut lowerer.variables), &mut layout);
        let placing = Placing::new(&self.cast.entities, sides, layout);
        let starts = variables.starts(&self.start.pack(&placing, &rowers, sides), lowerer.limits)?;
        let every_side = Sides::MAX >> (Sides::BITS as usize - sides);
        Ok(River {
            routes: self.routes.unwrap_or_else(|| (0..sides).map(|side| every_side & !(1 << side)).collect()),
            goal: self.goals.finish(&self.cast, sides),
            guide,
            sides: self.sides,
            entities: self.cast.entities,
            attributes: self.cast.attributes,
            capacities: self.capacities,
            rowers,
            rows_span: self.rows_span,
            rules: self.rules.rules,
            cost: self.cost,
            cost_span: self.cost_span,
            effects: self.effects,
            size: lowerer.size(),
            variables,
            objective: objective_of(lowerer.file),
            placing,
            starts,
        })
    }
}

fn check_start(river: &River, start: &[u64], lowerer: &Lowerer) -> Lowered<()> {
    lowerer.limits.check()?;
    let Some(breach) = CrossingEvaluator::new(river, start).check_sides(None)? else { return Ok(()) };
    let mut error =
        breach.rule.constraint.broken_at_start(&river.place_text(&breach), &river.state_text(start));
    let written = lowerer.quote(breach.rule.constraint.span);
    let hint = if written.contains(" if ") && written.ends_with("present") {
        format!("did you mean `{}`?", written.replacen(" if ", " unless ", 1))
    } else if written.to_lowercase().starts_with("require") {
        "a rule holds on every side, even an empty one; put `in boat:` or `on arrival:` in front to narrow it"
            .into()
    } else {
        "a rule holds on every side; say who prevents it with `unless`, or narrow it with `in boat:`".into()
    };
    error.add_help(&hint);
    Err(error.into())
}
