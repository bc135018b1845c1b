//! A lower bound on the cost still to pay, from who has yet to cross and what the boat holds.

use itertools::Itertools;

use super::River;
use super::loads::parties;
use crate::expr::{Crowd, Node, Operation, Tally};
use crate::kinds::packing::set_bits;
use crate::syntax::ast::Comparison;

/// The goal wants at least so many of an entity on a side.
#[derive(Clone, Copy)]
struct Need {
    entity: usize,
    side: usize,
    amount: i64,
}

/// One part of a crossing's cost, which is a sum of such parts.
enum Term {
    AtLeast(i64),
    /// `times × max(attribute)`, with each need's value, greatest first, and the least value of all.
    Greatest {
        times: i64,
        needs: Vec<(usize, i64)>,
        least: i64,
    },
    /// `times × sum(attribute)`, likewise.
    Total {
        times: i64,
        needs: Vec<(usize, i64)>,
        least: i64,
    },
}

pub struct Estimate {
    needs: Vec<Need>,
    /// The side on which everyone must end, if there is one.
    home: Option<usize>,
    seats: i64,
    /// For each pair of sides, the fewest legs between them.
    legs: Vec<Vec<i64>>,
    terms: Vec<Term>,
    /// For each need, how many have yet to get there.
    missing: Vec<i64>,
}

/// Reads `count(X on side) == n` or `>= n`.
pub fn headcount_wanted(condition: &Node) -> Option<(&Crowd, usize, i64)> {
    let Node::Compare(Comparison::Equal | Comparison::AtLeast, sides, _) = condition else { return None };
    let [Node::Tally(Tally::On(crowd, side)), Node::Const(wanted)] = &**sides else { return None };
    Some((crowd, usize::from(*side), *wanted))
}

impl Estimate {
    pub fn new(river: &River) -> Self {
        let wanted = river.goal.condition.conjuncts().iter().filter_map(headcount_wanted);
        let needs = wanted.flat_map(|(crowd, side, wanted)| {
            let spare = river.headcount(crowd).saturating_sub(wanted).max(0);
            crowd.members().map(move |entity| Need {
                entity,
                side,
                amount: river.entities[entity].count - spare,
            })
        });
        let needs = needs.filter(|need| need.amount > 0).unique_by(|need| need.entity).collect_vec();
        let everyone_is_needed =
            needs.iter().map(|need| need.amount).sum::<i64>() == river.headcount(&river.everyone());
        let terms = terms(river, &river.cost, 1, &needs).unwrap_or_else(|| {
            vec![Term::AtLeast(river.bounds(&river.cost).map_or(0, |cost| cost.low.max(0)))]
        });
        Self {
            home: needs.iter().map(|need| need.side).all_equal_value().ok().filter(|_| everyone_is_needed),
            seats: river.largest_load(&parties(&river.counts())).max(1),
            legs: (0..river.sides.len()).map(|from| legs_from(river, from)).collect(),
            terms,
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
        let (mut waiting, mut journeys) = (0, 0);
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
        self.terms.iter().fold(0, |sum: i64, term| sum.saturating_add(self.cost_of(term, crossings)))
    }

    /// Between two landings on a side the boat must leave it, and never empty.
    fn round_trips(&self, river: &River, state: &[u64], waiting: i64) -> i64 {
        let boat = river.placing.boat(state);
        let (side, landings) = match self.home {
            Some(home) if self.seats > 1 => {
                (home, divided_up(waiting - i64::from(boat != home), self.seats - 1).max(1))
            }
            _ => {
                let unmet = || self.needs.iter().zip(&self.missing).filter(|(_, missing)| **missing > 0);
                let side = unmet().next().map_or(0, |(need, _)| need.side);
                (
                    side,
                    divided_up(
                        unmet().filter(|(need, _)| need.side == side).map(|(_, missing)| missing).sum(),
                        self.seats,
                    ),
                )
            }
        };
        2 * landings - i64::from(boat != side)
    }

    fn cost_of(&self, term: &Term, crossings: i64) -> i64 {
        let (times, paid, rest, least) = match term {
            Term::AtLeast(least) => (1, 0, crossings, least),
            // At best the slowest share a boat, then the next slowest, and so on.
            Term::Greatest { times, needs, least } => {
                let (mut paid, mut boats, mut boarded) = (0_i64, 0, 0);
                for &(need, value) in needs {
                    boarded += self.missing[need];
                    if boarded > boats * self.seats {
                        let over = boarded - boats * self.seats;
                        // Dividing is slow, and one more boat is the usual answer.
                        let more = if over <= self.seats { 1 } else { divided_up(over, self.seats) };
                        (paid, boats) = (paid.saturating_add(value.saturating_mul(more)), boats + more);
                    }
                }
                (*times, paid, crossings - boats, least)
            }
            Term::Total { times, needs, least } => {
                let paid = needs.iter().fold(0_i64, |paid, &(need, value)| {
                    paid.saturating_add(value.saturating_mul(self.missing[need]))
                });
                (*times, paid, crossings - self.missing.iter().sum::<i64>(), least)
            }
        };
        paid.saturating_add(least.saturating_mul(rest.max(0))).saturating_mul(times)
    }
}

fn divided_up(amount: i64, by: i64) -> i64 {
    (amount + by - 1) / by
}

/// A side out of reach counts as far.
fn legs_from(river: &River, from: usize) -> Vec<i64> {
    let sides = river.sides.len();
    let mut legs = vec![sides as i64; sides];
    let (mut reached, mut newest) = (0_u64, 1_u64 << from);
    for distance in 0..sides as i64 {
        set_bits(newest).for_each(|side| legs[side] = distance);
        reached |= newest;
        newest = set_bits(newest).fold(0, |next, side| next | river.routes[side]) & !reached;
    }
    legs
}

/// Splits a cost into parts, none of which is ever negative.
fn terms(river: &River, cost: &Node, times: i64, needs: &[Need]) -> Option<Vec<Term>> {
    let by_attribute = |attribute: u32| {
        let value = |entity| river.attributes[attribute as usize].of(entity).unwrap_or(0);
        let least = (0..river.entities.len()).map(value).min().filter(|&least| least >= 0)?;
        Some((
            needs
                .iter()
                .map(|need| value(need.entity))
                .enumerate()
                .sorted_by_key(|&(_, value)| -value)
                .collect(),
            least,
        ))
    };
    Some(match cost {
        Node::Tally(Tally::Max(attribute)) => {
            by_attribute(*attribute).map(|(needs, least)| vec![Term::Greatest { times, needs, least }])?
        }
        Node::Tally(Tally::Sum(attribute, _)) => {
            by_attribute(*attribute).map(|(needs, least)| vec![Term::Total { times, needs, least }])?
        }
        Node::Tally(Tally::Min(attribute)) => {
            vec![Term::AtLeast(by_attribute(*attribute)?.1.checked_mul(times)?)]
        }
        Node::Tally(Tally::Here(crowd)) if *crowd == river.everyone() => {
            vec![Term::Total { times, needs: (0..needs.len()).map(|need| (need, 1)).collect(), least: 1 }]
        }
        Node::Arithmetic(first, steps) if steps.iter().all(|step| step.operation == Operation::Add) => {
            let parts = std::iter::once(&**first).chain(steps.iter().map(|step| &step.operand));
            parts
                .map(|part| terms(river, part, times, needs))
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect()
        }
        Node::Arithmetic(first, steps) if steps.len() == 1 && steps[0].operation == Operation::Multiply => {
            let (factor, other) = first
                .constant()
                .map(|factor| (factor, &steps[0].operand))
                .or(steps[0].operand.constant().map(|factor| (factor, &**first)))?;
            terms(river, other, times.checked_mul(factor).filter(|_| factor >= 0)?, needs)?
        }
        other => {
            vec![Term::AtLeast(river.bounds(other).filter(|bounds| bounds.low >= 0)?.low.checked_mul(times)?)]
        }
    })
}
