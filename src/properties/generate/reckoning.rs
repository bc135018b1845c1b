//! Random puzzles that use every operation, on numbers near 0 and near overflow.

use super::statements;
use crate::properties::dice::Dice;

const FAR: &str = "«9223372036854775807|-9223372036854775807|4611686018427387904|3037000500|2147483647»";

fn number(dice: &mut Dice, depth: usize) -> String {
    if depth == 0 {
        return dice.fill(&format!("«x|x|y|y|w|w|i|2|-3|a[2]|b[1, 2]|«{FAR}|7|0»»"));
    }
    let [one, other] = [(); 2].map(|()| {
        let depth = dice.roll(0, depth - 1);
        number(dice, depth)
    });
    let test = condition(dice, depth - 1);
    let forms = [
        format!("({one} «+|-|*» {other})"),
        format!("({one} «/|%» «{other}|3|-2|(y + 1)»)"),
        format!("(«{one} ^ «2|y»|2 ^ {one}|-{one}»)"),
        format!(
            "«abs({one})|sqrt({one})|gcd({one}, {other})|lcm({one}, {other})|min({one}, {other})|max({one}, {other}, 1)»"
        ),
        format!("«min|max|sum»(k{depth} in 1..3 if a[k{depth}] «<|>» {one}: k{depth} + {other})"),
        format!("(if {test} then {one} else «{other}|if y == 1 then 5 else {other}»)"),
        format!("«a|primes|[x, 4, y + w]|[y, x]»[«{one}|{one} % 3 + 1|y + 1»]"),
        format!("«b|ragged»[«{one}|{one} % 2 + 1», «{other} % 2 + 1|y + 1»]"),
        format!("«row|column»(«clockwise((x, {one}))|({one}, {other}) «+|-» (1, y)|{one} * (x, 2)»)"),
        format!("distance(({one}, x), (y, {other}))"),
    ];
    let form = dice.pick(&forms);
    dice.fill(&form)
}

fn condition(dice: &mut Dice, depth: usize) -> String {
    let [one, other] = [(); 2].map(|()| number(dice, depth));
    let test = format!("«{one} «==|!=|<|<=|>|>=» {other}|{one} in «primes|0..2|a»»");
    dice.fill(&format!("«{test}|{test}|not ({test})|({test} «and|or» {test})»"))
}

fn effect(dice: &mut Dice, depth: usize) -> String {
    let (value, test) = (number(dice, 2), condition(dice, 1));
    let mut forms = vec![
        format!("x = {value} % 5 - 2"),
        format!("«y|a[y + 1]|a[i]|b[i, y % 2 + 1]|b[y % 2 + 1, 1]» = {value} % «3|3|3|4»"),
        format!("w = «[-5, 0, 9][y + 1]|if {test} then 9 else -5»"),
        "y += 2; if y > 2 { y -= 3 }".into(),
        "swap «y|a[1]|a[y + 1]», «a[i]|a[3 - y]|b[1, y % 2 + 1]»".into(),
        format!("require {test}"),
        format!("if {test} {{ y = {value} % 3 }}"),
    ];
    if depth > 0 {
        let [one, other] = [(); 2].map(|()| effect(dice, depth - 1));
        forms.extend([
            format!("if {test} {{ {one} }}«| else {{ {other} }}| else if y == 1 {{ {other} }} else {{ x = 0 }}»"),
            "if true { var ok = true; for k in 1..3 { if a[k] «==|>» y { ok = false } }; require «ok|not ok» }".into(),
            "if true { var n = 0; for k in 1..3 { if a[k] «==|<» y «|or a[k] == i» { n += 1 } }; «require n == 0|y = n % 3» }".into(),
            format!("if true {{ var n = 0; var m = y; while n < «2|y|i» {{ {one}; swap n, m; m += 1; swap n, m }}; y = m }}"),
            format!("if true {{ var t[k in 1..3] = a[k]; t[y + 1] = {value}; {one}; y = t[x % 3 + 1] % 3 }}"),
        ]);
    }
    let form = dice.pick(&forms);
    dice.fill(&form)
}

pub fn reckoning(dice: &mut Dice) -> String {
    let mut template = String::from(
        "param primes = [2, 3, 5]
        param ragged = [[4, -1], [300, 2, 7]]
        var x: «-2..2|-2..2|-2..1|-400..400» = -1
        var y: «0..2|0..2|[2, 0, 1]» = 0
        var w: «-5..9|[9, 0, -5]|-9223372036854775807..9223372036854775807» = -5
        «|||var pad[1..«9|300»]: 0..127 = 1»
        var a[k in 1..3]: «0..2|0..2|0..k + 1|[1, 2, 0]» = [0, 2, 1]
        var b[1..2, 1..2]: 0..2 = 1
        move count { y = (y + 1) % 3 }\n",
    );
    for name in ["first", "second"] {
        let (guard, cost, effects) = (condition(dice, 1), number(dice, 1), effect(dice, 1));
        template += &format!(
            "move {name}(i in 1..2) «|if {guard}» «|||cost abs({cost})|cost {cost}» {{ {effects} }}\n"
        );
    }
    // Nothing is evaluated at the start, where a fault would be an error in the file.
    let [rule, goal] = [(); 2].map(|()| format!("y > 0 and any(i in 1..1: {})", condition(dice, 1)));
    statements(dice, &format!("{template}«||forbid {rule}»\ngoal {goal}"))
}
