//! The pieces on a grid, which are what its `draw` lines put there.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use itertools::Itertools;

use crate::diagnostic::words::spoken;
use crate::drawing::{Point, is_floor};
use crate::expr::{Node, Reader, Variables};
use crate::kinds::sentences::Sentences;
use crate::kinds::task::wanted::Wanted;
use crate::view::{Canvas, Mark, Piece, Stroke};

/// Of the cells that one piece may end on.
const MOST_TARGETS: usize = 64;
const MOST_MEANINGS: usize = 12;

pub struct Board<'a> {
    pub canvas: &'a Canvas,
    variables: &'a Variables,
    /// By stroke and place.
    bodies: Vec<Vec<Option<usize>>>,
}

impl<'a> Board<'a> {
    /// Cells are one body if the same variables decide where they are.
    pub fn of(canvas: &'a Canvas, variables: &'a Variables) -> Self {
        let mut known: IndexSet<BTreeSet<usize>> = IndexSet::new();
        let mut bodies_of = |stroke: &Stroke| {
            let together =
                is_one_body(stroke, variables).then(|| stroke.places.iter().flat_map(Node::slots).collect());
            let mut body = |place: &Node| {
                let slots = together.clone().unwrap_or_else(|| place.slots());
                (!slots.is_empty()).then(|| known.insert_full(slots).0)
            };
            stroke.places.iter().map(&mut body).collect()
        };
        Self { canvas, variables, bodies: canvas.strokes.iter().map(&mut bodies_of).collect() }
    }

    pub fn pieces(&self, slots: &[i64]) -> Vec<Piece> {
        let marks = self.canvas.picture(slots).marks.into_iter();
        let piece = |(at, mark): (_, Mark)| {
            let (stroke, place) = mark.piece_of?;
            Some(Piece { body: self.bodies[stroke][place], ..Piece::on(self.spot(at), mark.text) })
        };
        marks.filter_map(piece).collect()
    }

    fn spot(&self, (row, column): (usize, usize)) -> usize {
        row * self.canvas.grid.dimensions().1 + column
    }

    /// What each stroke draws once the one slot that it reads has a wanted value.
    pub fn targets(&self, wanted: &Wanted) -> Vec<Piece> {
        let mut slots = self.variables.initial.clone();
        let shown: HashSet<String> = self.pieces(&slots).into_iter().map(|piece| piece.text).collect();
        let mut targets = BTreeSet::new();
        for stroke in &self.canvas.strokes {
            let mut read = stroke.nodes().filter(|node| node.constant().is_none()).map(Node::only_slot);
            let Some(slot) = read.all_equal_value().ok().flatten() else { continue };
            let most = if self.variables.domains[slot].kind.is_cell() { MOST_TARGETS } else { 1 };
            for &value in wanted.values.get(&slot).filter(|values| values.len() <= most).into_iter().flatten()
            {
                slots[slot] = value;
                // A fault leaves the target out.
                _ = stroke.apply(&self.canvas.grid, &slots, |at, drawn| {
                    let text = stroke.text(drawn);
                    if !is_floor(&text) && (stroke.what.constant().is_some() || shown.contains(&text)) {
                        targets.insert(Piece::on(self.spot(at), text));
                    }
                });
            }
        }
        let (height, width) = self.canvas.grid.dimensions();
        let is_everywhere =
            targets.len() == height * width && targets.iter().map(|target| &target.text).all_equal();
        if is_everywhere { vec![] } else { targets.into_iter().collect() }
    }

    /// `hand` is the slot of the player's own piece.
    pub fn legend(&self, sentences: &Sentences, hand: Option<usize>) -> Vec<(String, String)> {
        let reader = Reader::of(&self.variables.initial);
        let mut legend: Vec<(String, String)> = vec![];
        for strokes in self.canvas.strokes.chunk_by(|one, next| one.statement == next.statement) {
            let texts = strokes
                .iter()
                .filter_map(|stroke| Some((stroke, stroke.text(reader.value(&stroke.what).ok()?))));
            let said = sentences.within(strokes[0].statement);
            let shown = texts.find_or_first(|(_, text)| !is_floor(text));
            let Some((stroke, text)) = shown.filter(|(_, text)| said.is_some() || !is_floor(text)) else {
                continue;
            };
            if let Some(meaning) = said.map(String::from).or_else(|| self.meaning(stroke, hand)) {
                legend.push((text, meaning));
            }
        }
        legend.into_iter().unique().take(MOST_MEANINGS).collect()
    }

    /// The name of the variable that it shows.
    fn meaning(&self, stroke: &Stroke, hand: Option<usize>) -> Option<String> {
        let slot = stroke.nodes().find_map(|node| node.slots().pop_first())?;
        let name = &self.variables.owner(slot).name;
        let is_player = Some(slot) == hand
            && (name.len() < 3 || ["here", "pos", "position", "player"].contains(&name.as_str()));
        Some(if is_player { "you".into() } else { spoken(name) })
    }
}

/// `draw "B" at [a, b]`, where those are variables of their own that start side by side.
fn is_one_body(stroke: &Stroke, variables: &Variables) -> bool {
    let start = |place: &Node| match *place {
        Node::Slot(slot) if variables.owner(slot).slots.len() == 1 => {
            Some(Point::unpacked(variables.initial[slot]))
        }
        _ => None,
    };
    let starts: Option<Vec<Point>> = stroke.places.iter().map(start).collect();
    starts.is_some_and(|starts| starts.iter().tuple_windows().all(|(one, next)| one.distance(*next) <= 1))
}
