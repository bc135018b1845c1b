//! How each move is made by hand. A refused move has a gesture too, so that whoever tries it can be told why.

use itertools::Itertools;

use super::{Change, Ground, Scenery};
use crate::diagnostic::Span;
use crate::drawing::is_floor;
use crate::expr::Type;
use crate::kinds::Attempt;
use crate::kinds::task::Move;
use crate::kinds::task::evaluator::MoveEvaluator;
use crate::search::Meter;
use crate::view::{Aim, Form, Gesture, MoveName, Piece, Spot, Way};

impl Scenery<'_> {
    /// `before` are the pieces of `state`.
    pub fn gesture(&self, state: &[u64], before: &[Piece], attempt: &Attempt, meter: &Meter) -> Gesture {
        let Some(step) = self.task.find_move(&attempt.name.action) else { return Gesture::default() };
        let after = match &attempt.result {
            Ok(next) => Some(self.pieces(&next.state)),
            Err(_) => MoveEvaluator::new(self.task, state)
                .within(meter)
                .regardless(step)
                .map(|slots| self.pieces_of(&slots)),
        };
        let after = after.as_deref().unwrap_or(before);
        let mut ways = self.ways(step, self.in_hand(state, before), before, after);
        // What a refused move would have taken away is no handle for it.
        if attempt.result.is_err() && !self.change(step, before, after).names_one_spot {
            let is_on_board = self.dimensions().is_some() || step.arguments.len() > 1;
            ways.retain(|way| !way.landing.is_empty() || !is_on_board || !has_piece(before, way.from[0]));
        }
        let heading = ways.first().and_then(|way| self.heading(way));
        let has_argument = |kind: fn(&Type) -> bool| step.arguments.iter().any(|(own, _)| kind(own));
        let has_direction =
            has_argument(|kind| matches!(kind, Type::Direction)) || matches!(step.aim, Some(Aim::Towards(_)));
        let is_directed = heading.is_some() && has_direction && !has_argument(|kind| *kind == Type::Number);
        let carried = ways.first().filter(|way| !way.landing.is_empty());
        let piece = carried.and_then(|way| before.iter().rfind(|piece| piece.spot == way.from[0]));
        Gesture { label: self.label(step, piece, heading), ways, heading, is_directed }
    }

    /// From the cells that its binders name, for when there is no time to see what it does.
    pub fn gesture_as_named(&self, name: &MoveName) -> Gesture {
        let Some(step) = self.task.find_move(&name.action) else { return Gesture::default() };
        let cells = step.arguments.iter().filter(|(kind, _)| kind.is_cell());
        let ways = match cells.filter_map(|&(_, cell)| self.cell(cell)).collect_vec()[..] {
            [cell] => vec![Way::press(cell)],
            [from, to] => vec![Way::carry(from, to)],
            _ => vec![],
        };
        Gesture { label: self.label(step, None, None), ways, ..Gesture::default() }
    }

    fn heading(&self, way: &Way) -> Option<&'static str> {
        let Ground::Table(table) = &self.ground else { return way.heading(self.dimensions()?.1) };
        let (from, to) = (way.from[0], *way.landing.first()?);
        let panel = table.panel_of(from);
        let is_on_one_board =
            matches!(panel.form, Form::Tiles | Form::Lights) && table.panel_of(to).first == panel.first;
        is_on_one_board.then(|| Way::carry(from - panel.first, to - panel.first).heading(panel.columns))?
    }

    pub fn statement_of(&self, name: &MoveName) -> Option<Span> {
        self.task.find_move(&name.action).map(|step| step.head)
    }

    /// The cells of the player's own piece.
    pub fn in_hand(&self, state: &[u64], pieces: &[Piece]) -> Vec<Spot> {
        let cell = self.hand.and_then(|slot| self.cell(self.task.variables.slots(state)[slot]));
        let steered = pieces.iter().find(|piece| {
            Some(piece.spot) == cell && piece.body.is_some() == matches!(self.ground, Ground::Board(_))
        });
        steered.filter(|piece| !is_floor(&piece.text)).map_or(vec![], |piece| cells_of(piece, pieces))
    }

    fn ways(&self, step: &Move, hand: Vec<Spot>, before: &[Piece], after: &[Piece]) -> Vec<Way> {
        let change = self.change(step, before, after);
        let mut carries = self.carries(&change, before, after);
        let Change { named, changed, names_one_spot, .. } = change;
        let starting_on = |spot: Spot| carries.iter().position(|way| way.from.contains(&spot));

        // What the player's own piece pushes may be taken hold of too, but not what only follows from the move.
        if let Some(own) = hand.first().and_then(|&spot| starting_on(spot)) {
            let own = carries.swap_remove(own);
            // A mark that it covers, beside one that it uncovers, has not been pushed.
            carries.retain(|other| {
                other.from.iter().any(|spot| own.landing.contains(spot)) && other.to != own.from
            });
            return std::iter::once(own).chain(carries).collect();
        }
        if let [from, to, ..] = named[..]
            && carries.len() != 1
        {
            return if has_piece(before, from) { vec![Way::carry(from, to)] } else { vec![] };
        }
        if names_one_spot && carries.len() != 1 {
            return vec![Way::press(named[0])];
        }
        if !hand.is_empty() && (step.arguments.is_empty() || matches!(step.aim, Some(Aim::Towards(_)))) {
            return vec![];
        }
        if let Some(own) = named.first().and_then(|&spot| starting_on(spot)).filter(|_| carries.len() > 1) {
            return vec![carries.swap_remove(own)];
        }
        if !carries.is_empty() || step.arguments.is_empty() {
            return carries;
        }
        changed.into_iter().map(Way::press).collect()
    }

    /// One for each thing that goes from a spot to another.
    fn carries(&self, change: &Change, before: &[Piece], after: &[Piece]) -> Vec<Way> {
        if let Some(pour) = self.pour(&change.changed, before, after) {
            return vec![pour];
        }
        let width = self.dimensions().map_or(1, |(_, width)| width);
        let pairs = after
            .iter()
            .zip(&change.origins)
            .filter_map(|(piece, origin)| Some((&before[(*origin)?], piece)));
        let things =
            pairs.filter(|(was, is)| !is_floor(&is.text) && was.spot != is.spot && is.body.is_none());
        let singles = things.map(|(was, is)| Way::carry(was.spot, is.spot));

        let bodies = before.iter().filter(|piece| piece.body.is_some() && !is_floor(&piece.text));
        let bodies = bodies
            .unique_by(|piece| (piece.body, &piece.text))
            .map(|piece| Way::of_body(cells_of(piece, before), cells_of(piece, after), width));
        singles.chain(bodies.filter(|way| !way.landing.is_empty())).dedup().collect()
    }

    /// One amount falls, and another rises.
    fn pour(&self, changed: &[Spot], before: &[Piece], after: &[Piece]) -> Option<Way> {
        let Ground::Table(table) = &self.ground else { return None };
        let (one, other) = changed
            .iter()
            .copied()
            .filter(|&spot| table.panel_of(spot).form == Form::Jugs)
            .collect_tuple()?;
        let amount = |pieces: &[Piece], spot| {
            pieces.iter().find(|piece| piece.spot == spot).and_then(|piece| piece.text.parse::<i64>().ok())
        };
        match [one, other].map(|spot| amount(after, spot).unwrap_or(0) < amount(before, spot).unwrap_or(0)) {
            [true, false] => Some(Way::carry(one, other)),
            [false, true] => Some(Way::carry(other, one)),
            _ => None,
        }
    }
}

fn has_piece(pieces: &[Piece], spot: Spot) -> bool {
    pieces.iter().any(|piece| piece.spot == spot && !is_floor(&piece.text))
}

/// Where a piece's body is among these.
fn cells_of(piece: &Piece, pieces: &[Piece]) -> Vec<Spot> {
    pieces
        .iter()
        .filter(|other| other.body == piece.body && other.text == piece.text)
        .map(|other| other.spot)
        .collect()
}
