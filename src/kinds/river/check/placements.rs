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
        for party in &placement.parties {
            place(who(lowerer, cast, party)?, side, party.who.span)?;
        }
    }
    Ok(())
}

fn who(lowerer: &mut Lowerer, cast: &Cast, party: &ast::Party) -> Lowered<Who> {
    let is_boat = party.who.is_word("boat") && lowerer.names.at(party.who.span).is_none();
    let all = if is_boat { Who::Boat } else { Who::All(lowerer.crowd(std::slice::from_ref(&party.who))?) };
    let Some(amount) = &party.amount else { return Ok(all) };
    let name = lowerer.quote(party.who.span);
    let only_entity = match &all {
        Who::All(crowd) => crowd.members().exactly_one().ok(),
        _ => None,
    };
    let Some(entity) = only_entity.filter(|&entity| cast.entities[entity].is_counted) else {
        let message = format!("a number needs a counted entity, and `{name}` is not one");
        let number = lowerer.quote(amount.span);
        let help = format!("write just `{name}`; a goal may also say `count({name} on SIDE) == {number}`");
        return Err(Diagnostic::new(Code::Placement, message).at(amount.span, "a number").help(help).into());
    };
    let wanted = lowerer.at_least(0, amount, "a number of entities")?;
    let declared = &cast.entities[entity];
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
        each_party(lowerer, cast, target, |who, side, span| match who {
            Who::Boat => self.place_boat(side, span),
            Who::Some(party) => self.place(cast, party, side, span),
            Who::All(crowd) => {
                for entity in crowd.members() {
                    self.place(cast, (entity, cast.entities[entity].count), side, span)?;
                }
                Ok(())
            }
        })
    }

    fn place_boat(&mut self, side: u8, span: Span) -> Lowered<()> {
        let earlier = self.boat.replace((side, span));
        match earlier {
            Some((_, first)) => Err(placed_twice("boat", span, Some(first)).into()),
            None => Ok(()),
        }
    }

    fn place(&mut self, cast: &Cast, (entity, amount): Party, side: u8, span: Span) -> Lowered<()> {
        let (unplaced, last) = self.unplaced[entity];
        if amount > unplaced {
            return Err(placed_twice(&cast.entities[entity].name, span, last).into());
        }
        if amount > 0 {
            self.unplaced[entity] = (unplaced - amount, Some(span));
            self.parties.push(((entity, amount), side));
        }
        Ok(())
    }

    pub fn pack(&self, placing: &Placing, rowers: &Crowd, sides: usize) -> Vec<u64> {
        let mut state = placing.layout.blank_state();
        for &(party, side) in &self.parties {
            placing.carry(&mut state, party, 0, side.into());
        }
        let has_rower = |&side: &usize| rowers.members().any(|rower| placing.count(&state, rower, side) > 0);
        let boat = match self.boat {
            Some((side, _)) => side.into(),
            None => (0..sides).find(has_rower).unwrap_or(0),
        };
        placing.boat.set(&mut state, boat as u64);
        state
    }
}

fn placed_twice(name: &str, span: Span, first: Option<Span>) -> Diagnostic {
    let error = Diagnostic::new(Code::Placement, format!("`{name}` is placed twice"))
        .at(span, "placed again here")
        .help("whoever is not named starts on the first side");
    match first {
        Some(first) if first != span => error.also(first, "first placed here"),
        _ => error,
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

    pub fn finish(mut self, cast: &Cast, sides: usize) -> Goal {
        if !self.mentions_entity {
            let everyone = Crowd::run(0..cast.entities.len());
            self.conditions.push(exactly(cast.headcount(&everyone), everyone, sides as u8 - 1));
        }
        Goal {
            condition: Node::all(self.conditions),
            boat: !self.boat_must_avoid,
            statements: self.statements,
            includes_default: !self.mentions_entity,
        }
    }
}
