//! The moves that a player can try, each with how to make it by hand.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::game::{Game, MOST_MOVES};
use crate::diagnostic::words::{capitalised, sentence, spoken};
use crate::drawing::{Point, Square};
use crate::kinds::Attempt;
use crate::view::{Aim, Gesture, MoveName, Spot, View, Walker, Way};

/// Of these, the ones that come nearest to being allowed are offered.
const MOST_TRIED: usize = 20 * MOST_MOVES;
/// Past it, only a move's binders say how it is made.
const TIME_FOR_GESTURES: Duration = Duration::from_millis(500);

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offers {
    /// Those that are allowed come first, and then those that came nearest to it.
    pub moves: Vec<Offer>,
    /// The cells of the piece that the player steers, which needs no picking up.
    pub hand: Vec<Spot>,
    /// A direction that is typed moves a gap, so what is seen to move goes the other way.
    pub is_gap: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    /// Its place in the order of moves.
    number: usize,
    pub typed: String,
    pub is_allowed: bool,
    /// The direction that makes it, if that is typed.
    direction: Option<&'static str>,
    /// What the author says of it, for a gesture that fits no move.
    sentence: Option<String>,
    has_binders: bool,
    #[serde(flatten)]
    pub gesture: Gesture,
}

impl Game {
    /// A boat's load is put together instead.
    pub fn offers(&self) -> Offers {
        let (model, view, state) = (self.model(), self.view(), &self.now().state);
        if let View::Banks(_) = view {
            return Offers::default();
        }
        let Ok(attempts) = model.attempts(state, MOST_TRIED, &self.meter()) else {
            // Some move faults here, and only trying them tells which.
            let untried = |typed: &str| Offer { is_allowed: true, ..Offer::named(&typed.into()) };
            return Offers {
                moves: model.move_menu(MOST_MOVES).into_iter().map(untried).collect(),
                ..Offers::default()
            };
        };
        let attempts = attempts.into_iter().map(|attempt| self.in_this_game(attempt));
        let meter = model.meter(&self.meter().limits.within(TIME_FOR_GESTURES));
        let scenery = model.scenery();
        let pieces = scenery.as_ref().map_or(vec![], |scenery| scenery.pieces(state));
        let offer = |(number, attempt): (usize, Attempt)| {
            let mut offer = Offer { number, ..Offer::named(&attempt.name) };
            offer.is_allowed = attempt.result.is_ok();
            offer.direction = direction(&attempt.name, &view);
            if let Some(scenery) = &scenery {
                offer.gesture = match meter.limits.check() {
                    Ok(()) => scenery.gesture(state, &pieces, &attempt, &meter),
                    Err(_) => scenery.gesture_as_named(&attempt.name),
                };
                let said =
                    scenery.statement_of(&attempt.name).and_then(|head| self.puzzle.sentences.within(head));
                offer.sentence = said.map(sentence);
            }
            if let View::Walker(walker) = &view {
                self.walk(walker, &attempt, &mut offer.gesture);
            }
            offer
        };
        let hand = match (&view, &scenery) {
            (View::Walker(walker), _) => vec![spot(walker, walker.at)],
            (_, scenery) => scenery.as_ref().map_or(vec![], |scenery| scenery.in_hand(state, &pieces)),
        };
        let moves = attempts
            .enumerate()
            .sorted_by_key(|(_, attempt)| Reverse(attempt.nearness()))
            .take(MOST_MOVES)
            .map(offer)
            .collect_vec();
        let goes_against = |offer: &Offer| {
            let [typed, seen] =
                [offer.direction, offer.gesture.heading].map(|way| way.and_then(Point::named));
            typed.zip(seen).is_some_and(|(typed, seen)| typed.clockwise().clockwise() == seen)
        };
        Offers { is_gap: hand.is_empty() && moves.iter().any(goes_against), moves, hand }
    }

    /// A step is aimed at the cell that it enters, which may be a portal.
    fn walk(&self, walker: &Walker, attempt: &Attempt, gesture: &mut Gesture) {
        let way = Point::named(&attempt.name.action).filter(|_| !walker.board.has_jumps());
        let end = match &attempt.result {
            Ok(next) => walker.board.track(&self.now().state, &next.state).entered.pop(),
            Err(_) => {
                way.and_then(|way| Point::at(walker.at).moved(1, way)?.within(walker.board.dimensions()))
            }
        };
        if let Some(end) = end.filter(|&end| end != walker.at) {
            let carry = Way::carry(spot(walker, walker.at), spot(walker, end));
            gesture.heading = carry.heading(walker.board.dimensions().1);
            gesture.is_directed |= way.is_some() && gesture.heading.is_some();
            gesture.ways = vec![carry];
        }
    }
}

impl Offer {
    fn named(name: &MoveName) -> Self {
        let gesture = Gesture { label: capitalised(&spoken(name.label())), ..Gesture::default() };
        Self { typed: name.to_string(), has_binders: name.action.ends_with(')'), gesture, ..Self::default() }
    }
}

fn spot(walker: &Walker, (row, column): Square) -> Spot {
    row * walker.board.dimensions().1 + column
}

/// In a maze, a direction is only ever one of its own steps.
fn direction(name: &MoveName, view: &View) -> Option<&'static str> {
    let way = match (view, name.aim) {
        (View::Place(_), _) => return None,
        (_, Some(Aim::Towards(way))) if view.walker().is_none() => way,
        _ => Point::named(&name.action)?,
    };
    way.name().filter(|_| way.distance(Point::STAY) == 1)
}
