//! Random custom puzzles.

use super::{BALLAST, statements};
use crate::properties::dice::Dice;

const NODES: usize = 7;

/// A puzzle with a `heuristic`, which may be inadmissible, inconsistent or faulty.
pub fn guided_puzzle(dice: &mut Dice) -> String {
    if !dice.one_in(4) {
        return network(dice);
    }
    let heuristic = "heuristic «0|2 - x|if lit then 0 else 1|abs(a[1] - 2)|3 * a[y]|z|2 / (2 - x)»";
    machine(dice) + &statements(dice, heuristic)
}

/// Variables, and moves that do all sorts of things to them. Their domains may be far larger than
/// the values that they take.
pub fn machine(dice: &mut Dice) -> String {
    let may_fault = dice.one_in(3);
    // None faults at the start, where `x` is 0, since in a rule that would be an error in the file.
    let risky = if may_fault { "|a[x + 1]|2 / (2 - x)|x + 1" } else { "" };
    let risky_cost = if may_fault { "|cost z" } else { "" };
    let cost =
        dice.pick(&[String::new(), String::new(), format!("«|cost 0|cost 2|cost x|cost i{risky_cost}»")]);

    let number = format!("«1|2|i|x|y|a[1]|a[2]|a[y]|a[i]|abs(z){risky}»");
    let condition = format!(
        "«lit|not lit|{number} «==|!=|<|>=» {number}|z «<|==» 0|count(j in 1..2: a[j] == x) == 0|x + y < 4»"
    );
    let effect = format!(
        "«x = {number}|x = (x + 1) % 3|y = 3 - y|z = «-z|x - 1|max(-1, z - 1)»|a[i] = {number}|a[y] = {number}|swap a[1], a[2]|swap x, a[«i|y»]|lit = {condition}|let t = {number}; x = a[i]; a[i] = t|a = [a[2], x]»"
    );
    let guard = format!("«|if {condition}|if {condition} «and|or» {condition}»");
    let body = format!(
        "«{effect}|{effect}|if {condition} {{ {effect} }} else {{ {effect} }}|x = min(2, x + i); lit = not lit»"
    );
    let step = format!("(i in 1..2) {guard} {cost} {{ {body} }}");
    let tested = format!("«x|a[y]{risky}»");
    // `idle` makes more moves than a word has bits, or too many for tables.
    let template = format!(
        "var x: «0..2|0..2|0..2|-3..9|0..1000» = 0
        {BALLAST}
        var y: 1..2 = «1|1|1|any of [2, 1]»
        var z: «-1..1|-1..1|-20..5|-300..300|-9223372036854775807..9223372036854775807» = 0
        var a[1..2]: 0..2 = «[«0|1», 2]|[«0|1», 2]|[«0|1», 2]|any of [[0, 2], [1, 1]]|any of 1..2»
        var lit: bool = false
        «|||||||||||move idle(k in 1..«70|70|300») if x == 2 and y == 2 and not lit {{ a[1] = k % 3 }}»
        move first{step}
        «|move second{step}|move second{step}|move second{step}»
        «|move third{step}|move third{step}»
        «|move fourth{step}»
        «|||forbid x == 1 and a[1] == 2|require a[y] > 0 or not lit|forbid {tested} == 1 and lit»
        goal «x == 2 and lit|a == [2, «0|1»]|a == [2, 1] and x == «0|1» and y == 1 and z == 0 and not lit|sum(a) == x + 1|z < 0 and x > 0|{tested} == 1 and y == 2»"
    );
    statements(dice, &template)
}

/// One goal state and moves that can be reversed, which is searched from both ends.
pub fn permutation(dice: &mut Dice) -> String {
    statements(
        dice,
        "«||var pad[1..«3|14|15»]: 0..15 = 9\ngoal all(i in 1..len(pad): pad[i] == 9)»
        var a[1..4]: «0..3|0..3|-2..3|0..11» = «[1, 0, 3, 2]|[3, 2, 1, 0]|[0, 0, 2, 3]|[2, 0, 1, 3]|any of [[0, 0, 2, 3], [1, 0, 3, 2]]»
        «move trade(i in 1..3) «|if a[i] == 0|if a[i] > a[i + 1]» { swap a[i], a[i + 1] }|move flip(n in 2..4) { for i in 1..n / 2 { swap a[i], a[n + 1 - i] } }»
        «|move turn { a = [a[2], a[3], a[4], a[1]] }|move reset if a[1] != 3 { a[2] = 1 }|move bump if a[4] < 3 { a[4] += 1 }»
        «||forbid a[1] == 3 and a[4] == 1»
        goal a == [0, 1, 2, 3]",
    )
}

/// Any small directed graph, with any costs and any `heuristic`.
pub fn network(dice: &mut Dice) -> String {
    let estimate = dice.pick(&["«0|0|1|2»", "«0|0|0|4|9»", "«0|0|-9|-1|1»"]);
    let estimates = [estimate; NODES].join(", ");
    let mut template = format!(
        "var spot: 1..{NODES} = «1|1|1|any of [3, 1, 2]»
        param guess = [{estimates}]
        heuristic guess[spot]«||||||| + 1 / (spot - «3|5»)»
        goal spot >= {NODES}«| - 1»\n"
    );
    for from in 1..=NODES {
        for to in 1..=NODES {
            let step = format!("move m{from}{to} if spot == {from} cost «1|0|1|2|3|7» {{ spot = {to} }}");
            // Long jumps ahead are rarer, or most solutions would be one step long.
            let no_step = if to > from + 2 { "|||||" } else { "||" };
            if to != from {
                template += &format!("«{no_step}{step}»\n");
            }
        }
    }
    // A puzzle needs at least one move.
    template += "move back if spot == 2 cost 2 { spot = 1 }";
    statements(dice, &template)
}

/// States that lie close together, among far too many for an array.
pub fn clustered(dice: &mut Dice) -> String {
    let template = "var x: 0..2 ^ 40 = «0|50|1000|any of [1000, 50]»
        move up(n in «1..2|[1, 3]|2..4») if x % 100 < 90 { x += n }
        goal x % 100 == «41|77|99»";
    statements(dice, template)
}

/// A variable of more values than tables take, and a move for each of them.
pub fn many_names(dice: &mut Dice) -> String {
    let test = "«at == n - «1|7»|n == next[at]|n in near[at]|abs(at - n) «==|<=|<» «1|2»|abs(next[n] - next[at]) == 3|n - at == 2|5 - at == 0 - n|at in [n - 1, n + 4]|partial[at] == n|count(i in 1..3: digit[n, i] != digit[at, i]) «==|<=» 1|count(i in 1..3: digit[n, i] == digit[at, i]) «>=|==» 2»";
    let other = "«at != n|at < 200|at % 3 > 0|6 / (at - 9) < 6|partial[at] > 0»";
    let template = format!(
        "param next[n in 1..300] = n * «7|11» % 300 + 1
        param near[n in 1..300, j in 1..2] = (n + j * j) % 300 + 1
        param digit[n in 1..300, i in 1..3] = n / 7 ^ (i - 1) % 7
        param partial[n in 1..«20|300»] = n + 2
        var at: 1..300 = 1
        move go(n in 1..300) if «{test}|{test}|{test} «and|or» {test}|{other} and {test}|{test} and {other}» {{ at = n }}
        «|move back if at > 5 {{ at -= 5 }}»
        goal at == 299"
    );
    statements(dice, &template)
}
