//! Random puzzles with stacks, texts, ragged lists and binders that the state decides.

use super::statements;
use crate::properties::dice::Dice;

pub fn stacks(dice: &mut Dice) -> String {
    let stack = "«pile|peg[1]|peg[i]|peg[at]|peg[3 - i]»";
    let number =
        format!("«i|at|top({stack})|{stack}[«1|2|at»]|len({stack}) % 2 + 1|gcd(at, 2 * i)|lcm(i, 1)»");
    let test = format!(
        "«{number} «==|!=|<» {number}|{stack} «==|!=» «[]|[1]|[at, 2]|pile|roads[at]»|{number} in {stack}|distinct({stack})|all(x in {stack}: x <= i)|any(k in 1..len({stack}): k == at)|distinct(k in at..2: k % i)|sum({stack}) > 2»"
    );
    let effect = format!(
        "«push {stack}, {number}|push {stack}, {number}|pop {stack}|push peg[i], top(pile); pop pile|swap pile, {stack}|{stack} = «[]|[i, at]|peg[2]|roads[i]|list(k in 1..len(pile) - 1: pile[k + 1])»|at = {number}|while len(pile) > i {{ pop pile }}|for x in {stack} {{ at = x }}|var copy: stack(2) of 1..2 = pile; push copy, i; peg[1] = copy»"
    );
    let step =
        format!("(i in «1..2|1..at|at..2|roads[at]|pile») «|if {test}» «|||cost {number}» {{ {effect} }}");
    let template = format!(
        "param roads = [[2], «[1, 2]|[]»]
        var pile: stack(2) of «1..2|[2, 1]» = «[]|[2]|[1, 2]|any of [[1], [], [1]]»
        var peg[1..2]: stack(2) of «1..2» = «[]|[[1], []]|[[2, 1], [1]]»
        var at: 1..2 = 1
        move turn {{ at = 3 - at }}
        move first{step}
        «|move second{step}|move second{step}»
        «|move third{step}»
        «|||forbid len(pile) == 2 and at == 2|require at == 1 or distinct(peg[2])»
        goal at == 2 and any(i in 1..2: {test})"
    );
    statements(dice, &template)
}

pub fn words(dice: &mut Dice) -> String {
    let test = "«count(i in 1..len(word): next[i] != word[i]) «==|<=» 1|next[1] == word[len(word)]|len(next) != len(word)|any(c in word: c in next)|distinct(c in next: c) and next[2] != word[2]»";
    let template = format!(
        "param words = [\"cat\", \"cot\", \"dot\", \"tot\", \"«dog|dots|tác»\", \"«tag|act»\"]
        var word: words = \"cat\"
        move to(next in words) if {test} «|and {test}» «|cost len(word)» {{ word = next }}
        goal «word == \"tot\"|word[1] == \"d\"|len(word) == 4»"
    );
    statements(dice, &template)
}

pub fn errands(dice: &mut Dice) -> String {
    let row = "«.|.|#»".repeat(3);
    let template = format!(
        "grid \"\"\"
        a{row}b
        .{row}«.|#»
        H{row}c
        \"\"\"
        param stops = cells(\"Habc\")
        var at: «stops|grid» = find(\"H\")
        var done[p in stops] = false
        move go(p in stops) «|if path_length(p, at, \"#«|a»\") < 6» cost path_length(at, p, \"#\") {{ at = p; done[p] = true }}
        goal «all(done)|count(done) == 2»"
    );
    statements(dice, &template)
}
