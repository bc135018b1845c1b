//! A fault met during a search, told with the moves that lead to it.

use itertools::Itertools;

use super::{Error, Puzzle};
use crate::diagnostic::Diagnosis;
use crate::diagnostic::words::{counted, cropped};
use crate::search::{NodeId, SearchError, States, TracedFault};

/// The moves shown from each end of a long trail.
const SHOWN: usize = 10;

impl Puzzle {
    pub fn blame(&self, error: SearchError) -> Error {
        let TracedFault { mut diagnostic, trail, attempted } = match error {
            SearchError::Stopped(stop) => return Error::Stopped(stop),
            SearchError::Fault(fault) => *fault,
        };
        if let Some(trail) = trail {
            let story = self.story(&trail, attempted);
            diagnostic.help = Some(match diagnostic.help {
                Some(help) => format!("{story}\n{help}"),
                None => story,
            });
        }
        Error::Fault(Diagnosis { diagnostics: vec![diagnostic], sources: self.sources.clone() })
    }

    fn story(&self, trail: &States, attempted: Option<String>) -> String {
        let steps = trail.len() - 1;
        let when = if steps == 0 {
            "at the start".into()
        } else {
            format!(
                "after {}: {}",
                counted(steps, self.model.step_noun()),
                self.moves_along(trail).join("; ")
            )
        };
        let doing = attempted.map_or(String::new(), |attempted| format!("on trying `{attempted}` "));
        format!(
            "this happens {doing}{when}\nthe state is {}",
            cropped(&self.model.state_text(trail.last()), 300)
        )
    }

    fn moves_along(&self, trail: &States) -> Vec<String> {
        let steps = trail.len() - 1;
        let mut replayer = self.model.replayer();
        let mut name = |step: usize| {
            // Replay may meet a fault of its own, and then the move cannot be told.
            match replayer.step(trail.get(step as NodeId), trail.get(step as NodeId + 1)) {
                Ok(_) => replayer.last_move().to_string(),
                Err(_) => "…".into(),
            }
        };
        if steps <= 3 * SHOWN {
            return (0..steps).map(name).collect();
        }
        let mut moves = (0..SHOWN).map(&mut name).collect_vec();
        moves.push(format!("… {} …", counted(steps - 2 * SHOWN, self.model.step_noun())));
        moves.extend((steps - SHOWN..steps).map(name));
        moves
    }
}
