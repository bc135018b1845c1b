//! Where the boat and the entities are, packed into a state.

use super::Entity;
use crate::kinds::packing::{Field, Layout};

#[derive(Clone, Debug)]
pub struct Placing {
    pub(super) boat: Field,
    locations: Vec<Location>,
    pub(super) layout: Layout,
}

#[derive(Clone, Debug)]
enum Location {
    /// The side that an individual is on.
    Side(Field),
    /// How many are on each side but the first, which has the rest.
    Counts { total: i64, fields: Vec<Field> },
}

impl Placing {
    pub(super) fn new(entities: &[Entity], sides: usize, mut layout: Layout) -> Self {
        let last_side = sides as u64 - 1;
        let boat = layout.field(last_side);
        let location = |entity: &Entity| match entity.count {
            1 => Location::Side(layout.field(last_side)),
            total => {
                Location::Counts { total, fields: (1..sides).map(|_| layout.field(total as u64)).collect() }
            }
        };
        Self { boat, locations: entities.iter().map(location).collect(), layout }
    }

    #[inline(always)]
    pub fn boat(&self, state: &[u64]) -> usize {
        self.boat.get(state) as usize
    }

    #[inline(always)]
    pub fn count(&self, state: &[u64], entity: usize, side: usize) -> i64 {
        self.locations[entity].count(state, side)
    }

    /// Each entity's number on one side.
    #[inline(always)]
    pub(super) fn counts(&self, state: &[u64], side: usize, into: &mut [i64]) {
        for (count, location) in into.iter_mut().zip(&self.locations) {
            *count = location.count(state, side);
        }
    }

    /// Moves some of an entity. The packed change does not depend on where the others are.
    #[inline]
    pub(super) fn carry(&self, state: &mut [u64], (entity, amount): super::Party, from: usize, to: usize) {
        let mut add = |field: &Field, amount: i64| {
            state[field.word] = state[field.word].wrapping_add((amount as u64) << field.shift)
        };
        match &self.locations[entity] {
            Location::Side(field) => add(field, amount * (to as i64 - from as i64)),
            Location::Counts { fields, .. } => {
                for (side, change) in [(from, -amount), (to, amount)] {
                    if side > 0 {
                        add(&fields[side - 1], change);
                    }
                }
            }
        }
    }

    /// The fields' values when all of an entity are on one side.
    pub(super) fn all_on(&self, entity: usize, side: usize) -> Vec<(Field, u64)> {
        match &self.locations[entity] {
            Location::Side(field) => vec![(*field, side as u64)],
            Location::Counts { total, fields } => (1..)
                .zip(fields)
                .map(|(own, &field)| (field, if own == side { *total as u64 } else { 0 }))
                .collect(),
        }
    }

    /// With two sides, this field is the entity's number on the second.
    pub(super) fn field_of_second_side(&self, entity: usize) -> Field {
        match &self.locations[entity] {
            Location::Side(field) => *field,
            Location::Counts { fields, .. } => fields[0],
        }
    }

    pub(super) fn side_field(&self, entity: usize) -> Option<Field> {
        match self.locations[entity] {
            Location::Side(field) => Some(field),
            Location::Counts { .. } => None,
        }
    }
}

impl Location {
    #[inline(always)]
    fn count(&self, state: &[u64], side: usize) -> i64 {
        match self {
            Self::Side(field) => i64::from(field.get(state) == side as u64),
            Self::Counts { total, fields } if side == 0 => {
                fields.iter().fold(*total, |rest, field| rest - field.get(state) as i64)
            }
            Self::Counts { fields, .. } => fields[side - 1].get(state) as i64,
        }
    }
}
