//! Options that several commands share.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches};

use crate::analysis::Strategy;
use crate::limits::Limits;

#[derive(Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct Searching {
    /// Stop after generating this many nodes
    #[arg(long, value_name = "N", value_parser = count)]
    max_states: Option<u64>,

    /// Stop at this much memory, such as 500M [default: 4GiB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<ByteSize>,

    /// Stop after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl Searching {
    pub fn limits(&self) -> Limits {
        self.untimed().within(self.timeout.unwrap_or(Duration::MAX))
    }

    /// For a command that runs as long as its user likes, and so times each question on its own.
    pub fn for_each_question(&self) -> (Limits, Duration) {
        (self.untimed(), self.timeout.unwrap_or(Duration::from_secs(3)))
    }

    fn untimed(&self) -> Limits {
        let default = Limits::default();
        let max_memory = self.max_memory.map_or(default.max_memory, |size| size.as_u64());
        Limits { max_states: self.max_states.unwrap_or(default.max_states), max_memory, ..default }
    }
}

fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace(['_', ','], "").parse()
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .map_or_else(|| humantime::parse_duration(text), Ok)
}

/// `--strategy NAME`, or a flag of that name.
pub struct StrategyChoice(pub Option<Strategy>);

fn aliases(strategy: Strategy) -> &'static [&'static str] {
    if strategy == Strategy::Ucs { &["dijkstra"] } else { &[] }
}

fn summary(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Auto => "A cheapest solution by the fastest sound means (the default)",
        Strategy::Bfs => "Breadth-first, with a queue: fewest steps",
        Strategy::Dfs => "Depth-first, with a stack: the last move is tried first",
        Strategy::Backtrack => "Depth-first, in recursion's order: the first move is tried first",
        Strategy::Iddfs => "Iterative deepening: fewest steps",
        Strategy::Ucs => "Uniform cost: least cost",
        Strategy::AStar => "A*: least cost, guided by an estimate",
        Strategy::IdaStar => "Iterative-deepening A*: least cost, guided by an estimate",
        Strategy::Greedy => "Lowest estimate first: no promise",
    }
}

impl Args for StrategyChoice {
    fn augment_args(command: Command) -> Command {
        let names =
            Strategy::ALL.map(|strategy| PossibleValue::new(strategy.name()).aliases(aliases(strategy)));
        let by_name = Arg::new("strategy")
            .long("strategy")
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names))
            .ignore_case(true)
            .help("The same as the flag of that name");
        let flags = Strategy::ALL.map(|strategy| {
            Arg::new(strategy.name())
                .long(strategy.name())
                .visible_aliases(aliases(strategy))
                .action(ArgAction::SetTrue)
                .help(summary(strategy))
        });
        let group = ArgGroup::new("search").args(Strategy::ALL.map(Strategy::name)).arg("strategy");
        command.args(flags.into_iter().chain([by_name]).map(|arg| arg.help_heading("Strategy"))).group(group)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for StrategyChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let named = matches.get_one::<String>("strategy").map(|name| name.to_lowercase()).unwrap_or_default();
        Ok(Self(Strategy::ALL.into_iter().find(|&strategy| {
            matches.get_flag(strategy.name())
                || strategy.name() == named
                || aliases(strategy).contains(&&named[..])
        })))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|choice| *self = choice)
    }
}
