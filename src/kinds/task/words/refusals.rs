//! Why a condition does not hold.

use super::{is_supply, is_thing, relation, with_article};
use crate::diagnostic::words::spoken;
use crate::drawing::{TextId, is_floor, is_wall};
use crate::expr::{Node, Primitive, Scale, Type, Variables};
use crate::kinds::rules::WALL_IN_THE_WAY;
use crate::kinds::task::wanted::slot_against_constant;
use crate::syntax::ast::Comparison;

const SOMETHING_IN_THE_WAY: &str = "something is in the way";

pub fn unmet_in_words(condition: &Node, variables: &Variables) -> Option<String> {
    match condition {
        Node::OnGrid(inner) => unmet_in_words(inner, variables),
        Node::All(parts) => {
            let words = unmet_in_words(&parts[0], variables)?;
            parts[1..]
                .iter()
                .all(|part| unmet_in_words(part, variables).as_ref() == Some(&words))
                .then_some(words)
        }
        Node::Not(inner) => in_the_way(inner, variables),
        Node::Slot(_) | Node::Lookup(_) => {
            Some(format!("there is no {} there", thing_on_cell(condition, variables)?))
        }
        Node::Compare(Comparison::NotEqual, sides, Scale::Nominal) => match &**sides {
            [drawn, Node::Const(symbol)] if is_drawn_ahead(drawn) => symbol_in_the_way(*symbol),
            [one, other]
                if [one, other].iter().any(|side| is_piece(side, variables))
                    && one.slots() != other.slots() =>
            {
                Some(SOMETHING_IN_THE_WAY.into())
            }
            _ => None,
        },
        _ => out_of_bounds(condition, variables),
    }
}

/// Of a condition that should not have held.
fn in_the_way(condition: &Node, variables: &Variables) -> Option<String> {
    let Node::Call(call) = condition else {
        return Some(format!("{} is in the way", with_article(thing_on_cell(condition, variables)?)));
    };
    match call.function {
        Primitive::Wall(_) => Some(WALL_IN_THE_WAY.into()),
        Primitive::Among(ref symbols) if is_drawn_ahead(&call.first) => {
            let is_obstacle = |symbol: i64| !is_floor(&TextId(symbol).to_string());
            symbols.values().all(is_obstacle).then(|| SOMETHING_IN_THE_WAY.into())
        }
        _ => None,
    }
}

fn symbol_in_the_way(symbol: i64) -> Option<String> {
    match TextId(symbol).to_string() {
        symbol if is_wall(&symbol) => Some(WALL_IN_THE_WAY.into()),
        symbol if symbol.trim().is_empty() => Some("there is no floor there".into()),
        symbol => Some(format!("a cell marked {symbol} is in the way")),
    }
}

fn out_of_bounds(condition: &Node, variables: &Variables) -> Option<String> {
    let bound @ (slot, comparison, value) = slot_against_constant(condition)?;
    let is_plain = slot < variables.len() && !variables.owner(slot).has_stacks();
    let domain = variables.domains.get(slot).filter(|domain| is_plain && domain.kind == Type::Number)?;
    let name = spoken(&variables.name_of(slot));
    let needs_some = matches!((comparison, value), (Comparison::More, 0) | (Comparison::AtLeast, 1));
    if needs_some && domain.extremes().0 == 0 && variables.initial[slot] > 0 && is_supply(&name) {
        return Some(format!("no {name} left"));
    }
    Some(format!("{name} must be {}", relation(variables, bound)))
}

/// The symbol of a cell other than the one that a piece is on.
fn is_drawn_ahead(node: &Node) -> bool {
    let Node::Call(call) = node else { return false };
    matches!(call.function, Primitive::Drawn(_)) && !matches!(call.first, Node::Slot(_))
}

/// A variable that holds a cell. One that starts where another does only remembers a place.
fn is_piece(node: &Node, variables: &Variables) -> bool {
    let cell = |slot: usize| variables.domains.get(slot)?.kind.is_cell().then(|| variables.initial[slot]);
    let Node::Slot(own) = *node else { return false };
    cell(own).is_some() && (0..variables.len()).all(|other| other == own || cell(other) != cell(own))
}

/// The `box` of `box[p]`.
fn thing_on_cell<'v>(condition: &Node, variables: &'v Variables) -> Option<&'v str> {
    let &&Node::Slot(slot) = condition.places().first()? else { return None };
    let owner = (slot < variables.len()).then(|| variables.owner(slot))?;
    let is_by_cell = matches!(owner.axes()[..], [axis] if axis.kind.is_cell());
    (is_by_cell && is_thing(&owner.name)).then_some(&owner.name)
}
