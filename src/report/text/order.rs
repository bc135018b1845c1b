//! The order of expansion, as an exam's answer gives it.

use std::io;

use itertools::Itertools;

use super::{Printer, Tone};
use crate::analysis::Plan;
use crate::analysis::order::{ExpansionOrder, has_brief_states};
use crate::kinds::Model;
use crate::search::{Meter, States};

pub fn order(
    printer: &mut Printer,
    model: &dyn Model,
    plan: Plan,
    order: &ExpansionOrder,
    meter: &Meter,
) -> io::Result<()> {
    let mut states = meter.while_allowed(order.states.iter());
    if order.rounds.is_empty() {
        list(printer, model, "Order:", states.by_ref(), ", ")?;
    }
    for (bound, length) in &order.rounds {
        let label = format!("Order with the {} at {bound}:", plan.bound_name());
        list(printer, model, &label, states.by_ref().take(*length), ", ")?;
    }
    if order.is_cut || meter.stop().is_some() {
        printer.line("… and more, which are not shown")?;
    }
    Ok(())
}

pub fn goal_and_path(
    printer: &mut Printer,
    model: &dyn Model,
    path: &States,
    meter: &Meter,
) -> io::Result<()> {
    list(printer, model, "Goal:", [path.last()].into_iter(), "")?;
    list(printer, model, "Path:", meter.while_allowed(path.iter()), " → ")
}

fn list<'a>(
    printer: &mut Printer,
    model: &dyn Model,
    label: &str,
    states: impl Iterator<Item = &'a [u64]>,
    separator: &str,
) -> io::Result<()> {
    let mut texts = states.map(|state| model.state_text(state));
    printer.write(Tone::Heading, label)?;
    if has_brief_states(model) {
        return printer.line(format!(" {}", texts.join(separator)).trim_end());
    }
    printer.line("")?;
    texts.try_for_each(|text| printer.line(&format!("  {text}")))
}
