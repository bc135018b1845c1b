//! Branch and bound for the dearest way out of a component. What lies ahead depends only on where a path
//! is and which junctions it can still use, so what is learnt of each such position is kept.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::Prize;
use super::bound::Bounder;
use super::junctions::Junctions;
use crate::search::{Cost, Meter, SearchError};

const BYTES_PER_POSITION: usize = 256;

/// A junction, and those that can be used after it.
type Position = (usize, FixedBitSet);

/// What a position is worth.
#[derive(Clone)]
struct Outlook {
    prize: Prize,
    /// Otherwise the cost is only a bound, which was too low to be worth a closer look.
    is_exact: bool,
    /// The places of the best corridors among the junction's. Ties are there only if they are counted.
    corridors: Vec<usize>,
}

/// A position on the current path.
struct Visit {
    position: Position,
    cost_so_far: Cost,
    /// The places of the corridors that are left, the next last. The one being tried is still among them.
    untried: Vec<usize>,
    best: Option<Outlook>,
}

pub struct Brancher<'a> {
    junctions: &'a Junctions,
    bounder: Bounder<'a>,
    /// Ties must then be followed too.
    counts: bool,
    meter: &'a Meter,
    known: HashMap<Position, Outlook>,
    /// The greatest cost found from the entry in hand.
    record: Option<Cost>,
}

enum Step {
    DeadEnd,
    Settled(Outlook),
    Enters(Visit),
}

impl<'a> Brancher<'a> {
    pub fn new(junctions: &'a Junctions, counts: bool, meter: &'a Meter) -> Self {
        Self {
            junctions,
            bounder: Bounder::new(junctions),
            counts,
            meter,
            known: HashMap::new(),
            record: None,
        }
    }

    /// With the places of the corridors that it takes.
    pub fn dearest_from(&mut self, entry: usize) -> Result<(Prize, Vec<usize>), SearchError> {
        self.record = None;
        let everywhere = self.everywhere();
        let mut path: Vec<Visit> = vec![];
        let mut step = self.step_to(entry, Cost::ZERO, &everywhere)?;
        let prize = loop {
            match (step, path.last_mut()) {
                (Step::Enters(visit), _) => path.push(visit),
                (Step::Settled(outlook), None) => break outlook.prize,
                (Step::Settled(outlook), Some(visit)) => self.weigh(outlook, visit)?,
                (Step::DeadEnd, visit) => _ = visit.expect("a component has a way out").untried.pop(),
            }
            step = self.go_on(&mut path)?;
        };
        Ok((prize, self.route(entry, everywhere)))
    }

    /// By the last visit's next corridor, or else back from it.
    fn go_on(&mut self, path: &mut Vec<Visit>) -> Result<Step, SearchError> {
        let Visit { position: (junction, usable), cost_so_far, untried, .. } = &path[path.len() - 1];
        let Some(&place) = untried.last() else {
            let Some(Visit { position, best: Some(best), .. }) = path.pop() else { return Ok(Step::DeadEnd) };
            self.known.insert(position, best.clone());
            return Ok(Step::Settled(best));
        };
        let corridor = &self.junctions.corridors[*junction][place];
        if corridor.to != self.junctions.way_out() {
            return self.step_to(corridor.to, cost_so_far.saturating_add(corridor.cost), usable);
        }
        let ways = self.junctions.exits[*junction].as_ref().map(|exit| exit.ways.clone()).unwrap_or_default();
        Ok(Step::Settled(Outlook {
            prize: Prize { cost: Cost::ZERO, ways },
            is_exact: true,
            corridors: vec![],
        }))
    }

    fn step_to(
        &mut self,
        junction: usize,
        cost_so_far: Cost,
        free: &FixedBitSet,
    ) -> Result<Step, SearchError> {
        self.meter.work(free.len())?;
        let Some(usable) = self.bounder.usable(junction, free) else { return Ok(Step::DeadEnd) };
        let position = (junction, usable);
        let outlook = match self.known.get(&position) {
            Some(known) => known.clone(),
            None => {
                let prize =
                    Prize { cost: self.bounder.most_from(junction, &position.1), ways: Default::default() };
                Outlook { prize, is_exact: false, corridors: vec![] }
            }
        };
        let at_best = Some(cost_so_far.saturating_add(outlook.prize.cost));
        if outlook.is_exact || at_best < self.record || at_best == self.record && !self.counts {
            cov_mark::hit!(dearest_branch_is_settled);
            return Ok(Step::Settled(outlook));
        }
        self.meter.generate(1)?;
        self.meter.expand(1)?;
        if !self.known.contains_key(&position) {
            self.meter.charge(BYTES_PER_POSITION + position.1.len() / 8)?;
        }
        Ok(Step::Enters(Visit {
            untried: self.corridors_in_order(&position),
            position,
            cost_so_far,
            best: None,
        }))
    }

    /// Warnsdorff's rule, with the way out last, tends to find a very long path at once.
    fn corridors_in_order(&self, (junction, usable): &Position) -> Vec<usize> {
        let corridors = &self.junctions.corridors;
        let own = &corridors[*junction];
        let promise = |&place: &usize| {
            let ways_on = corridors[own[place].to].iter().filter(|next| usable[next.to]).count();
            (ways_on > 0, Reverse(ways_on), own[place].cost, Reverse(place))
        };
        (0..own.len()).filter(|&place| usable[own[place].to]).sorted_by_cached_key(promise).collect()
    }

    /// Takes in what the corridor being tried leads to.
    fn weigh(&mut self, beyond: Outlook, visit: &mut Visit) -> Result<(), SearchError> {
        let corridor = visit.untried.pop().expect("a corridor is being tried");
        let cost = self.junctions.corridors[visit.position.0][corridor].cost;
        let tried = Outlook { prize: beyond.prize.after(cost)?, corridors: vec![corridor], ..beyond };
        if tried.is_exact {
            self.record = self.record.max(Some(visit.cost_so_far.saturating_add(tried.prize.cost)));
        }
        match &mut visit.best {
            Some(best) if self.counts && best.prize.cost == tried.prize.cost => {
                best.prize.ways += tried.prize.ways;
                best.is_exact &= tried.is_exact;
                best.corridors.push(corridor);
            }
            Some(best) if (best.prize.cost, best.is_exact) >= (tried.prize.cost, tried.is_exact) => {}
            best => *best = Some(tried),
        }
        Ok(())
    }

    fn everywhere(&self) -> FixedBitSet {
        let mut everywhere = FixedBitSet::with_capacity(self.junctions.corridors.len());
        everywhere.insert_range(..);
        everywhere
    }

    /// Each junction and place of a corridor that some dearest path takes from an entry, once those have all been counted.
    pub fn corridors_taken(&mut self) -> Result<HashSet<(usize, usize)>, SearchError> {
        let mut waiting = self.junctions.entries().map(|(entry, _)| (entry, self.everywhere())).collect_vec();
        let mut taken = HashSet::new();
        while let Some((junction, free)) = waiting.pop() {
            self.meter.work(free.len())?;
            let Some(usable) = self.bounder.usable(junction, &free) else { continue };
            let Some(((_, usable), outlook)) = self.known.remove_entry(&(junction, usable)) else { continue };
            for place in outlook.corridors {
                taken.insert((junction, place));
                let next = self.junctions.corridors[junction][place].to;
                waiting.extend((next != self.junctions.way_out()).then(|| (next, usable.clone())));
            }
        }
        Ok(taken)
    }

    /// Every position along a dearest path is known exactly.
    fn route(&mut self, mut junction: usize, mut free: FixedBitSet) -> Vec<usize> {
        let mut taken = vec![];
        while junction != self.junctions.way_out() {
            let position = (junction, self.bounder.usable(junction, &free).expect("the path goes on"));
            let place = self.known[&position].corridors[0];
            taken.push(place);
            (junction, free) = (self.junctions.corridors[junction][place].to, position.1);
        }
        taken
    }
}
