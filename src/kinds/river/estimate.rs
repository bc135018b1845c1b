//! A lower bound on the cost still to pay, from who has yet to cross and what the boat holds.

use itertools::Itertools;

use super::River;
use super::loads::parties;
use crate::expr::{Crowd, Node, Operation, Tally};
use crate::search::set_bits;
use crate::syntax::ast::Comparison;

/// The goal wants at least so many of an entity on a side.
#[derive(Clone, Copy)]
struct Need {
    entity: usize,
    side: usize,
    amount: i64,
}

/// One part of a crossing's cost, which is a sum of such parts.
enum CostPart {
    AtLeast(i64),
    /// A multiple of `max(attribute)`.
    Greatest(Weights),
    /// A multiple of `sum(attribute)`.
    Total(Weights),
}

/// An attribute's values, and the factor on them.
struct Weights {
    times: i64,
    /// Each need's number and value, greatest value first.
    needs: Vec<(usize, i64)>,
    /// The least value of any entity.
    least: i64,
    /// The least that the greater of two can be.
    least_of_two: i64,
}

pub struct Estimate {
    needs: Vec<Need>,
    /// The side on which everyone must end, if there is one.
    home: Option<usize>,
    seats: i64,
    /// For each pair of sides, the fewest legs between them.
    legs: Vec<Vec<i64>>,
    cost_parts: Vec<CostPart>,
    /// For each need, how many have yet to get there.
    missing: Vec<i64>,
}

/// Reads `count(X on side) == n` or `>= n`.
pub fn headcount_wanted(condition: &Node) -> Option<(&Crowd, usize, i64)> {
    let Node::Compare(Comparison::Equal | Comparison::AtLeast, operands, _) = condition else { return None };
    let [Node::Tally(Tally::On(crowd, side)), Node::Const(wanted)] = &**operands else { return None };
    Some((crowd, usize::from(*side), *wanted))
}

impl Estimate {
    pub fn new(river: &River) -> Self {
        let needs = needs(river);
        let needed: i64 = needs.iter().map(|need| need.amount).sum();
        let everyone_is_needed = needed == river.headcount(&river.everyone());
        let cost_parts = cost_parts(river, &river.cost, 1, &needs).unwrap_or_else(|| {
            vec![CostPart::AtLeast(river.bounds(&river.cost).map_or(0, |cost| cost.low.max(0)))]
        });
        Self {
            home: needs.iter().map(|need| need.side).all_equal_value().ok().filter(|_| everyone_is_needed),
            seats: river.largest_load(&parties(&river.counts())).max(1),
            legs: (0..river.sides.len()).map(|from| legs_from(river, from)).collect(),
            cost_parts,
            missing: vec![0; needs.len()],
            needs,
        }
    }

    /// The entities that the goal wants wholly on one side, and that side.
    pub fn settled(&self, river: &River) -> impl Iterator<Item = (usize, usize)> {
        self.needs
            .iter()
            .filter(|need| need.amount == river.entities[need.entity].count)
            .map(|need| (need.entity, need.side))
    }

    pub fn of(&mut self, river: &River, state: &[u64]) -> i64 {
        let mut waiting = 0;
        let mut journeys = 0;
        for (need, missing) in self.needs.iter().zip(&mut self.missing) {
            *missing = (need.amount - river.placing.count(state, need.entity, need.side)).max(0);
            waiting += *missing;
            journeys += if river.sides.len() == 2 || need.amount < river.entities[need.entity].count {
                *missing
            } else {
                (0..river.sides.len())
                    .map(|side| river.placing.count(state, need.entity, side) * self.legs[side][need.side])
                    .sum()
            };
        }
        if waiting == 0 {
            return 0;
        }
        let crossings = self.round_trips(river, state, waiting).max(divided_up(journeys, self.seats));
        let shared = self.shared_landings(river, state, waiting).unwrap_or(0);
        self.cost_parts
            .iter()
            .fold(0, |sum: i64, part| sum.saturating_add(self.cost_of(part, crossings, shared)))
    }

    /// The landings at home with more than one aboard. Whoever rows away must come back, so only those gain anything,
    /// and one fewer than the seats at most.
    fn shared_landings(&self, river: &River, state: &[u64], waiting: i64) -> Option<i64> {
        let home = self.home.filter(|_| self.seats > 1)?;
        Some(divided_up(waiting - i64::from(river.placing.boat(state) != home), self.seats - 1))
    }

    /// Between two landings on a side the boat must leave it, and never empty.
    fn round_trips(&self, river: &River, state: &[u64], waiting: i64) -> i64 {
        let boat = river.placing.boat(state);
        let crossings = |side: usize, landings: i64| 2 * landings - i64::from(boat != side);
        if let Some((home, landings)) = self.home.zip(self.shared_landings(river, state, waiting)) {
            return crossings(home, landings.max(1));
        }
        let unmet = || self.needs.iter().zip(&self.missing).filter(|(_, missing)| **missing > 0);
        let side = unmet().next().map_or(0, |(need, _)| need.side);
        let to_land = unmet().filter(|(need, _)| need.side == side).map(|(_, missing)| missing).sum();
        crossings(side, divided_up(to_land, self.seats))
    }

    fn cost_of(&self, part: &CostPart, crossings: i64, shared: i64) -> i64 {
        match part {
            CostPart::AtLeast(least) => least.saturating_mul(crossings.max(0)),
            // At best the slowest share a boat, then the next slowest, and so on.
            CostPart::Greatest(weights) => {
                let mut paid = 0_i64;
                let mut boats = 0;
                let mut boarded = 0;
                for &(need, value) in &weights.needs {
                    boarded += self.missing[need];
                    let over = boarded - boats * self.seats;
                    // Dividing is slow, and at most one more boat is the usual answer.
                    let more =
                        if over <= self.seats { i64::from(over > 0) } else { divided_up(over, self.seats) };
                    let value = if boats < shared { value.max(weights.least_of_two) } else { value };
                    paid = paid.saturating_add(value.saturating_mul(more));
                    boats += more;
                }
                let more_shared = (shared - boats).max(0);
                paid = paid.saturating_add(weights.least_of_two.saturating_mul(more_shared));
                weights.cost(paid, crossings - boats - more_shared)
            }
            CostPart::Total(weights) => {
                let mut paid = 0_i64;
                for &(need, value) in &weights.needs {
                    paid = paid.saturating_add(value.saturating_mul(self.missing[need]));
                }
                weights.cost(paid, crossings - self.missing.iter().sum::<i64>())
            }
        }
    }
}

impl Weights {
    /// `None` if any value is negative.
    fn of(river: &River, attribute: u32, times: i64, needs: &[Need]) -> Option<Self> {
        let value = |entity| river.attributes[attribute as usize].of(entity).unwrap_or(0);
        let least = (0..river.entities.len()).map(value).min().filter(|&least| least >= 0)?;
        let values = needs.iter().map(|need| value(need.entity)).enumerate();
        let everyone = river.entities.iter().enumerate();
        let twice_at_most =
            everyone.flat_map(|(number, entity)| (0..entity.count.min(2)).map(move |_| value(number)));
        let least_of_two = twice_at_most.sorted().nth(1).unwrap_or(least);
        Some(Self { times, needs: values.sorted_by_key(|&(_, value)| -value).collect(), least, least_of_two })
    }

    /// What is `paid` for those who must cross, and the least value for each further crossing.
    fn cost(&self, paid: i64, further_crossings: i64) -> i64 {
        paid.saturating_add(self.least.saturating_mul(further_crossings.max(0))).saturating_mul(self.times)
    }
}

/// Of a crowd that the goal wants on a side, each entity must send all but those who can be spared.
fn needs(river: &River) -> Vec<Need> {
    let mut needs = vec![];
    let mut is_needed = vec![false; river.entities.len()];
    for (crowd, side, wanted) in river.goal.condition.conjuncts().iter().filter_map(headcount_wanted) {
        let spare = river.headcount(crowd).saturating_sub(wanted).max(0);
        for entity in crowd.members() {
            let amount = river.entities[entity].count - spare;
            if amount > 0 && !is_needed[entity] {
                is_needed[entity] = true;
                needs.push(Need { entity, side, amount });
            }
        }
    }
    needs
}

fn divided_up(amount: i64, by: i64) -> i64 {
    (amount + by - 1) / by
}

/// A side out of reach counts as far.
fn legs_from(river: &River, from: usize) -> Vec<i64> {
    let sides = river.sides.len();
    let mut legs = vec![sides as i64; sides];
    let mut reached = 0_u64;
    let mut newest = 1_u64 << from;
    for distance in 0..sides as i64 {
        for side in set_bits(newest) {
            legs[side] = distance;
        }
        reached |= newest;
        newest = set_bits(newest).fold(0, |next, side| next | river.routes[side]) & !reached;
    }
    legs
}

/// Splits a cost into parts, none of which is ever negative.
fn cost_parts(river: &River, cost: &Node, times: i64, needs: &[Need]) -> Option<Vec<CostPart>> {
    let weights = |attribute: u32| Weights::of(river, attribute, times, needs);
    let part = match cost {
        Node::Tally(Tally::Max(attribute)) => CostPart::Greatest(weights(*attribute)?),
        Node::Tally(Tally::Sum(attribute, _)) => CostPart::Total(weights(*attribute)?),
        Node::Tally(Tally::Min(attribute)) => {
            CostPart::AtLeast(weights(*attribute)?.least.checked_mul(times)?)
        }
        Node::Tally(Tally::Here(crowd)) if *crowd == river.everyone() => {
            let ones = (0..needs.len()).map(|need| (need, 1)).collect();
            CostPart::Total(Weights { times, needs: ones, least: 1, least_of_two: 1 })
        }
        Node::Arithmetic(first, steps) if steps.iter().all(|step| step.operation == Operation::Add) => {
            let mut parts = cost_parts(river, first, times, needs)?;
            for step in steps {
                parts.extend(cost_parts(river, &step.operand, times, needs)?);
            }
            return Some(parts);
        }
        Node::Arithmetic(first, steps) if steps.len() == 1 && steps[0].operation == Operation::Multiply => {
            return match (&**first, &steps[0].operand) {
                (&Node::Const(factor), other) | (other, &Node::Const(factor)) if factor >= 0 => {
                    cost_parts(river, other, times.checked_mul(factor)?, needs)
                }
                _ => None,
            };
        }
        other => {
            let bounds = river.bounds(other).filter(|bounds| bounds.low >= 0)?;
            CostPart::AtLeast(bounds.low.checked_mul(times)?)
        }
    };
    Some(vec![part])
}
