//! Reads the walker's sensors into the spare bits of a one-word state.

use super::Compiler;
use super::variant::{Assignment, Variant};
use super::walker::{Layer, Sensor, Walker};
use crate::drawing::{Point, Square};
use crate::expr::Domain;
use crate::kinds::packing::Field;
use crate::search::SearchError;

pub struct Surroundings {
    walker: Field,
    width: u32,
    /// No sensor reads, and no move leads, more rows or columns away than this.
    margin: u32,
    inner_height: u32,
    inner_width: u32,
    readings: Vec<Reading>,
    /// For each cell, the place of its value in the sensor's domain.
    layers: Vec<Vec<u8>>,
}

struct Reading {
    layer: usize,
    /// In cells of reading order.
    offset: isize,
    shift: u32,
}

impl Surroundings {
    /// `None` near the edge.
    #[inline(always)]
    pub fn sensed(&self, state: u64) -> Option<u64> {
        let cell = (state >> self.walker.shift & self.walker.mask) as u32;
        let row = (cell / self.width).wrapping_sub(self.margin);
        let column = (cell % self.width).wrapping_sub(self.margin);
        if row >= self.inner_height || column >= self.inner_width {
            return None;
        }
        let mut sensed = state;
        for Reading { layer, offset, shift } in &self.readings {
            sensed |= u64::from(self.layers[*layer][(cell as usize).wrapping_add_signed(*offset)]) << shift;
        }
        Some(sensed)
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
        let (height, width) = walker.dimensions;
        let mut layout = self.custom.layout;
        let mut offsets: Vec<Point> = variants.clone().flat_map(steps).collect();
        let mut layers = vec![];
        let mut readings = vec![];
        let mut known: Vec<&Layer> = vec![];
        let sensors = walker.sensors.borrow();
        fields.resize(self.domains.len(), layout.field(0));
        for (slot, sensor) in (walker.first_sensor..).zip(sensors.iter()) {
            let Some(Sensor { offset, layer }) = sensor else { continue };
            // Even one that settles nothing would have faulted off the grid.
            offsets.push(*offset);
            if !variants.clone().any(|variant| variant.reads(slot)) {
                continue;
            }
            if !known.contains(&layer) {
                known.push(layer);
                layers.push(self.tabulated_layer(layer, &self.domains[slot], walker.dimensions)?);
            }
            fields[slot] = layout.field(self.domains[slot].len() as u64 - 1);
            readings.push(Reading {
                layer: known.iter().take_while(|&&other| other != layer).count(),
                offset: offset.place_in_rows_of(width),
                shift: fields[slot].shift,
            });
        }
        let reach = |offset: &Point| offset.row.unsigned_abs().max(offset.column.unsigned_abs());
        let margin = offsets.iter().map(reach).max().unwrap_or(0);
        Ok(layout.numbering().map(|_| Surroundings {
            walker: fields[walker.slot],
            width: width as u32,
            margin,
            inner_height: (height as u32).saturating_sub(2 * margin),
            inner_width: (width as u32).saturating_sub(2 * margin),
            readings,
            layers,
        }))
    }

    fn tabulated_layer(
        &self,
        layer: &Layer,
        values: &Domain,
        (height, width): Square,
    ) -> Result<Vec<u8>, SearchError> {
        // Nothing faults on the grid, so any span will do.
        let span = self.custom.declared[0].1;
        let mut places = self.meter.zeros(height * width)?;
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
