//! Reads a move as a person types it.

use std::collections::HashMap;

use itertools::Itertools;

use super::evaluator::MoveEvaluator;
use super::{Move, Task};
use crate::diagnostic::words::{choices, quoted};
use crate::drawing::{Point, Square};
use crate::kinds::rules::{Attempt, Refusal, Rules, most_telling};
use crate::kinds::typed::compass::direction_meant;
use crate::kinds::typed::{Term, TypedMoves, cell_named, find_typed, folded, unknown};
use crate::search::{Meter, SearchError};
use crate::view::Aim;

/// The numbers of the moves, by the words of their names and captions in small letters.
pub type MovesByWords = HashMap<Vec<String>, Vec<usize>>;

impl TypedMoves for Task {
    fn term(&self, typed: &str) -> Option<Term> {
        if self.cell_meant(typed).is_some() {
            return Some(Term::Place);
        }
        let is_named = self.find_move(typed).is_some() || self.find_bare_name(typed).is_some();
        let is_direction = direction_meant(typed).is_some()
            && (self.has_only_directions() && is_named || self.moves_towards(typed).next().is_some());
        if is_direction { Some(Term::Direction) } else { is_named.then_some(Term::Action) }
    }

    fn no_such_move(&self, typed: &str) -> Refusal {
        let name = name_and_values(typed).next().unwrap_or(typed);
        let Some(found) = find_typed(name, self.declared_names()) else {
            return unknown("move", name, self.declared_names());
        };
        let head = self.move_statements[found].head;
        let example = match self.moves.iter().find(|step| step.head == head) {
            Some(step) => format!("; one of them is `{}`", step.name),
            None => String::new(),
        };
        Refusal::because(format!("`{}` is not among its moves{example}", quoted(typed))).by(Some(head))
    }

    fn names_near(&self, _: &str) -> Vec<&str> {
        self.declared_names().collect()
    }

    fn has_single_letters(&self) -> bool {
        false
    }

    fn names_state(&self, state: &[u64], typed: &str) -> bool {
        self.cell_meant(typed).is_some_and(|cell| self.is_at(state, cell))
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        if let Some(step) = self.find_move(typed) {
            // Where the state decides what a binder runs over, several moves may have one name.
            let mut evaluator = MoveEvaluator::new(self, state).within(meter);
            let mut namesakes = self.moves_alike(typed).filter(|other| other.name == step.name);
            let offered = namesakes.find(|other| evaluator.offers(other));
            return self.attempt(&mut evaluator, offered.unwrap_or(step));
        }
        meter.work(self.moves.len())?;
        if let Some(cell) = self.cell_meant(typed) {
            return self.attempt_to_reach(state, cell, typed, meter);
        }
        if let Some(name) = self.find_bare_name(typed) {
            return self.attempt_only_legal(state, name, meter);
        }
        match self.attempt_towards(state, typed, meter)? {
            Some(attempt) => Ok(attempt),
            None => Ok(Attempt::refused(typed, self.no_such_move(typed))),
        }
    }

    fn move_menu(&self, most: usize) -> Vec<&str> {
        self.moves.iter().map(Move::label).unique().take(most).collect()
    }
}

impl Task {
    /// `pour 1 2` and `pour(from 1, to 2)` are `pour(1, 2)`, and `turn()` is `turn`.
    fn moves_alike(&self, typed: &str) -> impl Iterator<Item = &Move> + Clone {
        let words =
            |text: &str| name_and_values(text).flat_map(|word| word.split('_')).map(folded).collect_vec();
        let by_words = self.moves_by_words.get_or_init(|| {
            let named = self.moves.iter().enumerate();
            named
                .flat_map(|(number, step)| {
                    [&step.name[..], step.label()].into_iter().dedup().map(move |name| (words(name), number))
                })
                .into_group_map()
        });
        by_words.get(&words(typed)).into_iter().flatten().map(|&number| &self.moves[number])
    }

    pub(super) fn find_move(&self, typed: &str) -> Option<&Move> {
        let alike = self.moves_alike(typed);
        let is_exact = |step: &&Move| {
            [&step.name, step.label()].iter().any(|name| name_and_values(name).eq(name_and_values(typed)))
        };
        alike.clone().find(is_exact).or(alike.unique_by(|step| &step.name).exactly_one().ok())
    }

    /// In a maze, a move may be given as the cell that it ends on.
    fn cell_meant(&self, typed: &str) -> Option<Square> {
        cell_named(typed).filter(|_| self.setting.is_some())
    }

    fn is_at(&self, state: &[u64], cell: Square) -> bool {
        self.setting.as_ref().is_some_and(|setting| setting.walker(state).at == cell)
    }

    fn attempt_to_reach(
        &self,
        state: &[u64],
        cell: Square,
        typed: &str,
        meter: &Meter,
    ) -> Result<Attempt, SearchError> {
        let mut attempts = self.attempts(state, usize::MAX, meter)?.into_iter();
        let arriving =
            attempts.find(|tried| tried.result.as_ref().is_ok_and(|next| self.is_at(&next.state, cell)));
        Ok(arriving.unwrap_or_else(|| Attempt::refused(typed, Refusal::because("no move ends on that cell"))))
    }

    /// A move called `D` or `S` may well be no direction.
    fn has_only_directions(&self) -> bool {
        self.declared_names().all(|name| name.len() > 1 && direction_meant(name).is_some())
    }

    fn declared_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.move_statements.iter().map(|statement| statement.name.as_str())
    }

    /// Where all moves are directions, as in a sliding puzzle, their other names will do.
    fn find_bare_name(&self, typed: &str) -> Option<&str> {
        let name = Some(typed.trim_end_matches("()")).filter(|name| !name.contains(' '));
        if let Some(found) = name.and_then(|name| find_typed(name, self.declared_names())) {
            return Some(&self.move_statements[found].name);
        }
        let meant = direction_meant(typed).filter(|_| self.has_only_directions())?;
        self.declared_names().filter(|name| direction_meant(name) == Some(meant)).exactly_one().ok()
    }

    /// The one move of this name that is legal here.
    fn attempt_only_legal(&self, state: &[u64], name: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        let mut evaluator = MoveEvaluator::new(self, state).within(meter);
        let mut legal: Option<Attempt> = None;
        let mut rule_broken = None;
        for step in self.moves.iter().filter(|step| name_and_values(&step.name).next() == Some(name)) {
            meter.work(1)?;
            let tried = self.attempt(&mut evaluator, step)?;
            match (&tried.result, &legal) {
                (Ok(_), None) => legal = Some(tried),
                (Ok(_), Some(first)) => {
                    let detail =
                        format!("say which is meant, such as {}", choices([&first.name, &tried.name]));
                    return Ok(Attempt::refused(name, Refusal::because(detail)));
                }
                (Err(refusal), _) if refusal.applies() => rule_broken = rule_broken.or(Some(tried)),
                (Err(_), _) => {}
            }
        }
        let none = || Attempt::refused(name, Refusal::because("no move of that name can be made here"));
        Ok(legal.or(rule_broken).unwrap_or_else(none))
    }

    /// Those whose only binder is the direction that is meant. In a maze, a direction is only ever a step.
    fn moves_towards(&self, typed: &str) -> impl Iterator<Item = &Move> {
        let way = direction_meant(typed).and_then(Point::named).map(Aim::Towards);
        let moves = if self.setting.is_some() { &self.moves[..self.steps()] } else { &self.moves };
        way.into_iter().flat_map(|way| moves.iter().filter(move |step| step.aim == Some(way)))
    }

    /// The first of them that is legal, or else the refusal that says the most.
    fn attempt_towards(
        &self,
        state: &[u64],
        typed: &str,
        meter: &Meter,
    ) -> Result<Option<Attempt>, SearchError> {
        let mut evaluator = MoveEvaluator::new(self, state).within(meter);
        let mut refused = vec![];
        for step in self.moves_towards(typed) {
            let tried = self.attempt(&mut evaluator, step)?;
            if tried.result.is_ok() {
                return Ok(Some(tried));
            }
            refused.push(tried);
        }
        Ok(most_telling(refused))
    }
}

fn name_and_values(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(['(', ')', ',', ' ', '\t', '=', ':', '"', '（', '）', '，']).filter(|word| !word.is_empty())
}
