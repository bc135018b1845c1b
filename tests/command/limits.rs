//! Input that is too large, and searches that are stopped.

use std::io::Read;

use crate::support::*;

fn counter(goal: &str) -> String {
    format!("var x: 0..1 = 0\nmove up {{ x = 1 }}\ngoal {goal}\n")
}

const ENDLESS: &str = "var x: 0..2 ^ 60 = 0\nmove up { x += 1 }\ngoal x < 0\nexpect steps 1";
/// Its first state has more than 10^17 loads, and a rule refuses nearly all of them.
const CROWDED: &str = "entities p[i in 1..60](w: i)
boat capacity 30
anyone rows
cost max(w)
in boat: require everyone < 2";

#[test]
fn each_limit_is_refused_by_name() {
    let sides = (0..65).map(|side| format!("s{side}")).collect::<Vec<_>>().join(", ");
    let doubling: String = (1..40).map(|n| format!("def d{n} = d{0} + d{0}\n", n - 1)).collect();
    let chain: String = (1..3_000).map(|n| format!("def d{n} = abs(d{})\n", n - 1)).collect();
    let cases = [
        (counter(&format!("{}x{} == 1", "(".repeat(101), ")".repeat(101))), "100 levels of nesting"),
        (counter(&format!("{}x == 1", "not ".repeat(102))), "100 levels of nesting"),
        (counter(&format!("x{} == 1", " + x".repeat(10_000))), "10,000 operators"),
        ("entities p[1..10_001]\nboat capacity 2".into(), "10,000 distinct entities"),
        ("entities 1_000_000_001 ants\nboat capacity 2".into(), "1,000,000,000 entities of one kind"),
        (format!("sides {sides}\nentities a\nboat capacity 1"), "64 sides"),
        (counter("x == 1\nvar a[1..100_000]: bool = true"), "100,000 variables"),
        (counter("x == 1\nfor i in 0..1_000_000: forbid false"), "1,000,000 rules"),
        (counter("x == 1\nmove m(i in 1..1_000_000) { }"), "1,000,000 moves"),
        (counter("x == 1") + &"forbid x == 2\n".repeat(1_000_001), "1,000,000 rules"),
        (counter("all(i in 0..10_000_000: true)"), "10,000,000 loop turns"),
        (format!("def d0 = 1\n{doubling}{}", counter("x == d39")), "10,000,000 expression nodes"),
        (format!("def d0 = x\n{chain}{}", counter("d2999 == 1")), "2,000 levels of nesting"),
        (
            format!(
                "param a = [{0}]\nparam b = [{1}]\n{2}",
                "1, ".repeat(4_000),
                "a, ".repeat(4_000),
                counter("x == len(b)")
            ),
            "10,000,000 list elements",
        ),
    ];
    for (text, limit) in cases {
        let run = on(text, "check").exits(2).says(limit);
        assert!(run.err.len() < 2_000, "{}", run.err);
    }
    let folder = Folder::new().with("huge.puzzle", "");
    std::fs::File::options()
        .write(true)
        .open(folder.path("huge.puzzle"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    folder.run("check huge.puzzle").exits(2).says("256 MiB");
}

#[test]
fn deep_and_long_expressions_within_the_limits_work() {
    let chain = format!("({}0) == 1", "if x == 1 then 1 else ".repeat(500));
    for goal in [
        format!("{}x{} == 1", "abs(-".repeat(45), ")".repeat(45)),
        format!("x{} > 0", " + x".repeat(5_000)),
        format!("x{} == 1", " ^ 1".repeat(5_000)),
        chain,
    ] {
        on(counter(&goal), "run").exits(0).says("Solved in 1 move");
    }
}

#[test]
fn much_bad_input_gets_a_short_message() {
    let long_line =
        on(format!("entities {}?", "someone, ".repeat(120_000)), "check").exits(2).says("1:1080010");
    assert!(long_line.err.len() < 2_000);
    let many =
        on(counter("x == 1") + &"this is no statement\n".repeat(5_000), "check --json").exits(2).json();
    assert_eq!(many["diagnostics"].as_array().unwrap().len(), 50);
    puzzle("run puzzles").exits(2).says("directory");
    on("maze from \"gone.txt\"", "run").exits(2).says("cannot read `gone.txt`");
    for setting in ["n", "m=3", "n=[1]", "n=1..3", "n=", "=3"] {
        assert_eq!(
            puzzle(&format!("run puzzles/river/couples.puzzle --set {setting} --json")).exits(2).json()["status"],
            "invalid"
        );
    }
}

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

#[cfg(unix)]
#[test]
fn ctrl_c_gives_unknown() {
    let folder = Folder::new().with("crowded.puzzle", CROWDED);
    let mut child = command(&folder.path(""), "run crowded.puzzle").spawn().unwrap();
    // The first line shows that the handler is in place.
    let mut out = child.stdout.take().unwrap();
    out.read_exact(&mut [0; 3]).unwrap();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(std::io::read_to_string(out).unwrap().contains("unknown"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new().with("field.puzzle", field(30));
    for options in ["--all", "--all --json", "--iddfs --trace"] {
        let mut child = command(&folder.path(""), &format!("run field.puzzle {options}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
