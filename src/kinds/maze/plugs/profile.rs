//! What one cell can do to a profile.

/// Two bits for each edge that the border cuts. At the cell in `column`, the edge on its left is
/// plug `column` and the edge above it is the next; they become the edges below it and on its right.
pub type Profile = u64;

const NONE: u64 = 0;
/// The two ends of a piece of path pair up like brackets.
const OPEN: u64 = 1;
const CLOSE: u64 = 2;
/// The piece's other end is the start or the goal.
const LOOSE: u64 = 3;

/// The edges by which the path leaves a cell.
pub const DOWN: u32 = 1;
pub const RIGHT: u32 = 2;

#[derive(Clone, Copy)]
pub enum Next {
    Profile(Profile, u32),
    /// The start's piece has met the goal's, and there is no other.
    Complete,
    Nothing,
}

fn plug(profile: Profile, at: usize) -> u64 {
    profile >> (2 * at) & 3
}

fn with(profile: Profile, at: usize, plug: u64) -> Profile {
    profile & !(3 << (2 * at)) | plug << (2 * at)
}

/// The bracket that matches the one at `at`.
fn partner(profile: Profile, mut at: usize) -> usize {
    let nesting = |at| i32::from(plug(profile, at) == OPEN) - i32::from(plug(profile, at) == CLOSE);
    let step = nesting(at);
    let mut depth = step;
    while depth != 0 {
        at = at.wrapping_add_signed(step as isize);
        depth += nesting(at);
    }
    at
}

pub fn next_row(profile: Profile) -> Profile {
    profile << 2
}

pub fn successors(profile: Profile, column: usize, is_end: bool) -> [Next; 2] {
    let left = plug(profile, column);
    let above = plug(profile, column + 1);
    let rest = with(with(profile, column, NONE), column + 1, NONE);
    let onward = |plug| {
        [Next::Profile(with(rest, column, plug), DOWN), Next::Profile(with(rest, column + 1, plug), RIGHT)]
    };
    let only = |profile| [Next::Profile(profile, 0), Next::Nothing];
    let far_end_becomes = |at, plug| only(with(rest, partner(profile, at), plug));
    match (left, above, is_end) {
        (NONE, NONE, false) => [
            Next::Profile(rest, 0),
            Next::Profile(with(with(rest, column, OPEN), column + 1, CLOSE), DOWN | RIGHT),
        ],
        (NONE, NONE, true) => onward(LOOSE),
        (plug, NONE, false) | (NONE, plug, false) => onward(plug),
        (LOOSE, LOOSE, false) | (LOOSE, NONE, true) | (NONE, LOOSE, true) => {
            [if rest == 0 { Next::Complete } else { Next::Nothing }, Next::Nothing]
        }
        (_, NONE, true) | (_, LOOSE, false) => far_end_becomes(column, LOOSE),
        (NONE, _, true) | (LOOSE, _, false) => far_end_becomes(column + 1, LOOSE),
        (OPEN, OPEN, false) => far_end_becomes(column + 1, OPEN),
        (CLOSE, CLOSE, false) => far_end_becomes(column, CLOSE),
        (CLOSE, OPEN, false) => only(rest),
        // A piece would close into a loop, or pass through an end.
        _ => [Next::Nothing; 2],
    }
}
