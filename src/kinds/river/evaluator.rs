//! One crossing, by the plain rules.

use super::{Party, River, Rule};
use crate::diagnostic::Fault;
use crate::expr::{Frame, Node, Reader, Refused, Tallies, Tally, overflow};
use crate::kinds::rules::{as_refused, checked_cost};
use crate::search::{Cost, Meter, SearchError, copy_state, same_state};

/// A state, unpacked so that crossings can be tried from it.
pub struct CrossingEvaluator<'a> {
    river: &'a River,
    state: Vec<u64>,
    /// Each entity's number on each side, and last in the boat.
    counts: Vec<i64>,
    frame: Frame,
    /// The state after the last crossing that was allowed.
    pub next: Vec<u64>,
}

/// A broken rule, and the side it is broken on if not in the boat.
pub struct Breach<'a> {
    pub rule: &'a Rule,
    pub side: Option<usize>,
}

pub enum Declined<'a> {
    Breaks(Breach<'a>),
    ByEffects(Refused),
}

/// A place, during a crossing or at rest.
struct Vantage<'a> {
    river: &'a River,
    counts: &'a [i64],
    here: &'a [i64],
    from: usize,
    to: usize,
}

impl Vantage<'_> {
    fn any_tally(&self, tally: &Tally) -> Result<i64, Fault> {
        let present = |attribute: u32| {
            self.river.attributes[attribute as usize]
                .values
                .iter()
                .filter(|&&(entity, _)| self.here[entity] > 0)
        };
        Ok(match *tally {
            Tally::Sum(attribute, span) => {
                let sum: i128 = present(attribute)
                    .map(|&(entity, value)| i128::from(value) * i128::from(self.here[entity]))
                    .sum();
                sum.try_into().map_err(|_| overflow(span))?
            }
            Tally::Min(attribute) => present(attribute).map(|&(_, value)| value).min().unwrap_or(0),
            Tally::Max(attribute) => present(attribute).map(|&(_, value)| value).max().unwrap_or(0),
            Tally::Here(ref crowd) => crowd.total(self.here),
            Tally::On(ref crowd, side) => crowd.total(&self.counts[usize::from(side) * self.here.len()..]),
            Tally::Leaving(side) => i64::from(self.from == usize::from(side)),
            Tally::Reaching(side) => i64::from(self.to == usize::from(side)),
        })
    }
}

impl Tallies for Vantage<'_> {
    #[inline(always)]
    fn tally(&self, tally: &Tally) -> Result<i64, Fault> {
        if let Tally::Here(crowd) = tally { Ok(crowd.total(self.here)) } else { self.any_tally(tally) }
    }
}

impl<'a> CrossingEvaluator<'a> {
    pub fn new(river: &'a River, state: &[u64]) -> Self {
        let counts = vec![0; (river.sides.len() + 1) * river.entities.len()];
        let mut evaluator = Self {
            river,
            state: state.to_vec(),
            counts,
            frame: Frame::new(&river.variables.declared),
            next: state.to_vec(),
        };
        evaluator.unpack();
        evaluator
    }

    /// Holds long effects to the meter's limits.
    pub fn within(mut self, meter: &Meter) -> Self {
        self.frame.limits = Some(meter.limits.clone());
        self
    }

    #[inline]
    pub fn go_to(&mut self, state: &[u64]) {
        if !same_state(&self.state, state) {
            copy_state(state, &mut self.state);
            self.unpack();
        }
    }

    fn unpack(&mut self) {
        let entities = self.river.entities.len();
        for side in 0..self.river.sides.len() {
            self.river.placing.counts(&self.state, side, &mut self.counts[side * entities..][..entities]);
        }
        self.river.variables.unpack(&self.state, &mut self.frame.slots);
    }

    pub fn boat(&self) -> usize {
        self.river.placing.boat(&self.state)
    }

    pub fn on(&self, place: usize) -> &[i64] {
        &self.counts[place * self.river.entities.len()..][..self.river.entities.len()]
    }

    fn aboard(&self) -> usize {
        self.river.sides.len()
    }

    #[inline]
    fn shift(&mut self, load: &[Party], from: usize, to: usize) {
        let entities = self.river.entities.len();
        for &(entity, amount) in load {
            self.counts[from * entities + entity] -= amount;
            self.counts[to * entities + entity] += amount;
        }
    }

    #[inline(always)]
    fn read<T>(&self, place: usize, to: usize, read: impl FnOnce(Reader<Vantage>) -> T) -> T {
        let vantage =
            Vantage { river: self.river, counts: &self.counts, here: self.on(place), from: self.boat(), to };
        read(Reader { slots: &self.frame.slots, tallies: &vantage })
    }

    /// For an expression about the whole state.
    pub fn value(&self, node: &Node) -> Result<i64, Fault> {
        self.read(0, 0, |reader| reader.value(node))
    }

    pub fn holds(&self, condition: &Node) -> Result<bool, Fault> {
        Ok(self.value(condition)? != 0)
    }

    pub fn is_goal(&self) -> Result<bool, Fault> {
        Ok(self.river.goal.boat >> self.boat() & 1 == 1 && self.holds(&self.river.goal.condition)?)
    }

    /// The value, over a load, of an expression that reads nothing else.
    pub fn over_load(&mut self, load: &[Party], node: &Node) -> Result<i64, Fault> {
        self.shift(load, 0, self.aboard());
        let value = self.read(self.aboard(), 0, |reader| reader.value(node));
        self.shift(load, self.aboard(), 0);
        value
    }

    #[inline(always)]
    fn first_broken(
        &self,
        place: usize,
        to: usize,
        applies: impl Fn(&Rule) -> bool,
    ) -> Result<Option<&'a Rule>, Fault> {
        self.read(place, to, |reader| {
            for rule in &self.river.rules {
                if applies(rule) && reader.holds(&rule.constraint.broken)? {
                    return Ok(Some(rule));
                }
            }
            Ok(None)
        })
    }

    /// Checks every side, after a crossing to `arrival` or else at rest.
    #[inline]
    pub fn check_sides(&self, arrival: Option<usize>) -> Result<Option<Breach<'a>>, Fault> {
        for side in 0..self.river.sides.len() {
            let is_left = arrival.is_some() && side == self.boat();
            let is_reached = arrival == Some(side);
            let applies = |rule: &Rule| {
                rule.places.sides >> side & 1 == 1
                    || rule.places.departure && is_left
                    || rule.places.arrival && is_reached
            };
            if let Some(rule) = self.first_broken(side, arrival.unwrap_or(0), applies)? {
                return Ok(Some(Breach { rule, side: Some(side) }));
            }
        }
        Ok(None)
    }

    /// Takes a load that fits the boat across, and then puts everything back as it was.
    pub fn cross(&mut self, load: &[Party], to: usize) -> Result<Result<Cost, Declined<'a>>, SearchError> {
        let result = self.land(load, to);
        self.take_back(load, to);
        result
    }

    /// Like `cross`, but a crossing that is allowed stands, so that the next need not unpack its state.
    #[inline]
    pub fn cross_and_stay(&mut self, load: &[Party], to: usize) -> Result<Option<Cost>, SearchError> {
        let result = self.land(load, to).map(Result::ok);
        let Ok(Some(_)) = result else {
            self.take_back(load, to);
            return result;
        };
        copy_state(&self.next, &mut self.state);
        if !self.river.effects.is_empty() {
            self.frame.undo();
            self.river.variables.unpack(&self.state, &mut self.frame.slots);
        }
        result
    }

    /// Leaves the load on the far side, whatever comes of the crossing.
    #[inline(always)]
    fn land(&mut self, load: &[Party], to: usize) -> Result<Result<Cost, Declined<'a>>, SearchError> {
        let from = self.boat();
        self.shift(load, from, self.aboard());
        let under_way = self.sail(to);
        self.shift(load, self.aboard(), to);
        let cost = match under_way? {
            Ok(cost) => cost,
            declined => return Ok(declined),
        };
        if let Some(breach) = self.check_sides(Some(to))? {
            return Ok(Err(Declined::Breaks(breach)));
        }
        copy_state(&self.state, &mut self.next);
        for &party in load {
            self.river.placing.carry(&mut self.next, party, from, to);
        }
        self.river.placing.boat.set(&mut self.next, to as u64);
        self.river.variables.pack_written(&self.frame, &mut self.next);
        Ok(Ok(cost))
    }

    #[inline]
    fn take_back(&mut self, load: &[Party], to: usize) {
        self.shift(load, to, self.boat());
        self.frame.undo();
    }

    #[inline]
    fn sail(&mut self, to: usize) -> Result<Result<Cost, Declined<'a>>, SearchError> {
        let river = self.river;
        let aboard = self.aboard();
        if let Some(rule) = self.first_broken(aboard, to, |rule| rule.places.boat)? {
            return Ok(Err(Declined::Breaks(Breach { rule, side: None })));
        }
        let cost = checked_cost(self.read(aboard, to, |reader| reader.value(&river.cost))?, river.cost_span)?;
        if !river.effects.is_empty() {
            let vantage = Vantage {
                river,
                counts: &self.counts,
                here: &self.counts[aboard * river.entities.len()..],
                from: self.boat(),
                to,
            };
            if let Err(unfinished) = self.frame.run(&river.effects, &vantage, &river.variables.declared) {
                return Ok(Err(Declined::ByEffects(as_refused(unfinished)?)));
            }
        }
        Ok(Ok(cost))
    }
}
