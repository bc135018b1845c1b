//! Corners of the language, each stated by the file's own `expect` lines.

use crate::support::*;

#[track_caller]
fn holds(text: &str) {
    let run = on(text, "test --json").exits(0);
    assert_ne!(run.json()["passed"], 0);
}

#[test]
fn expressions_mean_what_the_reference_says() {
    let truths = [
        "-7 / 2 == -4 and 7 / -2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
        "-2 ^ 2 == -4 and 2 ^ 3 ^ 2 == 512 and (-1) ^ 101 == -1 and 10 - 3 - 2 == 5 and 1_000 == 1000",
        "not 1 == 2 and (true or false and false)",
        "(if false then 1 / 0 else if true then 2 else 3) == 2 and (true or 1 / 0 == 1)",
        "[[1, 2], [3]][1, 2] == 2 and [[1, 2], [3]][2][1] == 3 and len([[1], [2, 3]][x + 1]) == 2",
        "sum(i in [1, 5], j in 1..i if j != 2: j) == 14 and count(b in bool: b) == 1 and max(3, 9, 4) == 9",
        "all(i in 1..2: i == 1 or [7][i - 1] == 7) and [1, 2] != [1, 2, 3]",
    ];
    for truth in truths {
        holds(&format!("var x: 0..1 = 0\nmove up {{ x = 1 }}\ngoal x == 1 and ({truth})\nexpect steps 1"));
    }
}

#[test]
fn a_file_may_be_typed_loosely() {
    holds(
        "Entities: farmer, fox, chicken and grain\nSides: near, far\nCapacity = 2\nFox eats chicken unless farmer.\nChicken eats grain when farmer is not present.\nexpect steps 7",
    );
    holds(
        "var x: 0..9 = 0\nmove up\n  if x < 9 and # why\n  true\n  cost 2\n{\n  if x > 3 { x += 2; x -= 1 }\n  else\n  { x += 1 }\n}\ngoal x == (4 +\n 1);\nexpect cost 10",
    );
}

#[test]
fn keywords_are_names_too() {
    holds(
        "entities key, move, heuristic\nboat capacity 2\nheuristic rows\nkey eats move unless heuristic\ngoal count(all on right) == 3\nexpect steps 3",
    );
    holds(
        "var row: 0..2 = 0\nvar count: 0..2 = 0\ndef at(r, c) = row == r and count == c\nmove wall if row < 2 { row += 1; count = row }\ngoal at(2, 2)\nexpect steps 2",
    );
}

#[test]
fn the_state_may_choose_an_element_a_row_or_a_member() {
    holds(
        "enum c = red, blue\nvar at: c = red\nvar n[c, 1..2]: 0..3 = [[1, 2], [3, 0]]\nmove turn { swap n[at], n[blue]; at = blue }\ngoal n[red] == [3, 0]\nexpect steps 1",
    );
    holds(
        "entities box[1..3], man\nboat capacity 2\nman rows\nvar due: 1..3 = 3\nin boat: require leaving right or box[due] present\neach crossing { if leaving left { due = max(1, due - 1) } }\nexpect steps 5\nexpect optimal solutions 1",
    );
}

#[test]
fn moves_to_one_state_count_once_at_the_least_cost() {
    let text = "var x: 0..1 = 0\nmove dear cost 5 { x = 1 }\nmove cheap cost 2 { x = 1 }\ngoal x == 1\nexpect solutions 1\nexpect cost 2";
    holds(text);
    assert_eq!(on(text, "run --bfs --json").each("moves")[0][0], "cheap");
}

#[test]
fn states_may_be_wider_than_a_word() {
    holds(
        "entities sheep[1..70], man\nboat capacity 2\nman rows\ngoal sheep[1], sheep[70] on right\nexpect steps 3",
    );
    holds(
        "var bit[1..130]: bool = false\nmove set(i in [1, 65, 130]) { bit[i] = not bit[i] }\ngoal bit[1] and bit[130]\nexpect steps 2\nexpect states 8",
    );
}

#[test]
fn a_huge_boat_is_no_obstacle_where_its_passengers_are_interchangeable() {
    holds("entities p[1..60]\nboat capacity 30\nanyone rows\nexpect steps 5\nexpect states 2 ^ 61 - 2");
    holds(
        "entities h[1..11], w[1..11]\nboat capacity 7\nanyone rows\nfor i in 1..11: h eats w[i] unless h[i]\ngoal w on right, h on left\nexpect steps 3",
    );
}

#[test]
fn a_fault_in_a_search_shows_the_moves_that_lead_to_it() {
    let text = "var x: 0..3 = 3\nmove down if 6 / x > 0 { x -= 1 }\ngoal x > 3";
    for command in ["run --bfs", "run --idastar", "run --all", "count --states", "compare"] {
        on(text, command)
            .exits(2)
            .says("division by zero")
            .says("on trying `down` after 3 moves: down; down; down");
    }
    assert_eq!(on(text, "run --json").json()["status"], "error");
    on("var x: 0..2 = 0\nmove up if x < 2 cost 2 ^ 62 { x += 1 }\ngoal x == 2", "run")
        .exits(2)
        .says("total cost");
}

#[test]
fn a_river_whose_rules_miss_one_person_must_say_who_rows() {
    let river = "entities farmer, wolf, goat, cabbage\nboat capacity 2\n\
                 forbid wolf present and goat present and farmer absent\ngoat eats cabbage if goat alone";
    on(river.replace("goat eats cabbage if goat alone", ""), "run").exits(2).says("`farmer rows`");
    on(river, "run").exits(2).says("`farmer rows`");
    for settled in ["farmer rows", "anyone rows", "in boat: require farmer present"] {
        on(format!("{river}\n{settled}"), "run").exits(0);
    }
}

#[test]
fn a_limit_on_weight_is_not_taken_for_seats() {
    let river = "entities man(weight: 80), 2 boys(weight: 40)\nanyone rows\nboat capacity 80";
    for river in [river, &river.replace("man(", "dog, man("), &river.replace("t: 80", "t: 90")] {
        on(river, "run").exits(2).says("`by weight`");
    }
    assert_eq!(on(format!("{river} by weight"), "run --json").exits(0).each("steps"), [5]);
}

#[test]
fn a_range_that_counts_down_is_an_error_and_one_that_is_only_empty_is_not() {
    let check = |range: &str| {
        let effects = format!("for j in 1..n {{ for i in {range} {{ x = i }} }}");
        on(format!("param n = 4\nvar x: 0..4 = 0\nmove m {{ {effects} }}\ngoal x == 1"), "check")
    };
    for range in ["4..2", "n..1", "n - 1..0", "n..2", "3..-1", "1..2, k in 3..1", "1..2 if x in 4..2"] {
        check(range).exits(2).says("counts upwards");
    }
    for range in ["1..0", "9..n", "j..1", "n + 2..3"] {
        check(range).exits(0);
    }
}

#[test]
fn lists_whose_indices_differ_can_be_chosen_between_but_not_then_indexed() {
    let choosing = |goal: &str| {
        format!(
            "param a[k in 0..2] = 10 * k\nparam b = [7, 8, 9]\nvar x: 0..1 = 0\nmove up {{ x = 1 }}
            def chosen = if x == 0 then a else b\ngoal {goal}\nexpect steps 1"
        )
    };
    holds(&choosing("sum(chosen) == 24 and chosen == b"));
    on(choosing("chosen[1] == 7"), "run").exits(2).says("lists whose indices differ");
}
