//! Random puzzles that move different values about, in the many ways that people word them.

use itertools::Itertools;

use super::statements;
use crate::properties::dice::Dice;

pub fn rearranging(dice: &mut Dice) -> String {
    if dice.one_in(3) { row(dice) } else { sliding(dice) }
}

fn shuffled(dice: &mut Dice, length: usize) -> Vec<usize> {
    let mut values = (0..length).collect_vec();
    for last in 1..length {
        values.swap(last, last - dice.roll(0, last));
    }
    values
}

/// Two rows of tiles and a gap. Some of its moves and rules break the parity, or fault.
fn sliding(dice: &mut Dice) -> String {
    let width = dice.roll(2, 3);
    let drawing = shuffled(dice, 2 * width).chunks(width).map(|row| row.iter().join(" ")).join("\n");
    let ways = "«directions|directions|directions|[right, down, left]|[right, down, left, up, down_right]»";
    let cost = "«|||cost 2|cost abs(row(d))»";
    let by_place = format!(
        "var tile[p in grid]: 0..last = number(grid[p])
        «var gap = find(\"0\")\nmove slide(d in {ways}) {cost} {{ «swap tile[gap], tile[gap + d]|tile[gap] = tile[gap + d]; tile[gap + d] = «0|0|0|1»»; gap += d }}|move slide(p in grid, d in {ways}) if tile[p] == 0 {cost} {{ swap tile[p], tile[p + d] }}|move slide(d in {ways}) {cost} {{ var gap = (0, 0); for p in grid if tile[p] == 0 {{ gap = p }}; «swap tile[gap], tile[gap + d]|swap tile[gap], tile[gap + d]|tile[gap + d] = 0» }}»
        «|||||move cheat if tile[(0, 0)] == 1 {{ swap tile[(1, 0)], tile[(1, 1)] }}|require tile[(0, 0)] != 2 or tile[(0, 1)] != 3|forbid 6 / (tile[(0, 0)] - (number(grid[(0, 0)]) + 1) % 4) == 7»
        goal all(p in grid«||| if row(p) == 0»: home(tile[p]) == p)"
    );
    let by_tile = format!(
        "var spot[t in 0..last]: grid = first(t)
        move slide(t in 1..last, d in {ways}) if spot[0] + d == spot[t] {cost} {{ swap spot[0], spot[t] }}
        goal all(t in «0|1|2»..last: spot[t] == home(t))"
    );
    let without_gap = format!(
        "var spot[t in 1..last]: grid = first(t)
        «move slide(t in 1..last, d in {ways}) if all(u in 1..last: spot[u] != spot[t] + d) {cost} {{ spot[t] += d }}|var gap = find(\"0\")\nmove slide(d in {ways}) {{ for t in 1..last {{ if spot[t] == gap + d {{ spot[t] = gap }} }}; gap += d }}»
        «|||require distinct(spot)»
        goal all(t in 1..last: spot[t] == home(t))"
    );
    let rules = dice.pick(&[&by_place, &by_place, &by_tile, &without_gap]);
    let names = "param last = 2 * width - 1
        def home(n) = (n / width, n % width)
        def first(t) = home(sum(p in grid if number(grid[p]) == t: row(p) * width + column(p)))";
    format!("grid \"\"\"\n{drawing}\n\"\"\"\n{}", statements(dice, &format!("{names}\n{rules}")))
}

fn row(dice: &mut Dice) -> String {
    let order = shuffled(dice, 5);
    let step = "«{ a = [a[2], a[3], a[4], a[5], a[1]] }|(i in 1..3) «|cost i» { swap a[i], a[i + 1]; swap a[i + 1], a[i + 2] }|(n in 2..5) «|cost n» { for i in 1..n / 2 { swap a[i], a[n + 1 - i] } }|(i in 1..4) if a[i] == 0 or a[i + 1] == 0 { swap a[i], a[i + 1] }|{ swap a[1], a[2]; lit = not lit }|if a[5] == 4 { lit = true }»";
    let template = format!(
        "var a[1..5]: 0..«4|4|6» = «{order:?}|{order:?}|{order:?}|any of [{order:?}, «[4, 3, 2, 1, 0]|[0, 0, 1, 2, 3]»]»
        var lit = false
        «|||var pad[1..20]: 0..15 = 9»
        move first {step}
        «|move second {step}»
        «|||require a[1] != 4 or not lit|forbid lit and 4 / a[1] == 5»
        goal «a == [0, 1, 2, 3, 4]|a == [0, 1, 2, 3, 4]|a == [0, 1, 2, 3, 4] and lit|a[1] == 0 and a[2] > 2|all(i in 1..4: a[i] < a[i + 1])|all(i in 1..4: abs(a[i] - a[i + 1]) == 1)|count(i in 1..5: a[i] == i - 1) >= «5|3»|a[1] + a[2] + a[3] == 4 and a[4] > a[5]|a == [0, 1, 2, 3, 4] and 1 / a[2] > 0»"
    );
    statements(dice, &template)
}
