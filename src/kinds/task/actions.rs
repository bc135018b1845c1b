//! A puzzle's moves behind an index, which tells the few that a state may allow.

use super::Task;
use super::code::MOST_MOVES_IN_A_PROGRAM;
use super::compile::{Allowed, Compiler, Guards, Update, Variant};
use super::index::MoveIndex;
use super::runner::{Action, Means, Runner};
use crate::machine::Routine;
use crate::search::{Cost, Meter, SearchError, Visit, set_bits};

/// Of the moves that share a program. Compiling takes longer than in proportion.
const MOST_NODES_IN_A_PROGRAM: usize = 1_000;

pub struct Actions {
    index: Index,
    actions: Vec<Action>,
    /// With one word and no rule to check, an update is made without leaving the registers.
    is_simple: bool,
}

enum Index {
    Guards(Guards),
    /// Each move is an action.
    Filed(Box<MoveIndex>),
}

impl Actions {
    /// `variants` are those of every move, unless the moves were too many to split.
    pub fn new(task: &Task, variants: Option<&[Variant]>, meter: &Meter) -> Result<Self, SearchError> {
        let inexact = variants.map_or(usize::MAX, |all| all.iter().filter(|it| it.exact.is_none()).count());
        if inexact == 0
            && !task.constraints.is_empty()
            && let Some(variants) = Compiler::new(task, meter).variants_within_rules()?
            && let Some(actions) = Self::of_variants(task, variants.into_iter(), meter)?
        {
            cov_mark::hit!(variants_keep_rules);
            return Ok(actions.without_checking_rules(task));
        }
        let unsplit = || (0..task.moves.len()).map(|number| Variant::inexact(number, Allowed::new()));
        if inexact > task.moves.len() / 2
            && let Some(index) = MoveIndex::new(task)
        {
            let actions = unsplit().map(|variant| action(task, &variant)).collect();
            return Ok(Self { index: Index::Filed(index.into()), actions, is_simple: false });
        }
        if let Some(variants) = variants
            && let Some(actions) = Self::of_variants(task, variants.iter().cloned(), meter)?
        {
            return Ok(actions);
        }
        cov_mark::hit!(moves_without_index);
        Ok(Self::of_variants(task, unsplit(), meter)?.expect("these test nothing"))
    }

    /// `None` if their index would be too large.
    pub fn of_variants(
        task: &Task,
        variants: impl Iterator<Item = Variant>,
        meter: &Meter,
    ) -> Result<Option<Self>, SearchError> {
        let mut variants = fused(task, variants);
        Ok(Guards::new(&task.variables.fields, &mut variants, meter)?.map(|guards| Self {
            index: Index::Guards(guards),
            actions: variants.iter().map(|variant| action(task, variant)).collect(),
            is_simple: task.starts.width() == 1 && task.constraints.is_empty(),
        }))
    }

    fn without_checking_rules(mut self, task: &Task) -> Self {
        for action in &mut self.actions {
            action.may_break_rule = false;
        }
        Self { is_simple: task.starts.width() == 1, ..self }
    }

    #[inline(always)]
    pub fn successors(
        &mut self,
        runner: &mut Runner,
        state: &[u64],
        mut visit: impl FnMut(&[u64], Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let guards = match &mut self.index {
            Index::Guards(guards) => guards,
            Index::Filed(index) => return perform_filed(index, &mut self.actions, runner, state, &mut visit),
        };
        for word in guards.words(state) {
            for bit in set_bits(guards.allowed(state, word)) {
                match &mut self.actions[word * 64 + bit] {
                    Action { means: Means::Update(update), .. } if self.is_simple => {
                        cov_mark::hit!(update_in_one_word);
                        let next = update.apply_to_word(state[0]);
                        if next != state[0] {
                            visit(&[next], update.cost)?;
                        }
                    }
                    action => runner.perform(action, state, &mut visit)?,
                }
            }
        }
        Ok(())
    }
}

fn perform_filed(
    index: &mut MoveIndex,
    actions: &mut [Action],
    runner: &mut Runner,
    state: &[u64],
    visit: Visit,
) -> Result<(), SearchError> {
    for &number in index.candidates(runner.slots(state)) {
        runner.perform(&mut actions[number], state, &mut *visit)?;
    }
    Ok(())
}

fn action(task: &Task, variant: &Variant) -> Action {
    let means = match &variant.exact {
        Some(exact) => Means::Update(Update::new(&task.variables.fields, exact)),
        None => Means::Routine(Routine::default()),
    };
    Action { moves: variant.moves.clone(), means, may_break_rule: !task.constraints.is_empty() }
}

/// Joins neighbours that need a program and that the index would not tell apart, so that they share their work.
fn fused(task: &Task, variants: impl Iterator<Item = Variant>) -> Vec<Variant> {
    let mut fused: Vec<Variant> = vec![];
    let mut size_of_last = 0;
    for mut variant in variants {
        if variant.exact.is_some() {
            fused.push(variant);
            continue;
        }
        let share = |values: &Vec<bool>| values.iter().filter(|&&it| it).count() as f64 / values.len() as f64;
        if variant.allowed.values().map(share).product::<f64>() >= 0.5 {
            variant.allowed.clear();
        }
        let size = task.moves[variant.moves.start].size();
        if let Some(last) = fused.last_mut()
            && last.exact.is_none()
            && last.allowed == variant.allowed
            && last.moves.end == variant.moves.start
            && last.moves.len() < MOST_MOVES_IN_A_PROGRAM
            && size_of_last + size <= MOST_NODES_IN_A_PROGRAM
        {
            last.moves.end = variant.moves.end;
            size_of_last += size;
        } else {
            fused.push(variant);
            size_of_last = size;
        }
    }
    fused
}
