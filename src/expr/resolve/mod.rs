//! Gives each name its meaning, whether or not the text around it is ever evaluated.

mod scope;

use scope::{Scope, Wanted};

use super::names::{Names, SymbolKind};
use super::value::Value;
use crate::diagnostic::{Diagnostics, Span};
use crate::syntax::ast::*;

/// A value that replaces a `param`'s own.
#[derive(Debug)]
pub struct Override {
    pub name: Text,
    pub value: OverrideValue,
}

#[derive(Debug)]
pub enum OverrideValue {
    /// Read where the `param` stands.
    Written(Expr),
    Known(Value, Span),
}

/// Of the file's `expectations`, only those given are read. They are numbered after its statements.
pub fn resolve(
    file: &File,
    expectations: &[Statement],
    overrides: &[&Override],
    diagnostics: &mut Diagnostics,
) -> Names {
    let mut scope = Scope::new(&file.damage, diagnostics);
    if file.kind() == Kind::River {
        let has_sides =
            file.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Sides(_)));
        scope.declare_river(has_sides);
    }
    for (number, statement) in file.statements.iter().enumerate() {
        scope.statement = number;
        declare(&mut scope, &statement.kind);
    }
    for (number, statement) in file.statements.iter().chain(expectations).enumerate() {
        scope.statement = number;
        scope.knows_all = matches!(statement.kind, StatementKind::Start(_) | StatementKind::Goal(_));
        scope.block(|scope| {
            statement.loops.iter().for_each(|over| loop_head(scope, over));
            uses(scope, &statement.kind);
        });
    }
    for Override { name, value } in overrides.iter().copied() {
        if let (Some(statement), OverrideValue::Written(value)) = (scope.parameter(name), value) {
            scope.statement = statement;
            scope.above_only(|scope| expr(scope, value));
        }
    }
    scope.warn_of_repeated_settings(overrides.iter().map(|given| &given.name));
    scope.finish()
}

fn declare(scope: &mut Scope, statement: &StatementKind) {
    match statement {
        StatementKind::Param(Setting { name, .. }) => scope.declare(name, SymbolKind::Param),
        StatementKind::Def { name, .. } => scope.declare(name, SymbolKind::Def),
        StatementKind::Group { name, .. } => scope.declare(name, SymbolKind::Group),
        StatementKind::Var(var) => scope.declare(&var.name, SymbolKind::Var),
        StatementKind::Move(declared) => scope.declare(&declared.name, SymbolKind::Move),
        StatementKind::Sides(sides) => sides.iter().for_each(|side| scope.declare(side, SymbolKind::Side)),
        StatementKind::Enum { name, values } => {
            scope.declare(name, SymbolKind::Enum);
            values.iter().for_each(|value| scope.declare(value, SymbolKind::EnumValue));
        }
        StatementKind::Entities(entities) => {
            for entity in entities {
                scope.declare(&entity.name, SymbolKind::Entity);
                let numbers =
                    entity.attributes.iter().filter(|(name, _)| !name.text.eq_ignore_ascii_case("icon"));
                numbers.for_each(|(name, _)| scope.declare(name, SymbolKind::Attribute));
            }
        }
        _ => {}
    }
}

fn uses(scope: &mut Scope, statement: &StatementKind) {
    use StatementKind as S;
    match statement {
        S::Param(setting) => scope.above_only(|scope| expr(scope, &setting.value)),
        S::Group { members, .. } => scope.above_only(|scope| entities(scope, members)),
        S::Def { parameters, body, .. } => scope.above_only(|scope| {
            parameters.iter().for_each(|parameter| scope.bind(parameter));
            expr(scope, body);
        }),
        S::Var(var) => {
            binders(scope, &var.indices);
            domain(scope, &var.domain);
            expr(scope, &var.initial);
        }
        S::Expect(expect) => {
            expect.figure.iter().for_each(|(_, figure)| expr(scope, figure));
            for setting in &expect.with {
                scope.parameter(&setting.name);
                expr(scope, &setting.value);
            }
            scope.warn_of_repeated_settings(expect.with.iter().map(|setting| &setting.name));
        }
        S::Start(place) | S::Goal(place) => target(scope, place),
        S::Rule(declared) => rule(scope, declared),
        S::Route { first, legs } => std::iter::once(first)
            .chain(legs.iter().map(|leg| &leg.to))
            .for_each(|side| scope.read(side, Wanted::Side)),
        S::Entities(list) => list.iter().for_each(|declared| scope.block(|scope| entity(scope, declared))),
        S::Capacity { most, by } => {
            expr(scope, most);
            by.iter().for_each(|attribute| scope.read(attribute, Wanted::Attribute));
        }
        S::Rows(rowers) => entities(scope, rowers),
        S::Cost(value) | S::Heuristic(value) | S::Legend(Legend::Terrain(_, value)) => expr(scope, value),
        S::EachCrossing(block) => effects(scope, block),
        S::Move(declared) => {
            binders(scope, &declared.binders);
            declared.guard.iter().chain(&declared.cost).for_each(|value| expr(scope, value));
            effects(scope, &declared.effects);
        }
        S::Title(_)
        | S::Enum { .. }
        | S::Sides(_)
        | S::Drawing(_)
        | S::DrawingFrom(_)
        | S::Legend(_)
        | S::Moves(_)
        | S::Slippery => {}
    }
}

fn entity(scope: &mut Scope, entity: &Entity) {
    match &entity.amount {
        Some(Expr { kind: ExprKind::Name(name), span }) => {
            scope.read_name(name, *span, Wanted::AmountOf(&entity.name))
        }
        amount => amount.iter().for_each(|amount| expr(scope, amount)),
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
        Target::Marks(_) => {}
        Target::Condition(condition) => expr(scope, condition),
        Target::Cells(cells) => {
            cells.iter().flat_map(|cell| [&cell.row, &cell.column]).for_each(|value| expr(scope, value))
        }
        Target::Placements(placements) => {
            for placement in placements {
                for party in &placement.parties {
                    party.amount.iter().for_each(|amount| expr(scope, amount));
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
            harm.when
                .iter()
                .chain(&harm.unless)
                .for_each(|condition| reference(scope, condition, Wanted::Value));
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
                Effect::Swap(one, other, _) => {
                    [one, other].into_iter().for_each(|target| reference(scope, target, Wanted::Value))
                }
                Effect::Let(setting) => {
                    expr(scope, &setting.value);
                    scope.bind(&setting.name);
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
    over.filter.iter().for_each(|filter| expr(scope, filter));
}

fn binders(scope: &mut Scope, binders: &[Binder]) {
    for binder in binders {
        domain(scope, &binder.domain);
        binder.name.iter().for_each(|name| scope.bind(name));
    }
}

fn domain(scope: &mut Scope, domain: &Domain) {
    reference(scope, &domain.first, if domain.last.is_some() { Wanted::Value } else { Wanted::Domain });
    domain.last.iter().for_each(|last| expr(scope, last));
}

fn entities(scope: &mut Scope, list: &[Expr]) {
    list.iter().for_each(|who| reference(scope, who, Wanted::Entity));
}

fn expr(scope: &mut Scope, value: &Expr) {
    reference(scope, value, Wanted::Value);
}

/// `wanted` applies to the name that the expression leads with, if it is one.
fn reference(scope: &mut Scope, value: &Expr, wanted: Wanted) {
    let mut each = |parts: &mut dyn Iterator<Item = &Expr>| parts.for_each(|part| expr(scope, part));
    match &value.kind {
        ExprKind::Number(_) | ExprKind::Bool(_) => {}
        ExprKind::Name(name) => scope.read_name(name, value.span, wanted),
        ExprKind::Bracketed(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => expr(scope, inner),
        ExprKind::List(parts) | ExprKind::Or(parts) | ExprKind::And(parts) | ExprKind::Power(parts) => {
            each(&mut parts.iter())
        }
        ExprKind::Compare(_, sides) => each(&mut sides.iter()),
        ExprKind::Arithmetic(first, rest) => {
            each(&mut std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand)))
        }
        ExprKind::If(branches, otherwise) => {
            each(&mut branches.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]))
        }
        ExprKind::Presence(who, _) => reference(scope, who, Wanted::Entity),
        ExprKind::Leaving(side) | ExprKind::Reaching(side) => scope.read(side, Wanted::Side),
        ExprKind::Index(list, indices) => {
            each(&mut indices.iter());
            reference(scope, list, wanted);
        }
        ExprKind::Call(function, arguments) => {
            each(&mut arguments.iter());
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
