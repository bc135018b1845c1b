//! Variants of a graph for an exam: the same edges with other costs, and no tie to argue over.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::kinds::Link;
use crate::search::{Meter, SearchError, hash};

/// Of the changes tried for one variant, before it gives up.
const MOST_CHANGES: usize = 20_000;
/// Then it starts again, from new costs.
const CHANGES_IN_A_RUN: usize = 1_000;
/// Of the true cost that an estimate aims at, in percent.
const SHARES: RangeInclusive<u64> = 40..=100;

/// A graph without its costs.
pub struct Outline<'a> {
    pub nodes: usize,
    pub links: &'a [Link],
    pub start: usize,
    /// Sorted.
    pub goals: &'a [usize],
}

pub struct Variant {
    /// By link.
    pub costs: Vec<u64>,
    /// By node.
    pub estimates: Vec<u64>,
    pub cost: u64,
    pub path: Vec<usize>,
    /// The nodes that uniform cost, greedy search and A* take, each with its goal.
    pub orders: [Vec<usize>; 3],
}

/// From each node: the node that a link leads to, and the link.
type Adjacency = Vec<Vec<(usize, usize)>>;

/// No two have the same costs. There are fewer than `limit` if no more are found.
pub fn invent_costs(
    outline: &Outline,
    costs: &RangeInclusive<u64>,
    limit: usize,
    seed: u64,
    meter: &Meter,
) -> Result<Vec<Variant>, SearchError> {
    let (onward, backward) = (outline.adjacency(false), outline.adjacency(true));
    let mut rolls = 0;
    let mut roll = |range: &RangeInclusive<u64>| {
        rolls += 1;
        range.start() + (hash(&[hash(&[hash(&[seed]), rolls])]) >> 16) % (range.end() - range.start() + 1)
    };
    // A draw has a cost for each link, and then a share for each node.
    let links = outline.links.len();
    let range_of = |place: usize| if place < links { costs } else { &SHARES };
    let size = links + outline.nodes;
    let mut known = HashSet::new();
    let mut variants = vec![];
    'variants: while variants.len() < limit {
        let (mut draw, mut fewest) = (vec![], 0);
        for change in 0..MOST_CHANGES {
            meter.work(20 * size)?;
            if change % CHANGES_IN_A_RUN == 0 {
                (draw, fewest) = ((0..size).map(|place| roll(range_of(place))).collect(), usize::MAX);
            }
            let place = roll(&(0..=size as u64 - 1)) as usize;
            let old = std::mem::replace(&mut draw[place], roll(range_of(place)));
            let (costs, shares) = draw.split_at(links);
            let Some((variant, ties)) = outline.variant(costs, shares, &onward, &backward) else {
                return Ok(variants);
            };
            // A question is better if A* looks aside and differs from greedy search, but not every graph allows that.
            let [_, greedy, astar] = &variant.orders;
            let is_dull = change < CHANGES_IN_A_RUN && (*astar == variant.path || astar == greedy);
            let flaws = ties + usize::from(is_dull);
            if flaws == 0 && known.insert(costs.to_vec()) {
                meter.charge(64 * size)?;
                variants.push(variant);
                continue 'variants;
            }
            if flaws > fewest { draw[place] = old } else { fewest = flaws.max(1) }
        }
        break;
    }
    Ok(variants)
}

impl Outline<'_> {
    fn adjacency(&self, is_backward: bool) -> Adjacency {
        let mut adjacency = vec![vec![]; self.nodes];
        for (number, &Link { from, to, is_one_way }) in self.links.iter().enumerate() {
            let (from, to) = if is_backward { (to, from) } else { (from, to) };
            adjacency[from].push((to, number));
            if !is_one_way && from != to {
                adjacency[to].push((from, number));
            }
        }
        adjacency
    }

    /// With the number of its ties. `None` if no goal can be reached.
    fn variant(
        &self,
        costs: &[u64],
        shares: &[u64],
        onward: &Adjacency,
        backward: &Adjacency,
    ) -> Option<(Variant, usize)> {
        let at_goals =
            (0..self.nodes).map(|node| if self.goals.binary_search(&node).is_ok() { 0 } else { u64::MAX });
        let true_costs = lowered(at_goals.collect(), costs, backward);
        let farthest = true_costs.iter().copied().filter(|&cost| cost < u64::MAX).max()?;
        let aims =
            true_costs.iter().zip(shares).map(|(&cost, share)| (cost.min(farthest) * share).div_ceil(100));
        let estimates = lowered(aims.collect(), costs, backward);

        let [ucs, greedy, astar] =
            [(1, 0), (0, 1), (1, 1)].map(|weights| self.search(weights, costs, &estimates, onward));
        let [ucs, greedy, astar] = [ucs?, greedy?, astar?];
        let ties = ucs.ties + greedy.ties + astar.ties;
        let orders = [ucs.order, greedy.order, astar.order];
        Some((Variant { costs: costs.to_vec(), estimates, cost: ucs.cost, path: ucs.path, orders }, ties))
    }

    /// Best first, by so many times g and h. It keeps every way to a node, so that two of equal cost are a tie too.
    fn search(
        &self,
        (by_g, by_h): (u64, u64),
        costs: &[u64],
        estimates: &[u64],
        onward: &Adjacency,
    ) -> Option<Searched> {
        let entry =
            |node: usize, g: u64, parent| Reverse((by_g * g + by_h * estimates[node], node, g, parent));
        let mut frontier = BinaryHeap::from([entry(self.start, 0, self.start)]);
        let mut parents = vec![None; self.nodes];
        let (mut order, mut ties) = (vec![], 0);
        while let Some(Reverse((rank, node, g, parent))) = frontier.pop() {
            if parents[node].is_some() {
                continue;
            }
            parents[node] = Some(parent);
            order.push(node);
            while let Some(&Reverse((_, next, ..))) = frontier.peek().filter(|next| next.0.0 == rank) {
                ties += usize::from(parents[next].is_none() || next == node && by_g > 0);
                if parents[next].is_none() {
                    break;
                }
                frontier.pop();
            }
            if self.goals.binary_search(&node).is_ok() {
                let back =
                    std::iter::successors(Some(node), |&node| parents[node].filter(|&parent| parent != node));
                return Some(Searched {
                    order,
                    path: back.collect_vec().into_iter().rev().collect(),
                    cost: g,
                    ties,
                });
            }
            frontier.extend(onward[node].iter().map(|&(to, link)| entry(to, g + costs[link], node)));
        }
        None
    }
}

struct Searched {
    order: Vec<usize>,
    path: Vec<usize>,
    cost: u64,
    ties: usize,
}

/// Lowers each value until it falls along no link by more than that costs.
fn lowered(mut values: Vec<u64>, costs: &[u64], backward: &Adjacency) -> Vec<u64> {
    let mut waiting: BinaryHeap<_> = values.iter().copied().zip(0..).map(Reverse).collect();
    while let Some(Reverse((value, node))) = waiting.pop() {
        for &(before, link) in backward[node].iter().filter(|_| value < u64::MAX) {
            if value + costs[link] < values[before] {
                values[before] = value + costs[link];
                waiting.push(Reverse((values[before], before)));
            }
        }
    }
    values
}
