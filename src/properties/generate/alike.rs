//! Random puzzles with interchangeable things, most of them spoiled in one small way.

use super::{stacks, statements};
use crate::properties::dice::Dice;

pub fn alike(dice: &mut Dice) -> String {
    let generate = dice.pick(&[counters, counters, pairs, pegs, carrying, pieces, stacks::tubes]);
    generate(dice)
}

fn counters(dice: &mut Dice) -> String {
    let test = "«x[i] < 3|x[i] != x[j]|x[i] < x[j]|count(k in 1..3: x[k] == 0) > 0|x[i] + x[j] + turn < 5|any(k in 1..3: 2 / x[k] == 1)|all(k in 1..3: x[k] > 0 and 3 / x[k] > 0)|max(x) > x[i]|x[turn + 1] > 0|i < j|x[1] != 2»";
    let effect = "«x[i] = (x[i] + 1) % 4|x[i] += 1|swap x[i], x[j]; turn = 1 - turn|x[i] = x[j]; x[j] = 0|x[j] = 0; x[i] = x[j]|let rest = sum(x) - x[i]; x[i] = rest % 4|for k in 1..3 if k != i { x[k] = 3 - x[k] }|for k in 1..3 { x[k] = max(x[k], x[i] - 1) }|for k in 1..3 { x[i] = (x[i] + x[k]) % 4 }|for k in 1..3 { require x[k] != 2; turn = 1 / (x[k] + 1 - turn) }|while x[i] > 1 { x[i] -= 1; turn = 1 }|x[i] = i|let old = x; x[i] = 0; for k in 1..3 if old[k] == 2 { x[k] = old[i] }|let next = x[i] + 1; x[i] = 0; require all(k in 1..3: x[k] != next); x[j] = next % 4|x[i] = 3 - x[i]; let new = x[i]; require any(k in 1..3: 2 / new == x[k] + turn)|x[i] = 2 - x[i] % 3; require 2 / x[i] not in x|var own = x[i]; if turn == 1 { own = x[j] }; x[j] = 3 - own»";
    let cost = "«||||cost 2|cost x[i]|cost 1 + turn|cost if i == 3 then 2 else 1»";
    let template = format!(
        "var x[i in 1..3]: 0..«3|3|3|3|3|3 + i / 3» = «0|1|[1, 0, 1]|[2, 1, 0]|any of [0, 1]»
        var turn: 0..1 = 0
        move first(i in 1..3, j in «1..3|1..3|i..3») if {test} «||and {test}|or {test}» {cost} {{ {effect} }}
        «|move second(i in 1..3, j in 1..3) if {test} {cost} {{ {effect} }}»
        move third(i in «1..3|1..3|1..3|1..2») {cost} {{ x[i] = (x[i] + «1|3») % 4 }}
        «||||for i in 1..3: forbid x[i] == 2 and turn == 1|forbid sum(x) == 7|forbid x[2] == 3|for i in 1..3: require x[i] != 3 or 1 / turn == 1»
        goal «all(i in 1..3: x[i] == 3)|all(i in 1..3: x[i] == 2) and turn == 0|distinct(x) and min(x) == 1|sum(x) == 8|x[1] == 3 and turn == 1|x == [3, 3, 2]|any(i in 1..3: x[i] == 3 or x[i] + turn > 0 and 1 / (x[i] + 2 * turn - 4) > 1)|x[1] < x[2] and x[2] < x[3]»"
    );
    statements(dice, &template)
}

fn pairs(dice: &mut Dice) -> String {
    let template = "
        var floor[i in 1..6]: 1..«2|2|3» = «1|[1, 1, 2, 1, 1, 2]|[1, 2, 2, 1, 2, 2]»
        var lift: 1..2 = 1
        move ride(a in 1..6, b in a..6) if floor[a] == lift and floor[b] == lift «|||cost if a == 5 then 2 else 1|cost if a > 3 then 2 else 1» {
            lift = 3 - lift; floor[a] = lift; floor[b] = lift
        }
        for i in «1..3|1..3|1..3|1..2»: forbid floor[3 + i] != floor[i] and any(j in 1..3: floor[j] == floor[3 + i])
        goal «all(i in 1..6: floor[i] == 2)|all(i in 1..6: floor[i] == 2) and lift == 2|floor[1] == 2 and floor[5] == 1|count(i in 1..3: floor[i] == 2) == 2»";
    statements(dice, template)
}

/// Its values are alike, and not its slots.
fn pegs(dice: &mut Dice) -> String {
    let template = "
        var peg[1..3]: «1..4|1..4|[2, 4, 1, 3]|1..5» = «1|[1, 2, 2]|[4, 3, 1]»
        «|||var ballast: 0..2 ^ «20|60» = 5»
        move carry(disc in 1..3, to in 1..4) if all(less in 1..disc - 1: peg[less] != peg[disc] and peg[less] != to) «||||and abs(peg[disc] - to) < 3|and (disc > 1 or to != 2)» «||cost disc|cost to|cost if to == 4 then 0 else 1» {
            peg[disc] = to«||||; require peg[disc] != 2 or peg[3] != 2|; if peg[2] == 3 { peg[1] = 4 }|; let other = peg[2]; peg[2] = to; peg[3] = other»
        }
        «|||move copy { peg[1] = peg[3] }|forbid peg[1] == peg[3] and peg[2] == 4|forbid peg[2] == 1 + peg[3]»
        goal «peg == [4, 4, 4]|peg == [4, 4, 4]|distinct(peg)|peg[3] == 4|peg == [4, 3, 4]»";
    statements(dice, template)
}

/// A variable points at one of the things that are alike.
fn carrying(dice: &mut Dice) -> String {
    let template = "
        var room[1..3]: 0..2 = «1|[1, 2, 1]»
        var robot: 1..2 = 1
        var hand: 0..3 = 0
        move go «|cost 2|cost if hand == 0 then 1 else 2|cost 1 + hand / 3» { robot = 3 - robot }
        move pick(ball in 1..3) if hand == 0 and room[ball] == robot { hand = ball; room[ball] = 0 }
        «move drop «if hand != 0|if hand != 0|if hand > 1|» { room[hand] = robot; hand = 0 }|move drop(ball in 1..3) if hand == ball { room[ball] = robot; hand = 0 }|move drop if hand != 0 { hand = hand % 3 + 1; room[hand] = robot; hand = 0 }»
        goal «room == [2, 2, 2]|room == [2, 2, 2] and robot == 1|room[2] == 2|hand == 3 and robot == 2»";
    statements(dice, template)
}

fn pieces(dice: &mut Dice) -> String {
    let drawing = dice.pick(&["AB.\nC..", "AAB\n.C.\nD..", "AA.\nBB.\nC..", "AB.\nAB.\n.CC"]);
    let template = "
        param pieces = list(v in symbols if v != \".\": v)
        var at[v in pieces] = cells(v)[1]
        def covers(v, p) = p - at[v] + cells(v)[1] in cells(v)
        def free(p, v) = p in grid and not any(u in pieces if u != v: covers(u, p))
        move slide(v in pieces, d in «directions|[right, down]») if all(p in cells(v): free(p - cells(v)[1] + at[v] + d, v)) «||cost len(cells(v))|cost if v == \"B\" then 2 else 1» { at[v] += d }
        goal «at[\"C\"] == (0, 1)|at[\"A\"] == (1, 1)|any(v in pieces: at[v] == (height - 1, 2))|all(v in pieces: at[v] != (0, 0))»";
    format!("grid \"\"\"\n{drawing}\n\"\"\"\n{}", statements(dice, template))
}
