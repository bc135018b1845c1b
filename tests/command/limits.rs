//! Input that is too large.

use crate::support::*;

fn counter(goal: &str) -> String {
    format!("var x: 0..1 = 0\nmove up {{ x = 1 }}\ngoal {goal}\n")
}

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
fn a_list_of_one_large_value_is_refused_without_being_counted_to_its_end() {
    let text = "var x: 0..3 = 0\ndef copies(r) = list(i in 1..100000: r)\nmove m if x < 3 { x += 1 }\n\
                goal sum(copies([sum(j in 1..100000: x * j)])) == 3";
    on(text, "check --timeout 60s").exits(2).says("expression nodes");
}

#[test]
fn a_long_walk_over_many_names_is_found_and_replayed() {
    let names = (1..=5_000).map(|town| format!("t{town}")).collect::<Vec<_>>().join(", ");
    let text = format!(
        "enum Town = {names}\nparam towns = list(t in Town: t)\nparam rank[t in Town] = list(i in 1..5000: i)\n\
         var at: Town = t1\nmove go(t in Town) if abs(rank[t] - rank[at]) <= 2 {{ at = t }}\ngoal at == towns[5000]"
    );
    assert_eq!(on(text, "run --summary --json").exits(0).each("steps"), [2_500]);
}
