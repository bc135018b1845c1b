//! Writing files, without losing anything that was there.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::files::{Files, cannot, has_extension};
use crate::kinds::Error;

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes a page or a picture, unless that would destroy a puzzle or anything that was read.
pub fn write_result(path: &Path, text: &str, files: &Files) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let written = if has_extension(path, "puzzle") || has_extension(&target, "puzzle") {
        Err(io::Error::other("that would overwrite a puzzle"))
    } else if files.has_read(path) {
        Err(io::Error::other("that would overwrite a file that this command has read"))
    } else if fs::metadata(&target).is_ok_and(|old| old.is_file() && has_other_names(&old)) {
        // Another of its names may be a puzzle's, so that one keeps the old contents.
        replace(&target, text)
    } else {
        fs::write(path, text)
    };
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
