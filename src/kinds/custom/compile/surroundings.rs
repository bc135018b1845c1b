//! Reads the walker's sensors into the spare bits of a one-word state.

use itertools::Itertools;

use super::Compiler;
use super::variant::{Assignment, Variant};
use super::walker::{Layer, Walker};
use crate::drawing::{Point, Square};
use crate::expr::{Domain, Primitive};
use crate::kinds::packing::Field;
use crate::search::SearchError;

const NEAR_EDGE: u64 = u64::MAX;

pub struct Surroundings {
    walker: Field,
    /// For each cell, the sensors' fields as they read there, or `NEAR_EDGE`.
    by_cell: Vec<u64>,
}

impl Surroundings {
    /// `None` where a sensor would read, or a move lead, off the grid.
    #[inline(always)]
    pub fn sensed(&self, state: u64) -> Option<u64> {
        let sensors = self.by_cell[(state >> self.walker.shift & self.walker.mask) as usize];
        (sensors != NEAR_EDGE).then_some(state | sensors)
    }
}

impl Compiler<'_> {
    /// Gives a field to each sensor that a variant uses. `None` if they do not fit in the state's one word.
    pub(super) fn surroundings<'v>(
        &self,
        walker: &Walker,
        variants: impl Iterator<Item = &'v Variant> + Clone,
        fields: &mut Vec<Field>,
    ) -> Result<Option<Surroundings>, SearchError> {
        let sensors = walker.sensors.borrow();
        let sensors = (walker.first_sensor..)
            .zip(sensors.iter())
            .filter_map(|(slot, sensor)| Some((slot, sensor.as_ref()?)));
        let used = sensors
            .clone()
            .filter(|&(slot, _)| variants.clone().any(|variant| variant.reads(slot)))
            .collect_vec();
        let mut layout = self.custom.layout;
        fields.resize(self.domains.len(), layout.field(0));
        for &(slot, _) in &used {
            fields[slot] = layout.field(self.domains[slot].len() as u64 - 1);
        }
        if layout.numbering().is_none() {
            return Ok(None);
        }

        // Even a sensor that settles nothing would have faulted off the grid.
        let offsets = sensors.map(|(_, sensor)| sensor.offset).chain(variants.flat_map(steps));
        let reach = |offset: Point| offset.row.unsigned_abs().max(offset.column.unsigned_abs()) as usize;
        let margin = offsets.map(reach).max().unwrap_or(0);
        let (height, width) = walker.dimensions;
        let inner_width = width.saturating_sub(2 * margin);
        let inner_rows = (margin..height.saturating_sub(margin))
            .filter(|_| inner_width > 0)
            .map(|row| row * width + margin);
        let mut by_cell = self.meter.filled(height * width, NEAR_EDGE)?;
        for first in inner_rows.clone() {
            by_cell[first..][..inner_width].fill(0);
        }
        let mut places = vec![];
        for (number, &(slot, sensor)) in used.iter().enumerate() {
            if number == 0 || used[number - 1].1.layer != sensor.layer {
                places = self.tabulated_layer(&sensor.layer, &self.domains[slot], walker.dimensions)?;
            }
            for first in inner_rows.clone() {
                self.meter.work(inner_width / 64)?;
                let read = &places[first.wrapping_add_signed(sensor.offset.place_in_rows_of(width))..];
                for (bits, &place) in by_cell[first..][..inner_width].iter_mut().zip(read) {
                    *bits |= u64::from(place) << fields[slot].shift;
                }
            }
        }
        Ok(Some(Surroundings { walker: fields[walker.slot], by_cell }))
    }

    /// For each cell, the place of the layer's value there among `values`.
    fn tabulated_layer(
        &self,
        layer: &Layer,
        values: &Domain,
        (height, width): Square,
    ) -> Result<Vec<u8>, SearchError> {
        if let Primitive::Drawn(grid) = &layer.function {
            return Ok(grid.cells.iter().map(|&symbol| symbol as u8).collect());
        }
        // Nothing faults on the grid, so any span will do.
        let span = self.custom.move_statements[0].head;
        let mut places = vec![0; height * width];
        for (row, places) in places.chunks_exact_mut(width).enumerate() {
            self.meter.work(width / 8)?;
            for (column, place) in places.iter_mut().enumerate() {
                let value = layer.function.apply(Point::at((row, column)).packed(), layer.second, span)?;
                *place = values.position(value, span)? as u8;
            }
        }
        Ok(places)
    }
}

fn steps(variant: &Variant) -> impl Iterator<Item = Point> + Clone {
    variant.writes().iter().filter_map(|write| match write {
        Assignment::Step { offset, .. } => Some(*offset),
        _ => None,
    })
}
