//! `require`, `forbid` and harm rules.

use itertools::Itertools;

use super::cast::Cast;
use crate::diagnostic::words::{listed, spoken};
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
    /// Each individual in whose absence some rule is broken.
    missed: Vec<usize>,
}

impl RuleList {
    pub fn only_guardian(&self) -> Option<usize> {
        self.guardians.iter().all_equal_value().ok().copied()?
    }

    /// The one whom the rules on land miss, unless a rule about the load may already say who crosses.
    pub fn likely_rower(&self) -> Option<usize> {
        let has_boat_rule = self.rules.iter().any(|rule| rule.places.sides == 0);
        self.missed.iter().all_equal_value().ok().copied().filter(|_| !has_boat_rule)
    }

    pub fn add(
        &mut self,
        lowerer: &mut Lowerer,
        cast: &Cast,
        rule: &ast::Rule,
        statement: &Statement,
    ) -> Lowered<()> {
        Ceiling::RULES.check(self.rules.len() + 1, statement.span)?;
        let mut places = Places::default();
        if rule.places.is_empty() {
            places.boat = true;
            places.sides = Sides::MAX;
        }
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
        let absences = broken.conjuncts().iter().filter_map(absence_of);
        self.missed.extend(absences.filter_map(|crowd| cast.individual(&crowd)));
        let harm = match &rule.body {
            RuleBody::Harm(harm) => Some(harm_in_words(lowerer, cast, harm)?.into()),
            _ => None,
        };
        self.rules.push(Rule { constraint: Constraint::new(broken, statement, lowerer), places, harm });
        Ok(())
    }

    fn harm(&mut self, lowerer: &mut Lowerer, cast: &Cast, harm: &Harm) -> Lowered<Node> {
        let subjects = lowerer.crowd(&harm.subjects)?;
        let victims = lowerer.crowd(&harm.victims)?;
        let when = harm.when.as_ref().map(|condition| lowerer.condition(condition)).transpose()?;
        let unguarded =
            harm.unless.as_ref().map(|condition| lowerer.unless(condition)).transpose()?.map(Node::negated);
        let guardian = unguarded
            .as_ref()
            .or(when.as_ref())
            .and_then(absence_of)
            .and_then(|crowd| cast.individual(&crowd));
        self.guardians.push(guardian);

        let subject = cast.individual(&subjects);
        let victim = cast.individual(&victims);
        if let Some((entity, why)) = why_idle(subject, victim, guardian) {
            lowerer.diagnostics.push(idle_warning(harm, &cast.entities[entity].name, why));
        }
        Ok(Node::all(together(cast, &subjects, &victims).into_iter().chain(when).chain(unguarded)))
    }
}

/// "wolf eats goat", or "husband threatens wife 2".
fn harm_in_words(
    lowerer: &mut Lowerer,
    cast: &Cast,
    Harm { subjects, victims, .. }: &Harm,
) -> Lowered<String> {
    let mut names = |parties: &[ast::Expr]| -> Lowered<String> {
        let name = |party: &ast::Expr| -> Lowered<String> {
            let name = match party.as_name() {
                Some(name) => name.into(),
                None => listed(
                    lowerer.crowd(std::slice::from_ref(party))?.members().map(|who| &cast.entities[who].name),
                    "or",
                ),
            };
            Ok(spoken(&name))
        };
        Ok(listed(parties.iter().map(name).collect::<Lowered<Vec<_>>>()?, "or"))
    };
    let (subject, victim) = (names(subjects)?, names(victims)?);
    let between = subjects[subjects.len() - 1].span.end()..victims[0].span.start();
    Ok(format!("{subject} {} {victim}", lowerer.quote(victims[0].span.source.span(between))))
}

/// The conditions under which a subject is here with a victim other than itself.
fn together(cast: &Cast, subjects: &Crowd, victims: &Crowd) -> Vec<Node> {
    let any_here = |crowd: &Crowd| Node::at_least_here(crowd, 1);
    if let Some(subject) = cast.individual(subjects) {
        return vec![any_here(subjects), any_here(&victims.without(subject))];
    }
    if let Some(victim) = cast.individual(victims) {
        return vec![any_here(victims), any_here(&subjects.without(victim))];
    }
    let mut conditions = vec![any_here(subjects), any_here(victims)];
    let both = Crowd::union([subjects, victims]);
    if both.len() < subjects.len() + victims.len() {
        conditions.push(Node::at_least_here(&both, 2));
    }
    conditions
}

/// The individual who plays two of a harm rule's three parts, and why the rule then cannot be broken.
fn why_idle(
    subject: Option<usize>,
    victim: Option<usize>,
    guardian: Option<usize>,
) -> Option<(usize, &'static str)> {
    match (subject, victim) {
        (Some(entity), _) if subject == victim => Some((entity, "cannot harm itself")),
        (Some(entity), _) if subject == guardian => {
            Some((entity, "is always present when it is there to do harm"))
        }
        (_, Some(entity)) if victim == guardian => {
            Some((entity, "is always present when it is there to be harmed"))
        }
        _ => None,
    }
}

fn idle_warning(harm: &Harm, name: &str, why: &str) -> Diagnostic {
    let last = harm.unless.as_ref().or(harm.when.as_ref()).unwrap_or(&harm.victims[harm.victims.len() - 1]);
    Diagnostic::new(Code::IdleRule, format!("this rule can never be broken: `{name}` {why}"))
        .at(harm.subjects[0].span.to(last.span), "this has no effect")
        .help("check the names: the one who harms, the victim and the guardian are three")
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
