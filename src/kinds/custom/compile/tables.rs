//! Variants compiled over the packed state.

use itertools::Itertools;

use super::Compiler;
use super::guards::Guards;
use super::surroundings::Surroundings;
use super::update::Update;
use super::variant::Variant;
use crate::search::SearchError;

pub struct MoveTables {
    /// With a walker, the tables take the state as this senses it.
    pub surroundings: Option<Surroundings>,
    pub guards: Guards,
    pub actions: Vec<Action>,
    /// Of one variant, which every goal allows.
    goal: Option<Guards>,
}

pub struct Action {
    /// The move that it is a variant of.
    pub number: usize,
    /// Absent if the plain rules must make the move.
    pub update: Option<Update>,
}

impl MoveTables {
    /// `None` if they would be too large.
    pub fn new(compiler: &Compiler, variants: &[Variant]) -> Result<Option<Self>, SearchError> {
        let mut variants = variants.iter().collect_vec();
        let mut fields = compiler.custom.variables.fields.clone();
        let mut surroundings = None;
        let mut goal = None;
        if let Some(walker) = &compiler.walker {
            let sensed_goal = compiler.sensed_goal()?;
            let readers = variants.iter().copied().chain([&sensed_goal]);
            let Some(sensors) = compiler.surroundings(walker, readers, &mut fields)? else { return Ok(None) };
            surroundings = Some(sensors);
            goal = Guards::new(&fields, &mut [&sensed_goal], compiler.meter)?;
        }
        let Some(guards) = Guards::new(&fields, &mut variants, compiler.meter)? else { return Ok(None) };
        let actions = variants.iter().map(|variant| Action {
            number: variant.number,
            update: variant.exact.as_ref().map(|exact| Update::new(compiler, &fields, exact)),
        });
        Ok(Some(Self { surroundings, guards, actions: actions.collect(), goal }))
    }

    /// Whether the walker's surroundings leave it open that the state is a goal.
    #[inline(always)]
    pub fn may_be_goal(&self, state: &[u64]) -> bool {
        let (Some(surroundings), Some(goal)) = (&self.surroundings, &self.goal) else { return true };
        surroundings.sensed(state[0]).is_none_or(|sensed| goal.allowed(&[sensed], 0) != 0)
    }
}
