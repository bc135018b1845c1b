//! `puzzle count`.

use clap::Args;

use super::input::Input;
use super::limits::LimitOptions;
use super::{Finished, Medium, Session, Status};
use crate::analysis::count::count;
use crate::kinds::Count;
use crate::report::json;
use crate::report::text::{Tone, stopped};

/// Count states and solutions exactly
#[derive(Args)]
#[command(
    after_help = "With none of the three named, it counts states and optimal solutions.\n\nExample:\n  puzzle count farmer.puzzle --states --solutions"
)]
pub struct CountArgs {
    /// The states reachable from the start
    #[arg(long)]
    states: bool,

    /// All solutions
    #[arg(long)]
    solutions: bool,

    /// The solutions of least cost
    #[arg(long)]
    optimal: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    limits: LimitOptions,
}

impl CountArgs {
    pub fn run(self, session: &mut Session) -> Finished {
        session.begin(&self.limits, Medium::text_or_json(self.json, json::blank::count()));
        let puzzle = self.input.load(session)?;
        let by_default = !(self.states || self.solutions || self.optimal);
        let questions = [
            (self.states || by_default, Count::States, "states", "Reachable states:"),
            (self.optimal || by_default, Count::OptimalSolutions, "optimal_solutions", "Optimal solutions:"),
            (self.solutions, Count::Solutions, "solutions", "Solutions:"),
        ];
        let mut document = json::blank::count();
        let mut stop = None;
        for (_, what, key, label) in questions.into_iter().filter(|&(is_asked, ..)| is_asked) {
            match count(&*puzzle.model, what, &puzzle.model.meter(&session.limits)) {
                Ok(total) => document[key] = total.to_string().into(),
                Err(error) => stop = Some(error.into_stop().map_err(|fault| puzzle.blame(fault))?),
            }
            if !self.json {
                let mut printer = session.printer();
                printer.line(&format!("{label:19}{}", document[key].as_str().unwrap_or("unknown")))?;
                printer.flush()?;
            }
        }
        match stop {
            Some(stop) if self.json => session.print_json(&json::blank::stopped(document, stop))?,
            Some(stop) => session.printer().say(Tone::Unsure, &stopped(stop))?,
            None if self.json => session.print_json(&document)?,
            None => {}
        }
        Ok(stop.map_or(Status::Success, Status::from))
    }
}
