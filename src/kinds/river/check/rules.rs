//! `require`, `forbid` and harm rules.

use itertools::Itertools;

use super::cast::Cast;
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault};
use crate::expr::{Context, Crowd, Lowered, Lowerer, Node, Reader, Tallies, Tally};
use crate::kinds::constraint::Constraint;
use crate::kinds::river::{Places, Rule, Sides};
use crate::syntax::ast::{self, Harm, Place, RuleBody, Statement};

#[derive(Default)]
pub struct RuleList {
    pub rules: Vec<Rule>,
    /// For each harm rule, the individual whose presence prevents it.
    guardians: Vec<Option<usize>>,
}

impl RuleList {
    pub fn only_guardian(&self) -> Option<usize> {
        self.guardians.iter().all_equal_value().ok().copied()?
    }

    pub fn add(
        &mut self,
        lowerer: &mut Lowerer,
        cast: &Cast,
        rule: &ast::Rule,
        statement: &Statement,
    ) -> Lowered<()> {
        Ceiling::RULES.check(self.rules.len() + 1, statement.span)?;
        let mut places = Places {
            boat: rule.places.is_empty(),
            sides: if rule.places.is_empty() { Sides::MAX } else { 0 },
            ..Places::default()
        };
        for place in &rule.places {
            match place {
                Place::Boat => places.boat = true,
                Place::Departure => places.departure = true,
                Place::Arrival => places.arrival = true,
                Place::Sides => places.sides = Sides::MAX,
                Place::Side(side) => places.sides |= 1 << lowerer.side(side)?,
            }
        }
        lowerer.context = if places.sides == 0 { Context::Crossing } else { Context::Place };
        let broken = match &rule.body {
            RuleBody::Require(condition) => lowerer.condition(condition)?.negated(),
            RuleBody::Forbid(condition) => lowerer.condition(condition)?,
            RuleBody::Harm(harm) => self.harm(lowerer, cast, harm)?,
        };
        self.rules.push(Rule { constraint: Constraint::new(broken, statement, lowerer), places });
        Ok(())
    }

    fn harm(&mut self, lowerer: &mut Lowerer, cast: &Cast, harm: &Harm) -> Lowered<Node> {
        let (subjects, victims) = (lowerer.crowd(&harm.subjects)?, lowerer.crowd(&harm.victims)?);
        let when = harm.when.as_ref().map(|condition| lowerer.condition(condition)).transpose()?;
        let unguarded =
            harm.unless.as_ref().map(|condition| lowerer.unless(condition)).transpose()?.map(Node::negated);
        let guardian = unguarded
            .as_ref()
            .or(when.as_ref())
            .and_then(absence_of)
            .and_then(|crowd| cast.individual(&crowd));
        self.guardians.push(guardian);

        let (subject, victim) = (cast.individual(&subjects), cast.individual(&victims));
        let idle = match (subject, victim) {
            (Some(_), _) if subject == victim => Some((subject, "cannot harm itself")),
            (Some(_), _) if subject == guardian => {
                Some((subject, "is always present when it is there to do harm"))
            }
            (_, Some(_)) if victim == guardian => {
                Some((victim, "is always present when it is there to be harmed"))
            }
            _ => None,
        };
        if let Some((Some(entity), why)) = idle {
            let warning = Diagnostic::new(
                Code::IdleRule,
                format!("this rule can never be broken: `{}` {why}", cast.entities[entity].name),
            );
            let span = harm.subjects[0].span.to(harm
                .unless
                .as_ref()
                .or(harm.when.as_ref())
                .unwrap_or(&harm.victims[harm.victims.len() - 1])
                .span);
            lowerer.diagnostics.push(
                warning
                    .at(span, "this has no effect")
                    .help("check the names: the one who harms, the victim and the guardian are three"),
            );
        }

        let both = Crowd::union([&subjects, &victims]);
        let together = match (subject, victim) {
            (Some(subject), _) => {
                vec![Node::at_least_here(&subjects, 1), Node::at_least_here(&victims.without(subject), 1)]
            }
            (_, Some(victim)) => {
                vec![Node::at_least_here(&victims, 1), Node::at_least_here(&subjects.without(victim), 1)]
            }
            _ => {
                let overlap = both.len() < subjects.len() + victims.len();
                [Node::at_least_here(&subjects, 1), Node::at_least_here(&victims, 1)]
                    .into_iter()
                    .chain(overlap.then(|| Node::at_least_here(&both, 2)))
                    .collect()
            }
        };
        Ok(Node::all(together.into_iter().chain(when).chain(unguarded)))
    }
}

/// The crowd whose absence a condition states, however it is spelled.
fn absence_of(condition: &Node) -> Option<Crowd> {
    struct Headcount(i64);
    impl Tallies for Headcount {
        fn tally(&self, _: &Tally) -> Result<i64, Fault> {
            Ok(self.0)
        }
    }
    let mut only = None;
    let reads_more = condition.reaches(&mut |node| match node {
        Node::Tally(Tally::Here(crowd)) => only.get_or_insert_with(|| crowd.clone()) != crowd,
        other => matches!(other, Node::Tally(_) | Node::Slot(_)),
    });
    let holds_at = |headcount| Reader { slots: &[], tallies: &Headcount(headcount) }.holds(condition).ok();
    only.filter(|_| !reads_more && holds_at(0) == Some(true) && holds_at(1) == Some(false))
}
