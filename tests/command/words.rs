//! Goals and refusals in words: the author's, or those for a common shape.

use serde_json::json;

use crate::support::{Folder, Run, on, puzzle, root};

const BOARD: &str = "grid \"\"\"\n#####\n#S$.#\n# $.E\n\"\"\"\n";

fn verified(text: &str, answer: &str, options: &str) -> Run {
    Folder::new()
        .with("p.puzzle", text)
        .with("answer", answer)
        .run(&format!("verify p.puzzle answer {options}"))
}

#[track_caller]
fn words(text: &str, answer: &str) -> serde_json::Value {
    verified(text, answer, "--json").exits(1).json()["refused"]["words"].clone()
}

#[track_caller]
fn goal_line(text: &str) -> String {
    let run = on(text, "run");
    let line = run.out.lines().find_map(|line| line.strip_prefix("Goal: "));
    line.unwrap_or_else(|| panic!("{}", run.both())).into()
}

#[test]
fn a_goal_of_any_kind_may_have_a_sentence() {
    let puzzles = [
        "var x: 0..1 = 0\nmove up { x = 1 }\ngoal x * x == 1",
        "entities 2 men\nboat capacity 2\nmen row\ngoal men on right",
        "entities 2 men\nboat capacity 2\nmen row\ngoal count(men on right) >= 1",
        "maze \"\"\"\nS.x\n\"\"\"\ngoal \"x\"",
        "maze \"\"\"\nS..\n\"\"\"\ngoal at (0, 2)",
        "S -> T 1\ngoal T",
    ];
    for text in puzzles {
        for gap in [" ", "\n    ", "  # why\r\n\r\n"] {
            assert_eq!(goal_line(&format!("{text}{gap}SAYS \"Get there.\"")), "Get there", "{text}");
        }
    }
}

#[test]
fn a_sentence_follows_the_parameters() {
    let text = "param n = 2\nparam xs = [1, 2, 3]\nvar x: 0..n = 0\nmove up if x < n { x += 1 }\ngoal x == n says \"Climb {n} of {xs}, {not this}\"";
    assert_eq!(goal_line(text), "Climb 2 of 1, 2 and 3, {not this}");
    on(text, "run --set n=1").exits(0).says("Climb 1 of");
    on(text.replace("{n}", "{m}"), "check").exits(2).says("no parameter");
    on(text.replace("{n}", "{x}"), "check").exits(2).says("`x`");
    on("var x = false\nmove up says \" \" { x = true }\ngoal x", "check").exits(2).says("this says nothing");
}

#[test]
fn says_is_still_a_name() {
    on("entities says, goat\nboat capacity 2\nsays rows", "run").exits(0);
    on("var says: 0..1 = 0\nmove m {\nsays = 1\n}\ngoal 1 == says says \"One\"", "run")
        .exits(0)
        .says("Goal: One");
    on("S -> says 1\nsays -> G 1", "run").exits(0);
}

#[test]
fn common_goals_have_words_and_others_their_code() {
    let board = |rest: &str| {
        format!(
            "{BOARD}var me = find(\"S\")\nvar box[p in grid] = grid[p] == \"$\"\nmove m {{ me = (2, 4) }}\n{rest}"
        )
    };
    let counters = |goal: &str| {
        format!(
            "var jug[1..3]: 0..5 = 0\nvar lit[1..2] = true\nvar pile: stack(2) of 1..2 = []\nmove m {{ jug[1] = 1 }}\ngoal {goal}"
        )
    };
    let goals = [
        (board("goal all(p in cells(\".\"): box[p])"), "every box on a target"),
        (board("goal box[1, 3]"), "a box on every target"),
        (board("goal not any(box)"), "no box left"),
        (board("goal count(box) == 1"), "just one box"),
        (board("goal grid[me] == \"E\""), "reach E"),
        (board("goal me == (1, 3)"), "reach (1, 3)"),
        (counters("any(i in 1..3: jug[i] == 4)"), "some jug is 4"),
        (counters("jug[2] >= 3"), "jug 2 is at least 3"),
        (counters("jug == [1, 2, 3]"), "jug is 1, 2, 3, in that order"),
        (counters("not any(lit)"), "none lit"),
        (counters("pile == [2, 1]"), "pile holds 2, 1 from the bottom up"),
        (counters("jug[1] > jug[2]"), "jug[1] > jug[2]"),
        (counters("jug[1] == 1 and jug[1] > jug[2]"), "jug[1] == 1 and jug[1] > jug[2]"),
        (
            counters("jug[1] > jug[2] says \"More in the first.\"\ngoal jug[3] == 0"),
            "More in the first; jug 3 is 0",
        ),
    ];
    for (text, wanted) in goals {
        assert_eq!(goal_line(&text), wanted);
    }
}

#[test]
fn common_refusals_have_words() {
    let text = format!(
        "{BOARD}var me = find(\"S\")\nvar box[p in grid] = grid[p] == \"$\"\nvar fuel: 0..2 = 2\n\
         move walk(d in directions) if grid[me + d] != \"#\" and not box[me + d] {{ require fuel > 0; fuel -= 1; me += d }}\n\
         move lift if box[me] {{ box[me] = false }}\nmove rest if fuel < 1 {{ fuel = 1 }}\ngoal grid[me] == \"E\""
    );
    let refusals = [
        ("up", "a wall is in the way"),
        ("right", "a box is in the way"),
        ("down\ndown", "the board ends there"),
        ("down\nup\ndown", "no fuel left"),
        ("lift", "there is no box there"),
        ("rest", "fuel must be less than 1"),
    ];
    for (answer, wanted) in refusals {
        assert_eq!(words(&text, answer), wanted);
    }
}

#[test]
fn a_sentence_is_not_given_for_a_refusal_that_it_does_not_explain() {
    let hanoi = std::fs::read_to_string(root().join("puzzles/custom/hanoi.puzzle")).unwrap();
    assert_eq!(words(&hanoi, "carry(1, 2)\ncarry(1, 2)"), "A disc may not rest on a smaller one.");
    assert_eq!(words(&hanoi, "carry(2, 1)"), "there is nothing there to take");
    assert_eq!(words(&hanoi, "carry(2, 3)"), "there is nothing there to take");
}

#[test]
fn a_harm_rule_names_who_is_harmed() {
    let text = "entities husband[1..2], wife[1..2]\nboat capacity 2\nanyone rows\nfor i in 1..2: husband threatens wife[i] unless husband[i] present";
    assert_eq!(words(text, "husband[2]"), "husband threatens wife 2 on the left side");
}

#[test]
fn code_is_shown_only_when_it_is_asked_for() {
    let text = "var x: 0..9 = 0\nmove up if x * x == 4 { x += 1 }\ngoal x == 3";
    assert!(!verified(text, "up", "").exits(1).says("line 2: it is not allowed").out.contains("x * x"));
    verified(text, "up", "--show-rule").exits(1).says("line 2: move up if x * x == 4");
    assert_eq!(words(text, "up"), json!(null));
}

#[test]
fn no_goal_in_the_gallery_is_code() {
    let files = walkdir::WalkDir::new(root().join("puzzles")).into_iter().flatten();
    for file in files.filter(|file| file.file_type().is_file()) {
        let run = puzzle(&format!("run {}", file.path().strip_prefix(root()).unwrap().display()));
        let goal = run.out.lines().find(|line| line.starts_with("Goal: ")).unwrap_or_default();
        assert!(!goal.contains(['[', '(', '=', '{']), "{goal}");
    }
}

#[test]
fn what_is_not_known_to_be_so_is_not_said() {
    let walk = "var me = find(\"S\")\ngoal me == find(\"E\")\n";
    let unworded = [
        ("var fuel: 0..3 = 1\nmove go { fuel -= 1; require fuel > 0 }", "go"),
        ("move dig if grid[me] != \"S\" { me += right }", "dig"),
        ("move jump if not (grid[me + 2 * right] in \".\") { me += right }", "jump"),
        ("var clear[p in grid]: bool = false\nmove go if clear[me + right] { me += right }", "go"),
    ];
    for (rules, answer) in unworded {
        assert_eq!(words(&format!("{BOARD}{walk}{rules}"), answer), json!(null), "{rules}");
    }
    let lift = "var floor: 0..5 = 1\nmove sink if floor > 0 { floor -= 1 }\ngoal floor == 5";
    assert_eq!(words(lift, "sink\nsink"), "floor must be more than 0");
    assert_eq!(
        goal_line("S -> B, S -> C\ngoal B says \"Get to B.\"\ngoal C"),
        "Get to B; get from S to B or C"
    );
    let swap = "grid \"\"\"\nA.B\n\"\"\"\nvar a = find(\"A\")\nvar b = find(\"B\")\nmove go { swap a, b }\ngoal a == (0, 2)";
    assert_eq!(goal_line(swap), "a on (0, 2)");
}

#[test]
fn a_sentence_reads_the_parameter_that_it_shows() {
    assert_eq!(on("param n = 2\nS -> G\ngoal G says \"Find {n}.\"", "run").exits(0).err, "");
}
