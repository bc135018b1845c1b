//! `draw maze|field|paths SIZE` prints a square drawing, the same one every time.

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

fn main() -> io::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    assert!(args.len() == 3, "usage: draw maze|field|paths SIZE");
    let size = baselines::size(&args[2], 16_001) as usize;
    let mut random = Random(SEED);
    let scatter = |_| b"#..."[random.below(4)];
    let (mut cells, corner) = match args[1].as_str() {
        "field" => ((0..size * size).map(scatter).collect(), 0),
        "maze" => (maze(size, &mut random), size + 1),
        "paths" => (vec![b'.'; size * size], 0),
        kind => panic!("there is no drawing called {kind}"),
    };
    cells[corner] = b'S';
    cells[size * size - 1 - corner] = b'E';
    let mut out = io::stdout().lock();
    for row in cells.chunks(size) {
        out.write_all(row)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}
