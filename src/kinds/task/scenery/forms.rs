//! What a variable looks like, which follows from its values and from what the moves do to it.

use itertools::Itertools;

use crate::expr::{Domain, Effect, Holder, Node, Type, Variables};
use crate::kinds::task::Task;
use crate::kinds::task::wanted::Wanted;
use crate::view::Form;

/// The first moves tell enough.
const MOST_MOVES: usize = 20_000;
const TALLEST_PILE: usize = 32;
/// Of piles, jugs, bars or columns.
const MOST_SIDE_BY_SIDE: usize = 20;

/// What the moves do to one variable.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Its values are swapped or copied.
    pub is_shuffled: bool,
    is_computed: bool,
}

pub enum Look {
    /// Each holder is a spot.
    ByHolder(Form),
    /// Each value is a spot, on which the indices that have it are piled.
    ByValue(Form),
    Choices,
}

/// By variable.
pub fn usages(task: &Task) -> Vec<Usage> {
    let declared = &task.variables.declared.declared;
    let mut usages = vec![Usage::default(); declared.len()];
    for effect in task.moves.iter().take(MOST_MOVES).flat_map(|step| Effect::all_in(&step.effects)) {
        for slot in effect.targets().into_iter().filter_map(|target| target.places().first()?.only_slot()) {
            let Some(usage) = usages.get_mut(declared.partition_point(|variable| variable.slots.end <= slot))
            else {
                continue;
            };
            match effect {
                Effect::Assign { value: Node::Const(_), .. } => {}
                Effect::Assign { value: Node::Slot(_) | Node::Lookup(_), .. } | Effect::Swap(..) => {
                    usage.is_shuffled = true
                }
                _ => usage.is_computed = true,
            }
        }
    }
    usages
}

/// `stacks` are those of all the variables.
pub fn look(
    holders: &[Holder],
    usage: Usage,
    stacks: &[&Holder],
    variables: &Variables,
    wanted: &Wanted,
) -> Look {
    let domain_of = |holder: &Holder| holder.items.first().map(|&slot| &variables.domains[slot]);
    let Some(domain) = holders.first().and_then(domain_of) else { return Look::ByHolder(Form::Tiles) };
    if holders[0].length.is_some() {
        return look_of_stacks(holders, domain, stacks, variables);
    }
    let starts = || holders.iter().map(|holder| variables.initial[holder.items[0]]);
    let is_row = holders[0].indices.len() <= 1 && holders.len() <= MOST_SIDE_BY_SIDE;
    let is_list = is_row && holders.len() > 1;
    let is_number = domain.kind == Type::Number;
    let is_amount = |holder: &Holder| {
        domain_of(holder).and_then(Domain::as_range).is_some_and(|(low, high)| low == 0 && high > 0)
    };
    let are_placed = || {
        let has_one_domain = holders.iter().filter_map(domain_of).all(|other| other.has_places_of(domain));
        // Numbers that are to differ are being filled in, and are no tower on the move.
        let ends: Option<Vec<_>> = holders.iter().map(|holder| wanted.only(holder.items[0])).collect();
        let has_ends = ends.is_some_and(|ends| !is_number || ends.iter().all_equal());
        has_one_domain && domain.len() <= MOST_SIDE_BY_SIDE && starts().all_equal() && has_ends
    };
    if domain.kind == Type::Condition {
        Look::ByHolder(Form::Lights)
    } else if is_row && is_number && usage.is_computed && holders.iter().all(is_amount) {
        Look::ByHolder(Form::Jugs)
    } else if is_list
        && is_number
        && usage.is_shuffled
        && !usage.is_computed
        && starts().all(|size| size > 0)
        && starts().all_unique()
    {
        Look::ByHolder(Form::Bars)
    } else if is_list && !usage.is_shuffled && !usage.is_computed && are_placed() {
        Look::ByValue(if holders[0].indices[0].0 == Type::Number { Form::Pegs } else { Form::Tubes })
    } else {
        Look::ByHolder(Form::Tiles)
    }
}

fn look_of_stacks(holders: &[Holder], domain: &Domain, stacks: &[&Holder], variables: &Variables) -> Look {
    if holders.iter().any(|holder| holder.items.len() > TALLEST_PILE) {
        return Look::ByHolder(Form::Tiles);
    }
    let initial = &variables.initial;
    let items = stacks.iter().flat_map(|stack| stack.held(initial)).map(|&slot| initial[slot]).collect_vec();
    match domain.kind {
        Type::Number if stacks.len() == 1 && items.is_empty() && domain.len() <= MOST_SIDE_BY_SIDE => {
            Look::Choices
        }
        Type::Number if !items.is_empty() && items.iter().all_unique() => Look::ByHolder(Form::Pegs),
        _ => Look::ByHolder(Form::Tubes),
    }
}
