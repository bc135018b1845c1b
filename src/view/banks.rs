//! Banks and a boat.

use std::fmt;

use itertools::Itertools;

use crate::expr::NamedDatum;

pub struct Banks<'a> {
    pub sides: &'a [String],
    /// The side that the boat is on, and those that it may go to.
    pub boat: usize,
    pub destinations: Vec<usize>,
    pub figures: Vec<Figure<'a>>,
    pub variables: Vec<NamedDatum<'a>>,
}

/// An individual, or several who are alike.
pub struct Figure<'a> {
    pub name: &'a str,
    pub icon: Option<&'a str>,
    pub attributes: Vec<(&'a str, i64)>,
    pub total: i64,
    /// How many are on each side.
    pub on: Vec<i64>,
}

/// Some of one figure, written `goat` or `2 sheep`.
#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub name: &'a str,
    pub amount: i64,
    pub is_counted: bool,
}

impl<'a> Figure<'a> {
    pub fn party(&self, amount: i64) -> Party<'a> {
        Party { name: self.name, amount, is_counted: self.total > 1 }
    }
}

impl Party<'_> {
    /// For the eye: `1 missionary`, or `horses × 1` where the singular is not sure. Either can be typed.
    pub fn shown(self) -> String {
        const IRREGULAR: [(&str, &str); 6] = [
            ("aries", "ary"),
            ("wolves", "wolf"),
            ("thieves", "thief"),
            ("wives", "wife"),
            ("women", "woman"),
            ("children", "child"),
        ];
        let name = self.name;
        if !self.is_counted || self.amount != 1 {
            return self.to_string();
        }
        if name == "men" {
            return "1 man".into();
        }
        if let Some(one) =
            IRREGULAR.iter().find_map(|(many, one)| Some(format!("1 {}{one}", name.strip_suffix(many)?)))
        {
            return one;
        }
        match name.strip_suffix('s') {
            Some(stem) if stem.is_empty() || stem.ends_with(['e', 'i', 's', 'u']) => format!("{name} × 1"),
            stem => format!("1 {}", stem.unwrap_or(name)),
        }
    }
}

impl<'a> Banks<'a> {
    /// The sides from left to right: as they were declared, unless their names say otherwise.
    pub fn order(&self) -> Vec<usize> {
        let mut order = (0..self.sides.len()).collect_vec();
        if bearing(&self.sides[0]) > bearing(&self.sides[self.sides.len() - 1]) {
            order.reverse();
        }
        order
    }

    pub fn parties_on(&self, side: usize) -> impl Iterator<Item = Party<'a>> {
        self.figures.iter().map(move |figure| figure.party(figure.on[side])).filter(|party| party.amount > 0)
    }

    /// Who crosses between this state and the next.
    pub fn load_to(&self, next: &Self) -> impl Iterator<Item = Party<'a>> {
        let figures = self.figures.iter().zip(&next.figures);
        let gone = figures.map(|(before, after)| before.party(before.on[self.boat] - after.on[self.boat]));
        gone.filter(|party| party.amount > 0)
    }

    /// Those on a side with commas between, or `None` if it is empty.
    pub fn roll_of(&self, side: usize) -> Option<String> {
        Some(self.parties_on(side).map(Party::shown).join(", ")).filter(|roll| !roll.is_empty())
    }
}

/// -1 for a name that says left, 1 for one that says right, and otherwise 0.
fn bearing(side: &str) -> i8 {
    const LEFT: [&str; 9] =
        ["left", "west", "links", "gauche", "izquierda", "sinistra", "왼편", "왼쪽", "左"];
    const RIGHT: [&str; 9] =
        ["right", "east", "rechts", "droite", "derecha", "destra", "오른편", "오른쪽", "右"];
    let side = ["bank", "side", "shore", "岸"]
        .iter()
        .fold(side.to_lowercase(), |side, noun| side.replace(noun, "_"));
    let says = |words: [&str; 9]| side.split('_').any(|part| words.contains(&part));
    i8::from(says(RIGHT)) - i8::from(says(LEFT))
}

/// As JSON has it.
impl fmt::Display for Party<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_counted {
            write!(out, "{} {}", self.amount, self.name)
        } else {
            write!(out, "{}", self.name)
        }
    }
}

/// With `#`, its parties are as JSON has them.
impl fmt::Display for Banks<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_plain = out.alternate();
        let sides = self.sides.iter().enumerate().map(|(side, name)| {
            let boat = if side == self.boat { " (boat)" } else { "" };
            let roll =
                self.roll_of(side).map(|roll| if is_plain { self.parties_on(side).join(", ") } else { roll });
            format!("{name}{boat}: {}", roll.as_deref().unwrap_or("nobody"))
        });
        sides.chain(self.variables.iter().map(NamedDatum::to_string)).format(" | ").fmt(out)
    }
}
