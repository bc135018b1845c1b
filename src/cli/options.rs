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

    /// Stop at this much memory, such as 500M (millions of bytes) or 500MiB [default: 4GiB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<ByteSize>,

    /// Stop after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl Searching {
    /// The clock starts now.
    pub fn timed(&self, defaults: &Limits) -> Limits {
        self.untimed(defaults).within(self.timeout.unwrap_or(Duration::MAX))
    }

    pub fn untimed(&self, defaults: &Limits) -> Limits {
        Limits {
            max_states: self.max_states.unwrap_or(defaults.max_states),
            max_memory: self.max_memory.map_or(defaults.max_memory, |size| size.as_u64()),
            ..defaults.clone()
        }
    }

    /// For a command that runs as long as its user likes.
    pub fn time_for_each_question(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(3))
    }
}

fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace(['_', ','], "").parse()
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(|| humantime::parse_duration(text), Ok)
}

/// `--strategy NAME`, or a flag of that name.
pub struct StrategyChoice(pub Option<Strategy>);

impl Args for StrategyChoice {
    fn augment_args(command: Command) -> Command {
        let profiles = || Strategy::ALL.iter().map(|strategy| strategy.profile());
        let names = profiles().map(|profile| PossibleValue::new(profile.name).aliases(profile.aliases));
        let by_name = Arg::new("strategy")
            .long("strategy")
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names))
            .ignore_case(true)
            .help("The same as the flag of that name");
        let flags = profiles().map(|profile| {
            Arg::new(profile.name)
                .long(profile.name)
                .visible_aliases(profile.aliases)
                .action(ArgAction::SetTrue)
                .help(profile.summary)
        });
        let group = ArgGroup::new("search").args(profiles().map(|profile| profile.name)).arg("strategy");
        command.args(flags.chain([by_name]).map(|arg| arg.help_heading("Strategy"))).group(group)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for StrategyChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let by_name = matches.get_one::<String>("strategy").and_then(|name| name.parse().ok());
        let by_flag = Strategy::ALL.iter().copied().find(|strategy| matches.get_flag(strategy.name()));
        Ok(Self(by_name.or(by_flag)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|choice| *self = choice)
    }
}
