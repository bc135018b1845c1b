//! A PNG as a drawing: a cell for each pixel, and a wall where it is dark.

use std::io::Cursor;

use itertools::Itertools;

use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault};

const HALF: u32 = 128;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n")
}

pub fn drawing_in_png(bytes: &[u8]) -> Result<String, Fault> {
    let damaged = |error| {
        Diagnostic::new(Code::File, format!("this PNG cannot be read: {error}")).help("save it again")
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > Ceiling::PIXELS.most as u64 {
        return Err(Ceiling::PIXELS.passed().into());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().expect("it is within the ceiling")];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;

    let mut drawing = String::with_capacity((width as usize + 1) * height as usize);
    let mut has_black = false;
    let mut first_coloured = None;
    for (row, line) in samples.chunks_exact(frame.line_size).take(frame.height as usize).enumerate() {
        for (column, pixel) in line.chunks_exact(frame.color_type.samples()).enumerate() {
            let [red, green, blue] = on_white(pixel);
            let is_dark = 299 * red + 587 * green + 114 * blue < 1_000 * HALF;
            let is_coloured = red.max(green).max(blue) - red.min(green).min(blue) >= HALF;
            has_black |= is_dark && !is_coloured;
            if is_dark && is_coloured {
                first_coloured.get_or_insert((row, column));
            }
            drawing.push(if is_dark { '#' } else { '.' });
        }
        drawing.push('\n');
    }
    if let Some(cell) = first_coloured.filter(|_| has_black) {
        let error = Diagnostic::new(
            Code::Drawing,
            format!("the pixel at {cell:?} is a dark colour, so it could be a wall or a mark"),
        );
        return Err(error
            .help(
                "make it black or white, and name the ends with `--start ROW,COLUMN` and `--goal ROW,COLUMN`",
            )
            .into());
    }
    if !drawing.contains('#')
        && samples.chunks_exact(frame.color_type.samples()).map(on_white).dedup().nth(1).is_some()
    {
        let error =
            Diagnostic::new(Code::Drawing, "no pixel of this picture is dark, so it would have no walls");
        return Err(error.help("draw the walls in black").into());
    }
    Ok(drawing)
}

/// Red, green and blue, as it looks on white paper.
fn on_white(pixel: &[u8]) -> [u32; 3] {
    let (colour, opacity) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, opacity] => ([grey; 3], opacity),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        _ => ([pixel[0], pixel[1], pixel[2]], pixel[3]),
    };
    colour.map(|part| 255 - (255 - u32::from(part)) * u32::from(opacity) / 255)
}
