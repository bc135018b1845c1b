//! `puzzle invent --costs`.

use std::ops::RangeInclusive;

use super::invent::InventArgs;
use super::{CommandError, Finished, Session, Status};
use crate::analysis::invent::{Outline, Variant, invent_costs};
use crate::kinds::{Parsed, Puzzle, Template};
use crate::report::{json, text};
use crate::search::Objective;
use crate::view::View;

const HIGHEST_COST: u64 = 1_000_000;

pub fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let ends = text
        .split_once("..")
        .and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
    ends.filter(|ends| !ends.is_empty() && *ends.start() >= 1 && *ends.end() <= HIGHEST_COST)
        .ok_or_else(|| "costs are a range of whole numbers from 1 to 1000000, such as 1..9".into())
}

impl InventArgs {
    pub(super) fn vary_costs(
        &self,
        costs: &RangeInclusive<u64>,
        parsed: &Parsed,
        puzzle: &Puzzle,
        session: &mut Session,
    ) -> Finished {
        let model = &*puzzle.model;
        let (View::Place(place), Objective::Least) = (model.view(model.start()), model.objective()) else {
            return Err(CommandError::bad_option(
                "`--costs` is for a graph whose cheapest path is sought",
                "leave it out to find other starts",
            ));
        };
        if model.starts().len() > 1 {
            return Err(CommandError::bad_option(
                "`--costs` needs one start, since several are tied under uniform cost",
                "keep one, or add a new start with an edge to each",
            ));
        }
        let network = place.network;
        let template = Template::new(parsed, &session.limits)?;
        let links = template.links(network);
        let start = model.start()[0] as usize;
        let outline = Outline { nodes: network.names.len(), links: &links, start, goals: &network.goals };
        let (limit, meter) = (self.limit.get(), model.meter(&session.limits));
        let variants = invent_costs(&outline, costs, limit, self.seed.unwrap_or(0), &meter)
            .map_err(|error| puzzle.blame(error))?;
        let text = |(place, Variant { costs, estimates, cost, .. }): (usize, &Variant)| {
            template.with_costs(
                place + 1,
                network,
                costs,
                estimates,
                &format!("expect cost {cost}\n"),
                &session.limits,
            )
        };
        let written = self.write_all(variants.iter().enumerate().map(text))?;
        if self.json {
            session.print_json(&json::variants(network, &links, &variants, &written))?;
        } else {
            let mut printer = session.printer();
            text::variants(&mut printer, network, &variants, limit)?;
            self.tell_of(&written, &mut printer)?;
        }
        Ok(if variants.is_empty() { Status::No } else { Status::Success })
    }
}
