//! `--max-states`, `--max-memory` and `--timeout`, in every phase of every command.

use serde_json::{Value as Json, json};

use crate::support::*;

pub const ENDLESS: &str = "var x: 0..2 ^ 60 = 0\nmove up { x += 1 }\ngoal x < 0\nexpect steps 1";
/// Its first state has more than 10^17 loads, and a rule refuses nearly all of them.
pub const CROWDED: &str = "entities p[i in 1..60](w: i)
boat capacity 30
anyone rows
cost max(w)
in boat: require everyone < 2";

#[test]
fn a_limit_stops_any_command_with_unknown() {
    for limit in ["--max-states 1000", "--max-memory 200K", "--timeout 50ms"] {
        for command in [
            "run",
            "run --backtrack",
            "run --iddfs",
            "run --ucs",
            "run --all",
            "count",
            "count --solutions",
            "graph",
            "test",
            "compare --timeout 1s",
        ] {
            if !(command.contains("--timeout") && limit.contains("--timeout")) {
                assert!(
                    !on(ENDLESS, &format!("{command} {limit}"))
                        .exits(3)
                        .says("unknown")
                        .out
                        .contains("nsolvable")
                );
            }
        }
    }
    let run = on(ENDLESS, "run --bfs --max-states 1000 --json").json();
    assert_eq!(
        (&run["status"], &run["complete"], &run["stats"]["generated"]),
        (&"stopped".into(), &false.into(), &1000.into())
    );
}

#[test]
fn a_limit_is_noticed_inside_one_state() {
    for strategy in STRATEGIES {
        on(CROWDED, &format!("run --{strategy} --timeout 300ms")).exits(3);
        on(CROWDED, &format!("run --{strategy} --max-states 1000")).exits(3);
        on(
            CROWDED.replace("in boat: require everyone < 2", ""),
            &format!("run --{strategy} --max-states 1000"),
        )
        .exits(3);
    }
}

#[test]
fn the_time_limit_holds_while_the_file_is_still_arriving() {
    let mut child = command(root(), "run - --timeout 100ms").spawn().unwrap();
    let _held_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

/// Each command that takes limits, and the fields that the manual gives its JSON.
const COMMANDS: [(&str, &[&str]); 10] = [
    ("run p.puzzle --json", &["strategy", "complete", "solutions", "stats"]),
    ("run p.puzzle --json --astar --all", &["strategy", "complete", "solutions", "stats"]),
    ("run p.puzzle --json --html page.html", &["strategy", "complete", "solutions", "stats"]),
    ("count p.puzzle --json", &["states", "solutions", "optimal_solutions"]),
    ("verify p.puzzle moves.txt --json", &["steps", "cost", "optimal", "failed_at", "state"]),
    ("test p.puzzle --json", &["passed", "failed", "unknown", "files", "diagnostics"]),
    ("compare p.puzzle --json", &["rows", "heuristic"]),
    ("sweep p.puzzle --set n=1..3 --json", &["parameters", "rows"]),
    ("graph p.puzzle", &[]),
    ("check p.puzzle --json", &["diagnostics"]),
];

/// Runs where the system ends a command that takes far more than it is given.
fn confined(folder: &Folder, arguments: &str) -> Run {
    const KIBIBYTES: usize = 250 << 10;
    const SECONDS: usize = 30;
    if !cfg!(target_os = "linux") {
        return folder.run(arguments);
    }
    let script = format!("ulimit -d {KIBIBYTES}; ulimit -t {SECONDS}; exec \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle")]).current_dir(folder.path(""));
    finish(shell.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap())
}

#[test]
fn every_command_holds_to_its_limits_in_every_phase() {
    // `win` is a solution, but to prove it the cheapest takes for ever.
    let searching = |goal: &str| {
        format!("var x: 0..2 ^ 60 = 0\nmove up cost 0 {{ x += n }}\nmove win {{ x = 2 ^ 59 }}\ngoal {goal}")
    };
    let loading = |more: &str| format!("{}\n{more}", searching("x == 2 ^ 59"));
    let (time, memory) = (("--timeout 30ms", "time"), ("--max-memory 8M", "memory"));
    let phases = [
        ("a search", searching("x == 2 ^ 59"), vec![time, memory], false),
        (
            "a long goal",
            searching("sum(i in 1..100000: (x + i) % 7) < 0 or x == 2 ^ 59"),
            vec![("--timeout 1s", "time")],
            false,
        ),
        ("unrolling", loading("move m(i in 1..700000) if x == i { x = i + n }"), vec![time, memory], true),
        ("parsing", loading(&"forbid x == -1\n".repeat(900_000)), vec![time, memory], true),
        ("one statement", loading(&format!("param list = [{}]", "1,".repeat(2_000_000))), vec![memory], true),
    ];
    let mut cases = vec![];
    for (phase, text, limits, is_loading) in &phases {
        let text = format!("param n = 1\n{text}\nexpect cost 1");
        let folder = std::rc::Rc::new(Folder::new().with("p.puzzle", text).with("moves.txt", "win"));
        for (command, fields) in
            COMMANDS.into_iter().filter(|(command, _)| *is_loading || !command.starts_with("check"))
        {
            for (limit, reason) in limits {
                // Breadth-first search is done at once, so it takes the other strategies longer to be stopped.
                let is_answered = command.starts_with("compare") && !is_loading;
                let arguments = format!("{command} {limit}");
                cases.push((
                    format!("{arguments}, in {phase}"),
                    (folder.clone(), arguments, fields, *reason, is_answered),
                ));
            }
        }
    }
    check_each(cases, |(folder, arguments, fields, reason, is_answered)| {
        let run = confined(&folder, &arguments);
        if fields.is_empty() {
            run.exits(3).says(reason);
        } else if is_answered {
            let rows = run.json()["rows"].take();
            assert_eq!(rows.as_array().unwrap().last().unwrap()["stopped_by"], reason);
        } else {
            let document = run.exits(3).json();
            assert_eq!(document["stopped_by"], reason);
            assert!(fields.iter().all(|field| document.get(field).is_some()), "{document}");
        }
    });
}

#[test]
fn a_solution_that_cannot_be_written_in_time_is_cut_and_says_so() {
    let wide =
        "var x: 0..20000 = 0\nvar a[1..300, 1..300]: 0..0 = 0\nmove up { x += 1 + a[1, 1] }\ngoal x == 20000";
    let run = on(wide, "run --bfs --json --timeout 1s").exits(3).json();
    assert_eq!(
        [&run["status"], &run["stopped_by"], &run["complete"]],
        [&json!("stopped"), &json!("time"), &json!(false)]
    );
    on(wide, "run --bfs --timeout 1s").exits(3).says("time limit");
}

#[test]
fn a_million_samples_are_streamed() {
    let text = "param a = 1\nparam b = 1\nvar x: 0..1 = 0\nmove up cost a + b { x = 1 }\ngoal x == 1";
    let folder = Folder::new().with("p.puzzle", text);
    let sweep = "sweep p.puzzle --set a=1..1000 --set b=1..1000 --timeout 200ms --max-memory 20M";
    let out = confined(&folder, &format!("{sweep} --json")).exits(3).out;
    assert!(out.starts_with(
        r#"{"parameters":["a","b"],"rows":[{"set":{"a":1,"b":1},"status":"solved","steps":1,"cost":2}"#
    ));
    assert!(out.ends_with("\"status\":\"stopped\",\"stopped_by\":\"time\"}\n"));
    assert_eq!(out.matches("{\"set\"").count(), 1_000_000);
    confined(&folder, sweep).exits(3).says("time limit");
}

#[test]
fn a_page_grows_with_the_steps_and_not_with_what_they_collect() {
    let coins = maze(&format!("S{}E", "$".repeat(3_000)), "collect \"$\"\nmoves right");
    let folder = Folder::new().with("p.puzzle", coins);
    confined(&folder, "run p.puzzle --html page.html --max-memory 50M").exits(0);
    let page = folder.read("page.html");
    assert_eq!(page.matches("\"collects\":").count(), 3_000);
    assert!(page.len() < 1_000_000);
}

#[test]
fn each_expectation_is_checked_without_going_through_the_others() {
    let lines: String = (1..=20_000).map(|n| format!("expect cost {n} with n = {n}\n")).collect();
    let text = format!("param n = 1\nvar x: 0..1 = 0\nmove up cost n {{ x = 1 }}\ngoal x == 1\n{lines}");
    let folder = Folder::new().with("p.puzzle", text);
    confined(&folder, "test p.puzzle").exits(0).says("20,000 checks passed");
}

#[test]
fn reloading_and_scenarios_stop_too() {
    let slow = "param n = 1\nvar x: 0..1 = 0\nmove up { x = 1 }\ngoal x == 1 and all(i in 1..n: i > 0)\n";
    let folder = Folder::new()
        .with("p.puzzle", slow.to_owned() + &"expect steps 1 with n = 2000000\n".repeat(1_000))
        .with(
            "field.map",
            format!(
                "type octile\nheight 1000\nwidth 1000\nmap\n{}",
                (".".repeat(1_000) + "\n").repeat(1_000)
            ),
        )
        .with("field.scen", "0 field.map 1000 1000 0 0 999 500 1206.107\n".repeat(100_000));
    for file in ["p.puzzle", "field.scen"] {
        let report: Json = confined(&folder, &format!("test {file} --timeout 500ms --json")).exits(3).json();
        assert_eq!([&report["stopped_by"], &report["failed"]], [&json!("time"), &json!(0)]);
    }
}

#[test]
fn a_long_line_of_an_answer_is_read_in_one_pass() {
    let folder = Folder::new().with("maze.txt", "S.E").with("moves.txt", "(".repeat(1_000_000) + "(0, 1)");
    confined(&folder, "verify maze.txt moves.txt").exits(1).says("Unfinished");
}

#[test]
fn a_stopped_graph_is_drawn_as_far_as_it_got() {
    let tree = on(ENDLESS, "graph --bfs --max-states 5").exits(3).says("The search was stopped here").out;
    assert_eq!(tree.matches("<g class=\"node ").count(), 6);
    assert!(!tree.contains("unsolvable"));
    let graph = on(ENDLESS, "graph --timeout 50ms --max-nodes 20 --format dot").exits(3).out;
    assert!(graph.starts_with("digraph") && graph.ends_with("}\n") && graph.contains("x = 19"));
}

#[test]
fn one_file_that_needs_too_much_memory_does_not_stop_the_next() {
    let folder = Folder::new()
        .with("a.puzzle", "var x: 0..1 = 0\nmove m(i in 1..700000) { x = i % 2 }\ngoal x == 1")
        .with("b.puzzle", gallery_file("farmer.puzzle"));
    let report = folder.run("test . --max-memory 10M --json").exits(3).json();
    assert_eq!(
        [&report["unknown"], &report["passed"], &report["files"][0]["valid"]],
        [&json!(1), &json!(3), &Json::Null]
    );
}

#[test]
fn a_picture_of_huge_states_is_left_blank_once_the_time_is_up() {
    let text =
        "var a[1..300, 1..300]: bool = false\nmove flip(i in 1..300) { a[i, i] = not a[i, i] }\ngoal a[1, 2]";
    let folder = Folder::new().with("p.puzzle", text);
    let dot =
        confined(&folder, "graph p.puzzle --bfs --max-nodes 5000 --timeout 2s --format dot").exits(3).out;
    assert!(dot.lines().any(|line| line.contains("\\n…\"") && !line.contains('□')), "no box is blank");
}

/// Each state but the last of 6,000 is quick, so the move is native code by the time that its loop is long.
#[test]
fn the_time_limit_holds_inside_a_compiled_loop() {
    let text = "var x: 0..6000 = 0\nvar y: 0..6 = 0\ngoal x < 0\nmove m if x < 6000 {
        var n = 0
        var total = 0
        while n < (if x < 5999 then 1 else 900000) { n += 1; total = sum(i in 1..300: (n + total + i) ^ 2 % 1000) }
        x += 1
        y = total % 7
    }";
    confined(&Folder::new().with("p.puzzle", text), "run p.puzzle --timeout 1500ms")
        .exits(3)
        .says("time limit");
}

#[test]
fn an_endless_loop_is_a_fault_in_compiled_code_too() {
    let text = "var x: 0..6000 = 0\nmove m { var n = 0; while x == 5999 { n = 1 - n }; x += 1 }\ngoal x < 0";
    on(text, "run").exits(2).says("does not seem to end").says("x = 5999");
}

#[test]
fn a_typed_crossing_holds_to_the_time_limit() {
    let river = "entities a\nboat capacity 1\na rows\nvar x: 0..1000000 = 0\nvar y: 0..2 = 0\n\
                 each crossing { while x < 900000 { x += 1; y = sum(i in 1..5000: (x + i) % 7) % 3 } }";
    let folder = Folder::new().with("river.puzzle", river).with("answer", "a");
    confined(&folder, "verify river.puzzle answer --timeout 1s").exits(3);
}
