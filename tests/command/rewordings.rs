//! The same puzzle in other words has the same answers and counts.

use serde_json::Value;

use crate::support::*;

fn work(text: &str, command: &str) -> [Value; 3] {
    let run = on(text, command).exits(0);
    let stats = &run.json()["stats"];
    [run.each("moves").remove(0), stats["generated"].clone(), stats["expanded"].clone()]
}

#[test]
fn a_wider_domain_changes_no_count_even_where_a_rare_move_leaves_the_usual_range() {
    let jugs = |domain: &str| {
        format!(
            "param cap = [47, 43, 37]
            var jug[i in 1..3]: {domain} = 0
            var prize: {domain} = 0
            move fill(i in 1..3) {{ jug[i] = cap[i] }}
            move empty(i in 1..3) {{ jug[i] = 0 }}
            move pour(a in 1..3, b in 1..3) {{ let n = min(jug[a], cap[b] - jug[b]); jug[a] -= n; jug[b] += n }}
            move claim if jug[1] == 20 and jug[2] == 21 and jug[3] == 0 {{ prize = 60 }}
            goal prize == 60"
        )
    };
    assert_eq!(work(&jugs("0..63"), "run --bfs --json"), work(&jugs("0..999999"), "run --bfs --json"));
    let states = |domain| on(jugs(domain), "count --states --json").exits(0).json()["states"].clone();
    assert_eq!(states("0..63"), states("-999999..999999"));
}

#[test]
fn an_if_around_the_effects_is_searched_as_a_guard_is() {
    let hanoi = |step: &str| {
        format!(
            "var peg[1..6]: 1..4 = 1
            def free(d, to) = all(s in 1..d - 1: peg[s] != peg[d] and peg[s] != to)
            move carry(d in 1..6, to in 1..4) {step}
            goal all(d in 1..6: peg[d] == 4)"
        )
    };
    let [guarded, inside] =
        ["if free(d, to) { peg[d] = to }", "{ if free(d, to) { peg[d] = to } }"].map(hanoi);
    assert_eq!(work(&guarded, "run --json"), work(&inside, "run --json"));
}

#[test]
fn a_long_table_has_the_values_and_the_faults_of_its_formula() {
    let table = |formula: &str| {
        format!("param t[i in 1..100] = {formula}\nvar x: 0..9999 = 0\nmove m {{ x = sum(t) }}\ngoal x > 0")
    };
    on(table("if i % 2 == 0 then i else min(k in 1..3 if k <= i: -k)"), "run").exits(0).says("2402");
    on(table("len(list(k in 1..i: k))"), "run").exits(0).says("5050");
    on(table("if i % 2 == 0 then i else -1"), "run").exits(0).says("2500");
    on(table("100 / (i - 70)"), "run").exits(2).says("zero");
    let lists = "param a[k in 0..2] = 10 * k\nparam b = [7, 8, 9]\n";
    on(lists.to_owned() + &table("(if i <= 50 then a else b)[1]"), "run").exits(0).says("850");
    let own_domains = "var jug[i in 1..64]: 0..i = i\nmove m { jug[9] = 0 }\ngoal jug[9] == 0";
    on(own_domains, "run").exits(0);
}

#[test]
fn a_rule_in_place_of_a_guard_changes_no_count() {
    let walk = |guard: &str, rule: &str| {
        format!(
            "grid \"\"\"\n#######\n#S..#E#\n#.#...#\n#######\n\"\"\"
            var me = find(\"S\")
            move walk(d in directions) {guard} {{ me += d }}
            {rule}
            goal grid[me] == \"E\""
        )
    };
    let [guarded, ruled] = [walk("if grid[me + d] != \"#\"", ""), walk("", "forbid grid[me] == \"#\"")];
    assert_eq!(work(&guarded, "run --bfs --json"), work(&ruled, "run --bfs --json"));
}
