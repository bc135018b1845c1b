//! Reading, finding and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Source};
use crate::kinds::Invalid;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let why = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a directory, not a file".into(),
        io::ErrorKind::AlreadyExists => "it already exists".into(),
        _ => error.to_string(),
    };
    let failure = Diagnostic::new(Code::File, format!("cannot {verb} `{}`: {why}", name(path)));
    match path.with_extension("puzzle") {
        meant if error.kind() == io::ErrorKind::NotFound && meant.is_file() => {
            failure.help(format!("did you mean `{}`?", meant.display()))
        }
        _ => failure,
    }
}

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Invalid {
    Invalid::unread(&name(path), cannot(verb, path, error))
}

/// One byte past the limit is enough to refuse it.
fn read_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let (most, unreadable) = (Ceiling::FILE_BYTES.most as u64, |error| cannot("read", path, &error));
    let (reader, length): (Box<dyn Read>, u64) = match is_stdin(path) {
        true => (Box::new(io::stdin()), 0),
        false => File::open(path)
            .and_then(|file| Ok((file.metadata()?.len(), file)))
            .map(|(length, file)| (Box::new(file) as _, length))
            .map_err(unreadable)?,
    };
    if length > most {
        return Err(Ceiling::FILE_BYTES.passed().into());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    reader.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<Source, Invalid> {
    read_with_bytes(path, |_| ()).map(|(source, ())| source)
}

/// `inspect` sees the file as it was saved.
pub fn read_with_bytes<T>(path: &Path, inspect: impl FnOnce(&[u8]) -> T) -> Result<(Source, T), Invalid> {
    let read = read_bytes(path).and_then(|bytes| Ok((inspect(&bytes), Source::decode(&name(path), bytes)?)));
    read.map(|(seen, source)| (source, seen)).map_err(|error| Invalid::unread(&name(path), *error))
}

/// Reads the file that another one names, relative to that one.
pub fn read_beside(file: &Path, relative: &str) -> Result<Source, Fault> {
    let path = file.parent().unwrap_or(Path::new("")).join(relative);
    let path = if is_stdin(&path) { Path::new(".").join(path) } else { path };
    Source::decode(&name(&path), read_bytes(&path)?)
}

/// Each path that is not a folder, and the files in each that is, in order.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>, Invalid> {
    let mut found = vec![];
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry
                .map_err(|error| failed("read", path, &io::Error::other(error.to_string())))?
                .into_path();
            found.extend(
                (extensions.iter().any(|extension| has_extension(&entry, extension)) && !entry.is_dir())
                    .then_some(entry),
            );
        }
        if found.len() == before {
            return Err(Invalid::unread(
                &name(path),
                Diagnostic::new(
                    Code::File,
                    format!("there is no `.puzzle` file in the directory `{}`", name(path)),
                ),
            ));
        }
    }
    Ok(found)
}

/// Writes a result, unless that would destroy a puzzle.
pub fn write_output(path: &Path, input: &Path, text: &str) -> Result<(), Invalid> {
    if has_extension(path, "puzzle")
        || fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(input).is_ok_and(|input| input == path))
    {
        return Err(failed("write", path, &io::Error::other("that would overwrite a puzzle")));
    }
    fs::write(path, text).map_err(|error| failed("write", path, &error))
}

/// The file is either as it was or wholly replaced. A link is followed, and permissions are kept.
pub fn replace_atomically(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
