//! The pieces of a puzzle that has no grid. Each variable is a panel of spots.

use std::collections::HashSet;

use itertools::Itertools;

use super::forms::{Look, look, usages};
use super::written;
use crate::diagnostic::words::spoken;
use crate::drawing::is_floor;
use crate::expr::{Domain, Holder, Type, Variable, Variables};
use crate::kinds::task::wanted::Wanted;
use crate::kinds::task::{Move, Task};
use crate::view::{Form, Panel, Piece, Spot};

/// More would take seconds to lay out, and be too small to read.
const MOST_SLOTS: usize = 600;
const MOST_PANELS: usize = 60;
const LONGEST_ROW: usize = 20;

/// The usual names for a place where nothing is.
const BLANKS: [&str; 9] = ["nobody", "nothing", "none", "empty", "blank", "gap", "hole", "space", "_"];

pub struct Table<'a> {
    variables: &'a Variables,
    pub panels: Vec<Panel>,
    /// By panel.
    contents: Vec<Content>,
}

struct Content {
    look: Look,
    holders: Vec<Holder>,
    /// Its 0 is the gap among its tiles.
    has_gap: bool,
}

impl<'a> Table<'a> {
    pub fn of(task: &'a Task) -> Self {
        let variables = &task.variables.declared;
        let wanted = Wanted::by(task.goal.conjuncts(), variables);
        let mut room = MOST_SLOTS;
        let mut holders_of = |variable: &Variable| {
            room = room.checked_sub(variable.slots.len())?;
            Some(variable.holders())
        };
        let shown = variables.declared.iter().take(MOST_PANELS).map(&mut holders_of).collect_vec();
        let stacks = shown.iter().flatten().flatten().filter(|holder| holder.length.is_some()).collect_vec();

        let mut table = Self { variables, panels: vec![], contents: vec![] };
        for ((variable, holders), usage) in variables.declared.iter().zip(&shown).zip(usages(task)) {
            let look = match holders {
                Some(holders) => look(holders, usage, &stacks, variables, &wanted),
                None => Look::ByHolder(Form::Hidden),
            };
            let holders = holders.clone().unwrap_or_default();
            let content = Content { look, has_gap: holders.len() > 1 && usage.is_shuffled, holders };
            table.panels.push(table.panel(variable, &content));
            table.contents.push(content);
        }
        table
    }

    fn panel(&self, variable: &Variable, Content { look, holders, .. }: &Content) -> Panel {
        let first = self.panels.last().map_or(0, |last| last.first + last.labels.len());
        let mut name = spoken(&variable.name);
        let values =
            || self.domain(&holders[0]).values().map(|value| self.domain(&holders[0]).kind.show(value));
        let (form, columns, spots): (_, _, Vec<(String, i64)>) = match *look {
            Look::ByHolder(Form::Hidden) => {
                name = format!("{name}: {} values", variable.slots.len());
                (Form::Hidden, 1, vec![])
            }
            Look::ByHolder(form) => {
                let capacity = |holder: &Holder| {
                    if form == Form::Jugs {
                        self.domain(holder).extremes().1
                    } else {
                        holder.items.len() as i64
                    }
                };
                let row = variable.axes().last().map_or(1, |axis| axis.len());
                let columns = if form == Form::Bars {
                    1
                } else if row > LONGEST_ROW {
                    LONGEST_ROW / 2
                } else {
                    row
                };
                (
                    form,
                    columns.max(1),
                    holders.iter().map(|holder| (holder.label(), capacity(holder))).collect(),
                )
            }
            Look::ByValue(form) => {
                (form, values().count(), values().map(|value| (value, holders.len() as i64)).collect())
            }
            Look::Choices => (
                Form::Choices,
                values().count(),
                holders[0].items.iter().flat_map(|_| values()).map(|value| (value, 1)).collect(),
            ),
        };
        let (labels, capacities) = spots.into_iter().unzip();
        Panel { name, form, first, columns, labels, capacities }
    }

    fn domain(&self, holder: &Holder) -> &Domain {
        &self.variables.domains[holder.items[0]]
    }

    pub fn pieces(&self, slots: &[i64]) -> Vec<Piece> {
        self.pieces_where(slots, |_| true)
    }

    pub fn targets(&self, wanted: &Wanted) -> Vec<Piece> {
        let slots = (0..self.variables.len())
            .map(|slot| wanted.only(slot).unwrap_or(self.variables.initial[slot]))
            .collect_vec();
        let mut targets = self.pieces_where(&slots, |slot| wanted.only(slot).is_some());
        // A lone value is no place for anything to end in.
        targets.retain(|target| !matches!(self.panel_of(target.spot), Panel { form: Form::Tiles, labels, .. } if labels.len() == 1));
        targets
    }

    /// Of the values whose slots count.
    fn pieces_where(&self, slots: &[i64], counts: impl Fn(usize) -> bool) -> Vec<Piece> {
        let mut pieces = vec![];
        for (panel, Content { look, holders, has_gap }) in self.panels.iter().zip(&self.contents) {
            let shown = |slot: usize| self.variables.domains[slot].kind.show(slots[slot]);
            let place =
                |slot: usize| self.variables.domains[slot].place_of(slots[slot]).map(|place| place as usize);
            let mut heights = vec![0; panel.labels.len()];
            let mut put = |spot: Spot, text: String| {
                pieces.push(Piece { level: heights[spot], ..Piece::on(panel.first + spot, text) });
                heights[spot] += 1;
            };
            // The first index goes on top.
            for (number, holder) in holders.iter().enumerate().rev() {
                let held = holder.held(slots).iter().copied().take_while(|&slot| counts(slot));
                match look {
                    Look::ByValue(_) => held.filter_map(place).for_each(|spot| put(spot, holder.label())),
                    Look::Choices => {
                        for (row, column) in held.filter_map(place).enumerate() {
                            put(row * panel.columns + column, "●".into());
                        }
                    }
                    Look::ByHolder(Form::Tiles) if holder.length.is_some_and(&counts) => {
                        put(number, held.map(shown).join(" "))
                    }
                    Look::ByHolder(form) => {
                        let is_nothing = |slot: usize| match (form, &self.variables.domains[slot].kind) {
                            (Form::Lights | Form::Jugs, _) => slots[slot] == 0,
                            (Form::Tiles, Type::Number) => *has_gap && slots[slot] == 0,
                            (Form::Tiles, _) => holders.len() > 1 && is_blank(&shown(slot)),
                            _ => false,
                        };
                        held.filter(|&slot| !is_nothing(slot)).for_each(|slot| put(number, shown(slot)));
                    }
                }
            }
        }
        pieces
    }

    /// The spots whose indices its binders give and that it may write, in the binders' order; and whether it has no other binder.
    pub fn named_by(&self, step: &Move) -> (Vec<Spot>, bool) {
        let written: HashSet<usize> = written(step).collect();
        let is_written = |holder: &Holder| {
            !holder.indices.is_empty() && holder.items.iter().any(|slot| written.contains(slot))
        };
        let mut spots = vec![];
        for (panel, content) in self
            .panels
            .iter()
            .zip(&self.contents)
            .filter(|(_, content)| matches!(content.look, Look::ByHolder(_)))
        {
            spots.extend((panel.first..).zip(&content.holders).filter(|(_, holder)| is_written(holder)));
        }
        let (mut named, mut rest, mut is_all) = (vec![], &step.arguments[..], true);
        while !rest.is_empty() {
            let found = spots
                .iter()
                .find(|(spot, holder)| rest.starts_with(&holder.indices) && !named.contains(spot));
            named.extend(found.map(|(spot, _)| *spot));
            is_all &= found.is_some();
            rest = &rest[found.map_or(1, |(_, holder)| holder.indices.len())..];
        }
        (named, is_all)
    }

    /// The panel that a spot is in.
    pub fn panel_of(&self, spot: Spot) -> &Panel {
        &self.panels[self.panels.partition_point(|panel| panel.first + panel.labels.len() <= spot)]
    }
}

fn is_blank(text: &str) -> bool {
    is_floor(text) || BLANKS.contains(&&*text.to_lowercase())
}
