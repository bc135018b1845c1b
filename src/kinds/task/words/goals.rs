//! What a goal asks for.

use itertools::Itertools;

use super::{is_quality, is_thing, relation, with_article};
use crate::diagnostic::words::{listed, spoken};
use crate::drawing::{Grid, Point, is_floor};
use crate::expr::{Holder, Node, Operation, Type, Variable, Variables};
use crate::kinds::task::wanted::{Wanted, slot_against_constant};
use crate::syntax::ast::Comparison;

/// Of values that are spelled out.
const MOST_VALUES: usize = 36;

/// `None` unless every condition has a common shape.
pub fn goal_in_words(conditions: &[Node], variables: &Variables, grid: Option<&Grid>) -> Option<String> {
    let (bounds, others): (Vec<_>, Vec<_>) =
        conditions.iter().cloned().partition(|condition| is_bound(condition, variables));
    let wanted = Wanted::by(&others, variables);
    let speaker = Speaker { variables, grid, wanted: &wanted };
    let owners = wanted
        .values
        .keys()
        .map(|&slot| variables.owner(slot))
        .dedup_by(|one, other| std::ptr::eq(*one, *other));
    let of_variables = owners.map(|owner| speaker.variable(owner));
    let of_rest =
        bounds.iter().chain(wanted.rest.iter().copied()).map(|condition| speaker.condition(condition));
    let parts: Vec<String> = of_variables.chain(of_rest).collect::<Option<_>>()?;
    (1..=MOST_VALUES).contains(&parts.len()).then(|| parts.join(", and "))
}

/// `x >= 5`.
fn is_bound(condition: &Node, variables: &Variables) -> bool {
    slot_against_constant(condition).is_some_and(|(slot, comparison, _)| {
        comparison != Comparison::Equal && !variables.owner(slot).has_stacks()
    })
}

struct Speaker<'a> {
    variables: &'a Variables,
    grid: Option<&'a Grid>,
    wanted: &'a Wanted<'a>,
}

impl Speaker<'_> {
    fn variable(&self, variable: &Variable) -> Option<String> {
        let holders = variable.holders();
        let is_named = |holder: &&Holder| {
            holder.items.iter().chain(&holder.length).any(|slot| self.wanted.values.contains_key(slot))
        };
        let named = holders.iter().filter(is_named).collect_vec();
        let first = named.first()?;
        let is_plain_array = first.length.is_none() && !first.indices.is_empty();
        if is_plain_array && self.kind(first.items[0]) == &Type::Condition {
            return self.flags(variable, &named, holders.len());
        }
        if is_plain_array
            && named.len() == holders.len()
            && !self.kind(first.items[0]).is_cell()
            && named.len() > 2
        {
            let values = self.values(holders.iter().map(|holder| holder.items[0]))?;
            return Some(match values.iter().all_equal_value() {
                Ok(value) => format!("every {} is {value}", spoken(&variable.name)),
                Err(_) => format!("{} is {}, in that order", spoken(&variable.name), values.join(", ")),
            });
        }
        let parts: Vec<_> = named
            .iter()
            .take(MOST_VALUES + 1)
            .map(|holder| self.holder(variable, holder))
            .collect::<Option<_>>()?;
        (parts.len() <= MOST_VALUES).then(|| parts.join(", "))
    }

    /// Of an array of conditions, which has so many in all.
    fn flags(&self, variable: &Variable, named: &[&Holder], all: usize) -> Option<String> {
        let truth =
            named.iter().map(|holder| self.wanted.only(holder.items[0])).all_equal_value().ok()?? != 0;
        let name = spoken(&variable.name);
        let is_by_cell = named[0].indices.len() == 2 || named[0].indices[0].0.is_cell();
        let at_start =
            self.variables.initial[variable.slots.clone()].iter().filter(|&&value| value != 0).count();
        let is_all = named.len() == all;
        Some(match (is_by_cell, truth) {
            (true, true) if is_thing(&name) && !is_all && named.len() == at_start => {
                format!("every {name} on a target")
            }
            (true, true) if is_thing(&name) => {
                format!("{} on every {}", with_article(&name), if is_all { "cell" } else { "target" })
            }
            (true, true) if !is_all => format!("{name} is true on every target"),
            _ if !is_all => return None,
            (true, false) if is_thing(&name) => format!("no {name} left"),
            (true, _) if is_quality(&name) => format!("{} cell {name}", if truth { "every" } else { "no" }),
            (true, _) => format!("{name} is {truth} on every cell"),
            (false, _) if is_quality(&name) => format!("{} {name}", if truth { "all" } else { "none" }),
            (false, _) if ["light", "lamp", "bulb", "switch"].contains(&name.as_str()) => {
                format!("every {name} {}", if truth { "on" } else { "off" })
            }
            (false, _) => format!("every {name} is {truth}"),
        })
    }

    fn holder(&self, variable: &Variable, holder: &Holder) -> Option<String> {
        let name = format!("{} {}", spoken(&variable.name), holder.label()).trim_end().to_owned();
        if let Some(length) = holder.length {
            let length = self.wanted.only(length)? as usize;
            let items = &holder.items[..length];
            return Some(match length {
                0 => format!("{name} is empty"),
                _ if !items.iter().any(|slot| self.wanted.values.contains_key(slot)) => {
                    format!("{name} holds {length} in all")
                }
                _ => format!(
                    "{name} holds {} from the bottom up",
                    self.values(items.iter().copied())?.join(", ")
                ),
            });
        }
        let slot = holder.items[0];
        let values =
            self.wanted.values.get(&slot).filter(|values| (1..=MOST_VALUES).contains(&values.len()))?;
        let kind = self.kind(slot);
        let shown = listed(values.iter().map(|&value| kind.show(value)), "or");
        Some(match kind {
            Type::Condition if values.len() == 1 => {
                format!("{}{name}", if values[0] == 0 { "not " } else { "" })
            }
            Type::Point => {
                let place = self.landmark(values).unwrap_or(shown);
                let piece = name.strip_prefix("at ").unwrap_or(&name);
                if name == "me" { format!("reach {place}") } else { format!("{piece} on {place}") }
            }
            _ => format!("{name} is {shown}"),
        })
    }

    /// The symbol that just these cells have, unless it only marks where a piece starts.
    fn landmark(&self, cells: &[i64]) -> Option<String> {
        let mut starts = self.variables.initial.iter().zip(&self.variables.domains);
        let is_start = starts.any(|(start, domain)| domain.kind.is_cell() && cells.contains(start));
        let grid = self.grid.filter(|_| !is_start)?;
        let mut symbols =
            cells.iter().map(|&cell| Some(grid.text_at(Point::unpacked(cell).within(grid.dimensions())?)));
        let symbol = symbols.all_equal_value().ok()??;
        Some(symbol.to_string())
            .filter(|text| !is_floor(text) && grid.cells_with(&[symbol]).count() == cells.len())
    }

    /// One that is no list of values.
    fn condition(&self, condition: &Node) -> Option<String> {
        let variables = self.variables;
        if let Some(bound @ (slot, ..)) = slot_against_constant(condition) {
            return Some(format!("{} is {}", spoken(&variables.name_of(slot)), relation(variables, bound)));
        }
        match condition {
            Node::Any(options) => {
                let bounds: Vec<_> = options.iter().map(slot_against_constant).collect::<Option<_>>()?;
                let owner = self.whole_array(bounds.iter().map(|&(slot, ..)| slot))?;
                let wanted = bounds.iter().map(|&bound| relation(variables, bound)).all_equal_value().ok()?;
                Some(format!("some {} is {wanted}", spoken(&owner.name)))
            }
            Node::Compare(Comparison::Equal, sides, _) => {
                let [Node::Arithmetic(first, rest), Node::Const(count)] = &**sides else { return None };
                let terms =
                    rest.iter().map(|link| (link.operation == Operation::Add).then_some(&link.operand));
                let slot =
                    |term: Option<&Node>| if let Node::Slot(slot) = term? { Some(*slot) } else { None };
                let slots: Vec<_> =
                    std::iter::once(Some(&**first)).chain(terms).map(slot).collect::<Option<_>>()?;
                let owner = self
                    .whole_array(slots.iter().copied())
                    .filter(|_| self.kind(slots[0]) == &Type::Condition)?;
                (*count == 1).then(|| format!("just one {}", spoken(&owner.name)))
            }
            _ => None,
        }
    }

    /// The variable whose slots these are, all and in order.
    fn whole_array(&self, slots: impl Iterator<Item = usize> + Clone) -> Option<&Variable> {
        let owner = self.variables.owner(slots.clone().next()?);
        (!owner.has_stacks() && slots.eq(owner.slots.clone())).then_some(owner)
    }

    fn values(&self, slots: impl ExactSizeIterator<Item = usize>) -> Option<Vec<String>> {
        if slots.len() > MOST_VALUES {
            return None;
        }
        slots.map(|slot| Some(self.kind(slot).show(self.wanted.only(slot)?))).collect()
    }

    fn kind(&self, slot: usize) -> &Type {
        &self.variables.domains[slot].kind
    }
}
