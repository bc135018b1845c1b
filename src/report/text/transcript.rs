//! Text with its tones, for a page to show.

use std::io;

use serde::Serialize;

use super::Tone;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    pub pieces: Vec<(Tone, String)>,
    /// There was more than a page has room for.
    is_cut: bool,
    #[serde(skip)]
    bytes: usize,
}

impl Transcript {
    const MOST_BYTES: usize = 200_000;

    /// Once it is full, printing fails as it does on a closed pipe.
    pub fn of(print: impl FnOnce(&mut Self) -> io::Result<()>) -> Self {
        let mut transcript = Self::default();
        transcript.is_cut = print(&mut transcript).is_err();
        transcript
    }

    pub(super) fn add(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        self.bytes += text.len();
        if self.bytes > Self::MOST_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        match self.pieces.last_mut() {
            Some((last_tone, last)) if *last_tone == tone => last.push_str(text),
            _ => self.pieces.push((tone, text.into())),
        }
        Ok(())
    }
}
