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

/// Its tubes are interchangeable, or that is spoiled in one small way.
pub fn tubes(dice: &mut Dice) -> String {
    let test = "«tube[to] == []|tube[to] == []|top(tube[to]) == top(tube[from])|top(tube[to]) >= top(tube[from])|has_room(to)|count(t in 1..3: tube[t] == []) > 0|from < to|len(tube[1]) > 0|any(t in 1..3: top(tube[t]) == 1)|has_room(2)»";
    let template = format!(
        "var tube[t in 1..3]: stack(«2|2|2|2|t / 3 + 2») of «1..3|1..3|1..3|1..3|t / 3 - 1..3» = «[[1, 2], [2, 1], []]|[[], [3, 1], [2]]|[[1], [2, 3], [1]]»
        def has_room(t) = len(tube[t]) < 1
        move drop(from in 1..3, to in «1..3|1..len(tube)|1..3|2..3») if «|from != to and »({test} or {test}) «||cost top(tube[from])|cost to» {{
            let ball = top(tube[from]); pop tube[from]; push tube[to], ball«|||; for t in 1..3 if has_room(t) {{ swap tube[t], tube[from] }}»
        }}
        «|||for t in 1..3: forbid tube[t] == [2, 2]|forbid tube[3] == [1, 3]»
        goal «all(t in tube: t == [] or all(ball in t: ball == top(t)))|any(t in 1..3: tube[t] == [1, 3])|tube[2] == [1, 2]|list(t in 1..3: len(tube[t])) == [0, 1, 2]|count(t in tube: t == []) == 0»"
    );
    statements(dice, &template)
}
