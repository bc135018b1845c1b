//! The meter that counts a search's work against its limits.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use web_time::Instant;

use super::{Cost, SearchError};
use crate::limits::{Limits, Stop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub generated: u64,
    pub expanded: u64,
    /// Every child made, pruned or not.
    pub successors: u64,
    pub peak_frontier: u64,
    pub time: Duration,
}

/// Of every solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowerBounds {
    pub cost: Cost,
    pub steps: u64,
}

/// Units of work between two looks at the limits, where a unit is as little as trying one small move.
const MOST_FUEL: usize = 1 << 14;
/// The expression nodes that one such unit stands for.
const NODES_PER_UNIT: usize = 64;

/// One search's account. Everything that grows with the states takes its memory from here.
pub struct Meter {
    pub limits: Limits,
    /// The names of the things that the search took as interchangeable, class by class.
    pub interchangeable: RefCell<Vec<Vec<String>>>,
    /// No solution costs less, if the search is one that proves a cheapest.
    least_cost: Cell<Cost>,
    /// Nor has any fewer steps.
    fewest_steps: Cell<u64>,
    began: Instant,
    full_tank: usize,
    fuel: Cell<usize>,
    stop: Cell<Option<Stop>>,
    bytes: Cell<u64>,
    generated: Cell<u64>,
    most_generated: Cell<u64>,
    expanded: Cell<u64>,
    successors: Cell<u64>,
    peak_frontier: Cell<u64>,
}

impl Meter {
    /// One unit of work may evaluate as many as `size` expression nodes. The more that is, the more
    /// often the clock is read.
    pub fn new(limits: &Limits, size: usize) -> Self {
        Self {
            limits: limits.clone(),
            interchangeable: RefCell::default(),
            least_cost: Cell::default(),
            fewest_steps: Cell::default(),
            began: Instant::now(),
            full_tank: MOST_FUEL / (1 + size / NODES_PER_UNIT),
            fuel: Cell::new(0),
            stop: Cell::new(None),
            bytes: Cell::new(limits.bytes_held()),
            generated: Cell::new(0),
            most_generated: Cell::new(limits.max_states),
            expanded: Cell::new(0),
            successors: Cell::new(0),
            peak_frontier: Cell::new(0),
        }
    }

    /// A new account for the same puzzle.
    pub fn renewed(&self, limits: &Limits) -> Self {
        Self { full_tank: self.full_tank, ..Self::new(limits, 0) }
    }

    pub fn stats(&self) -> Stats {
        Stats {
            generated: self.generated.get(),
            expanded: self.expanded.get(),
            successors: self.successors.get(),
            peak_frontier: self.peak_frontier.get(),
            time: self.began.elapsed(),
        }
    }

    /// Forgets the nodes of a search that is to start again.
    pub fn rewind(&self, to: Stats) {
        self.generated.set(to.generated);
        self.expanded.set(to.expanded);
        self.successors.set(to.successors);
        self.peak_frontier.set(to.peak_frontier);
    }

    #[inline]
    pub fn generated(&self) -> u64 {
        self.generated.get()
    }

    #[inline]
    pub fn expanded(&self) -> u64 {
        self.expanded.get()
    }

    #[inline]
    pub fn prove_cost(&self, least: Cost) {
        self.least_cost.set(self.least_cost.get().max(least));
    }

    #[inline]
    pub fn prove_steps(&self, fewest: i64) {
        self.fewest_steps.set(self.fewest_steps.get().max(fewest as u64));
    }

    /// What a search for a cheapest solution has proved so far.
    pub fn bounds(&self) -> LowerBounds {
        LowerBounds { cost: self.least_cost.get(), steps: self.fewest_steps.get() }
    }

    /// Runs work that drops all that it takes, and then takes that memory back.
    pub fn lending<T>(&self, work: impl FnOnce() -> T) -> T {
        let bytes = self.bytes.get();
        let result = work();
        self.bytes.set(bytes);
        result
    }

    /// Runs such work, and ends it with `None` once it has generated so many more nodes.
    pub fn rationing<T>(
        &self,
        nodes: u64,
        work: impl FnOnce() -> Result<T, SearchError>,
    ) -> Result<Option<T>, SearchError> {
        let (outer, own) = (self.most_generated.get(), self.generated().saturating_add(nodes));
        self.most_generated.set(own.min(outer));
        let result = self.lending(work);
        self.most_generated.set(outer);
        match result {
            Err(SearchError::Stopped(Stop::States)) if own < outer => Ok(None),
            result => result.map(Some),
        }
    }

    #[inline]
    pub fn work(&self, units: usize) -> Result<(), SearchError> {
        match self.fuel.get().checked_sub(units) {
            Some(left) => self.fuel.set(left),
            None => self.refuel()?,
        }
        Ok(())
    }

    /// The items until a limit is met, and `stop` then says which. One may be a whole picture to write, so
    /// the limits are looked at before each.
    pub fn while_allowed<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.take_while(|_| self.refuel().is_ok())
    }

    /// The limit that some work has met.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    #[cold]
    fn refuel(&self) -> Result<(), SearchError> {
        (self.limits.on_progress)(
            self.generated.get(),
            [self.least_cost.get().whole as u64, self.fewest_steps.get()],
        );
        // The tank stays empty after a stop, so that any further work meets it again.
        self.fuel.set(0);
        self.limits.check().inspect_err(|&stop| self.stop.set(Some(stop)))?;
        self.fuel.set(self.full_tank);
        Ok(())
    }

    #[inline]
    pub fn generate(&self, nodes: u64) -> Result<(), SearchError> {
        let total = self.generated.get() + nodes;
        self.generated.set(total.min(self.most_generated.get()));
        if total > self.most_generated.get() { Err(Stop::States.into()) } else { Ok(()) }
    }

    #[inline]
    pub fn expand(&self, nodes: u64) -> Result<(), SearchError> {
        self.expanded.set(self.expanded.get() + nodes);
        self.work(1)
    }

    #[inline]
    pub fn count_successors(&self, children: u64) {
        self.successors.set(self.successors.get() + children);
    }

    #[inline]
    pub fn frontier(&self, length: usize) {
        self.peak_frontier.set(self.peak_frontier.get().max(length as u64));
    }

    pub fn spare_bytes(&self) -> u64 {
        self.limits.max_memory.saturating_sub(self.bytes.get())
    }

    pub fn charge(&self, bytes: usize) -> Result<(), SearchError> {
        if bytes as u64 > self.spare_bytes() {
            return Err(Stop::Memory.into());
        }
        self.bytes.set(self.bytes.get() + bytes as u64);
        Ok(())
    }

    pub fn refund(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_sub(bytes as u64));
    }

    /// Drops a list that was grown through this meter.
    pub fn free<T>(&self, list: Vec<T>) {
        self.refund(list.capacity() * size_of::<T>());
    }

    #[inline]
    pub fn reserve<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), SearchError> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    /// Doubles the list, or takes a share of what is left.
    #[cold]
    fn grow<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), SearchError> {
        let affordable = usize::try_from(self.spare_bytes() / 2).unwrap_or(usize::MAX) / size_of::<T>();
        let more = more.max(list.capacity().max(8).min(affordable));
        self.charge((list.len().saturating_add(more) - list.capacity()).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Stop::Memory.into())
    }

    #[inline]
    pub fn push<T>(&self, list: &mut Vec<T>, item: T) -> Result<(), SearchError> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    #[inline]
    pub fn lengthen<T: Clone>(&self, list: &mut Vec<T>, length: usize, filler: T) -> Result<(), SearchError> {
        if length > list.len() {
            self.reserve(list, length - list.len())?;
            list.resize(length, filler);
        }
        Ok(())
    }

    pub fn filled<T: Clone>(&self, length: usize, filler: T) -> Result<Vec<T>, SearchError> {
        let mut list = vec![];
        self.lengthen(&mut list, length, filler).map(|()| list)
    }

    /// Zeros that cost nothing until they are touched.
    pub fn zeros<T: bytemuck::Zeroable>(&self, length: usize) -> Result<Vec<T>, SearchError> {
        self.charge(length.saturating_mul(size_of::<T>()))?;
        bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Stop::Memory.into())
    }

    #[inline]
    pub fn reserve_table<T>(
        &self,
        table: &mut hashbrown::HashTable<T>,
        hash: impl Fn(&T) -> u64,
    ) -> Result<(), SearchError> {
        if table.len() < table.capacity() {
            return Ok(());
        }
        let old = table.allocation_size();
        self.charge(2 * old)?;
        table.try_reserve(1, hash).map_err(|_| Stop::Memory)?;
        self.refund(old);
        Ok(())
    }
}
