//! A fault met during a search, told with the moves that lead to it.

use itertools::Itertools;

use super::{Invalid, Puzzle};
use crate::diagnostic::words::{counted, cropped};
use crate::limits::Limits;
use crate::search::{Meter, States, TracedFault};

/// The moves shown from each end of a long trail.
const SHOWN: usize = 10;

impl Puzzle {
    pub fn blame(&self, fault: TracedFault) -> Invalid {
        let TracedFault { mut diagnostic, trail, attempted } = fault;
        let story = trail.map(|trail| self.story(&trail, attempted));
        diagnostic.help =
            [story, diagnostic.help].into_iter().flatten().reduce(|story, help| format!("{story}\n{help}"));
        Invalid { diagnostics: vec![diagnostic], sources: self.sources.clone() }
    }

    fn story(&self, trail: &States, attempted: Option<String>) -> String {
        let (rules, mut moves) = (self.model.rules(), vec![]);
        // Replay may meet a fault of its own, and then the moves up to it are all that can be told.
        _ = rules.replay(trail, &Meter::new(&Limits::default()), &mut |text, _| moves.push(text.to_string()));
        if moves.len() > 3 * SHOWN {
            let skipped = format!("… {} …", counted(moves.len() - 2 * SHOWN, rules.step_noun()));
            moves.splice(SHOWN..moves.len() - SHOWN, [skipped]);
        }
        let when = if trail.len() == 1 {
            "at the start".into()
        } else {
            format!("after {}: {}", counted(trail.len() - 1, rules.step_noun()), moves.iter().format("; "))
        };
        let doing = attempted.map_or(String::new(), |attempted| format!("on trying `{attempted}` "));
        format!(
            "this happens {doing}{when}\nthe state is {}",
            cropped(&rules.state_text(trail.get(trail.len() as u32 - 1)), 300)
        )
    }
}
