//! What the player sees.

use std::collections::HashMap;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, List, ListState, Padding, Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::controls::{Choice, Player};
use crate::diagnostic::words::printable;
use crate::kinds::Model;
use crate::kinds::maze::Maze;
use crate::kinds::river::River;
use crate::report::text::{Tone, preamble, variable_lines};

const WALKER: char = '@';

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Good => Style::new().green().bold(),
        Tone::Bad => Style::new().red().bold(),
        Tone::Unsure => Style::new().yellow().bold(),
        Tone::Quiet => Style::new().dim(),
    }
}

fn line(tone: Tone, text: &str) -> Line<'static> {
    Line::styled(printable(text), style(tone))
}

fn panel(title: &str) -> Block<'static> {
    Block::bordered().padding(Padding::horizontal(1)).title(format!(" {} ", printable(title)))
}

pub fn draw(frame: &mut Frame, player: &Player) {
    let (game, model) = (&player.game, &player.game.puzzle.model);
    let heading = preamble(game.puzzle)
        .map(|(tone, text)| line(tone, &text))
        .chain([line(Tone::Plain, &game.score())])
        .collect_vec();
    let rows = [
        Constraint::Length(heading.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(2),
        Constraint::Length(2),
    ];
    let [top, middle, message, keys] = Layout::vertical(rows).areas(frame.area());
    let widest = player.choices.iter().map(|choice| choice.text.width()).max().unwrap_or(0).min(30) as u16;
    let [board, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length((widest + 14).max(18))]).areas(middle);

    let own_keys = match model {
        Model::River(river) => {
            draw_river(frame, board, player, river);
            if river.sides.len() > 2 {
                "↑↓ choose   Space board   ← unboard   Tab destination   Enter cross"
            } else {
                "↑↓ choose   Space board   ← unboard   Enter cross"
            }
        }
        Model::Maze(maze) => {
            draw_maze(frame, board, player, maze);
            "Arrows or numbers walk"
        }
        Model::Custom(custom) => {
            let variables = variable_lines(custom, game.state()).into_iter();
            frame.render_widget(
                Paragraph::new(variables.map(|text| line(Tone::Plain, &text)).collect_vec())
                    .wrap(Wrap { trim: false })
                    .block(panel("State")),
                board,
            );
            "↑↓ choose   Enter or a number moves"
        }
    };
    draw_choices(frame, side, player);
    frame.render_widget(Paragraph::new(heading), top);
    frame.render_widget(
        Paragraph::new(line(game.message.0, &game.message.1)).wrap(Wrap { trim: true }),
        message,
    );
    frame.render_widget(
        Paragraph::new(vec![
            line(Tone::Quiet, own_keys),
            line(Tone::Quiet, "u undo   r restart   h hint   q quit"),
        ]),
        keys,
    );
}

fn draw_choices(frame: &mut Frame, area: Rect, player: &Player) {
    let model = &player.game.puzzle.model;
    let item = |(place, choice): (usize, &Choice)| {
        let key = if place < 9 { (place + 1).to_string() } else { " ".into() };
        let mark = match choice.available {
            0 => String::new(),
            1 => if choice.aboard == 1 { "[x] " } else { "[ ] " }.into(),
            available => format!("[{}/{available}] ", choice.aboard),
        };
        line(if choice.is_idle { Tone::Quiet } else { Tone::Plain }, &format!("{key} {mark}{}", choice.text))
    };
    let title = if matches!(model, Model::River(_)) { "Who crosses?" } else { "Moves" };
    let list = List::new(player.choices.iter().enumerate().map(item))
        .highlight_style(Style::new().reversed())
        .block(panel(title));
    let cursor = (!matches!(model, Model::Maze(_))).then_some(player.cursor);
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(cursor));
}

fn draw_river(frame: &mut Frame, area: Rect, player: &Player, river: &River) {
    let (state, load) = (player.game.state(), player.load());
    let boat = river.placing.boat(state);
    let [banks, water] = Layout::vertical([Constraint::Fill(1), Constraint::Length(5)]).areas(area);
    for (side, &bank) in
        Layout::horizontal(vec![Constraint::Fill(1); river.sides.len()]).split(banks).iter().enumerate()
    {
        let aboard = |entity| {
            load.iter().find(|&&(other, _)| other == entity && side == boat).map_or(0, |&(_, amount)| amount)
        };
        let ashore = river
            .parties_on(state, side)
            .into_iter()
            .map(|(entity, count)| (entity, count - aboard(entity)))
            .filter(|&(_, count)| count > 0)
            .collect_vec();
        let title = format!("{}{}", river.sides[side], if side == boat { " (boat)" } else { "" });
        let names = river.party_texts(&ashore).map(|name| line(Tone::Plain, &name)).collect_vec();
        frame.render_widget(
            Paragraph::new(names)
                .wrap(Wrap { trim: true })
                .block(panel(&title).border_style(Style::new().green())),
            bank,
        );
    }
    let hull =
        format!("\\_ {} _/  to {}", river.party_texts(&load).format(", "), river.sides[player.destination]);
    let hull = if 2 * boat + 1 > river.sides.len() {
        line(Tone::Heading, &hull).right_aligned()
    } else {
        line(Tone::Heading, &hull)
    };
    let last = player
        .game
        .history
        .iter()
        .skip(1)
        .next_back()
        .map(|position| format!("Last: {}", position.reached_by));
    let notes = [river.variables.equations(state).join(", "), last.unwrap_or_default()]
        .map(|text| line(Tone::Quiet, &text));
    frame.render_widget(
        Paragraph::new([vec![hull], notes.to_vec()].concat())
            .block(panel("River").border_style(Style::new().blue())),
        water,
    );
}

fn draw_maze(frame: &mut Frame, area: Rect, player: &Player, maze: &Maze) {
    let (game, grid) = (&player.game, &maze.grid);
    let walked = game
        .history
        .iter()
        .map(|position| maze.cell(&position.state))
        .filter(|&cell| !maze.is_marked(cell) && (maze.is_bare(cell) || maze.holds_something(cell)));
    let mut marks: HashMap<_, _> = walked.map(|cell| (grid.position(cell), '·')).collect();
    marks.extend(
        maze.goals.iter().filter(|&&goal| !maze.is_marked(goal)).map(|&goal| (grid.position(goal), 'E')),
    );
    let here = grid.position(maze.cell(game.state()));
    marks.insert(here, WALKER);

    // The view follows the walker over a maze that is larger than the screen.
    let block = panel(&game.rules().state_text(game.state()));
    let view = block.inner(area);
    let (rows, (walker_line, walker_column)) = maze.drawing.redraw_around(&marks, here, view.height.into());
    let lines = rows.iter().enumerate().map(|(number, text)| {
        let text = printable(text);
        let at = text.char_indices().map(|(at, _)| at).find(|&at| {
            number == walker_line && text[..at].width() >= walker_column && text[at..].starts_with(WALKER)
        });
        match at {
            Some(at) => Line::from(vec![
                Span::raw(text[..at].to_owned()),
                WALKER.to_string().green().bold().reversed(),
                Span::raw(text[at + 1..].to_owned()),
            ]),
            None => Line::raw(text),
        }
    });
    let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let scroll = walker_column
        .saturating_sub(usize::from(view.width) / 2)
        .min(widest.saturating_sub(view.width.into()));
    frame.render_widget(
        Paragraph::new(lines.collect_vec()).scroll((0, scroll.try_into().unwrap_or(u16::MAX))).block(block),
        area,
    );
}
