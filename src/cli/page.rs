//! `--html`.

use std::io::Write;
use std::path::Path;

use super::{Finished, Session, Status, output};
use crate::kinds::Puzzle;
use crate::report::page::{Contents, page};

/// The command's own result is out by now, so a failure goes to standard error.
pub fn write_page(path: &Path, puzzle: &Puzzle, contents: &Contents, session: &mut Session) -> Finished {
    let page = match page(puzzle, contents, &session.limits.with_grace()) {
        Ok(page) => page,
        Err(error) => {
            session.remark("The page was not written.");
            return Ok(session.show_error(&puzzle.blame(error)));
        }
    };
    if output::is_stdout(path) {
        session.out.write_all(page.as_bytes())?;
    } else if let Err(error) = output::write_result(path, &page) {
        return Ok(session.show_error(&error));
    }
    Ok(Status::Success)
}
