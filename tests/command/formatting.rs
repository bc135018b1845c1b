//! `fmt`.

use crate::support::*;

#[test]
fn the_gallery_is_formatted() {
    puzzle("fmt --check puzzles").exits(0);
}

#[test]
fn a_file_is_rewritten_and_check_only_reports() {
    let untidy = "\n\nVAR x [1 .. 2]:0..3=[0,-0].\r\n\n\n\nmove Up(i in 1..2)if X[i]<3{\nx[i]+=1;  # one\n  }\ngoal:x==[ 3 , 3 ];";
    let folder = Folder::new().with("a.puzzle", untidy);
    folder.run("fmt --check a.puzzle").exits(1).says("a.puzzle is not formatted");
    assert_eq!(folder.read("a.puzzle"), untidy);
    folder.run("fmt .").exits(0);
    assert_eq!(
        folder.read("a.puzzle"),
        "var x[1..2]: 0..3 = [0, -0]\n\nmove Up(i in 1..2) if x[i] < 3 {\n    x[i] += 1  # one\n}\ngoal x == [3, 3]\n"
    );
}

#[test]
fn a_syntax_error_or_a_drawing_leaves_the_file_untouched() {
    let folder = Folder::new().with("bad.puzzle", "goal  x = 3").with("maze.txt", "S  . E");
    folder.run("fmt bad.puzzle maze.txt").exits(2);
    assert_eq!([folder.read("bad.puzzle"), folder.read("maze.txt")], ["goal  x = 3", "S  . E"]);
}
