//! What every strategy works with.

use super::store::{Ids, Marks};
use super::{Cost, Entry, Halt, Meter, NodeId, Observer, StateSpace, States, Step, Tree, Turn};

/// The end of a search that was not halted.
#[derive(Clone, Debug)]
pub enum Outcome {
    Solved(States),
    /// Every reachable state was searched.
    Unsolvable,
}

/// The goal node, if there is one.
pub type Found = Result<Option<NodeId>, Halt>;

pub struct Run<'a, S> {
    pub space: &'a mut S,
    pub meter: &'a Meter,
    pub tree: Tree,
    observer: Option<&'a mut dyn Observer>,
    /// The node being looked at, to which a fault is traced, and its state.
    node: NodeId,
    state: Vec<u64>,
}

impl<'a, S: StateSpace> Run<'a, S> {
    pub fn new(space: &'a mut S, meter: &'a Meter, observer: Option<&'a mut dyn Observer>) -> Self {
        Self {
            tree: Tree::new(space.start()),
            state: space.start().to_vec(),
            space,
            meter,
            observer,
            node: 0,
        }
    }

    pub fn finish(mut self, search: impl FnOnce(&mut Self) -> Found) -> Result<Outcome, Halt> {
        match search(&mut self).map_err(|halt| self.traced(halt))? {
            Some(goal) => Ok(Outcome::Solved(self.tree.path_to(goal, self.meter)?)),
            None => Ok(Outcome::Unsolvable),
        }
    }

    pub fn traced(&self, halt: Halt) -> Halt {
        halt.with_trail(|| self.tree.path_to(self.node, self.meter))
    }

    pub fn marks(&self) -> Result<Marks, Halt> {
        let mut marks = Marks::new(self.state.len(), self.space.numbering());
        marks.insert(self.space.start(), 0, &self.tree.states, self.meter)?;
        Ok(marks)
    }

    pub fn ids(&self) -> Ids {
        Ids::new(&self.tree, self.space.numbering())
    }

    #[inline]
    fn look_at(&mut self, node: NodeId) {
        self.node = node;
        self.tree.states.copy(node, &mut self.state);
    }

    #[inline]
    pub fn is_goal(&mut self, node: NodeId) -> Result<bool, Halt> {
        self.look_at(node);
        self.space.is_goal(&self.state)
    }

    pub fn estimate(&mut self, node: NodeId) -> Result<Cost, Halt> {
        self.look_at(node);
        self.space.estimate(&self.state)
    }

    #[inline]
    pub fn expand(
        &mut self,
        node: NodeId,
        mut visit: impl FnMut(&mut Tree, &[u64], Cost) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.look_at(node);
        self.meter.expand(1)?;
        self.space.successors(
            &self.state,
            #[inline(always)]
            |next, cost| visit(&mut self.tree, next, cost),
        )
    }

    /// Adds the unmarked successors to the tree, and marks them.
    #[inline]
    pub fn add_unmarked(&mut self, node: NodeId, marks: &mut Marks) -> Result<(), Halt> {
        let meter = self.meter;
        self.expand(
            node,
            #[inline(always)]
            |tree, next, _| {
                if marks.insert(next, tree.len() as NodeId, &tree.states, meter)? {
                    meter.generate(1)?;
                    tree.add(next, node, meter)?;
                }
                Ok(())
            },
        )
    }

    /// Lists the successors in move order, without counting them as generated.
    pub fn list_successors(
        &mut self,
        node: NodeId,
        ids: &mut Ids,
        into: &mut Vec<(NodeId, Cost)>,
    ) -> Result<(), Halt> {
        let meter = self.meter;
        into.clear();
        self.expand(node, |tree, next, cost| meter.push(into, (ids.intern(next, node, tree, meter)?.0, cost)))
    }

    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub fn report_round(&mut self, bound: Cost) -> Result<(), Halt> {
        self.observer.as_mut().map_or(Ok(()), |observer| observer.round(bound))
    }

    #[inline]
    pub fn report(
        &mut self,
        taken: Entry,
        turn: Turn,
        mut added: impl Iterator<Item = Entry>,
        mut frontier: impl Iterator<Item = Entry>,
        frontier_length: usize,
    ) -> Result<(), Halt> {
        self.meter.frontier(frontier_length);
        let Some(observer) = &mut self.observer else { return Ok(()) };
        let parent = self.tree.ancestry(taken.node).nth(1);
        observer.step(Step {
            tree: &self.tree,
            taken,
            parent,
            turn,
            added: &mut added,
            frontier: &mut frontier,
            frontier_length,
        })
    }

    /// Reports a step of a recursive search, whose frontier is the path to `taken`.
    pub fn report_descent(
        &mut self,
        taken: Entry,
        parent: NodeId,
        turn: Turn,
        mut to_try: impl Iterator<Item = Entry>,
        depth: usize,
    ) -> Result<(), Halt> {
        self.meter.frontier(depth + 1);
        let Some(observer) = &mut self.observer else { return Ok(()) };
        let parent = (depth > 0).then_some(parent);
        let above = parent.into_iter().flat_map(|parent| self.tree.ancestry(parent));
        let frontier = &mut std::iter::once(taken.node).chain(above).map(Entry::from);
        observer.step(Step {
            tree: &self.tree,
            taken,
            parent,
            turn,
            added: &mut to_try,
            frontier,
            frontier_length: depth + 1,
        })
    }
}
