//! Graphs.

use itertools::Itertools;

use crate::properties::dice::Dice;

/// Their alphabetical order is neither this one nor that of their bytes.
const NAMES: [&str; 9] = ["S", "G", "b", "A", "10", "C", "9", "\"a b\"", "D"];

/// With many ties, and a heuristic that is often admissible but seldom consistent.
pub fn graph(dice: &mut Dice) -> String {
    let names = &NAMES[..dice.roll(3, NAMES.len())];
    let mut text = format!("nodes {}\n", names.join(", "));
    let costs = dice.pick(&["«1|2|3|4|7»", "«1|2|3|5»", "«0|1|2»", "«0.1|0.2|0.3|1.5»", ""]);
    for _ in 0..dice.roll(2, 2 * names.len()) {
        let edge = format!("{} «->|->|-» {} {costs}\n", dice.pick(names), dice.pick(names));
        text += &dice.fill(&edge);
    }
    let estimates = dice.pick(&["«0|1|2|3»", "«0|0|1|4|6»", "«0|0.1|0.2|0.5»", "«0|1|-1»"]);
    let given =
        names.iter().filter(|&&name| name != "G").map(|name| format!("{name}: {estimates}")).join(", ");
    text + &dice.fill(&format!(
        "«|||goal G, b»\n«|||start b, S»\n«|heuristic {given}|heuristic {given}|heuristic {given}»\n"
    ))
}
