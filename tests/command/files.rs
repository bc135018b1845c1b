//! What a command may read, and what it must never overwrite.

use crate::support::*;

const DRAWN_ELSEWHERE: &str = "maze from \"drawing.txt\"";

#[test]
fn no_output_overwrites_what_was_read() {
    let folder = Folder::new().with("a.puzzle", DRAWN_ELSEWHERE).with("drawing.txt", "S.E");
    for arguments in [
        "run a.puzzle --html drawing.txt",
        "run drawing.txt --html ./drawing.txt",
        "graph a.puzzle --format svg --output drawing.txt",
    ] {
        folder.run(arguments).exits(2).says("that would overwrite");
    }
    let drawing = std::fs::File::open(folder.path("drawing.txt")).unwrap();
    finish(command(&folder.path(""), "run - --html drawing.txt").stdin(drawing).spawn().unwrap()).exits(2);
    assert_eq!(folder.read("drawing.txt"), "S.E");
}

#[test]
fn a_page_may_go_to_standard_output() {
    let folder = Folder::new().with("maze.txt", "S.E");
    assert!(folder.run("run maze.txt --html -").exits(0).out.starts_with("<!doctype html>"));
    assert_eq!(folder.run("run maze.txt --html - --json").exits(2).json()["status"], "invalid");
    assert!(!folder.path("-").exists());
}

#[test]
fn the_sandbox_keeps_a_drawing_in_the_puzzles_folder() {
    let folder = Folder::new().with("grades.csv", "secret,7").with("ann/maps/drawing.txt", "S.E");
    let absolute = folder.path("grades.csv").display().to_string().replace('\\', "/");
    for path in ["../grades.csv", "maps/../../grades.csv", &absolute, "../nothing.csv", "/dev/zero"] {
        folder.write("ann/a.puzzle", format!("maze from \"{path}\""));
        for arguments in ["run ann/a.puzzle", "--sandbox check ann --json", "test ann --sandbox=ann/maps"] {
            assert!(!folder.run(arguments).exits(2).says("--sandbox=FOLDER").both().contains("secret"));
        }
    }
    folder.write("ann/a.puzzle", "maze from \"maps/lost.txt\"");
    folder.run("run ann/a.puzzle").exits(2).says("no such file");
    folder.write("ann/a.puzzle", "maze from \"../ann/maps/drawing.txt\"");
    folder.run("run ann/a.puzzle").exits(0);
    folder.write("bob/a.puzzle", "maze from \"../ann/maps/drawing.txt\"");
    folder.run("run bob/a.puzzle").exits(2);
    folder.run("run bob/a.puzzle --sandbox=ann").exits(0);
    folder.run("run bob/a.puzzle --sandbox=nowhere").exits(2).says("no such folder");
}

#[test]
fn no_output_replaces_a_file_of_another_format() {
    let folder =
        Folder::new().with("maze.txt", "S.E").with("notes", "mine").with("old.html", "old").with("empty", "");
    for command in ["run --html", "compare --bfs --html", "graph --format svg --output"] {
        assert_eq!(folder.run(&format!("{command} notes maze.txt")).exits(2).says("another format").out, "");
    }
    assert_eq!(folder.read("notes"), "mine");
    for page in ["old.html", "empty", "empty"] {
        folder.run(&format!("run maze.txt --html {page}")).exits(0);
    }
    folder.run("graph maze.txt --format dot --output old.html").exits(2);
    for command in ["--format svg --output a", "--format dot --output b"].repeat(2) {
        folder.run(&format!("graph maze.txt {command}")).exits(0);
    }
}

#[cfg(unix)]
mod links {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn no_output_overwrites_through_a_link() {
        let folder = Folder::new()
            .with("a.puzzle", DRAWN_ELSEWHERE)
            .with("drawing.txt", "S.E")
            .with("b.puzzle", "precious");
        symlink("b.puzzle", folder.path("soft.html")).unwrap();
        fs::hard_link(folder.path("drawing.txt"), folder.path("drawing.html")).unwrap();
        fs::hard_link(folder.path("b.puzzle"), folder.path("hard.html")).unwrap();
        folder.run("run a.puzzle --html soft.html").exits(2);
        folder.run("run a.puzzle --html drawing.html").exits(2);
        folder.run("run a.puzzle --html hard.html").exits(0);
        assert_eq!([folder.read("b.puzzle"), folder.read("drawing.txt")], ["precious", "S.E"]);
        assert!(folder.read("hard.html").starts_with("<!doctype"));

        fs::hard_link(folder.path("b.puzzle"), folder.path("locked.html")).unwrap();
        fs::set_permissions(folder.path("locked.html"), Permissions::from_mode(0o444)).unwrap();
        folder.run("run a.puzzle --html locked.html").exits(2).says("read-only");
        assert_eq!(folder.read("locked.html"), "precious");
    }

    #[test]
    fn the_sandbox_follows_links() {
        let folder = Folder::new().with("grades.csv", "secret,7").with("ann/a.puzzle", DRAWN_ELSEWHERE);
        symlink("../grades.csv", folder.path("ann/drawing.txt")).unwrap();
        symlink("../grades.csv", folder.path("ann/b.puzzle")).unwrap();
        folder.run("check ann --sandbox=.").says("secret");
        assert!(!folder.run("check ann").exits(2).both().contains("secret"));

        folder.write("bob/maps/own.txt", "S.E");
        folder.write("bob/a.puzzle", DRAWN_ELSEWHERE);
        symlink("maps/own.txt", folder.path("bob/drawing.txt")).unwrap();
        symlink("bob", folder.path("robert")).unwrap();
        folder.run("run robert/a.puzzle").exits(0);
    }

    #[test]
    fn a_pipe_is_read_only_if_it_is_named() {
        let folder = Folder::new().with("maze.txt", "S.E").with("class/a.txt", "RR");
        folder.run("run /dev/stdin < maze.txt").exits(0);
        let pipe = folder.path("class/pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        folder.run("verify maze.txt class").exits(2).says("no regular file");
        let writer = std::thread::spawn(|| fs::write(pipe, "RR"));
        folder.run("verify maze.txt class/pipe").exits(0);
        writer.join().unwrap().unwrap();
    }

    #[test]
    fn fmt_changes_nothing_but_the_text() {
        let untidy = "param  n=1";
        let folder = Folder::new()
            .with("locked.puzzle", untidy)
            .with("owned.puzzle", untidy)
            .with("linked.puzzle", untidy);
        fs::set_permissions(folder.path("locked.puzzle"), Permissions::from_mode(0o444)).unwrap();
        fs::set_permissions(folder.path("owned.puzzle"), Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file away.
        _ = chown(folder.path("owned.puzzle"), Some(4321), Some(4321));
        fs::hard_link(folder.path("linked.puzzle"), folder.path("other-name")).unwrap();
        let rights = || {
            fs::metadata(folder.path("owned.puzzle"))
                .map(|file| (file.uid(), file.gid(), file.mode()))
                .unwrap()
        };
        let before = rights();

        folder.run("fmt .").exits(2).says("cannot write `./locked.puzzle`: it is read-only");
        assert_eq!(folder.read("locked.puzzle"), untidy);
        assert_eq!([folder.read("owned.puzzle"), folder.read("other-name")], ["param n = 1\n"; 2]);
        assert_eq!(rights(), before);
    }
}
