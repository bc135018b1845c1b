//! Reads a move as a person types it.

use itertools::Itertools;

use super::evaluator::MoveEvaluator;
use super::rules::attempt;
use super::{Custom, Move};
use crate::diagnostic::words::{choices, quoted};
use crate::drawing::Point;
use crate::kinds::rules::{Attempt, Refusal};
use crate::kinds::typed::compass::direction_meant;
use crate::kinds::typed::list::{ARROWS, contents, items, unquoted};
use crate::kinds::typed::shorthand::{one_move, spelled_out, words};
use crate::kinds::typed::{TypedLine, TypedMove, TypedMoves, find_typed, unknown};
use crate::search::{Meter, SearchError};
use crate::view::Aim;

impl TypedMoves for Custom {
    fn split_line<'t>(&'t self, line: &'t str) -> TypedLine<'t> {
        match one_move(line, |typed| self.is_move(typed)) {
            Some(only) => only.alone(),
            None => {
                let list = contents(line, |typed| self.is_move(typed));
                Box::new(items(list, &ARROWS).flat_map(|item| self.split_item(unquoted(item))))
            }
        }
    }

    fn takes_number(&self, _: &str) -> bool {
        false
    }

    fn names_state(&self, _: &[u64], _: &str) -> bool {
        false
    }

    fn attempt_typed(&self, state: &[u64], typed: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        meter.work(self.moves.len())?;
        if let Some(step) = self.find_move(typed) {
            return attempt(&mut MoveEvaluator::new(self, state).within(meter), step);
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
        self.moves.iter().take(most).map(Move::label).collect()
    }
}

impl Custom {
    /// Blanks part moves in `up up left`, but not in `pour 1 9`, which is one move gone wrong.
    fn split_item<'t>(&'t self, item: &'t str) -> TypedLine<'t> {
        let is_move = |typed: &str| self.is_move(typed);
        if let Some(only) = one_move(item, is_move) {
            return only.alone();
        }
        let begins_with_move = |word| {
            spelled_out(word, is_move).next().is_some_and(|first| one_move(first.text, is_move).is_some())
        };
        if words(item).take(2).all(begins_with_move) {
            return Box::new(words(item).flat_map(move |word| spelled_out(word, is_move)));
        }
        TypedMove::once(item).alone()
    }

    fn is_move(&self, typed: &str) -> bool {
        self.find_bare_name(typed).is_some()
            || self.find_move(typed).is_some()
            || self.moves_towards(typed).next().is_some()
    }

    /// `pour 1 2` and `pour(from 1, to 2)` are `pour(1, 2)`, and `turn()` is `turn`.
    fn find_move(&self, typed: &str) -> Option<&Move> {
        let mut parts = name_and_values(typed);
        let bracketed = format!("{}({})", parts.next()?, parts.format(", "));
        let by_name = |text: &str| find_typed(text, self.moves.iter().map(|step| step.name.as_str()));
        let by_label = || find_typed(&typed.replace(['=', ':', '"'], ""), self.moves.iter().map(Move::label));
        // A point's own brackets may be left out too.
        let by_words =
            || self.moves.iter().position(|step| name_and_values(&step.name).eq(name_and_values(typed)));
        let found = by_name(typed.trim_end_matches("()"))
            .or_else(|| by_name(&bracketed))
            .or_else(by_label)
            .or_else(by_words);
        Some(&self.moves[found?])
    }

    fn declared_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.move_statements.iter().map(|statement| statement.name.as_str())
    }

    /// Where all moves are directions, as in a sliding puzzle, their other names will do.
    fn find_bare_name(&self, typed: &str) -> Option<&str> {
        if let Some(found) = find_typed(typed.trim_end_matches("()"), self.declared_names()) {
            return Some(&self.move_statements[found].name);
        }
        let meant = direction_meant(typed)?;
        // A move called `D` or `S` may well be no direction.
        if !self.declared_names().all(|name| name.len() > 1 && direction_meant(name).is_some()) {
            return None;
        }
        self.declared_names().filter(|name| direction_meant(name) == Some(meant)).exactly_one().ok()
    }

    /// The one move of this name that is legal here.
    fn attempt_only_legal(&self, state: &[u64], name: &str, meter: &Meter) -> Result<Attempt, SearchError> {
        let mut evaluator = MoveEvaluator::new(self, state).within(meter);
        let mut legal: Option<Attempt> = None;
        let mut rule_broken = None;
        for step in self.moves.iter().filter(|step| name_and_values(&step.name).next() == Some(name)) {
            meter.work(1)?;
            let tried = attempt(&mut evaluator, step)?;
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

    /// Those whose only binder is the direction that is meant.
    fn moves_towards(&self, typed: &str) -> impl Iterator<Item = &Move> {
        let way = direction_meant(typed).and_then(Point::named).map(Aim::Towards);
        self.moves.iter().filter(move |step| way.is_some() && step.aim == way)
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
            let tried = attempt(&mut evaluator, step)?;
            if tried.result.is_ok() {
                return Ok(Some(tried));
            }
            refused.push(tried);
        }
        Ok(refused.into_iter().find_or_first(|tried| tried.result.as_ref().is_err_and(Refusal::applies)))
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
        Refusal::unreadable(format!("`{}` is not among its moves{example}", quoted(typed))).by(Some(head))
    }
}

fn name_and_values(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(['(', ')', ',', ' ', '\t']).filter(|word| !word.is_empty())
}
