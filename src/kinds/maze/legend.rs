//! What each character of a drawing stands for.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use super::floorplan::{Ground, Role};
use super::gait::direction;
use crate::diagnostic::words::{counted, quoted};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Span};
use crate::drawing::{Drawing, Shape, normal};
use crate::expr::{Lowered, not_one_character};
use crate::syntax::ast::{self, Expr, File, Statement, StatementKind, Symbols, Target, Text};

pub struct Legend<'a> {
    pub drawing: &'a Drawing,
    tally: OnceCell<IndexMap<String, usize>>,
    stated: HashMap<String, (Ground, Span)>,
    ranged: HashSet<String>,
    /// What several statements list.
    restated: HashSet<String>,
    pub digits_cost: Option<Span>,
    names_walls: bool,
    names_open: bool,
    pub names_start: bool,
    pub names_goal: bool,
}

impl<'a> Legend<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        Self {
            drawing,
            tally: OnceCell::new(),
            stated: HashMap::new(),
            ranged: HashSet::new(),
            restated: HashSet::new(),
            digits_cost: None,
            names_walls: false,
            names_open: false,
            names_start: false,
            names_goal: false,
        }
    }

    /// A file's roles alone, which need none of its constants. Its errors are left to the check.
    pub fn without_costs(drawing: &'a Drawing, file: &File) -> Self {
        let mut legend = Self::new(drawing);
        for statement in &file.statements {
            _ = legend.add(statement, |_| Ok(1));
        }
        legend
    }

    /// How often each symbol is drawn.
    pub fn tally(&self) -> &IndexMap<String, usize> {
        self.tally.get_or_init(|| self.drawing.tally())
    }

    pub fn has_role(&self, symbol: &str, role: &Role) -> bool {
        self.ground(symbol).is_some_and(|ground| ground.role == *role)
    }

    pub fn draws(&self, role: &Role) -> bool {
        self.tally().keys().any(|symbol| self.has_role(symbol, role))
    }

    /// Whether some statement already bears on the numbers that none lists.
    pub fn has_a_rule_for_numbers(&self) -> bool {
        self.names_open || self.names_walls || self.digits_cost.is_some()
    }

    /// Whether any other statement than this one gives a symbol its role.
    pub fn is_stated_besides(&self, symbol: &str, statement: Span) -> bool {
        let first = self.stated.get(symbol).and_then(|(ground, _)| ground.statement);
        first != Some(statement) || self.restated.contains(symbol)
    }

    /// The numbers that are walls, or open, only while no statement names that role.
    pub fn numbers_by_default(&self, role: &Role) -> impl Iterator<Item = &String> {
        let is_default =
            |symbol: &&String| self.drawing.is_number(symbol) && !self.stated.contains_key(*symbol);
        self.tally().keys().filter(is_default).filter(move |symbol| self.has_role(symbol, role))
    }

    /// Each stated symbol with its ground and the string that lists it.
    pub fn stated(&self) -> impl Iterator<Item = &(Ground, Span)> {
        self.stated.values().sorted_by_key(|(ground, span)| (*span, &ground.symbol))
    }

    pub fn add(&mut self, statement: &Statement, cost_of: impl FnOnce(&Expr) -> Lowered<i64>) -> Lowered<()> {
        let (marks, role) = match &statement.kind {
            StatementKind::Start(target) => {
                self.names_start = true;
                let Target::Marks(marks) = target else { return Ok(()) };
                (marks, Role::Start)
            }
            StatementKind::Goal(target @ (Target::Marks(_) | Target::Cells(_))) => {
                self.names_goal = true;
                let Target::Marks(marks) = target else { return Ok(()) };
                (marks, Role::Goal)
            }
            StatementKind::Legend(legend) => match legend {
                ast::Legend::Wall(marks) => (marks, Role::Wall),
                ast::Legend::Open(marks) => (marks, Role::Open),
                ast::Legend::Collect(marks) => (marks, Role::Prize),
                ast::Legend::Portal(marks) => (marks, Role::Portal),
                ast::Legend::Terrain(marks, cost) => (marks, Role::Terrain(cost_of(cost)?)),
                ast::Legend::Arrow(marks, way) => (marks, Role::Arrow(direction(way, false)?)),
                ast::Legend::Keys { keys, doors } => return self.add_keys(keys, doors, statement.span),
                ast::Legend::TerrainDigits => {
                    self.digits_cost = Some(statement.span);
                    return Ok(());
                }
            },
            _ => return Ok(()),
        };
        self.names_walls |= role == Role::Wall;
        self.names_open |= role == Role::Open;
        for symbol in self.symbols(marks)? {
            self.state(&symbol, role.clone(), marks.span, statement.span)?;
        }
        Ok(())
    }

    /// What is in a range need not be drawn, and may be made the start or a goal.
    pub fn is_in_range(&self, symbol: &str) -> bool {
        self.ranged.contains(symbol)
    }

    fn symbols(&mut self, marks: &Symbols) -> Lowered<Vec<String>> {
        if let Some(last) = &marks.last {
            return self.range(&marks.first, last);
        }
        let symbols = self.drawing.symbols_in(&marks.first.text);
        if symbols.is_empty() {
            return Err(Diagnostic::new(Code::Legend, "this names no character")
                .at(marks.span, "empty")
                .help("put the drawing's character between the quotes")
                .into());
        }
        Ok(symbols)
    }

    fn range(&mut self, first: &Text, last: &Text) -> Lowered<Vec<String>> {
        let character = |end: &Text| {
            normal(&end.text).chars().exactly_one().map_err(|_| Fault::from(not_one_character(end.span)))
        };
        let span = first.span.to(last.span);
        let characters = character(first)?..=character(last)?;
        Ceiling::RANGE.check(characters.clone().count(), span)?;
        if characters.is_empty() {
            let error = Diagnostic::new(Code::Legend, "this range is empty").at(span, "it runs backwards");
            return Err(error.help("put the earlier character first, as in `\"a\"..\"z\"`").into());
        }
        let symbols = characters.map(String::from).collect_vec();
        self.ranged.extend(symbols.iter().cloned());
        Ok(symbols)
    }

    fn add_keys(&mut self, keys: &Symbols, doors: &Symbols, statement: Span) -> Lowered<()> {
        let key_symbols = self.symbols(keys)?;
        let door_symbols = self.symbols(doors)?;
        if key_symbols.len() != 1 && key_symbols.len() != door_symbols.len() {
            let message = format!(
                "{} cannot be paired with {}",
                counted(key_symbols.len(), "key"),
                counted(door_symbols.len(), "door")
            );
            let error = Diagnostic::new(Code::Legend, message)
                .at(doors.span, "the doors")
                .also(keys.span, "the keys");
            return Err(error.help("list one door for each key, or one key for all the doors").into());
        }
        for (key, door) in key_symbols.iter().cycle().zip(&door_symbols) {
            self.state(key, Role::Key { is_prize: false }, keys.span, statement)?;
            self.state(door, Role::Door(vec![key.clone()]), doors.span, statement)?;
        }
        Ok(())
    }

    fn state(&mut self, symbol: &str, role: Role, span: Span, statement: Span) -> Lowered<()> {
        let is_in_range = self.is_in_range(symbol);
        let is_end = |role: &Role| matches!(role, Role::Start | Role::Goal);
        let (ground, first) = self
            .stated
            .entry(symbol.into())
            .or_insert_with(|| (Ground::new(role.clone(), symbol, Some(statement)), span));
        if ground.statement != Some(statement) {
            self.restated.insert(symbol.into());
        }
        match (&mut ground.role, role) {
            (Role::Door(keys), Role::Door(more)) => keys.extend(more),
            (Role::Key { .. }, Role::Key { .. }) => {}
            (known @ Role::Key { .. }, Role::Prize) | (known @ Role::Prize, Role::Key { .. }) => {
                *known = Role::Key { is_prize: true }
            }
            (known, role) if *known == role => {}
            (Role::Start | Role::Goal, role) if is_in_range && !is_end(&role) => {}
            (known, role) if is_in_range && is_end(&role) && !is_end(known) => *known = role,
            _ => {
                let error = Diagnostic::new(Code::Legend, format!("`{}` is given two roles", quoted(symbol)))
                    .at(span, "the second role")
                    .also(*first, "the first");
                return Err(error
                    .help("a character has one role; use another character for one of them")
                    .into());
            }
        }
        Ok(())
    }

    pub fn ground(&self, symbol: &str) -> Option<Ground> {
        // Where the start is the default `S`, a range of letters leaves it and `E` alone.
        let is_default_end = !self.names_start
            && self.is_in_range("S")
            && (symbol == "S" || symbol == "E" && !self.names_goal);
        if let Some((ground, _)) = self.stated.get(symbol).filter(|_| !is_default_end) {
            return Some(ground.clone());
        }
        let number = symbol.parse::<i64>().ok();
        if let Some((cost, statement)) = number.filter(|&cost| cost >= 0).zip(self.digits_cost) {
            return Some(Ground::new(Role::Terrain(cost), symbol, Some(statement)));
        }
        let is_number = self.drawing.is_number(symbol);
        if self.digits_cost.is_some() && self.drawing.is_fraction(symbol) {
            return None;
        }
        let role = match (symbol, &self.drawing.shape) {
            ("G" | "S", Shape::MovingAi) | ("." | " " | "⬜", _) => Role::Open,
            ("W", Shape::MovingAi) => Role::Water,
            ("@" | "O" | "T", Shape::MovingAi) | ("#" | "█" | "⬛", _) => Role::Wall,
            // Where the start or the goal is stated, its default mark is left as plain ground.
            ("S", _) if self.names_start => Role::Open,
            ("S", _) => Role::Start,
            ("E" | "G", _) if self.names_goal => Role::Open,
            ("E" | "G", _) => Role::Goal,
            ("s", _) if self.stands_in("s", &["S"]) => return self.as_capital(symbol, "S"),
            ("e", _) if self.stands_in("e", &["E", "G", "g"]) => return self.as_capital(symbol, "E"),
            ("g", _) if self.stands_in("g", &["E", "G", "e"]) => return self.as_capital(symbol, "G"),
            // Where only the walls or only the floor is stated, every other number is the opposite.
            _ if is_number && self.names_walls && !self.names_open => Role::Open,
            _ if is_number && self.names_open && !self.names_walls => Role::Wall,
            _ => return None,
        };
        Some(Ground::new(role, symbol, None))
    }

    /// Whether a small letter is drawn once, and no other mark that it could give way to.
    fn stands_in(&self, letter: &str, others: &[&str]) -> bool {
        self.tally().get(letter) == Some(&1) && !others.iter().any(|&other| self.tally().contains_key(other))
    }

    fn as_capital(&self, letter: &str, capital: &str) -> Option<Ground> {
        let role = self.ground(capital).filter(|ground| ground.statement.is_none())?.role;
        Some(Ground::new(role, letter, None))
    }
}
