//! The terminal's keys, as the game's.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::play::Key;

pub enum Press {
    Game(Key),
    Quit,
    Interrupt,
}

pub fn meaning(event: KeyEvent) -> Option<Press> {
    let code = match event.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    Some(Press::Game(match code {
        KeyCode::Char('c') if event.modifiers.contains(KeyModifiers::CONTROL) => {
            return Some(Press::Interrupt);
        }
        KeyCode::Char('q') | KeyCode::Esc => return Some(Press::Quit),
        KeyCode::Char('u') | KeyCode::Backspace => Key::Undo,
        KeyCode::Char('s') => Key::ShowRule,
        KeyCode::Char('r') => Key::Restart,
        KeyCode::Char('h' | '?') => Key::Hint,
        KeyCode::Char(digit @ '1'..='9') => Key::Numbered(digit as usize - '1' as usize),
        KeyCode::Char(' ') => Key::Space,
        KeyCode::Char('+') => Key::More,
        KeyCode::Char('-') => Key::Fewer,
        KeyCode::Right => Key::Right,
        KeyCode::Left => Key::Left,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        _ => return None,
    }))
}
