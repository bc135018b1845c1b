//! Ctrl-C, hang-ups, and pipes and terminals that close.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::stopping::{CROWDED, ENDLESS};
use crate::support::*;

fn send(signal: &str, child: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Its first output shows that the handlers are in place.
fn once_started(mut child: Child) -> Child {
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 3]).unwrap();
    child
}

#[test]
fn ctrl_c_and_kill_give_unknown() {
    let folder = Folder::new().with("crowded.puzzle", CROWDED);
    for signal in ["INT", "TERM"] {
        let child = once_started(command(&folder.path(""), "run crowded.puzzle").spawn().unwrap());
        send(signal, &child);
        finish(child).exits(130).says("unknown");
    }
}

#[test]
fn ctrl_c_leaves_whole_json_of_the_commands_own_shape() {
    // The warning about `unread` shows that the file has loaded.
    let text = format!("param n = 1\nparam unread = 0\n{ENDLESS}\ngoal n > 0");
    let folder = Folder::new().with("p.puzzle", text);
    for (arguments, field) in
        [("run", "solutions"), ("count", "states"), ("compare", "rows"), ("test", "files")]
    {
        let mut child = command(&folder.path(""), &format!("{arguments} p.puzzle --json")).spawn().unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0; 3]).unwrap();
        send("INT", &child);
        let document = finish(child).exits(130).json();
        assert_eq!([&document["status"], &document["stopped_by"]], ["stopped", "interrupted"]);
        assert!(document.get(field).is_some());
    }
}

#[test]
fn nohup_protects_a_search() {
    let folder = Folder::new().with("crowded.puzzle", CROWDED);
    let mut nohup = Command::new("nohup");
    nohup
        .args([env!("CARGO_BIN_EXE_puzzle"), "run", "crowded.puzzle", "--timeout", "1s"])
        .current_dir(folder.path(""));
    let child = once_started(nohup.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    send("HUP", &child);
    finish(child).exits(3).says("the time limit");
}

#[test]
fn play_ends_when_its_terminal_is_closed() {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&master).unwrap();
    unlockpt(&master).unwrap();
    let name = ptsname(&master, vec![]).unwrap().into_string().unwrap();
    let terminal = || File::options().read(true).write(true).open(&name).unwrap();
    let mut play = command(root(), "play puzzles/farmer.puzzle");
    let mut child = play.stdin(terminal()).stdout(terminal()).stderr(terminal()).spawn().unwrap();
    let mut master = File::from(master);
    master.read_exact(&mut [0; 3]).unwrap();
    drop(master);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

fn with_closed_pipe(folder: &Folder, arguments: &str) -> Run {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    finish(command(&folder.path(""), arguments).stdout(writer).spawn().unwrap())
}

#[test]
fn a_closed_pipe_never_changes_a_verdict() {
    let folder = Folder::new()
        .with("a.puzzle", gallery_file("farmer.puzzle"))
        .with("b.puzzle", maze("S#E", "puzzle  \"Walled\"\nexpect steps 2"))
        .with("moves.txt", "goat");
    for arguments in [
        "test .",
        "test . --json",
        "run b.puzzle",
        "run b.puzzle --trace",
        "run b.puzzle --all --json",
        "compare b.puzzle",
        "verify a.puzzle moves.txt",
        "fmt --check .",
    ] {
        assert_eq!(with_closed_pipe(&folder, arguments).exits(1).err, "", "{arguments}");
    }
    let endless = Folder::new().with("p.puzzle", ENDLESS);
    assert_eq!(with_closed_pipe(&endless, "run p.puzzle --iddfs --trace").exits(3).err, "");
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
