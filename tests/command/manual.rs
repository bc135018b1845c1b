//! Runs every puzzle and command that the README and the docs show.
//!
//! A block marked `puzzle NAME` or `text NAME` is saved under that name, and `puzzle NAME CODE` must give that
//! diagnostic. In a `console` block, `...` ends a line, or the output, early.

use crate::support::*;

#[test]
fn every_example_works_as_shown() {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
    let pages: Vec<_> =
        pages.map(|page| (std::fs::read_to_string(&page).unwrap(), page, project_copy())).collect();
    let blocks = pages.iter().flat_map(|(text, page, folder)| {
        let blocks = text.split("\n```").skip(1).step_by(2).zip(1..);
        blocks.map(move |(block, number)| (format!("block {number} of {}", page.display()), (folder, block)))
    });
    check_each(blocks, |(folder, block)| check_block(folder, block));
}

/// The files that the examples name.
fn project_copy() -> Folder {
    let folder = Folder::new();
    for entry in
        ["puzzles", "docs/pictures"].into_iter().flat_map(|top| walkdir::WalkDir::new(root().join(top)))
    {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            folder.write(path.strip_prefix(root()).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    folder
}

fn check_block(folder: &Folder, block: &str) {
    let (info, body) = block.split_once('\n').unwrap();
    match info.split_whitespace().collect::<Vec<_>>()[..] {
        ["puzzle"] => _ = on(body, "run").exits(0),
        ["puzzle", name] => {
            folder.write(name, body);
            folder.run(&format!("test {name}")).exits(0);
        }
        ["puzzle", name, code] => {
            folder.write(name, body);
            let report = folder.run(&format!("check {name} --json")).json();
            assert_eq!(report["diagnostics"][0]["code"], format!("puzzle::{code}"));
        }
        ["text", name] => folder.write(name, body),
        ["console"] => {
            for session in format!("\n{body}").split("\n$ puzzle ").skip(1) {
                check_session(folder, session);
            }
        }
        _ => {}
    }
}

fn check_session(folder: &Folder, session: &str) {
    let (arguments, shown) = session.split_once('\n').unwrap_or((session, ""));
    let actual = folder.run(arguments).both();
    let matches = |expected: &str, line: Option<&str>| {
        let line = line.unwrap_or_default();
        let is_right = expected.strip_suffix("...").map_or(line == expected, |start| line.starts_with(start));
        assert!(is_right, "puzzle {arguments}\nwanted: {expected}\n{actual}");
    };
    // A line of `...` stands for any lines.
    let mut lines = actual.trim_end().lines();
    let mut shown_lines = shown.lines();
    for expected in shown_lines.by_ref().take_while(|&line| line != "...") {
        matches(expected, lines.next());
    }
    for expected in shown_lines.rev() {
        matches(expected, lines.next_back());
    }
    let is_cut = shown.ends_with("...") || shown.lines().any(|line| line == "...");
    assert!(is_cut || lines.next().is_none(), "puzzle {arguments}\n{actual}");
}
