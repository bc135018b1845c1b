//! `invent --costs`: the key to each variant.

use std::io;

use itertools::Itertools;

use super::{Printer, Tone};
use crate::analysis::invent::Variant;
use crate::diagnostic::words::{counted, grouped};
use crate::view::Network;

pub fn variants(
    printer: &mut Printer,
    network: &Network,
    variants: &[Variant],
    wanted: usize,
) -> io::Result<()> {
    if variants.is_empty() {
        return printer.say(
            Tone::Bad,
            "No variant was found. The goal must be reachable, and a wider range of costs leaves fewer ties.",
        );
    }
    let heading = ["variant", "cost", "cheapest path", "ucs takes", "greedy takes", "astar takes"];
    let names = |nodes: &Vec<usize>| nodes.iter().map(|&node| &network.names[node]).join(", ");
    let row = |(Variant { cost, path, orders, .. }, number): (&Variant, usize)| {
        [number.to_string(), cost.to_string(), names(path)]
            .into_iter()
            .chain(orders.iter().map(names))
            .collect()
    };
    let rows = variants.iter().zip(1..).map(row);
    printer.table(std::iter::once(heading.map(String::from).to_vec()).chain(rows), |column| column < 2)?;
    let found = counted(variants.len(), "variant");
    printer.say(
        Tone::Good,
        &format!("\n{found}, each with one cheapest path, consistent estimates and no tie."),
    )?;
    if variants.len() < wanted {
        printer.say(
            Tone::Unsure,
            &format!("No more of the {} were found; a wider range of costs has more.", grouped(wanted)),
        )?;
    }
    Ok(())
}
