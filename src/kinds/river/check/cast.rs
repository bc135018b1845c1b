//! The entities, their attributes and their groups.

use itertools::Itertools;

use crate::diagnostic::{Ceiling, Code, Diagnostic};
use crate::expr::{Crowd, Family, Lowered, Lowerer, NoValue, SymbolKind, Type, Value};
use crate::kinds::river::{Attribute, Entity, headcount};
use crate::syntax::ast::{self, StatementKind};

pub struct Cast {
    pub entities: Vec<Entity>,
    pub attributes: Vec<Attribute>,
}

impl Cast {
    pub fn declare(lowerer: &mut Lowerer) -> Self {
        let attributes = lowerer
            .names
            .of_kind(SymbolKind::Attribute)
            .map(|symbol| Attribute { name: symbol.name.clone(), values: vec![] });
        let mut cast = Self { entities: vec![], attributes: attributes.collect() };
        let statements = &lowerer.file.statements;
        for statement in statements {
            if let StatementKind::Entities(list) = &statement.kind {
                for entity in list {
                    cast.declare_entity(lowerer, entity);
                }
            }
        }
        lowerer.define_everyone(cast.entities.len());
        for statement in statements {
            if let StatementKind::Group { name, members } = &statement.kind {
                let crowd = lowerer.attempt(|lowerer| lowerer.crowd(members));
                lowerer.define(name, crowd.map(Value::Crowd).ok_or(NoValue::Reported));
            }
        }
        cast
    }

    /// A declaration that fails leaves nothing behind, not even the first members of a family.
    fn declare_entity(&mut self, lowerer: &mut Lowerer, declared: &ast::Entity) {
        let before = self.entities.len();
        let value = lowerer.attempt(|lowerer| self.add(lowerer, declared));
        if value.is_none() {
            self.entities.truncate(before);
            for attribute in &mut self.attributes {
                attribute.values.retain(|&(entity, _)| entity < before);
            }
        }
        lowerer.define(&declared.name, value.ok_or(NoValue::Reported));
    }

    pub fn headcount(&self, crowd: &Crowd) -> i64 {
        headcount(&self.entities, crowd)
    }

    /// The individual that a crowd consists of, if it does.
    pub fn individual(&self, crowd: &Crowd) -> Option<usize> {
        crowd.members().exactly_one().ok().filter(|&entity| self.entities[entity].count == 1)
    }

    fn add(&mut self, lowerer: &mut Lowerer, declared: &ast::Entity) -> Lowered<Value> {
        let first = self.entities.len();
        let name = &declared.name;
        match &declared.indices[..] {
            [] => {
                let mut count = 1;
                if let Some(amount) = &declared.amount {
                    count = lowerer.at_least(0, amount, "a number of entities")?;
                    Ceiling::ALIKE.check(usize::try_from(count).unwrap_or(usize::MAX), amount.span)?;
                }
                self.add_one(lowerer, declared, None, count)?;
                Ok(Value::Crowd(Crowd::one(first)))
            }
            [index] => {
                let indices = lowerer.domain(&index.domain)?;
                Ceiling::ENTITIES.check(first.saturating_add(indices.len()), index.domain.span)?;
                for value in indices.values() {
                    lowerer.bind(index, Value::constant(indices.kind.clone(), value));
                    self.add_one(lowerer, declared, Some((&indices.kind, value)), 1)?;
                }
                Ok(Value::Family(Family { first, indices }.into()))
            }
            [_, second, ..] => Err(Diagnostic::new(Code::Type, "a family has one index")
                .at(second.domain.span, "one too many")
                .help(format!("write `{}[1..n]`", name.text))
                .into()),
        }
    }

    fn add_one(
        &mut self,
        lowerer: &mut Lowerer,
        declared: &ast::Entity,
        index: Option<(&Type, i64)>,
        count: i64,
    ) -> Lowered<()> {
        let number = self.entities.len();
        let span = declared.name.span;
        let named = |write: fn(&Type, i64) -> String| match index {
            Some((kind, value)) => format!("{}[{}]", declared.name.text, write(kind, value)),
            None => declared.name.text.clone(),
        };
        let name = named(Type::show);
        Ceiling::ENTITIES.check(number + 1, span)?;
        let mut icon = None;
        for (key, value) in &declared.attributes {
            let wrong_type = |span, message| {
                Diagnostic::new(Code::Type, message)
                    .at(span, "the wrong type")
                    .help("an entity is written like `ox(weight: 300, icon: \"🐂\")`")
            };
            let is_icon = key.text.eq_ignore_ascii_case("icon");
            let is_repeat = match value {
                ast::Attribute::Text(text) if is_icon => {
                    let is_repeat = icon.is_some();
                    icon = Some(text.text.clone());
                    is_repeat
                }
                ast::Attribute::Number(value) if is_icon => {
                    return Err(wrong_type(value.span, "an `icon` is text in double quotes").into());
                }
                ast::Attribute::Text(text) => {
                    return Err(wrong_type(text.span, "every attribute but `icon` is a number").into());
                }
                ast::Attribute::Number(value) => {
                    let values = &mut self.attributes[lowerer.attribute(key)?].values;
                    let is_repeat = values.last().is_some_and(|&(last, _)| last == number);
                    values.push((number, lowerer.integer(value)?));
                    is_repeat
                }
            };
            if is_repeat {
                let message = format!("`{name}` is given `{}` twice", key.text);
                let error = Diagnostic::new(Code::DuplicateName, message).at(key.span, "again here");
                return Err(error.help("remove one").into());
            }
        }
        self.entities.push(Entity {
            name,
            literal: named(Type::literal),
            count,
            icon,
            is_counted: declared.amount.is_some(),
            span,
        });
        Ok(())
    }
}
