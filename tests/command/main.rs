//! The `puzzle` command, end to end.

mod classroom;
mod counting;
mod editor;
mod explanations;
mod formatting;
mod gallery;
mod language;
mod limits;
mod manual;
mod mazes;
mod mistakes;
mod pictures;
mod saving;
mod support;
mod teaching;
