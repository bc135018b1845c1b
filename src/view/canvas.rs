//! A grid with a state drawn on it.

use std::collections::HashMap;
use std::sync::Arc;

use super::Walker;
use super::snapshot::{Mark, Snapshot};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};
use crate::drawing::{Grid, Point, Square};
use crate::expr::{NamedDatum, Node, Reader, Type, Variables};

/// What all of a puzzle's pictures are made from.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub grid: Arc<Grid>,
    /// The file's `draw` lines, or else a mark for each cell variable.
    pub strokes: Vec<Stroke>,
    pub has_draw_lines: bool,
    /// The numbers of the variables that the picture does not show.
    pub undrawn: Vec<usize>,
    /// The slot of the first cell variable, which a view follows over a large grid.
    pub focus: Option<usize>,
    /// Whether that is a lone walker.
    pub leaves_trail: bool,
    /// Whether some moves are just a direction, for the arrow keys to make.
    pub is_steered: bool,
}

/// A `draw` line, once its loops are unrolled.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub condition: Node,
    pub kind: Type,
    pub what: Node,
    pub places: Vec<Node>,
    /// Of the places.
    pub span: Span,
    pub statement: Span,
}

impl Stroke {
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        [&self.condition, &self.what].into_iter().chain(&self.places)
    }

    pub fn is_fixed(&self) -> bool {
        self.nodes().all(|node| node.constant().is_some())
    }

    /// Gives `paint` each cell that it covers, and the value to draw there.
    pub fn apply(&self, grid: &Grid, slots: &[i64], mut paint: impl FnMut(Square, i64)) -> Result<(), Fault> {
        let reader = Reader::of(slots);
        if !reader.holds(&self.condition)? {
            return Ok(());
        }
        let value = reader.value(&self.what)?;
        for place in &self.places {
            let point = Point::unpacked(reader.value(place)?);
            paint(point.within(grid.dimensions()).ok_or_else(|| self.off_grid(point))?, value);
        }
        Ok(())
    }

    fn off_grid(&self, point: Point) -> Diagnostic {
        Diagnostic::new(Code::OffGrid, "this draws off the grid")
            .at(self.span, format!("this is {point}"))
            .help("add a condition, as in `draw \"x\" at p if p in grid`")
    }

    pub fn text(&self, value: i64) -> String {
        match self.kind {
            Type::Direction => Point::unpacked(value).arrow().into(),
            _ => self.kind.show(value),
        }
    }
}

impl Canvas {
    /// Looks for a fault in the picture of a state.
    pub fn check(&self, slots: &[i64]) -> Result<(), Fault> {
        self.strokes.iter().try_for_each(|stroke| stroke.apply(&self.grid, slots, |_, _| ()))
    }

    /// The picture without what may differ from state to state.
    pub fn backdrop(&self) -> Snapshot<'_> {
        self.paint(Stroke::is_fixed, &[])
    }

    pub fn picture(&self, slots: &[i64]) -> Snapshot<'_> {
        self.paint(|_| true, slots)
    }

    fn paint(&self, is_wanted: fn(&Stroke) -> bool, slots: &[i64]) -> Snapshot<'_> {
        let mut snapshot = Snapshot { grid: &self.grid, marks: HashMap::new(), fault: None };
        for (number, stroke) in self.strokes.iter().enumerate().filter(|(_, stroke)| is_wanted(stroke)) {
            let is_piece = !stroke.is_fixed();
            let mut places = 0..;
            let paint = |at, value| {
                let piece_of = places.next().filter(|_| is_piece).map(|place| (number, place));
                snapshot.marks.insert(at, Mark { text: stroke.text(value), piece_of });
            };
            if let Err(fault) = stroke.apply(&self.grid, slots, paint) {
                snapshot.fault.get_or_insert(fault);
            }
        }
        snapshot
    }
}

pub struct GridState<'a> {
    pub canvas: &'a Canvas,
    pub variables: &'a Variables,
    pub slots: Vec<i64>,
    /// Of a maze that has `draw` lines.
    pub walker: Option<Walker<'a>>,
}

impl<'a> GridState<'a> {
    pub fn data(&self) -> Vec<NamedDatum<'a>> {
        self.variables.data(&self.slots)
    }

    pub fn picture(&self) -> Snapshot<'a> {
        self.canvas.picture(&self.slots)
    }

    /// The variables that the picture does not show.
    pub fn undrawn(&self) -> impl Iterator<Item = NamedDatum<'a>> {
        self.canvas.undrawn.iter().map(|&number| self.variables.declared[number].datum(&self.slots))
    }

    pub fn focus(&self) -> Option<Square> {
        Point::unpacked(self.slots[self.canvas.focus?]).within(self.canvas.grid.dimensions())
    }
}
