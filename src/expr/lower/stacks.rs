//! Stacks: a slot for the length, and one for each item that there is room for. The slots past the length all hold
//! the filler, so that equal stacks are equal states.

use std::sync::Arc;

use super::{Lowered, Lowerer};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::domain::Domain;
use crate::expr::effect::Effect;
use crate::expr::tree::{ChainLink, List, Lookup, Node, Operation, Value, VaryingList};
use crate::expr::types::Type;
use crate::syntax::ast::{Comparison, Declaration, Expr};

impl Lowerer<'_> {
    /// The value that a new stack starts with, as a stack of its capacity.
    pub(super) fn filled_stack(
        &mut self,
        var: &Declaration,
        capacity: &Expr,
        domain: &Domain,
        initial: &Value,
    ) -> Lowered<VaryingList> {
        let span = var.initial.span;
        let room = self.at_least(0, capacity, "a stack's capacity")? as usize;
        Ceiling::VARIABLES.check(room + 1, capacity.span)?;
        self.spend_turns(room, capacity.span)?;
        let Some((terms, length)) = initial.terms().zip(initial.length()) else {
            let help = "a stack starts as a list, bottom first, such as `[]` or `[3, 2, 1]`";
            return Err(self.mismatch("a list", initial, span).help(help).into());
        };
        if terms.len() > room {
            let message = format!(
                "`{}` holds {} at most, but is given {}",
                var.name.text,
                counted(room, "value"),
                terms.len()
            );
            let error = Diagnostic::new(Code::BadValue, message).at(span, "too long");
            return Err(error.also(capacity.span, "its capacity").into());
        }
        let filler = domain.values().next().unwrap_or(0);
        let mut items = vec![];
        for (_, item) in terms {
            items.push(Value::Scalar(domain.kind.clone(), self.as_type(item, &domain.kind, span)?));
        }
        items.resize(room, Value::constant(domain.kind.clone(), filler));
        let room = List { element: Some(domain.kind.clone()), ..List::of(items) }.into();
        Ok(VaryingList { room, length, is_stack: true, filler: Some(filler) })
    }

    pub(super) fn push(
        &mut self,
        target: &Expr,
        item: &Expr,
        span: Span,
        into: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let (stack, _) = self.stack_to_change(target, into)?;
        let item = self.typed(item, stack.room.element.as_ref().unwrap_or(&Type::Number))?;
        let capacity = Node::Const(stack.room.items.len() as i64);
        let is_full = Node::compare(Comparison::AtLeast, stack.length.clone(), capacity);
        let (length, items) = self.places(&stack, span, into);
        let longer = shifted(length.clone(), Operation::Add, span);
        into.push(Effect::fault_if(is_full, self.past_stack("is full", target.span, span)));
        if !stack.room.items.is_empty() {
            into.push(Effect::Assign {
                target: Node::Lookup(items.at((longer.clone(), span)).into()),
                value: item,
                span,
            });
            into.push(Effect::Assign { target: length, value: longer, span });
        }
        Ok(())
    }

    pub(super) fn pop(&mut self, target: &Expr, span: Span, into: &mut Vec<Effect>) -> Lowered<()> {
        let (stack, filler) = self.stack_to_change(target, into)?;
        let is_empty = Node::compare(Comparison::Less, stack.length.clone(), Node::Const(1));
        let (length, items) = self.places(&stack, span, into);
        into.push(Effect::fault_if(is_empty, self.past_stack("is empty", target.span, span)));
        if !stack.room.items.is_empty() {
            let top = Node::Lookup(items.at((length.clone(), span)).into());
            into.push(Effect::Assign { target: top, value: Node::Const(filler), span });
            into.push(Effect::Assign {
                value: shifted(length.clone(), Operation::Subtract, span),
                target: length,
                span,
            });
        }
        Ok(())
    }

    /// `list` has been held, and the stack's places settled.
    pub(super) fn fill(
        &mut self,
        (stack, stack_span): (&VaryingList, Span),
        list: &Value,
        span: Span,
        into: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let filler = Node::Const(self.filler_of(stack, stack_span)?);
        let (terms, length) = list.terms().zip(list.length()).expect("it is of the stack's type");
        let capacity = Node::Const(stack.room.items.len() as i64);
        let is_too_long = Node::compare(Comparison::More, length.clone(), capacity);
        into.push(Effect::fault_if(
            is_too_long,
            self.past_stack("has no room for so many", stack_span, span),
        ));
        let mut items = terms.into_iter().map(|(exists, item)| (exists, item.leaves()[0].clone()));
        for place in stack.room.leaves() {
            let value = Node::choose(items.next(), filler.clone());
            into.push(Effect::Assign { target: place.clone(), value, span });
        }
        into.push(Effect::Assign { target: stack.length.clone(), value: length, span });
        Ok(())
    }

    /// With its filler.
    fn stack_to_change(&mut self, target: &Expr, into: &mut Vec<Effect>) -> Lowered<(Arc<VaryingList>, i64)> {
        match self.target(target, into)? {
            Value::Varying(stack) => Ok((stack.clone(), self.filler_of(&stack, target.span)?)),
            other => {
                let help = match &other {
                    Value::List(list) if list.has_varying_rows => {
                        "give its index too, to pick one of the stacks"
                    }
                    _ => "a stack is declared like `var pile: stack(9) of 1..9 = []`",
                };
                Err(self.mismatch("a stack", &other, target.span).help(help).into())
            }
        }
    }

    fn filler_of(&self, stack: &VaryingList, span: Span) -> Lowered<i64> {
        let message = match stack.filler {
            Some(filler) => return Ok(filler),
            None if stack.is_stack => "stacks that the state chooses between must be alike to be changed",
            None => "only a stack can change its length",
        };
        let help =
            "declare each as `stack(N) of DOMAIN`, with the same N and DOMAIN; or choose one with a binder";
        Err(Diagnostic::new(Code::Type, message).at(span, "this cannot be changed").help(help).into())
    }

    /// Its length, and the row that its items are in. Which stack is meant cannot change any more.
    fn places(&mut self, stack: &VaryingList, span: Span, into: &mut Vec<Effect>) -> (Node, Lookup) {
        let (Some(row), Node::Lookup(length)) = (&stack.room.row_of, &stack.length) else {
            return (stack.length.clone(), Lookup { list: stack.room.clone(), indices: vec![] });
        };
        let indices: Vec<_> =
            row.indices.iter().map(|(index, at)| (self.hold_node(index, span, into), *at)).collect();
        let length = Node::Lookup(Lookup { list: length.list.clone(), indices: indices.clone() }.into());
        (length, Lookup { list: row.list.plain(), indices })
    }
}

fn shifted(length: Node, operation: Operation, span: Span) -> Node {
    Node::arithmetic(length, [ChainLink { operation, operand: Node::Const(1), span }])
}
