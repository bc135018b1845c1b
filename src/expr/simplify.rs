//! Constructors that fold constants, keeping each fault exactly where it would be evaluated.

use super::domain::Domain;
use super::eval::{Reader, compare};
use super::primitive::Primitive;
use super::tree::{Call, ChainLink, Extreme, List, Lookup, Node, Operation, Scale, Value, VaryingList};
use crate::diagnostic::Span;
use crate::syntax::ast::Comparison;

impl Node {
    /// Evaluates a node whose operands are all known.
    fn folded(self) -> Self {
        let mut known = true;
        self.for_each_operand(|operand| known &= matches!(operand, Self::Const(_) | Self::Fault(_)));
        if known { Reader::of(&[]).value(&self).map_or_else(Self::Fault, Self::Const) } else { self }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
            Self::Compare(comparison, sides, scale) => {
                let opposite = match comparison {
                    Comparison::Equal => Comparison::NotEqual,
                    Comparison::NotEqual => Comparison::Equal,
                    Comparison::Less => Comparison::AtLeast,
                    Comparison::AtLeast => Comparison::Less,
                    Comparison::More => Comparison::AtMost,
                    Comparison::AtMost => Comparison::More,
                };
                Self::Compare(opposite, sides, scale)
            }
            other => Self::Not(Box::new(other)).folded(),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(false, parts)
    }

    /// `neutral` is the value of a part that decides nothing.
    fn junction(neutral: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = vec![];
        for part in parts {
            match (part, neutral) {
                (Self::Const(value), _) if (value != 0) == neutral => {}
                (Self::All(inner), true) | (Self::Any(inner), false) => kept.extend(inner),
                (last @ (Self::Const(_) | Self::Fault(_)), _) => {
                    kept.push(last);
                    break;
                }
                (part, _) => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::Const(neutral.into()),
            1 => kept.remove(0),
            _ if neutral => Self::All(kept),
            _ => Self::Any(kept),
        }
    }

    pub fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        Self::compare_on(Scale::Numeric, comparison, [left, right])
    }

    pub fn equal(left: Self, right: Self, scale: Scale) -> Self {
        Self::compare_on(scale, Comparison::Equal, [left, right])
    }

    fn compare_on(scale: Scale, comparison: Comparison, sides: [Self; 2]) -> Self {
        match sides {
            [Self::Const(left), Self::Const(right)] => Self::Const(compare(comparison, left, right).into()),
            _ => Self::Compare(comparison, Box::new(sides), scale).folded(),
        }
    }

    pub fn arithmetic(mut first: Self, steps: impl IntoIterator<Item = ChainLink>) -> Self {
        let mut steps = steps.into_iter();
        let mut kept = vec![];
        while let Some(step) = steps.next() {
            match (&first, step.operation, &step.operand) {
                (Self::Fault(_), ..) => return first,
                (_, Operation::Add | Operation::Subtract, Self::Const(0)) => {}
                (Self::Const(value), operation, Self::Const(operand)) if kept.is_empty() => {
                    first =
                        operation.apply(*value, *operand, step.span).map_or_else(Self::Fault, Self::Const);
                }
                (Self::Const(0), Operation::Add, _) | (Self::Const(_), _, Self::Fault(_))
                    if kept.is_empty() =>
                {
                    first = step.operand
                }
                _ => {
                    // With no room to spare, it becomes a box as it is.
                    kept.reserve_exact(if kept.is_empty() { 1 + steps.size_hint().0 } else { 0 });
                    kept.push(step);
                }
            }
        }
        if kept.is_empty() { first } else { Self::Arithmetic(Box::new(first), kept.into()) }
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>, span: Span) -> Self {
        Self::arithmetic(
            Self::Const(0),
            terms.into_iter().map(|operand| ChainLink { operation: Operation::Add, operand, span }),
        )
    }

    pub fn call(function: Primitive, first: Self, second: Option<Self>, span: Span) -> Self {
        match (&first, second.as_ref().unwrap_or(&Self::FALSE)) {
            (&Self::Const(first), &Self::Const(second)) => {
                function.apply(first, second, span).map_or_else(Self::Fault, Self::Const)
            }
            _ => Self::Call(Box::new(Call { function, first, second, span })).folded(),
        }
    }

    pub fn among(self, domain: Domain, span: Span) -> Self {
        Self::call(Primitive::Among(domain), self, None, span)
    }

    /// This condition as a move reads it: it does not hold if it reads off the grid.
    pub fn on_grid(self) -> Self {
        match self {
            _ if self.is_off_grid() => Self::FALSE,
            // Each part fails the whole either way, and the tables can then take them one by one.
            Self::All(parts) => Self::all(parts.into_iter().map(Self::on_grid)),
            _ if self.may_leave_grid() => Self::OnGrid(Box::new(self)),
            _ => self,
        }
    }

    pub fn extreme(greatest: bool, candidates: impl IntoIterator<Item = (Self, Self)>, span: Span) -> Self {
        let candidates =
            candidates.into_iter().filter(|(condition, _)| condition.constant() != Some(0)).collect();
        Self::Extreme(Box::new(Extreme { greatest, candidates, span })).folded()
    }

    pub fn choose(branches: impl IntoIterator<Item = (Self, Self)>, mut otherwise: Self) -> Self {
        let mut kept = vec![];
        for (condition, value) in branches {
            match condition {
                Self::Const(0) => {}
                Self::Const(_) => {
                    otherwise = value;
                    break;
                }
                Self::Fault(_) => {
                    otherwise = condition;
                    break;
                }
                _ => kept.push((condition, value)),
            }
        }
        if kept.is_empty() { otherwise } else { Self::If(kept.into(), Box::new(otherwise)) }
    }

    /// The same expression with some slots replaced, and folded again.
    pub fn substituted(&self, slot_value: &dyn Fn(usize) -> Option<Self>) -> Self {
        self.rewritten(slot_value, &|part| part)
    }

    /// Likewise, and each part is then passed through `finish`, which must leave its own results as they are.
    pub fn rewritten(
        &self,
        slot_value: &dyn Fn(usize) -> Option<Self>,
        finish: &dyn Fn(Self) -> Self,
    ) -> Self {
        let again = |node: &Self| node.rewritten(slot_value, finish);
        let pair = |(condition, value): &(Self, Self)| (again(condition), again(value));
        finish(match self {
            Self::Const(_) | Self::Tally(_) | Self::Fault(_) => self.clone(),
            Self::Slot(slot) => slot_value(*slot).unwrap_or(Self::Slot(*slot)),
            Self::Not(inner) => again(inner).negated(),
            Self::All(parts) => Self::all(parts.iter().map(again)),
            Self::Any(parts) => Self::any(parts.iter().map(again)),
            Self::Compare(comparison, sides, scale) => {
                Self::compare_on(*scale, *comparison, sides.each_ref().map(again))
            }
            Self::Arithmetic(first, steps) => Self::arithmetic(
                again(first),
                steps.iter().map(|step| ChainLink { operand: again(&step.operand), ..*step }),
            ),
            Self::Call(call) => Self::call(
                call.function.clone(),
                again(&call.first),
                call.second.as_ref().map(again),
                call.span,
            ),
            Self::OnGrid(inner) => again(inner).on_grid(),
            Self::Extreme(extreme) => {
                Self::extreme(extreme.greatest, extreme.candidates.iter().map(pair), extreme.span)
            }
            Self::If(branches, otherwise) => Self::choose(branches.iter().map(pair), again(otherwise)),
            Self::Lookup(lookup) => match lookup.resolved(&again) {
                unresolved @ Self::Lookup(_) => unresolved,
                element => again(&element),
            },
        })
    }
}

impl Lookup {
    /// The element, if rewriting the indices settles which it is. Its own slots stay.
    pub fn resolved(&self, rewrite: &dyn Fn(&Node) -> Node) -> Node {
        let indices: Vec<_> = self.indices.iter().map(|(index, span)| (rewrite(index), *span)).collect();
        let settled = indices.iter().all(|(index, _)| index.constant().is_some());
        let lookup = Self { list: self.list.clone(), indices };
        if settled {
            Reader::of(&[]).element(&lookup).map_or_else(Node::Fault, Node::clone)
        } else {
            Node::Lookup(Box::new(lookup))
        }
    }
}

impl Value {
    /// The same shape, with `change` applied to each element.
    pub(super) fn mapped(&self, change: &mut dyn FnMut(&Node) -> Node) -> Self {
        match self {
            Self::Scalar(kind, node) => Self::Scalar(kind.clone(), change(node)),
            Self::List(list) => Self::List(list.mapped(change).into()),
            Self::Varying(list) => {
                let length = change(&list.length);
                Self::Varying(VaryingList { room: list.room.mapped(change).into(), length, ..**list }.into())
            }
            other => other.clone(),
        }
    }
}

impl List {
    fn mapped(&self, change: &mut dyn FnMut(&Node) -> Node) -> Self {
        let items = self.items.iter().map(|item| item.mapped(change)).collect();
        let (element, has_doubtful_indices) = (self.element.clone(), self.has_doubtful_indices);
        Self { element, has_doubtful_indices, ..Self::indexed(self.indices.clone(), items) }
    }
}
