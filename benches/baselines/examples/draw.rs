//! `draw KIND SIZE` prints a square drawing, and `draw fifteen N` the Nth board, the same one every time.

use std::io::{self, Write};

const SEED: u64 = 1;

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

/// A perfect maze inside an outer wall, carved by a random depth-first walk. `size` is odd.
fn maze(size: usize, random: &mut Random) -> Vec<u8> {
    let mut cells = vec![b'#'; size * size];
    let mut trail = vec![size + 1];
    cells[size + 1] = b'.';
    while let Some(&at) = trail.last() {
        let (row, column) = (at / size, at % size);
        let around = [
            (column + 3 < size).then(|| at + 2),
            (row + 3 < size).then(|| at + 2 * size),
            (column > 1).then(|| at - 2),
            (row > 1).then(|| at - 2 * size),
        ];
        let mut uncarved = around.into_iter().flatten().filter(|&to| cells[to] == b'#');
        if let Some(to) = uncarved.nth(random.below(uncarved.clone().count())) {
            cells[at.midpoint(to)] = b'.';
            cells[to] = b'.';
            trail.push(to);
        } else {
            trail.pop();
        }
    }
    cells
}

/// A shuffled 15-puzzle that can be solved.
fn fifteen(random: &mut Random) -> Vec<usize> {
    let mut tiles: Vec<usize> = (0..16).collect();
    loop {
        for last in 1..tiles.len() {
            tiles.swap(last, random.below(last + 1));
        }
        let inversions = |at: usize| tiles[..at].iter().filter(|&&before| before > tiles[at]).count();
        let gap = tiles.iter().position(|&tile| tile == 0).expect("a gap");
        if ((0..16).map(inversions).sum::<usize>() + gap / 4 + gap % 4) % 2 == 0 {
            return tiles;
        }
    }
}

fn with_ends(mut cells: Vec<u8>, corner: usize) -> Vec<u8> {
    let last = cells.len() - 1;
    cells[corner] = b'S';
    cells[last - corner] = b'E';
    cells
}

fn main() -> io::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    assert!(args.len() == 3, "usage: draw maze|field|paths|hammer|cart|fifteen SIZE");
    let size = baselines::size(&args[2], 16_001) as usize;
    let mut random = Random(SEED);
    let mut out = io::stdout().lock();
    let mut scatter = |marks: &[u8]| (0..size * size).map(|_| marks[random.below(marks.len())]).collect();
    let cells = match args[1].as_str() {
        "field" => with_ends(scatter(b"#..."), 0),
        "hammer" => with_ends(scatter(b"###......."), 0),
        "paths" => with_ends(scatter(b"."), 0),
        "cart" => scatter(b"123456789"),
        "maze" => with_ends(maze(size, &mut random), size + 1),
        "fifteen" => {
            let board = (0..size).map(|_| fifteen(&mut random)).reduce(|_, later| later);
            let line = |row: &[usize]| writeln!(out, "{} {} {} {}", row[0], row[1], row[2], row[3]);
            return board.expect("a size from 1").chunks(4).try_for_each(line);
        }
        kind => panic!("there is no drawing called {kind}"),
    };
    for row in cells.chunks(size) {
        out.write_all(row)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}
