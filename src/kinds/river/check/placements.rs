//! `start` and `goal`.

use itertools::Itertools;

use super::cast::Cast;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::expr::{Crowd, Lowered, Lowerer, Node, Tally};
use crate::kinds::river::placing::Placing;
use crate::kinds::river::{Goal, Party, Sides};
use crate::syntax::ast::{self, Comparison, Target};

enum Who {
    Boat,
    All(Crowd),
    Some(Party),
}

/// Calls `place` with each party of a `start` or `goal` line, its side and its text.
fn each_party(
    lowerer: &mut Lowerer,
    cast: &Cast,
    target: &Target,
    mut place: impl FnMut(Who, u8, Span) -> Lowered<()>,
) -> Lowered<()> {
    let Target::Placements(placements) = target else { return Ok(()) };
    for placement in placements {
        let side = lowerer.side(&placement.side)?;
        placement
            .parties
            .iter()
            .try_for_each(|party| place(who(lowerer, cast, party)?, side, party.who.span))?;
    }
    Ok(())
}

fn who(lowerer: &mut Lowerer, cast: &Cast, party: &ast::Party) -> Lowered<Who> {
    let is_boat = party.who.is_word("boat") && lowerer.names.at(party.who.span).is_none();
    let all = if is_boat { Who::Boat } else { Who::All(lowerer.crowd(std::slice::from_ref(&party.who))?) };
    let Some(amount) = &party.amount else { return Ok(all) };
    let name = lowerer.quote(party.who.span);
    let counted = if let Who::All(crowd) = &all {
        crowd.members().exactly_one().ok().filter(|&entity| cast.entities[entity].is_counted)
    } else {
        None
    };
    let Some(entity) = counted else {
        let error = Diagnostic::new(
            Code::Placement,
            format!("a number needs a counted entity, and `{name}` is not one"),
        )
        .at(amount.span, "a number");
        return Err(error
            .help(format!(
                "write just `{name}`; a goal may also say `count({name} on SIDE) == {}`",
                lowerer.quote(amount.span)
            ))
            .into());
    };
    let (wanted, declared) = (lowerer.at_least(0, amount, "a number of entities")?, &cast.entities[entity]);
    if wanted > declared.count {
        let error = Diagnostic::new(Code::Placement, format!("there are only {} {name}", declared.count));
        return Err(error
            .at(amount.span, format!("this is {wanted}"))
            .also(declared.span, "declared here")
            .into());
    }
    Ok(Who::Some((entity, wanted)))
}

pub struct Start {
    boat: Option<(u8, Span)>,
    parties: Vec<(Party, u8)>,
    /// For each entity, how many are still to be placed, and where some last were.
    unplaced: Vec<(i64, Option<Span>)>,
}

impl Start {
    pub fn new(cast: &Cast) -> Self {
        Self {
            boat: None,
            parties: vec![],
            unplaced: cast.entities.iter().map(|entity| (entity.count, None)).collect(),
        }
    }

    pub fn add(&mut self, lowerer: &mut Lowerer, cast: &Cast, target: &Target) -> Lowered<()> {
        let twice = |name: &str, span, first: Option<Span>| {
            let error = Diagnostic::new(Code::Placement, format!("`{name}` is placed twice"))
                .at(span, "placed again here");
            first
                .filter(|&first| first != span)
                .into_iter()
                .fold(error, |error, first| error.also(first, "first placed here"))
                .help("whoever is not named starts on the first side")
        };
        each_party(lowerer, cast, target, |who, side, span| {
            let parties = match who {
                Who::Boat => {
                    return self
                        .boat
                        .replace((side, span))
                        .map_or(Ok(()), |(_, first)| Err(twice("boat", span, Some(first)).into()));
                }
                Who::All(crowd) => {
                    crowd.members().map(|entity| (entity, cast.entities[entity].count)).collect()
                }
                Who::Some(party) => vec![party],
            };
            for (entity, amount) in parties.into_iter().filter(|&(_, amount)| amount > 0) {
                let (unplaced, last) = self.unplaced[entity];
                if amount > unplaced {
                    return Err(twice(&cast.entities[entity].name, span, last).into());
                }
                self.unplaced[entity] = (unplaced - amount, Some(span));
                self.parties.push(((entity, amount), side));
            }
            Ok(())
        })
    }

    pub fn pack(&self, placing: &Placing, rowers: &Crowd, sides: usize) -> Vec<u64> {
        let mut state = placing.layout.blank_state();
        self.parties.iter().for_each(|&(party, side)| placing.carry(&mut state, party, 0, side.into()));
        let first_with_rower =
            (0..sides).find(|&side| rowers.members().any(|rower| placing.count(&state, rower, side) > 0));
        placing
            .boat
            .set(&mut state, self.boat.map(|(side, _)| side.into()).or(first_with_rower).unwrap_or(0) as u64);
        state
    }
}

#[derive(Default)]
pub struct Goals {
    conditions: Vec<Node>,
    boat_must_avoid: Sides,
    statements: Vec<Span>,
    mentions_entity: bool,
}

fn exactly(amount: i64, crowd: Crowd, side: u8) -> Node {
    Node::compare(Comparison::Equal, Node::Tally(Tally::On(crowd, side)), Node::Const(amount))
}

impl Goals {
    pub fn add(&mut self, lowerer: &mut Lowerer, cast: &Cast, target: &Target, span: Span) -> Lowered<()> {
        Ceiling::RULES.check(self.conditions.len() + 1, span)?;
        if self.statements.last() != Some(&span) {
            self.statements.push(span);
        }
        if let Target::Condition(condition) = target {
            let (condition, mentions_entity) =
                lowerer.noting_entities(|lowerer| lowerer.condition(condition));
            self.conditions.push(condition?);
            self.mentions_entity |= mentions_entity;
        }
        each_party(lowerer, cast, target, |who, side, _| {
            self.mentions_entity |= !matches!(who, Who::Boat);
            match who {
                Who::Boat => self.boat_must_avoid |= !(1 << side),
                Who::All(crowd) => self.conditions.push(exactly(cast.headcount(&crowd), crowd, side)),
                Who::Some((entity, amount)) => {
                    self.conditions.push(exactly(amount, Crowd::one(entity), side))
                }
            }
            Ok(())
        })
    }

    pub fn finish(self, cast: &Cast, sides: usize) -> Goal {
        let everyone = Crowd::run(0..cast.entities.len());
        let default =
            (!self.mentions_entity).then(|| exactly(cast.headcount(&everyone), everyone, sides as u8 - 1));
        Goal {
            condition: Node::all(self.conditions.into_iter().chain(default)),
            boat: !self.boat_must_avoid,
            statements: self.statements,
            includes_default: !self.mentions_entity,
        }
    }
}
