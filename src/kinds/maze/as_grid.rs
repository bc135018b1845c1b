//! A maze's fixed rules, written out as a grid's.

use itertools::Itertools;

use super::Maze;
use super::direction::{Direction, KING};
use super::floorplan::{Cell, Role};
use crate::drawing::{Grid, Shape};
use crate::limits::Limits;
use crate::syntax::written_string;

impl Maze {
    /// `None` where a grid cannot have the same costs.
    pub fn rules_as_grid(&self) -> Option<String> {
        let has_water = self.floor.grounds.iter().any(|ground| ground.role == Role::Water);
        if self.is_octile || has_water || self.is_slippery && !self.portals.is_empty() {
            return None;
        }
        let grid = Grid::new(self.drawing.clone(), &Limits::default()).ok()?;
        let cells = (0..self.floor.height).cartesian_product(0..self.floor.width);
        let drawn =
            cells.map(|square| (self.floor.cell(square.0, square.1), grid.text_at(square).to_string()));
        Some(Writer { maze: self, drawn: drawn.collect() }.rules().join("\n"))
    }
}

struct Writer<'a> {
    maze: &'a Maze,
    /// Each cell with its symbol.
    drawn: Vec<(Cell, String)>,
}

impl Writer<'_> {
    fn rules(&self) -> Vec<String> {
        let maze = self.maze;
        let start = maze.cell(&maze.start);
        let mut lines = match self.symbols_of_just(&[start]) {
            Some(symbol) => vec![format!("var me = find({symbol})")],
            None => vec![format!("var me = {}", maze.floor.position_text(start))],
        };
        let mut effects = vec!["me += d".to_owned()];
        let mut goals = Vec::from_iter(self.goal());
        if !maze.keys.is_empty() {
            let keys = maze.keys.iter().map(|(symbol, _)| written_string(symbol)).join(", ");
            let is_on_key = matches!(maze.floor.ground(start).role, Role::Key { .. });
            let held = if is_on_key {
                format!("k == grid[{}]", maze.floor.position_text(start))
            } else {
                "false".into()
            };
            lines.push(format!("var held[k in [{keys}]] = {held}"));
            effects.push(format!("if grid[me] in [{keys}] {{ held[grid[me]] = true }}"));
        }
        if let Some(prizes) = self.symbols_of_just(&maze.prizes.iter().map(|&(cell, _)| cell).collect_vec()) {
            let is_on_prize = maze.prizes.iter().any(|&(cell, _)| cell == start);
            let taken = if is_on_prize {
                format!("p == {}", maze.floor.position_text(start))
            } else {
                "false".into()
            };
            lines.push(format!("var taken[p in cells({prizes})] = {taken}"));
            effects.push(format!("if grid[me] in {prizes} {{ taken[me] = true }}"));
            goals.push("all(taken)".into());
        }
        effects.extend(self.jumps());
        lines.extend(self.walk(effects));
        lines.push(format!("goal {}", goals.join(" and ")));
        lines
    }

    fn walk(&self, mut effects: Vec<String>) -> Vec<String> {
        let mut head = format!("move go(d in {})", self.directions());
        let guard = self.conditions().join(" and\n        ");
        let cost = self.cost();
        let mut lines = vec![];
        if self.maze.is_slippery {
            lines.push("# A slide costs 1 here, however long it is.".into());
            effects = vec![format!("while {guard} {{\n        {}\n    }}", effects.join("\n        "))];
        } else if cost.is_none() && !guard.contains('\n') {
            head += &format!(" if {guard}");
        } else {
            head += &format!("\n    if {guard}");
            if let Some(cost) = cost {
                head += &format!("\n    cost {cost}");
            }
        }
        if let [only] = &effects[..]
            && !only.contains('\n')
            && !head.contains('\n')
        {
            lines.push(format!("{head} {{ {only} }}"));
        } else {
            let gap = if head.contains('\n') { '\n' } else { ' ' };
            lines.push(format!("{head}{gap}{{"));
            lines.extend(effects.iter().map(|effect| format!("    {effect}")));
            lines.push("}".into());
        }
        lines
    }

    fn directions(&self) -> String {
        let written = |direction: &Direction| {
            if direction.is_jump() {
                format!("({}, {})", direction.down, direction.right)
            } else {
                direction.name.into()
            }
        };
        match &self.maze.directions[..] {
            straight if straight == &KING[..4] => "directions".into(),
            all if all == KING => "directions + diagonals".into(),
            others => format!("[{}]", others.iter().map(written).join(", ")),
        }
    }

    fn conditions(&self) -> Vec<String> {
        let mut conditions = vec![];
        let walls =
            self.roles().filter(|(_, role)| **role == Role::Wall).map(|(symbol, _)| symbol).collect_vec();
        if self.maze.floor.has_fences() || walls.is_empty() {
            conditions.push("not wall(me, d)".to_owned());
        }
        match walls[..] {
            [] => {}
            [wall] => conditions.push(format!("grid[me + d] != {}", written_string(wall))),
            _ => conditions.push(format!("grid[me + d] not in {}", self.listed(walls.into_iter()))),
        }
        for (symbol, role) in self.roles() {
            let symbol = written_string(symbol);
            match role {
                Role::Arrow(way) => conditions.push(format!("(grid[me] != {symbol} or d == {})", way.name)),
                Role::Door(keys) => {
                    let drawn = self.maze.keys.iter().filter(|(key, _)| keys.contains(key));
                    let held = drawn.map(|(key, _)| format!(" or held[{}]", written_string(key))).join("");
                    conditions.push(format!("(grid[me + d] != {symbol}{held})"));
                }
                _ => {}
            }
        }
        conditions
    }

    fn cost(&self) -> Option<String> {
        let terrain = self.roles().filter_map(|(symbol, role)| match role {
            Role::Terrain(cost) => Some((symbol, *cost)),
            _ => None,
        });
        let (digits, others): (Vec<_>, Vec<_>) =
            terrain.partition(|(symbol, cost)| *symbol == cost.to_string());
        let branch = |(symbol, cost)| {
            format!("if grid[me + d] == {} then {cost}\n        else ", written_string(symbol))
        };
        let mut branches = others.into_iter().map(branch).join("");
        if !digits.is_empty() {
            let digits = self.listed(digits.into_iter().map(|(symbol, _)| symbol).sorted());
            branches += &format!("if grid[me + d] in {digits} then number(grid[me + d])\n        else ");
        }
        (!branches.is_empty()).then(|| branches + "1")
    }

    fn jumps(&self) -> Option<String> {
        let text = |cell: Cell| self.maze.floor.position_text(cell);
        let jump = |(&from, &to)| format!("if me == {} {{ me = {} }}", text(from), text(to));
        (!self.maze.portals.is_empty())
            .then(|| self.maze.portals.iter().sorted().map(jump).join("\n    else "))
    }

    fn goal(&self) -> Option<String> {
        let goals = &self.maze.goals;
        let places = goals.iter().map(|&goal| self.maze.floor.position_text(goal)).join(", ");
        Some(match (self.symbols_of_just(goals), goals.len()) {
            (_, 0) => return None,
            (Some(symbol), 1) => format!("me == find({symbol})"),
            (Some(symbols), _) => format!("grid[me] in {symbols}"),
            (None, 1) => format!("me == {places}"),
            (None, _) => format!("me in [{places}]"),
        })
    }

    /// Each symbol once, in reading order.
    fn roles(&self) -> impl Iterator<Item = (&str, &Role)> {
        let symbols = self.drawn.iter().unique_by(|(_, symbol)| symbol);
        symbols.map(|(cell, symbol)| (symbol.as_str(), &self.maze.floor.ground(*cell).role))
    }

    /// The string that picks out these cells, which are sorted, if no other cell is drawn like them.
    fn symbols_of_just(&self, cells: &[Cell]) -> Option<String> {
        let theirs = self.drawn.iter().filter(|(cell, _)| cells.binary_search(cell).is_ok());
        let symbols = theirs.map(|(_, symbol)| symbol.as_str()).unique().collect_vec();
        let alike = self.drawn.iter().filter(|(_, symbol)| symbols.contains(&symbol.as_str())).count();
        (alike == cells.len() && alike > 0).then(|| self.listed(symbols.into_iter()))
    }

    fn listed<'s>(&self, mut symbols: impl Iterator<Item = &'s str>) -> String {
        written_string(&symbols.join(if self.maze.drawing.shape == Shape::Matrix { ", " } else { "" }))
    }
}
