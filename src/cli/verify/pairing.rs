//! Finds a class's answers, and the puzzle that each is an answer to.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::kinds::Error;

pub struct Pairing {
    pub assignments: Vec<Assignment>,
    /// The answers that belong to no one puzzle, and why.
    pub strays: Vec<(PathBuf, Error)>,
}

pub struct Assignment {
    pub puzzle: PathBuf,
    pub answers: Vec<PathBuf>,
}

/// Each path that is not a folder, and the files in each that is. Puzzles may lie among those.
pub fn find_answers(paths: &[PathBuf], puzzle: &Path) -> Result<Vec<PathBuf>, Error> {
    // A named pipe is not opened to be compared, since that could wait for ever.
    let is_the_puzzle = |file: &Path| {
        file.is_file() && puzzle.is_file() && same_file::is_same_file(file, puzzle).unwrap_or(false)
    };
    let mut answers = vec![];
    for path in paths {
        if !path.is_dir() {
            answers.push(path.clone());
            continue;
        }
        let before = answers.len();
        answers.extend(files::all_in(path).filter(|file| !is_puzzle_file(file) && !is_the_puzzle(file)));
        if answers.len() == before && !puzzle.is_dir() {
            let message = format!("there is no answer in the directory `{}`", files::name(path));
            return Err(files::error_about(path, message));
        }
    }
    Ok(answers)
}

pub fn pair_by_stem(folder: &Path, answers: Vec<PathBuf>) -> Result<Pairing, Error> {
    let puzzles = find_puzzles(folder)?;
    let mut by_stem: HashMap<Option<&OsStr>, Vec<usize>> = HashMap::new();
    for (number, puzzle) in puzzles.iter().enumerate() {
        by_stem.entry(puzzle.file_stem()).or_default().push(number);
    }
    let unanswered = |puzzle: &PathBuf| Assignment { puzzle: puzzle.clone(), answers: vec![] };
    let mut pairing = Pairing { assignments: puzzles.iter().map(unanswered).collect(), strays: vec![] };
    for answer in answers {
        let namesakes = by_stem.get(&answer.file_stem()).map_or(&[][..], Vec::as_slice);
        if let [only] = namesakes {
            pairing.assignments[*only].answers.push(answer);
            continue;
        }
        let how_many = if namesakes.is_empty() { "no" } else { "more than one" };
        let stem = answer.file_stem().unwrap_or_default().display();
        let message = format!("{how_many} puzzle in `{}` is called `{stem}`", files::name(folder));
        let error = files::error_about(&answer, message);
        pairing.strays.push((answer, error));
    }
    Ok(pairing)
}

/// A folder's `.puzzle` files, or where it has none, all its files as bare drawings.
pub fn find_puzzles(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (puzzles, drawings): (Vec<_>, Vec<_>) = files::all_in(folder).partition(|file| is_puzzle_file(file));
    let found = if puzzles.is_empty() { drawings } else { puzzles };
    if found.is_empty() {
        let message = format!("there is no puzzle in the directory `{}`", files::name(folder));
        return Err(files::error_about(folder, message));
    }
    Ok(found)
}

fn is_puzzle_file(path: &Path) -> bool {
    files::has_extension(path, "puzzle")
}
