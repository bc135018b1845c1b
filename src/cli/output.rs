//! Writing files, without losing anything that was there.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::files::{Files, cannot, has_extension};
use crate::kinds::Error;

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

#[derive(Clone, Copy)]
pub struct Format {
    extensions: &'static [&'static str],
    /// How one that this command wrote begins.
    opening: &'static str,
}

impl Format {
    pub const HTML: Self = Self {
        extensions: &["html", "htm"],
        opening: "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset",
    };
    pub const SVG: Self = Self { extensions: &["svg"], opening: "<svg" };
    pub const DOT: Self = Self { extensions: &["dot", "gv"], opening: "digraph " };

    pub fn is_named_by(self, path: &Path) -> bool {
        self.extensions.iter().any(|extension| has_extension(path, extension))
    }

    /// An empty file has nothing to lose.
    fn is_held_by(self, path: &Path) -> bool {
        let mut start = vec![];
        let read =
            File::open(path).and_then(|file| file.take(self.opening.len() as u64).read_to_end(&mut start));
        read.is_ok() && (start.is_empty() || start == self.opening.as_bytes())
    }
}

/// Refuses a place for a page or a picture where it would destroy anything but another of its format.
pub fn check_destination(path: &Path, format: Format, files: &Files) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let victim = if is_stdout(path) {
        return Ok(());
    } else if has_extension(path, "puzzle") || has_extension(&target, "puzzle") {
        "a puzzle"
    } else if files.has_read(path) {
        "a file that this command has read"
    } else if target.is_file() && !format.is_named_by(&target) && !format.is_held_by(&target) {
        "a file of another format"
    } else {
        return Ok(());
    };
    Err(cannot("write", path, &io::Error::other(format!("that would overwrite {victim}"))))
}

pub fn write_result(path: &Path, text: &str) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    // Another of its names may be a puzzle's, so that one keeps the old contents.
    let is_shared = fs::metadata(&target).is_ok_and(|old| old.is_file() && has_other_names(&old));
    let written = if is_shared { replace(&target, text) } else { fs::write(path, text) };
    written.map_err(|error| cannot("write", path, &error))
}

/// Gives a file new contents under all its names, and changes nothing else about it.
pub fn rewrite(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    if has_other_names(&writable(&path)?) { fs::write(&path, text) } else { replace(&path, text) }
}

/// Atomically puts a new file in an old one's place. If the new one could not have the same owner,
/// the old one is written to instead.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = writable(path)?;
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    if let Err(error) = give_owner(new.as_file(), &old) {
        return if has_other_names(&old) { Err(error) } else { fs::write(path, text) };
    }
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// To replace a file takes only the right to write to its folder, so its own rights are asked first.
fn writable(path: &Path) -> io::Result<Metadata> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().write(true).open(path)?.metadata()
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(unix)]
fn give_owner(new: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(new, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
