//! Walks a statement, reading each name that it uses and binding those that are local to it.

use super::scope::Scope;
use super::wanted::Wanted;
use crate::expr::names::SymbolKind;
use crate::syntax::ast::*;

pub fn statement(scope: &mut Scope, statement: &Statement) {
    scope.block(|scope| {
        for over in &statement.loops {
            loop_head(scope, over);
        }
        statement_body(scope, &statement.kind);
    });
    for blank in statement.sayings.iter().flat_map(|saying| &saying.blanks) {
        scope.read_in_sentence(blank);
    }
}

fn statement_body(scope: &mut Scope, statement: &StatementKind) {
    use StatementKind as S;
    match statement {
        S::Param(param) => scope.above_only(|scope| declaration(scope, param)),
        S::Group { members, .. } => scope.above_only(|scope| entities(scope, members)),
        S::Def { parameters, body, .. } => scope.above_only(|scope| {
            for parameter in parameters {
                scope.bind_parameter(parameter);
            }
            expr(scope, body);
        }),
        S::Var(var) => variable(scope, var),
        S::Draw(draw) => exprs(scope, [&draw.what, &draw.at].into_iter().chain(&draw.condition)),
        S::Expect(expect) => {
            if let Some((_, figure)) = &expect.figure {
                amount(scope, figure);
            }
            for setting in &expect.with {
                scope.parameter(&setting.name);
                expr(scope, &setting.value);
            }
            scope.warn_of_repeated_settings(expect.with.iter().map(|setting| &setting.name));
        }
        S::Start(place) | S::Goal(place) => target(scope, place),
        S::Rule(declared) => rule(scope, declared),
        S::Route { first, legs } => {
            scope.read(first, Wanted::Side);
            for leg in legs {
                scope.read(&leg.to, Wanted::Side);
            }
        }
        S::Entities(list) => {
            for declared in list {
                scope.block(|scope| entity(scope, declared));
            }
        }
        S::Capacity { most, by } => {
            expr(scope, most);
            if let Some(attribute) = by {
                scope.read(attribute, Wanted::Attribute);
            }
        }
        S::Rows(rowers) => entities(scope, rowers),
        S::Cost(value) | S::Legend(Legend::Terrain(_, value)) => expr(scope, value),
        S::Heuristic(declared) => heuristic(scope, &declared.body),
        S::Edges(edges) => {
            for cost in edges.iter().flat_map(|edge| &edge.cost) {
                amount(scope, cost);
            }
        }
        S::EachCrossing(block) | S::EachStep(block) => effects(scope, block),
        S::Move(declared) => {
            binders(scope, &declared.binders);
            exprs(scope, &declared.guard);
            exprs(scope, &declared.cost);
            effects(scope, &declared.effects);
        }
        S::Title(_)
        | S::Enum { .. }
        | S::Sides(_)
        | S::Maze(_)
        | S::Grid(_)
        | S::Legend(_)
        | S::Moves(_)
        | S::Nodes(_)
        | S::Shape(_)
        | S::Level(_)
        | S::Import(_)
        | S::Maximize
        | S::Slippery => {}
    }
}

/// A type such as `int` is left for lowering to report, which can tell what domain would do.
fn variable(scope: &mut Scope, declared: &Declaration) {
    let is_type = |values: &&Domain| {
        values.last.is_none() && values.first.as_name().is_some_and(|name| scope.is_foreign_type(name))
    };
    let values = declared.domain.as_ref().filter(|values| !is_type(values));
    declaration_within(scope, declared, values);
}

fn declaration(scope: &mut Scope, declared: &Declaration) {
    declaration_within(scope, declared, declared.domain.as_ref());
}

fn declaration_within(scope: &mut Scope, declared: &Declaration, values: Option<&Domain>) {
    scope.block(|scope| {
        binders(scope, &declared.indices);
        exprs(scope, &declared.capacity);
        if let Some(values) = values {
            domain(scope, values);
        }
        expr(scope, &declared.initial);
    });
}

fn heuristic(scope: &mut Scope, body: &HeuristicBody) {
    match body {
        HeuristicBody::Formula(Expr { kind: ExprKind::Name(name), span }) => {
            scope.read_name(name, *span, Wanted::Heuristic)
        }
        HeuristicBody::Formula(formula) => expr(scope, formula),
        HeuristicBody::Table(estimates) => {
            for (_, estimate) in estimates {
                amount(scope, estimate);
            }
        }
    }
}

fn amount(scope: &mut Scope, amount: &Amount) {
    if let Amount::Computed(value) = amount {
        expr(scope, value);
    }
}

fn entity(scope: &mut Scope, entity: &Entity) {
    match &entity.amount {
        Some(Expr { kind: ExprKind::Name(name), span }) => {
            scope.read_name(name, *span, Wanted::AmountOf(&entity.name))
        }
        amount => exprs(scope, amount),
    }
    binders(scope, &entity.indices);
    for (_, value) in &entity.attributes {
        if let Attribute::Number(value) = value {
            expr(scope, value);
        }
    }
}

fn target(scope: &mut Scope, target: &Target) {
    match target {
        Target::Marks(_) | Target::Nodes(_) => {}
        Target::Condition(condition) => expr(scope, condition),
        Target::Cells(cells) => {
            for cell in cells {
                exprs(scope, [&cell.row, &cell.column]);
            }
        }
        Target::Placements(placements) => {
            for placement in placements {
                for party in &placement.parties {
                    exprs(scope, &party.amount);
                    reference(scope, &party.who, Wanted::Party);
                }
                scope.read(&placement.side, Wanted::Side);
            }
        }
    }
}

fn rule(scope: &mut Scope, rule: &Rule) {
    for place in &rule.places {
        if let Place::Side(side) = place {
            scope.read(side, Wanted::Side);
        }
    }
    match &rule.body {
        RuleBody::Require(condition) | RuleBody::Forbid(condition) => expr(scope, condition),
        RuleBody::Harm(harm) => {
            entities(scope, &harm.subjects);
            entities(scope, &harm.victims);
            exprs(scope, &harm.when);
            exprs(scope, &harm.unless);
        }
    }
}

fn effects(scope: &mut Scope, block: &[Effect]) {
    scope.block(|scope| {
        for effect in block {
            match effect {
                Effect::Assign { target, value, .. } => {
                    reference(scope, target, Wanted::Target);
                    expr(scope, value);
                }
                Effect::Push(stack, item, _) => {
                    reference(scope, stack, Wanted::Target);
                    expr(scope, item);
                }
                Effect::Pop(stack, _) => reference(scope, stack, Wanted::Target),
                Effect::Swap(one, other, _) => exprs(scope, [one, other]),
                Effect::Let(setting) => {
                    expr(scope, &setting.value);
                    scope.bind(&setting.name, SymbolKind::Local);
                }
                Effect::Scratch(var) => {
                    declaration(scope, var);
                    scope.bind(&var.name, SymbolKind::Scratch);
                }
                Effect::Require(condition, _) => expr(scope, condition),
                Effect::While(condition, block) => {
                    expr(scope, condition);
                    effects(scope, block);
                }
                Effect::If { branches, otherwise } => {
                    for (condition, block) in branches {
                        expr(scope, condition);
                        effects(scope, block);
                    }
                    effects(scope, otherwise);
                }
                Effect::For(over, block) => scope.block(|scope| {
                    loop_head(scope, over);
                    effects(scope, block);
                }),
            }
        }
    });
}

fn loop_head(scope: &mut Scope, over: &Loop) {
    binders(scope, &over.binders);
    exprs(scope, &over.filter);
}

fn binders(scope: &mut Scope, binders: &[Binder]) {
    for binder in binders {
        domain(scope, &binder.domain);
        if let Some(name) = &binder.name {
            scope.bind(name, SymbolKind::Local);
        }
    }
}

fn domain(scope: &mut Scope, domain: &Domain) {
    reference(scope, &domain.first, if domain.last.is_some() { Wanted::Value } else { Wanted::Domain });
    exprs(scope, &domain.last);
}

fn entities(scope: &mut Scope, list: &[Expr]) {
    for who in list {
        reference(scope, who, Wanted::Entity);
    }
}

/// A list of expressions, or one that is optional.
fn exprs<'e>(scope: &mut Scope, values: impl IntoIterator<Item = &'e Expr>) {
    for value in values {
        expr(scope, value);
    }
}

pub fn expr(scope: &mut Scope, value: &Expr) {
    reference(scope, value, Wanted::Value);
}

/// `wanted` applies to the name that the expression leads with, if it is one.
fn reference(scope: &mut Scope, value: &Expr, wanted: Wanted) {
    match &value.kind {
        ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::String(_) | ExprKind::File(_) => {}
        ExprKind::Name(name) => scope.read_name(name, value.span, wanted),
        ExprKind::Bracketed(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => expr(scope, inner),
        ExprKind::List(parts) | ExprKind::Or(parts) | ExprKind::And(parts) | ExprKind::Power(parts) => {
            exprs(scope, parts)
        }
        ExprKind::Compare(_, pair) | ExprKind::Point(pair) => exprs(scope, pair.iter()),
        ExprKind::AnyOf(among) => domain(scope, among),
        ExprKind::In(element, among) => {
            expr(scope, element);
            domain(scope, among);
        }
        ExprKind::Arithmetic(first, rest) => {
            expr(scope, first);
            exprs(scope, rest.iter().map(|(_, operand)| operand));
        }
        ExprKind::If(branches, otherwise) => {
            for (condition, value) in branches {
                exprs(scope, [condition, value]);
            }
            expr(scope, otherwise);
        }
        ExprKind::Presence(who, _) => reference(scope, who, Wanted::Entity),
        ExprKind::Leaving(side) | ExprKind::Reaching(side) => scope.read(side, Wanted::Side),
        ExprKind::Index(list, indices) => {
            exprs(scope, indices);
            reference(scope, list, wanted);
        }
        ExprKind::Call(function, arguments) => {
            exprs(scope, arguments);
            scope.read(function, Wanted::Function);
        }
        ExprKind::CountOn(who, side) => {
            entities(scope, who);
            scope.read(side, Wanted::Side);
        }
        ExprKind::Fold(fold) => scope.block(|scope| {
            loop_head(scope, &fold.over);
            expr(scope, &fold.body);
        }),
    }
}
