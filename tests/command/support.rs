use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value as Json;

pub const STRATEGIES: [&str; 9] =
    ["bfs", "dfs", "backtrack", "iddfs", "ucs", "astar", "idastar", "greedy", "auto"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .env_remove("COLUMNS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

fn run_in(folder: &Path, arguments: &str, input: &[u8]) -> Run {
    let mut child = command(folder, arguments).spawn().unwrap();
    // The command may end without reading.
    _ = child.stdin.take().unwrap().write_all(input);
    finish(child)
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("an exit status"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs at the top of the project.
pub fn puzzle(arguments: &str) -> Run {
    piped(arguments, "")
}

pub fn piped(arguments: &str, input: &str) -> Run {
    run_in(root(), arguments, input.as_bytes())
}

/// Runs `puzzle COMMAND test.puzzle OPTIONS` on a text.
pub fn on(text: impl AsRef<[u8]>, command_and_options: &str) -> Run {
    let (command, options) = command_and_options.split_once(' ').unwrap_or((command_and_options, ""));
    Folder::new().with("test.puzzle", text).run(&format!("{command} test.puzzle {options}"))
}

/// Checks every case, so that one failure does not hide the rest.
#[track_caller]
pub fn check_each<T>(cases: impl IntoIterator<Item = (String, T)>, check: impl Fn(T)) {
    let mut failed = vec![];
    for (name, case) in cases {
        if catch_unwind(AssertUnwindSafe(|| check(case))).is_err() {
            eprintln!("That was in: {name}\n");
            failed.push(name);
        }
    }
    assert!(failed.is_empty(), "these failed:\n{}", failed.join("\n"));
}

pub fn maze(drawing: &str, legend: &str) -> String {
    format!("maze \"\"\"\n{drawing}\n\"\"\"\n{legend}")
}

pub fn field(size: usize) -> String {
    maze(&vec![".".repeat(size); size].join("\n"), "start at (0, 0)\ngoal at (-1, -1)")
}

pub fn gallery_file(name: &str) -> String {
    std::fs::read_to_string(root().join("puzzles").join(name)).unwrap()
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.both());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.both().contains(text), "no `{text}` in:\n{}", self.both());
        self
    }

    pub fn both(&self) -> String {
        format!("{}{}", self.err, self.out)
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in:\n{}", self.both()))
    }

    /// One field of each solution.
    #[track_caller]
    pub fn each(&self, field: &str) -> Vec<Json> {
        self.json()["solutions"]
            .as_array()
            .expect(&self.out)
            .iter()
            .map(|solution| solution[field].clone())
            .collect()
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments may end in `< FILE`.
    pub fn run(&self, arguments: &str) -> Run {
        let (arguments, input) = arguments
            .split_once(" < ")
            .map_or((arguments, String::new()), |(arguments, file)| (arguments, self.read(file)));
        run_in(self.0.path(), arguments, input.as_bytes())
    }
}
