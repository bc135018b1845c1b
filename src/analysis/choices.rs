//! From the options that a user gave to the plans that they mean.

use super::plan::{PRUNINGS, word_for};
use super::{Plan, Strategy};
use crate::diagnostic::{Code, Diagnostic, Fault};
use crate::search::{Conventions, Cost, FrontierKind, GoalTest, Objective, Prune, Ties};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Aima3,
    Aima4,
    Cs188,
    Mit,
}

pub const COURSES: [(&str, Course); 4] =
    [("aima3", Course::Aima3), ("aima4", Course::Aima4), ("cs188", Course::Cs188), ("mit", Course::Mit)];

impl Course {
    fn conventions(self, plan: Plan) -> Conventions {
        use Strategy::*;
        let strategy = plan.strategy;
        if self == Self::Mit && matches!(strategy, Bfs | Dfs | Backtrack | Ucs | AStar | Greedy | HillClimb) {
            return Conventions {
                prune: Some(if strategy == AStar { Prune::Closed } else { Prune::Cycles }),
                ties: Ties::Path,
                backs_up: strategy == HillClimb,
                ..Conventions::default()
            };
        }
        if self == Self::Mit || plan.beam.is_some() {
            return Conventions::default();
        }
        let is_best_first = matches!(strategy, Ucs | AStar | Greedy);
        let prune = match (self, strategy) {
            (Self::Aima3 | Self::Aima4, Bfs) | (Self::Aima3, Dfs) => Some(Prune::Seen),
            (Self::Aima3, Iddfs) => Some(Prune::Never),
            (Self::Aima4, Dfs | Iddfs) => Some(Prune::Cycles),
            (Self::Cs188, Bfs | Dfs) => Some(Prune::Closed),
            (Self::Aima3 | Self::Cs188, _) if is_best_first => Some(Prune::Closed),
            (Self::Aima4, _) if is_best_first => Some(Prune::Reached),
            _ => None,
        };
        let ties = match self {
            _ if !is_best_first => Ties::default(),
            Self::Aima4 => Ties::LowG,
            _ => Ties::First,
        };
        Conventions {
            prune,
            goal_test: if strategy == Bfs && self != Self::Cs188 { GoalTest::Early } else { GoalTest::Late },
            ties,
            until_no_cutoff: strategy == Iddfs && self != Self::Cs188,
            ..Conventions::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub strategies: Vec<Strategy>,
    pub beam: Option<usize>,
    pub weight: Option<Cost>,
    pub depth_limit: Option<u32>,
    pub course: Option<Course>,
    pub prune: Option<Prune>,
    pub goal_test: Option<GoalTest>,
    pub ties: Option<Ties>,
    pub until_no_cutoff: bool,
    pub backs_up: bool,
}

/// One option that changes how a strategy searches.
#[derive(Clone, Copy)]
enum Choice {
    Weight(Cost),
    DepthLimit(u32),
    Prune(Prune),
    GoalTest(GoalTest),
    Ties(Ties),
    UntilNoCutoff,
    BackUp,
}

impl Choices {
    /// For a command that runs one search. `None` if nothing was chosen.
    pub fn plan(&self) -> Result<Option<Plan>, Fault> {
        let named = match self.named_or_implied()[..] {
            [] | [Plan { strategy: Strategy::Auto | Strategy::Any, .. }] if self.has_conventions() => {
                return Err(misfit(
                    "a convention needs a named strategy",
                    "add one, such as `--bfs` or `--astar`",
                ));
            }
            [] => return Ok(None),
            [only] => only,
            [one, other, ..] => {
                let message = format!("`{}` and `{}` are two strategies", one.name(), other.name());
                return Err(misfit(message, "name one, or run both with `puzzle compare`"));
            }
        };
        self.choices().try_fold(self.under_course(named), |plan, choice| choice.applied_to(plan)).map(Some)
    }

    /// Each choice is left out of the plans that it does not fit.
    pub fn plans_to_compare(&self, objective: Objective) -> Vec<Plan> {
        let mut plans = self.named();
        if plans.is_empty() {
            let is_usual = |strategy: &&Strategy| {
                !matches!(strategy, Strategy::Bidirectional | Strategy::HillClimb | Strategy::Any)
            };
            plans = Strategy::ALL.iter().filter(is_usual).map(|&strategy| strategy.into()).collect();
            plans.retain(|plan| !plan.contradicts(objective));
        }
        if self.weight.is_some() && !plans.iter().any(|plan| plan.strategy == Strategy::AStar) {
            plans.push(Strategy::AStar.into());
        }
        let apply = |plan, choice: Choice| choice.applied_to(plan).unwrap_or(plan);
        plans.into_iter().map(|plan| self.choices().fold(self.under_course(plan), apply)).collect()
    }

    /// Whether anything was chosen beyond a strategy.
    pub fn has_conventions(&self) -> bool {
        self.course.is_some() || self.choices().next().is_some()
    }

    fn named(&self) -> Vec<Plan> {
        let mut plans: Vec<Plan> = self.strategies.iter().map(|&strategy| strategy.into()).collect();
        if self.beam.is_some() {
            plans.push(Plan { beam: self.beam, ..Strategy::Bfs.into() });
        }
        plans
    }

    /// A weight or a depth limit on its own stands for a strategy.
    fn named_or_implied(&self) -> Vec<Plan> {
        let mut plans = self.named();
        if plans.is_empty() && self.weight.is_some() {
            plans.push(Strategy::AStar.into());
        }
        if plans.is_empty() && self.depth_limit.is_some() {
            let conventions = Conventions { prune: Some(Prune::Cycles), ..Conventions::default() };
            plans.push(Plan { conventions, ..Strategy::Backtrack.into() });
        }
        plans
    }

    fn under_course(&self, plan: Plan) -> Plan {
        match self.course {
            Some(course) if plan.conventions == Conventions::default() => {
                Plan { conventions: course.conventions(plan), ..plan }
            }
            _ => plan,
        }
    }

    fn choices(&self) -> impl Iterator<Item = Choice> {
        [
            self.backs_up.then_some(Choice::BackUp),
            self.weight.map(Choice::Weight),
            self.depth_limit.map(Choice::DepthLimit),
            self.prune.map(Choice::Prune),
            self.goal_test.map(Choice::GoalTest),
            self.ties.map(Choice::Ties),
            self.until_no_cutoff.then_some(Choice::UntilNoCutoff),
        ]
        .into_iter()
        .flatten()
    }
}

impl Choice {
    fn applied_to(self, mut plan: Plan) -> Result<Plan, Fault> {
        if let Some((option, why)) = self.why_it_misfits(plan) {
            return Err(misfit(format!("`{option}` means nothing to `{}`", plan.name()), why));
        }
        let conventions = &mut plan.conventions;
        match self {
            Self::Weight(weight) => conventions.weight = (weight != Cost::ONE).then_some(weight),
            Self::DepthLimit(depth) => conventions.depth_limit = Some(depth),
            Self::Prune(prune) => conventions.prune = Some(prune),
            Self::GoalTest(goal_test) => conventions.goal_test = goal_test,
            Self::Ties(ties) => conventions.ties = ties,
            Self::UntilNoCutoff => conventions.until_no_cutoff = true,
            Self::BackUp => conventions.backs_up = true,
        }
        Ok(plan)
    }

    /// The option, and why it does not fit.
    fn why_it_misfits(self, plan: Plan) -> Option<(String, &'static str)> {
        use Strategy::*;
        let frontier = plan.frontier();
        let is_recursive = frontier == FrontierKind::Path;
        let has_own_rules =
            frontier == FrontierKind::Beam || matches!(plan.strategy, Auto | Any | Bidirectional);
        let (option, why) = match self {
            Self::Weight(_) if plan.strategy != AStar => ("--weight", "only `--astar` weighs its estimate"),
            Self::DepthLimit(_) if has_own_rules || !matches!(plan.strategy, Bfs | Dfs | Backtrack) => {
                ("--depth-limit", "it is for `--bfs`, `--dfs` and `--backtrack`")
            }
            Self::Prune(Prune::Never | Prune::Cycles | Prune::Seen) if plan.beam.is_some() => return None,
            Self::Prune(_) if has_own_rules => ("--prune", "what it leaves out is part of that strategy"),
            Self::Prune(prune) if is_recursive && !matches!(prune, Prune::Never | Prune::Cycles) => {
                let option = format!("--prune {}", word_for(prune, &PRUNINGS));
                return Some((option, "it has only its path to look at, so it takes `none` or `cycles`"));
            }
            Self::GoalTest(_) if is_recursive => {
                ("--goal-test", "it has no frontier, and tests a node as it enters it")
            }
            Self::GoalTest(_) if has_own_rules && plan.beam.is_none() => {
                ("--goal-test", "when it stops is part of that strategy")
            }
            Self::Ties(Ties::Any) if plan.beam.is_some() || plan.strategy == Bidirectional => {
                ("--ties any", "its ties are not taken one by one; name an order, such as `alphabetical`")
            }
            Self::Ties(Ties::Alphabetical | Ties::Path | Ties::Any)
                if !matches!(plan.strategy, Auto | Any) =>
            {
                return None;
            }
            Self::Ties(_) if frontier != FrontierKind::PriorityQueue => {
                ("--ties", "it has no priorities to tie; `--ties alphabetical` orders its children")
            }
            Self::UntilNoCutoff if plan.strategy != Iddfs => ("--until-no-cutoff", "it is for `--iddfs`"),
            Self::BackUp if plan.strategy != HillClimb => ("--back-up", "it is for `--hill-climb`"),
            _ => return None,
        };
        Some((option.into(), why))
    }
}

/// For a question that is all about the least cost.
pub(super) fn refuse_greatest(objective: Objective, command: &str) -> Result<(), Fault> {
    if objective == Objective::Least {
        return Ok(());
    }
    Err(misfit(
        format!("`{command}` goes by the least cost, but this puzzle says `maximize cost`"),
        "remove that line to use it",
    ))
}

/// An option that does not suit the strategy or the puzzle.
pub(super) fn misfit(message: impl Into<String>, help: &str) -> Fault {
    Diagnostic::new(Code::BadOption, message).help(help).into()
}
