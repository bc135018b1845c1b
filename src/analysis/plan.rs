//! A strategy with its conventions, and what they still promise.

use super::choices::misfit;
use super::strategy::Promise;
use super::{Strategy, auto};
use crate::diagnostic::Fault;
use crate::kinds::{EstimateSource, Model};
use crate::limits::Stop;
use crate::search::{Algorithm, Conventions, FrontierKind, GoalTest, Objective, Order, Prune, Ties};

/// The words by which a user chooses each.
pub const PRUNINGS: [(&str, Prune); 6] = [
    ("none", Prune::Never),
    ("cycles", Prune::Cycles),
    ("seen", Prune::Seen),
    ("closed", Prune::Closed),
    ("costlier", Prune::Costlier),
    ("reached", Prune::Reached),
];
pub const GOAL_TESTS: [(&str, GoalTest); 2] = [("late", GoalTest::Late), ("early", GoalTest::Early)];
pub const TIES: [(&str, Ties); 7] = [
    ("low-h", Ties::LowH),
    ("low-g", Ties::LowG),
    ("first", Ties::First),
    ("last", Ties::Last),
    ("alphabetical", Ties::Alphabetical),
    ("path", Ties::Path),
    ("any", Ties::Any),
];

pub fn word_for<T: PartialEq>(value: T, words: &[(&'static str, T)]) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

/// How to search for one solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub strategy: Strategy,
    /// With `bfs`, how many nodes of each layer are kept.
    pub beam: Option<usize>,
    pub conventions: Conventions,
}

impl From<Strategy> for Plan {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, ..Self::default() }
    }
}

impl Plan {
    /// `auto` and `any` have no steps that a person could follow, so a textbook search with the same promise stands in.
    pub fn watchable(self, model: &dyn Model) -> Self {
        match self.strategy {
            Strategy::Auto => auto::textbook_choice(model).into(),
            Strategy::Any => Strategy::Backtrack.into(),
            _ => self,
        }
    }

    pub fn algorithm(self) -> Option<Algorithm> {
        self.beam.map(|width| Algorithm::Beam { width }).or(self.strategy.profile().algorithm)
    }

    pub fn frontier(self) -> FrontierKind {
        if self.conventions.backs_up {
            return FrontierKind::Stack;
        }
        self.algorithm().map_or(FrontierKind::Queue, Algorithm::frontier)
    }

    /// The order in which it lists every solution, if it can.
    pub fn listing_order(self) -> Option<Order> {
        if self.strategy == Strategy::Auto { Some(Order::Cost) } else { self.algorithm()?.order() }
    }

    /// Whether it seeks the least cost where the greatest is asked for.
    pub fn contradicts(self, objective: Objective) -> bool {
        let seeks_least =
            matches!(self.strategy.profile().promise, Promise::LeastCost | Promise::LeastCostIfAdmissible);
        objective == Objective::Greatest && seeks_least && self.strategy != Strategy::Auto
    }

    /// Refuses it where it [contradicts](Self::contradicts) the objective.
    pub(super) fn check_against(self, objective: Objective) -> Result<(), Fault> {
        if !self.contradicts(objective) {
            return Ok(());
        }
        let message =
            format!("`{}` looks for the least cost, but this puzzle says `maximize cost`", self.name());
        Err(misfit(message, "name no strategy for the dearest solution, or `--bfs` or `--backtrack` for any"))
    }

    pub fn reads_estimate(self) -> bool {
        self.frontier() == FrontierKind::Beam
            || matches!(
                self.strategy,
                Strategy::AStar | Strategy::IdaStar | Strategy::Greedy | Strategy::HillClimb
            )
    }

    /// Whether A* might finish where it was stopped: `auto` never trusts the file's heuristic.
    pub fn might_gain_by_heuristic(self, model: &dyn Model, stop: Stop) -> bool {
        self.strategy == Strategy::Auto
            && model.objective() == Objective::Least
            && model.estimate_source() == EstimateSource::Author
            && matches!(stop, Stop::States | Stop::Memory | Stop::Time)
    }

    /// Whether what it finds may be neither a shortest solution nor a cheapest, on any puzzle.
    pub fn promises_nothing(self) -> bool {
        self.strategy.profile().promise == Promise::Nothing
            || self.beam.is_some()
            || self.conventions.weight.is_some()
    }

    pub fn name(self) -> &'static str {
        if self.beam.is_some() { "beam" } else { self.strategy.name() }
    }

    /// "A* search (--prune none)".
    pub fn title(self) -> String {
        let title = if self.beam.is_some() { "Beam search" } else { self.strategy.profile().title };
        let options = self.options();
        if options.is_empty() { title.into() } else { format!("{title} ({options})") }
    }

    /// Those that set it apart from its plain strategy.
    pub fn options(self) -> String {
        let Conventions { prune, goal_test, ties, depth_limit, weight, until_no_cutoff, backs_up } =
            self.conventions;
        let options = [
            self.beam.map(|width| format!("--beam {width}")),
            weight.map(|weight| format!("--weight {weight}")),
            depth_limit.map(|depth| format!("--depth-limit {depth}")),
            backs_up.then(|| "--back-up".into()),
            prune.map(|prune| format!("--prune {}", word_for(prune, &PRUNINGS))),
            (goal_test == GoalTest::Early).then(|| "--goal-test early".into()),
            (ties != Ties::default()).then(|| format!("--ties {}", word_for(ties, &TIES))),
            until_no_cutoff.then(|| "--until-no-cutoff".into()),
        ];
        options.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What cuts a node off.
    pub fn bound_name(self) -> &'static str {
        if self.strategy == Strategy::IdaStar { "bound on f" } else { "depth limit" }
    }

    /// What is still so of its answer, under its conventions.
    pub(super) fn promise(self, model: &dyn Model) -> Promise {
        let Conventions { prune, goal_test, .. } = self.conventions;
        let promise = self.strategy.profile().promise;
        let costs_vary = || model.uniform_cost().is_none();
        let may_keep_a_costlier_way = goal_test == GoalTest::Early || prune == Some(Prune::Seen);
        match promise {
            _ if self.beam.is_some() => Promise::Nothing,
            // A cheaper node may replace a shallower one.
            Promise::FewestSteps if prune == Some(Prune::Costlier) && costs_vary() => Promise::Nothing,
            // With equal costs, uniform-cost search is breadth-first.
            Promise::LeastCost if may_keep_a_costlier_way && costs_vary() => Promise::Nothing,
            Promise::LeastCostIfAdmissible if may_keep_a_costlier_way => Promise::Nothing,
            _ => promise,
        }
    }
}
