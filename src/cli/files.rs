//! Finding and reading files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Ceiling, Code, Diagnostic, Source};
use crate::kinds::{Error, decoded};
use crate::limits::{Limits, Stop};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    let why = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a directory, not a file".into(),
        io::ErrorKind::AlreadyExists => "it already exists".into(),
        _ => error.to_string(),
    };
    let mut failure = Diagnostic::new(Code::File, format!("cannot {verb} `{}`: {why}", name(path)));
    let meant = path.with_extension("puzzle");
    if error.kind() == io::ErrorKind::NotFound && meant.is_file() {
        failure = failure.help(format!("did you mean `{}`?", meant.display()));
    }
    Error::unread(&name(path), failure)
}

pub fn error_about(path: &Path, message: String) -> Error {
    Error::unread(&name(path), Diagnostic::new(Code::File, message))
}

pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Source, Error> {
    decoded(&name(path), bytes)
}

/// The folder that a file's own paths start from.
fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// Where the file that another one names lies.
pub fn beside(file: &Path, relative: &str) -> PathBuf {
    let path = folder_of(file).join(relative);
    if is_stdin(&path) { Path::new(".").join(path) } else { path }
}

/// A folder's path with its links followed.
pub fn real_folder(path: &str) -> Result<PathBuf, &'static str> {
    fs::canonicalize(path).ok().filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// The one way that a command reads,
/// so that it stays in its sandbox and never overwrites what it has read.
#[derive(Clone, Default)]
pub struct Files {
    /// Where anything may be read, besides each file's own folder.
    sandbox: Option<PathBuf>,
    read: Arc<Mutex<Vec<PathBuf>>>,
}

impl Files {
    pub fn new(sandbox: Option<PathBuf>) -> Self {
        Self { sandbox, ..Self::default() }
    }

    /// A file that the user named, or that lies in a folder that they named.
    pub fn read(&self, path: &Path, limits: &Limits) -> Result<Source, Error> {
        decode(path, self.read_bytes(path, limits)?)
    }

    pub fn read_bytes(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
        if !is_stream_given(path) && !self.may_read(path, path) {
            return Err(refusal(path, "it is a link out of its folder, or no regular file"));
        }
        self.read_allowed(path, limits)
    }

    /// The file that another one names.
    pub fn read_beside(&self, file: &Path, relative: &str, limits: &Limits) -> Result<Source, Error> {
        self.read_named_by(file, &beside(file, relative), limits)
    }

    pub fn read_named_by(&self, file: &Path, path: &Path, limits: &Limits) -> Result<Source, Error> {
        if !self.may_read(file, path) {
            // One message for every cause, so that it tells nothing of what lies outside.
            let why = "it must be a regular file in or below the puzzle's folder, once links are followed";
            return Err(refusal(path, why));
        }
        decode(path, self.read_allowed(path, limits)?)
    }

    /// A path that is missing or a folder may be tried too, for its error, if what there is of it lies inside.
    pub fn may_read(&self, file: &Path, path: &Path) -> bool {
        let real = |path: &Path| {
            let path = Path::new(".").join(path);
            fs::canonicalize(path.ancestors().find(|part| part.symlink_metadata().is_ok())?).ok()
        };
        let Some((found, folder)) = real(path).zip(real(folder_of(file))) else { return false };
        let is_inside = self.sandbox.iter().chain([&folder]).any(|root| found.starts_with(root));
        is_inside && (found.is_file() || found.is_dir())
    }

    fn read_allowed(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
        self.read.lock().expect("no reader panics").push(path.into());
        read_within_limits(path, limits)
    }

    /// Under whatever name or link.
    pub fn has_read(&self, path: &Path) -> bool {
        // To open a pipe in order to compare it could wait for ever.
        let handle =
            |path: &Path| if path.is_file() { same_file::Handle::from_path(path).ok() } else { None };
        let Some(wanted) = handle(path) else { return false };
        let read = self.read.lock().expect("no reader panics");
        let mut handles = read
            .iter()
            .filter_map(|path| if is_stdin(path) { same_file::Handle::stdin().ok() } else { handle(path) });
        handles.any(|handle| handle == wanted)
    }
}

/// Standard input or a pipe, named on the command line. One that is only found in a folder might never end.
fn is_stream_given(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
    let is_special = || path.symlink_metadata().is_ok_and(|file| !file.is_file() && !file.is_symlink());
    let is_named = |word: OsString| {
        word == path
            || ["=", "=@"]
                .iter()
                .any(|sign| word.to_string_lossy().ends_with(&format!("{sign}{}", path.display())))
    };
    is_stdin(path) || (is_descriptor || is_special()) && std::env::args_os().any(is_named)
}

fn refusal(path: &Path, why: &str) -> Error {
    let error = Diagnostic::new(Code::File, format!("cannot read `{}`: {why}", name(path)));
    Error::unread(
        &name(path),
        error.help("to read anywhere in or below a wider folder, give `--sandbox=FOLDER`"),
    )
}

fn read_within_limits(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    const PIECE: u64 = 1 << 20;
    let unreadable = |error| cannot("read", path, &error);
    let mut length = 0;
    let mut reader: Box<dyn Read> = Box::new(io::stdin());
    if !is_stdin(path) {
        let file = File::open(path).map_err(unreadable)?;
        length = file.metadata().map_err(unreadable)?.len();
        reader = Box::new(file);
    }
    let mut bytes = vec![];
    // A pipe has no length, so the limits are looked at after each piece.
    loop {
        let known = length.max(bytes.len() as u64);
        if known > Ceiling::FILE_BYTES.most as u64 {
            return Err(Error::unread(&name(path), Ceiling::FILE_BYTES.passed()));
        }
        let to_come = known - bytes.len() as u64;
        limits.check_room_for(to_come)?;
        bytes.try_reserve_exact(to_come as usize).map_err(|_| Stop::Memory)?;
        let piece = if to_come > 0 { to_come } else { PIECE };
        if reader.by_ref().take(piece).read_to_end(&mut bytes).map_err(unreadable)? == 0 {
            return Ok(bytes);
        }
    }
}

/// Each path that is not a folder, and the files in each that is, in order.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let mut found = vec![];
    for path in paths {
        if path.is_dir() {
            found.extend(find_in(path, extensions)?);
        } else {
            found.push(path.clone());
        }
    }
    Ok(found)
}

/// Every file in or below a folder, in order. What cannot be listed is among them, and fails when it is read.
pub fn all_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    visible_entries(folder).filter_map(move |entry| match entry {
        Ok(entry) => (entry.depth() > 0 && !entry.file_type().is_dir()).then(|| entry.into_path()),
        Err(error) => Some(error.path().unwrap_or(folder).to_owned()),
    })
}

fn visible_entries(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_visible =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible)
}

fn find_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let mut found = vec![];
    for entry in visible_entries(folder) {
        let path =
            entry.map_err(|error| cannot("read", folder, &io::Error::other(error.to_string())))?.into_path();
        if extensions.iter().any(|extension| has_extension(&path, extension)) && !path.is_dir() {
            found.push(path);
        }
    }
    if found.is_empty() {
        let message = format!("there is no `.puzzle` file in the directory `{}`", name(folder));
        return Err(error_about(folder, message));
    }
    Ok(found)
}
