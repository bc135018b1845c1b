//! The gallery, the starters, and `puzzle test` itself.

use crate::support::*;

#[test]
fn every_gallery_file_meets_its_expectations_without_a_warning() {
    let run = puzzle("test puzzles --json").exits(0);
    assert_eq!(run.err, "");
    assert!(run.json()["files"].as_array().unwrap().iter().all(|file| file["checks"][0].is_object()));
}

#[test]
fn each_starter_solves_as_it_stands_and_is_never_overwritten() {
    let folder = Folder::new();
    for kind in ["river", "maze", "graph", "grid", "custom"] {
        folder.run(&format!("new {kind} --kind {kind}")).exits(0);
        assert_eq!(folder.run(&format!("run {kind}.puzzle")).exits(0).err, "");
    }
    folder.run("test .").exits(0).says("5 checks passed");
    folder.run("fmt --check .").exits(0);
    let folder = folder.with("mine.puzzle", "precious");
    folder.run("new mine.puzzle").exits(2).says("already exists");
    assert_eq!(folder.read("mine.puzzle"), "precious");
}

#[test]
fn a_wrong_expectation_fails() {
    let wrong = [
        ("steps 6", "it is 7, not 6"),
        ("unsolvable", "solvable in 7"),
        ("optimal solutions 1", "it is 2"),
        ("states 9", "it is 10"),
        ("cost 8", "it is 7"),
    ];
    for (expectation, actual) in wrong {
        on(format!("{}expect {expectation}", gallery_file("farmer.puzzle")), "test").exits(1).says(actual);
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let completions = puzzle("completions bash").exits(0).out;
    for command in [
        "run",
        "check",
        "test",
        "count",
        "verify",
        "compare",
        "heuristics",
        "sweep",
        "graph",
        "play",
        "new",
        "fmt",
        "lsp",
        "completions",
    ] {
        puzzle(&format!("{command} --help")).exits(0).says("Example");
        assert!(completions.contains(command));
    }
    puzzle("play puzzles/farmer.puzzle").exits(2).says("needs a terminal");
}
