//! The effects of a move or a crossing.

use std::cell::RefCell;

use super::extent::Held;
use super::{Lowered, Lowerer, NoValue, Owner};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::bounds::Bounds;
use crate::expr::effect::Effect;
use crate::expr::names::{BuiltIn, SymbolKind};
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Expr, ExprKind};
use crate::syntax::vocabulary::BuiltInName;

impl Lowerer<'_> {
    pub fn effects(&mut self, block: &[ast::Effect]) -> Lowered<Vec<Effect>> {
        let (outer_lets, was_in_effects) =
            (self.lets.len(), std::mem::replace(&mut self.is_in_effects, true));
        let mut effects = vec![];
        for effect in block {
            match self.effect(effect, &mut effects) {
                Err(NoValue::Fault(fault)) => {
                    // What follows cannot run, but it may still use this name.
                    match effect {
                        ast::Effect::Let(setting) => {
                            self.define(&setting.name, Err(NoValue::Fault(fault.clone())))
                        }
                        ast::Effect::Scratch(var) => {
                            self.define(&var.name, Err(NoValue::Fault(fault.clone())))
                        }
                        _ => {}
                    }
                    effects.push(Effect::Fault(fault));
                }
                result => result?,
            }
        }
        self.lets.truncate(outer_lets);
        self.is_in_effects = was_in_effects;
        Ok(effects)
    }

    fn effect(&mut self, effect: &ast::Effect, into: &mut Vec<Effect>) -> Lowered<()> {
        match effect {
            ast::Effect::Assign { target, change: Some(change), value, span } => {
                let (mut kind, place) = match self.target(target, into)? {
                    Value::Scalar(kind, place) => (kind, place),
                    array => return Err(self.wrong_type(&array, &Type::Number, target.span).into()),
                };
                self.require_arithmetic(&kind, &place, target.span)?;
                let link = self.link((&mut kind, target.span), *change, value)?;
                into.push(Effect::Assign {
                    value: Node::arithmetic(place.clone(), [link]),
                    target: place,
                    span: *span,
                });
            }
            ast::Effect::Assign { target, change: None, value, span } => match self.target(target, into)? {
                Value::Scalar(kind, place) => {
                    into.push(Effect::Assign { target: place, value: self.typed(value, &kind)?, span: *span })
                }
                array => self.assign_array((&array, target.span), value, *span, into)?,
            },
            ast::Effect::Swap(one, other, span) => self.swap(one, other, *span, into)?,
            ast::Effect::Push(stack, item, span) => self.push(stack, item, *span, into)?,
            ast::Effect::Pop(stack, span) => self.pop(stack, *span, into)?,
            ast::Effect::Let(setting) => {
                let value = self.data(&setting.value)?;
                let held = self.hold(&value, setting.value.span, into)?;
                self.define(&setting.name, Ok(held));
            }
            ast::Effect::If { branches, otherwise } => {
                let mut lowered = vec![];
                for (condition, block) in branches {
                    lowered.push((self.move_condition(condition)?, self.effects(block)?));
                }
                lowered.push((Node::TRUE, self.effects(otherwise)?));
                push_branches(lowered, into);
            }
            ast::Effect::While(condition, block) => into.push(Effect::While(
                self.move_condition(condition)?,
                self.effects(block)?,
                condition.span,
            )),
            ast::Effect::Require(condition, span) => {
                into.push(Effect::Require(self.move_condition(condition)?, *span))
            }
            ast::Effect::Scratch(var) => self.declare_scratch(var, into)?,
            ast::Effect::For(over, block) => {
                let turns = RefCell::new(vec![]);
                let owner = Owner::Effects(&turns);
                let unrolled = self.for_each_turn(
                    &over.binders,
                    over.filter.as_ref(),
                    owner,
                    &mut |this, _, condition| {
                        let mut turn = vec![];
                        push_branches(vec![(condition, this.effects(block)?)], &mut turn);
                        turns.borrow_mut().push(Effect::Turn(turn, over.span));
                        Ok(())
                    },
                );
                into.extend(turns.into_inner());
                unrolled?
            }
        }
        Ok(())
    }

    fn move_condition(&mut self, condition: &Expr) -> Lowered<Node> {
        self.condition(condition).map(Node::on_grid)
    }

    /// The whole value is read before any element is written, since the two may overlap.
    fn assign_array(
        &mut self,
        (array, array_span): (&Value, Span),
        value: &Expr,
        span: Span,
        into: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let list = self.data(value)?.laid_like(array);
        self.require_same_shape((array, array_span), (&list, value.span))?;
        let held = self.hold(&list, span, into)?;
        let places = self.settle(array, span, into);
        self.write((&places, array_span), &held, span, into)
    }

    fn write(
        &mut self,
        (places, at): (&Value, Span),
        value: &Value,
        span: Span,
        into: &mut Vec<Effect>,
    ) -> Lowered<()> {
        match (places, value) {
            (Value::Varying(stack), _) => self.fill((stack, at), value, span, into)?,
            (Value::List(places), Value::List(values)) => {
                for (place, value) in places.items.iter().zip(&values.items) {
                    self.write((place, at), value, span, into)?;
                }
            }
            (Value::Scalar(_, place), Value::Scalar(_, value)) => {
                into.push(Effect::Assign { target: place.clone(), value: value.clone(), span })
            }
            _ => unreachable!("the two have the same shape"),
        }
        Ok(())
    }

    fn swap(&mut self, one: &Expr, other: &Expr, span: Span, into: &mut Vec<Effect>) -> Lowered<()> {
        let first = self.target(one, into)?;
        let second = self.target(other, into)?;
        self.require_same_shape((&first, one.span), (&second, other.span))?;
        let first = self.settle(&first, span, into);
        let second = self.settle(&second, span, into);
        if first.has_varying_length() || second.has_varying_length() {
            self.require_same_shape((&second, other.span), (&first, one.span))?;
            let (old_first, old_second) = (self.hold(&first, span, into)?, self.hold(&second, span, into)?);
            self.write((&first, one.span), &old_second, span, into)?;
            return self.write((&second, other.span), &old_first, span, into);
        }
        for (one, other) in first.leaves().into_iter().zip(second.leaves()) {
            into.push(Effect::Swap(one.clone(), other.clone(), span));
        }
        Ok(())
    }

    /// Whatever must hold for it to be there is tested first.
    pub(super) fn target(&mut self, target: &Expr, into: &mut Vec<Effect>) -> Lowered<Value> {
        let name = if let ExprKind::Index(name, _) = &target.kind { name } else { target };
        let symbol = self.names.at(name.span).ok_or(NoValue::Reported)?;
        if !matches!(
            symbol.kind,
            SymbolKind::Var | SymbolKind::Scratch | SymbolKind::BuiltIn(BuiltIn::Other(BuiltInName::Here))
        ) {
            let message = format!(
                "`{}` is {}, and only a `var` can be changed",
                symbol.name,
                symbol.kind.with_article()
            );
            let mut error = Diagnostic::new(Code::Type, message).at(name.span, "not a variable");
            if symbol.name == "grid" {
                error.add_help("change a copy of it: `var tile[p in grid]: symbols = grid[p]`");
            }
            return Err(error.into());
        }
        let mut places = self.value(target)?;
        if let Value::Scalar(kind, Node::If(tests, place)) = &places
            && let [(is_outside, Node::Fault(fault))] = &tests[..]
        {
            into.push(Effect::fault_if(is_outside.clone(), fault.clone()));
            places = Value::Scalar(kind.clone(), (**place).clone());
        }
        let is_place = |node: &&Node| matches!(node, Node::Slot(_) | Node::Lookup(_));
        if matches!(places, Value::Varying(ref list) if list.filler.is_none())
            || places.leaves().iter().all(is_place)
        {
            return Ok(places);
        }
        let error = Diagnostic::new(Code::Type, "this cannot be changed").at(target.span, "no variable");
        Err(error.help("a text is one value; to change its characters, keep them in an array").into())
    }

    fn require_same_shape(&mut self, first: (&Value, Span), second: (&Value, Span)) -> Lowered<()> {
        fn same_lengths(one: &Value, other: &Value) -> bool {
            match (one, other) {
                (Value::List(one), Value::List(other)) => {
                    one.items.len() == other.items.len()
                        && one.items.iter().zip(&other.items).all(|(a, b)| same_lengths(a, b))
                }
                (Value::List(_), Value::Varying(_)) => false,
                _ => true,
            }
        }
        self.require_alike(first, second, "these two must be of one type")?;
        self.spend_nodes(first.0.leaves().len(), first.1)?;
        if same_lengths(first.0, second.0) {
            return Ok(());
        }
        Err(Diagnostic::new(Code::Type, "these two must be equally long")
            .at(second.1, "one length")
            .also(first.1, "another")
            .into())
    }

    /// Copies a value as it is now, so that later effects cannot change it.
    pub(super) fn hold(&mut self, value: &Value, span: Span, into: &mut Vec<Effect>) -> Lowered<Value> {
        if value.is_constant() {
            return Ok(value.clone());
        }
        self.spend_nodes(value.node_count(), span)?;
        Ok(value.mapped(&mut |node| self.hold_node(node, span, into)))
    }

    /// A slot that is free until the block that is being lowered ends.
    pub fn add_let(&mut self) -> Node {
        self.add_held(Held::Within(Bounds::ANY))
    }

    pub(super) fn add_held(&mut self, held: Held) -> Node {
        self.lets.push(held);
        self.variables.lets = self.variables.lets.max(self.lets.len());
        Node::Slot(self.variables.len() + self.lets.len() - 1)
    }

    pub(super) fn hold_node(&mut self, node: &Node, span: Span, into: &mut Vec<Effect>) -> Node {
        let slot = self.add_held(Held::Value(node.clone()));
        into.push(Effect::Assign { target: slot.clone(), value: node.clone(), span });
        slot
    }

    /// Fixes which row of an array is meant, before writing to the row can change that.
    fn settle(&mut self, places: &Value, span: Span, into: &mut Vec<Effect>) -> Value {
        let is_row = places.room().is_some();
        places.mapped(&mut |place| match place.clone() {
            Node::Lookup(mut lookup) if is_row => {
                for (index, _) in &mut lookup.indices {
                    *index = self.hold_node(index, span, into);
                }
                Node::Lookup(lookup)
            }
            place => place,
        })
    }
}

/// Leaves out the branches that constants rule out.
fn push_branches(mut branches: Vec<(Node, Vec<Effect>)>, into: &mut Vec<Effect>) {
    branches.retain(|(condition, _)| condition.constant() != Some(0));
    match branches.first() {
        Some((Node::Const(_), _)) => into.extend(branches.swap_remove(0).1),
        Some(_) => into.push(Effect::If(branches)),
        None => {}
    }
}
