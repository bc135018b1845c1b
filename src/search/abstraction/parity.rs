//! Proves a puzzle unsolvable by the parity of a permutation.
//!
//! Some features hold each of a set of places once, and every action permutes those places. If the
//! places can be coloured so that one feature changes colour on exactly the odd permutations, then the
//! arrangement's parity and that colour change together, for ever.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::factored::FactoredTask;
use super::outline::Action;
use crate::search::{Meter, SearchError};

/// Why the goal is out of reach.
pub struct Parity {
    /// The features that are permuted.
    pub features: Vec<usize>,
    /// Whether the goal is an odd number of exchanges from the start.
    pub is_odd: bool,
    pub tracked: Tracked,
}

/// What changes colour on the odd moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tracked {
    /// Every move is even.
    Nothing,
    Feature(usize),
    /// The one place that no feature holds.
    Vacancy,
}

/// Where each place goes.
type Permutation = BTreeMap<usize, usize>;

/// What an action, or getting from the start to the goal, does to the places.
struct Rearrangement {
    is_odd: bool,
    /// For each feature and then any vacancy, the steps that it may take.
    steps: Vec<Vec<(usize, usize)>>,
}

impl FactoredTask {
    pub fn parity(&self, meter: &Meter) -> Result<Option<Parity>, SearchError> {
        let features = &self.outline.features;
        if !matches!(&self.outline.starts[..], [only] if only.len() == features.len()) {
            return Ok(None);
        }
        for size in features.iter().map(|facts| facts.len()).unique() {
            let alike = (0..features.len()).filter(|&feature| features[feature].len() == size);
            let group = alike.unique_by(|&feature| self.start_place(feature)).collect_vec();
            meter.work(self.outline.actions.len() * size)?;
            if let Some(parity) = self.parity_of(group) {
                return Ok(Some(parity));
            }
        }
        Ok(None)
    }

    fn place(&self, feature: usize, fact: usize) -> usize {
        fact - self.outline.features[feature].start
    }

    fn start_place(&self, feature: usize) -> usize {
        self.place(feature, self.outline.starts[0][feature].fact.into())
    }

    fn goal_place(&self, feature: usize) -> Option<usize> {
        self.outline.features[feature].clone().positions(|fact| self.outline.goal[fact]).exactly_one().ok()
    }

    /// The features start in different places.
    fn parity_of(&self, features: Vec<usize>) -> Option<Parity> {
        let held = features
            .iter()
            .flat_map(|&feature| self.reachable(feature).map(move |fact| self.place(feature, fact)));
        let places = held.sorted().dedup().collect_vec();
        if places.len() > features.len() + 1 {
            return None;
        }
        let to_goal = features
            .iter()
            .map(|&feature| Some(vec![(self.start_place(feature), self.goal_place(feature)?)]));
        let wanted = Rearrangement::of(to_goal.collect::<Option<_>>()?, &places)?;
        let steps_in = |action: &Action, feature: usize| {
            let changes = action.changes(self.outline.features[feature].clone());
            changes.map(|(fact, next)| (self.place(feature, fact), self.place(feature, next))).collect()
        };
        let moves: Vec<Rearrangement> = self
            .live_actions()
            .map(|action| {
                Rearrangement::of(
                    features.iter().map(|&feature| steps_in(action, feature)).collect(),
                    &places,
                )
            })
            .collect::<Option<_>>()?;

        if moves.iter().all(|made| !made.is_odd) {
            return wanted.is_odd.then_some(Parity { features, is_odd: true, tracked: Tracked::Nothing });
        }
        let tracked = (0..wanted.steps.len()).find(|&tracked| {
            let (start, goal) = wanted.steps[tracked][0];
            colours(start, &moves, tracked).is_some_and(|colours| colours.get(&goal) == Some(&!wanted.is_odd))
        })?;
        let tracked = features.get(tracked).map_or(Tracked::Vacancy, |&feature| Tracked::Feature(feature));
        Some(Parity { features, is_odd: wanted.is_odd, tracked })
    }
}

impl Rearrangement {
    /// `None` unless the steps all belong to one permutation of the places.
    fn of(mut steps: Vec<Vec<(usize, usize)>>, places: &[usize]) -> Option<Self> {
        let mut permutation = Permutation::new();
        for &(from, to) in steps.iter().flatten() {
            if *permutation.entry(from).or_insert(to) != to {
                return None;
            }
        }
        let unheld = places.iter().copied().filter(|place| !permutation.contains_key(place));
        let unfilled = places.iter().copied().filter(|place| !permutation.values().contains(place));
        let mut vacancy_steps = unheld.zip(unfilled).collect_vec();
        permutation.extend(vacancy_steps.iter().copied());
        if vacancy_steps.len() > 1 || !permutation.values().all_unique() {
            return None;
        }
        if steps.len() < places.len() {
            if vacancy_steps.is_empty() {
                vacancy_steps.extend(permutation.clone());
            }
            steps.push(vacancy_steps);
        }
        let inversions = permutation.values().array_combinations().filter(|[one, other]| one > other);
        Some(Self { is_odd: inversions.count() % 2 == 1, steps })
    }
}

/// For each place that the tracked one can reach, whether odd moves take it there. `None` if that varies.
fn colours(start: usize, moves: &[Rearrangement], tracked: usize) -> Option<BTreeMap<usize, bool>> {
    let steps =
        moves.iter().flat_map(|made| made.steps[tracked].iter().map(|&(from, to)| (from, (to, made.is_odd))));
    let steps_from = steps.unique().into_group_map();
    let mut colours = BTreeMap::from([(start, false)]);
    let mut waiting = vec![start];
    while let Some(from) = waiting.pop() {
        for &(to, is_odd) in steps_from.get(&from).into_iter().flatten() {
            let colour = colours[&from] != is_odd;
            match colours.insert(to, colour) {
                None => waiting.push(to),
                Some(known) if known != colour => return None,
                Some(_) => {}
            }
        }
    }
    Some(colours)
}
