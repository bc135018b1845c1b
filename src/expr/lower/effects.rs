//! The effects of a move or a crossing.

use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::expr::effect::Effect;
use crate::expr::names::{BuiltIn, SymbolKind};
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::{self, Expr, ExprKind};
use crate::syntax::vocabulary::BuiltInName;

impl Lowerer<'_> {
    pub fn effects(&mut self, block: &[ast::Effect]) -> Lowered<Vec<Effect>> {
        let outer_lets = self.lets;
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
        self.lets = outer_lets;
        Ok(effects)
    }

    fn effect(&mut self, effect: &ast::Effect, into: &mut Vec<Effect>) -> Lowered<()> {
        match effect {
            ast::Effect::Assign { target, change: Some(change), value, span } => {
                let (mut kind, place) = match self.target(target)? {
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
            ast::Effect::Assign { target, change: None, value, span } => match self.target(target)? {
                Value::Scalar(kind, place) => {
                    into.push(Effect::Assign { target: place, value: self.typed(value, &kind)?, span: *span })
                }
                array => self.assign_array((&array, target.span), value, *span, into)?,
            },
            ast::Effect::Swap(one, other, span) => self.swap(one, other, *span, into)?,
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
                self.for_each_in_move(&over.binders, over.filter.as_ref(), &mut |this, _, condition| {
                    let mut turn = vec![];
                    push_branches(vec![(condition, this.effects(block)?)], &mut turn);
                    into.push(Effect::Turn(turn, over.span));
                    Ok(())
                })?
            }
        }
        Ok(())
    }

    pub(super) fn move_condition(&mut self, condition: &Expr) -> Lowered<Node> {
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
        for (place, value) in places.leaves().into_iter().zip(held.leaves()) {
            into.push(Effect::Assign { target: place.clone(), value: value.clone(), span });
        }
        Ok(())
    }

    fn swap(&mut self, one: &Expr, other: &Expr, span: Span, into: &mut Vec<Effect>) -> Lowered<()> {
        let first = self.target(one)?;
        let second = self.target(other)?;
        self.require_same_shape((&first, one.span), (&second, other.span))?;
        let first = self.settle(&first, span, into);
        let second = self.settle(&second, span, into);
        for (one, other) in first.leaves().into_iter().zip(second.leaves()) {
            into.push(Effect::Swap(one.clone(), other.clone(), span));
        }
        Ok(())
    }

    fn target(&mut self, target: &Expr) -> Lowered<Value> {
        let name = if let ExprKind::Index(name, _) = &target.kind { name } else { target };
        match self.names.at(name.span).ok_or(NoValue::Reported)? {
            symbol if matches!(symbol.kind, SymbolKind::Var | SymbolKind::Scratch) => self.value(target),
            symbol if symbol.kind == SymbolKind::BuiltIn(BuiltIn::Other(BuiltInName::Here)) => {
                self.value(target)
            }
            symbol => {
                let message = format!(
                    "`{}` is {}, and only a `var` can be changed",
                    symbol.name,
                    symbol.kind.with_article()
                );
                let mut error = Diagnostic::new(Code::Type, message).at(name.span, "not a variable");
                if symbol.name == "grid" {
                    error.add_help("change a copy of it: `var tile[p in grid]: symbols = grid[p]`");
                }
                Err(error.into())
            }
        }
    }

    fn require_same_shape(&mut self, first: (&Value, Span), second: (&Value, Span)) -> Lowered<()> {
        fn same_lengths(one: &Value, other: &Value) -> bool {
            match (one, other) {
                (Value::List(one), Value::List(other)) => {
                    one.items.len() == other.items.len()
                        && one.items.iter().zip(&other.items).all(|(a, b)| same_lengths(a, b))
                }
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
    fn hold(&mut self, value: &Value, span: Span, into: &mut Vec<Effect>) -> Lowered<Value> {
        if value.is_constant() {
            return Ok(value.clone());
        }
        self.spend_nodes(value.node_count(), span)?;
        Ok(value.mapped(&mut |node| self.hold_node(node, span, into)))
    }

    /// A slot that is free until the block that is being lowered ends.
    pub fn add_let(&mut self) -> Node {
        self.lets += 1;
        self.variables.lets = self.variables.lets.max(self.lets);
        Node::Slot(self.variables.len() + self.lets - 1)
    }

    pub(super) fn hold_node(&mut self, node: &Node, span: Span, into: &mut Vec<Effect>) -> Node {
        let slot = self.add_let();
        into.push(Effect::Assign { target: slot.clone(), value: node.clone(), span });
        slot
    }

    /// Fixes which row of an array is meant, before writing to the row can change that.
    fn settle(&mut self, places: &Value, span: Span, into: &mut Vec<Effect>) -> Value {
        let is_row = matches!(places, Value::List(_));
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
