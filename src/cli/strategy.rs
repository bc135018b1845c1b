//! The options that say how to search.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;

use super::Session;
use crate::analysis::choices::{COURSES, Choices, Course};
use crate::analysis::plan::{GOAL_TESTS, PRUNINGS, TIES};
use crate::analysis::{Plan, Strategy};
use crate::kinds::Error;
use crate::search::{Cost, GoalTest, Prune, Ties};
use crate::syntax::exact_decimal;

const STRATEGY: &str = "Strategy";
const CONVENTIONS: &str = "Conventions, to match a course";

/// Other names for the strategies and their options, which are not spelled like ours.
const NEAR_MISSES: &[(&[&str], &str)] = &[
    (&["--ids", "--id", "--idfs", "--dfid", "--iterative-deepening"], "--iddfs"),
    (&["--dls", "--depth", "--depth-limited", "--max-depth"], "--depth-limit"),
    (&["--a*", "--a-star", "--a_star"], "--astar"),
    (&["--ida", "--ida*", "--ida-star"], "--idastar"),
    (&["--wastar", "--weighted", "--weighted-astar"], "--weight"),
    (&["--gbfs", "--best-first", "--befs"], "--greedy"),
    (&["--uniform", "--uniform-cost", "--lcfs"], "--ucs"),
    (&["--breadth", "--breadth-first"], "--bfs"),
    (&["--depth-first"], "--dfs"),
    (&["--bidi", "--bds"], "--bidirectional"),
    (&["--hc", "--hill", "--hill-climbing"], "--hill-climb"),
    (&["--graph-search", "--closed"], "--no-reopen"),
    (&["--alphabetical", "--tie-break"], "--ties"),
];

pub fn with_better_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidArg)
        && let Some((_, meant)) =
            NEAR_MISSES.iter().find(|(names, _)| names.contains(&typed.to_lowercase().as_str()))
    {
        error.insert(ContextKind::SuggestedArg, ContextValue::String((*meant).into()));
        // These would speak of clap's own guess.
        error.remove(ContextKind::Suggested);
        error.remove(ContextKind::Usage);
    }
    error
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct StrategyOptions {
    #[command(flatten)]
    named: NamedStrategies,

    /// Breadth-first, keeping the K nodes of lowest estimate in each layer
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), help_heading = STRATEGY)]
    beam: Option<u32>,

    /// A* with f = g + W × h, for a W of 1 or more
    #[arg(long, value_name = "W", value_parser = weight, help_heading = STRATEGY)]
    weight: Option<Cost>,

    /// Expand no node at depth N; alone, it is --backtrack --prune cycles
    #[arg(long, value_name = "N", help_heading = STRATEGY)]
    depth_limit: Option<u32>,

    /// The estimate: one of the file's by name, zero, derived, or an expression
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = STRATEGY)]
    pub heuristic: Option<String>,

    /// All of a course's conventions
    #[arg(long, value_name = "NAME", value_parser = one_of(&COURSES), ignore_case = true, help_heading = CONVENTIONS)]
    course: Option<Course>,

    /// Which children are not added
    #[arg(long, value_name = "RULE", value_parser = one_of(&PRUNINGS), ignore_case = true, help_heading = CONVENTIONS)]
    prune: Option<Prune>,

    /// Tree search: --prune none
    #[arg(long, conflicts_with_all = ["prune", "no_reopen"], help_heading = CONVENTIONS)]
    tree: bool,

    /// Expand a state at most once: --prune closed
    #[arg(long, conflicts_with = "prune", help_heading = CONVENTIONS)]
    no_reopen: bool,

    /// Test a node when it is taken, or when it is added
    #[arg(long, value_name = "WHEN", value_parser = one_of(&GOAL_TESTS), ignore_case = true, help_heading = CONVENTIONS)]
    goal_test: Option<GoalTest>,

    /// Which of equals goes first; `any` lets an answer choose, in verify --order
    #[arg(long, value_name = "ORDER", value_parser = one_of(&TIES), ignore_case = true, help_heading = CONVENTIONS)]
    ties: Option<Ties>,

    /// With --iddfs, deepen while any path meets the limit
    #[arg(long, help_heading = CONVENTIONS)]
    until_no_cutoff: bool,

    /// With --hill-climb, go back from a dead end to the next best child
    #[arg(long, help_heading = CONVENTIONS)]
    back_up: bool,
}

impl StrategyOptions {
    pub fn choices(&self) -> Choices {
        Choices {
            strategies: self.named.0.clone(),
            beam: self.beam.map(|width| width as usize),
            weight: self.weight,
            depth_limit: self.depth_limit,
            course: self.course,
            prune: self.prune(),
            goal_test: self.goal_test,
            ties: self.ties,
            until_no_cutoff: self.until_no_cutoff,
            backs_up: self.back_up,
        }
    }

    /// At most one of the three options can be given.
    fn prune(&self) -> Option<Prune> {
        if self.tree {
            Some(Prune::Never)
        } else if self.no_reopen {
            Some(Prune::Closed)
        } else {
            self.prune
        }
    }

    /// For a command that runs one search. `None` if no strategy is named.
    pub fn plan(&self) -> Result<Option<Plan>, Error> {
        self.choices().plan().map_err(|misfit| Error::unread("", *misfit))
    }

    pub fn warn_of_idle_heuristic(&self, plan: Plan, session: &mut Session) {
        if self.heuristic.is_some() && !plan.reads_estimate() && plan.strategy != Strategy::Any {
            session
                .remark(&format!("`{}` does not go by --heuristic; --astar and --greedy do.", plan.name()));
        }
    }
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    words: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words.iter().map(|(word, _)| word)).try_map(|typed| {
        words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&typed))
            .map(|&(_, value)| value)
            .ok_or("unknown")
    })
}

fn weight(text: &str) -> Result<Cost, String> {
    let weight = Cost::from_parts(exact_decimal(text)?).filter(|&weight| weight >= Cost::ONE);
    weight.ok_or_else(|| "a weight is a number of 1 or more, such as 1.5".into())
}

/// `--strategy NAME`, or a flag of that name.
struct NamedStrategies(Vec<Strategy>);

impl Args for NamedStrategies {
    fn augment_args(command: Command) -> Command {
        let profiles = || Strategy::ALL.iter().map(|strategy| strategy.profile());
        let names = profiles().map(|profile| PossibleValue::new(profile.name).aliases(profile.aliases));
        let by_name = Arg::new("strategy")
            .long("strategy")
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names))
            .action(ArgAction::Append)
            .ignore_case(true)
            .hide_possible_values(true)
            .help("The same as the flag of that name");
        let flags = profiles().map(|profile| {
            Arg::new(profile.name)
                .long(profile.name)
                .visible_aliases(profile.aliases)
                .action(ArgAction::SetTrue)
                .help(profile.summary)
        });
        command.args(flags.chain([by_name]).map(|arg| arg.help_heading(STRATEGY)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for NamedStrategies {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let by_name =
            matches.get_many::<String>("strategy").into_iter().flatten().filter_map(|name| name.parse().ok());
        let by_flag = Strategy::ALL.iter().copied().filter(|strategy| matches.get_flag(strategy.name()));
        Ok(Self(by_flag.chain(by_name).unique().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|named| *self = named)
    }
}
