//! The junctions that a path can still use, and the most that it can gain from them.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::junctions::Junctions;
use crate::expr::gcd;
use crate::search::Cost;

pub struct Bounder<'a> {
    junctions: &'a Junctions,
    /// Where all costs are whole: each junction's neighbours, with the dearest corridor between them, the dearest first.
    links: Option<Vec<Vec<(i64, usize)>>>,
    residues: Option<Residues>,
    /// Room to work in, by junction.
    places: Vec<usize>,
    dearest_in: Vec<Cost>,
}

/// Every path between two junctions costs the same, modulo some number. On a chessboard that is 2.
struct Residues {
    modulus: i64,
    /// Of the way from the first junction to each.
    levels: Vec<i64>,
}

/// A junction on the path of a depth-first search.
struct Visit {
    junction: usize,
    neighbours_tried: usize,
    /// The earliest place that it, or any below it, has a neighbour at.
    earliest: usize,
}

impl<'a> Bounder<'a> {
    pub fn new(junctions: &'a Junctions) -> Self {
        let count = junctions.corridors.len();
        let links = links(junctions);
        Self {
            junctions,
            residues: links.as_ref().and_then(|_| Residues::of(junctions)),
            links,
            places: vec![0; count],
            dearest_in: vec![Cost::ZERO; count],
        }
    }

    /// Those of `free` that may lie on a path from a junction to the way out. `None` if there is no such path.
    pub fn usable(&mut self, from: usize, free: &FixedBitSet) -> Option<FixedBitSet> {
        let mut reached = FixedBitSet::with_capacity(free.len());
        let mut waiting = vec![from];
        reached.insert(from);
        while let Some(junction) = waiting.pop() {
            let onward = self.junctions.corridors[junction].iter().map(|corridor| corridor.to);
            waiting.extend(onward.filter(|&next| free[next] && !reached.put(next)));
        }
        reached[self.junctions.way_out()].then(|| self.block_of_way_out(from, &reached))
    }

    /// With a link from the way out back to `from`, such a path is a cycle, and so lies in that link's biconnected block.
    fn block_of_way_out(&mut self, from: usize, reached: &FixedBitSet) -> FixedBitSet {
        const UNSEEN: usize = usize::MAX;
        let way_out = self.junctions.way_out();
        for junction in reached.ones() {
            self.places[junction] = UNSEEN;
        }
        (self.places[from], self.places[way_out]) = (0, 1);
        let mut open = vec![from, way_out];
        let mut path = vec![Visit { junction: way_out, neighbours_tried: 0, earliest: 0 }];
        while let Some(visit) = path.last_mut() {
            if let Some(&next) = self.junctions.neighbours[visit.junction].get(visit.neighbours_tried) {
                visit.neighbours_tried += 1;
                if reached[next] && self.places[next] == UNSEEN {
                    self.places[next] = open.len();
                    path.push(Visit { junction: next, neighbours_tried: 0, earliest: open.len() });
                    open.push(next);
                } else if reached[next] {
                    visit.earliest = visit.earliest.min(self.places[next]);
                }
                continue;
            }
            let Visit { junction, earliest, .. } = *visit;
            path.pop();
            match path.last_mut() {
                Some(parent) if earliest >= self.places[parent.junction] => {
                    open.truncate(self.places[junction])
                }
                Some(parent) => parent.earliest = parent.earliest.min(earliest),
                None => {}
            }
        }
        let mut block = FixedBitSet::with_capacity(reached.len());
        block.extend(open.into_iter().skip(1));
        block
    }

    pub fn most_from(&mut self, from: usize, usable: &FixedBitSet) -> Cost {
        let by_entering = self.by_entering(from, usable);
        let Some(by_passing) = self.by_passing(from, usable) else { return by_entering };
        let mut most = by_passing.min(by_entering.whole.into());
        if let Some(Residues { modulus, levels }) = self.residues.as_ref().filter(|_| most < i64::MAX.into())
        {
            let residue = i128::from(levels[self.junctions.way_out()]) - i128::from(levels[from]);
            most -= (most - residue).rem_euclid((*modulus).into());
        }
        Cost::of(most as i64)
    }

    /// A path uses two corridors at each junction that it passes and one at each end, which counts each twice.
    fn by_passing(&self, from: usize, usable: &FixedBitSet) -> Option<i128> {
        let links = self.links.as_ref()?;
        let at = |junction: usize| {
            let is_end = junction == from || junction == self.junctions.way_out();
            let open = links[junction].iter().filter(|&&(_, other)| usable[other] || other == from);
            open.take(if is_end { 1 } else { 2 }).map(|&(cost, _)| i128::from(cost))
        };
        Some(usable.ones().chain([from]).flat_map(at).sum::<i128>() / 2)
    }

    /// A path enters each usable junction once at most.
    fn by_entering(&mut self, from: usize, usable: &FixedBitSet) -> Cost {
        for junction in usable.ones() {
            self.dearest_in[junction] = Cost::ZERO;
        }
        for corridor in usable.ones().chain([from]).flat_map(|junction| &self.junctions.corridors[junction]) {
            self.dearest_in[corridor.to] = self.dearest_in[corridor.to].max(corridor.cost);
        }
        usable.ones().map(|junction| self.dearest_in[junction]).fold(Cost::ZERO, Cost::saturating_add)
    }
}

fn links(junctions: &Junctions) -> Option<Vec<Vec<(i64, usize)>>> {
    let mut links = vec![vec![]; junctions.corridors.len()];
    for (from, corridors) in junctions.corridors.iter().enumerate() {
        for corridor in corridors {
            if corridor.cost != Cost::of(corridor.cost.whole) {
                return None;
            }
            links[from].push((corridor.cost.whole, corridor.to));
            links[corridor.to].push((corridor.cost.whole, from));
        }
    }
    Some(
        links
            .into_iter()
            .map(|own| own.into_iter().sorted().rev().unique_by(|&(_, other)| other).collect())
            .collect(),
    )
}

impl Residues {
    /// Of whole costs.
    fn of(junctions: &Junctions) -> Option<Self> {
        let mut levels: Vec<Option<i64>> = vec![None; junctions.corridors.len()];
        levels[0] = Some(0);
        let mut waiting = vec![0];
        let mut modulus = 0;
        while let Some(junction) = waiting.pop() {
            for corridor in &junctions.corridors[junction] {
                let level = levels[junction]?.checked_add(corridor.cost.whole)?;
                match levels[corridor.to] {
                    Some(known) => modulus = gcd(modulus, known - level) as i64,
                    None => {
                        levels[corridor.to] = Some(level);
                        waiting.push(corridor.to);
                    }
                }
            }
        }
        Some(Self {
            modulus: Some(modulus).filter(|&modulus| modulus > 1)?,
            levels: levels.into_iter().collect::<Option<_>>()?,
        })
    }
}
