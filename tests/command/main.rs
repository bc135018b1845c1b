//! The `puzzle` command, end to end.

#[cfg(unix)]
mod cases;
mod classroom;
mod conventions;
mod counting;
mod data;
mod dearest;
mod derived;
mod drawings;
mod editor;
mod exams;
mod explanations;
mod files;
mod formatting;
mod gallery;
mod graphs;
mod grids;
mod heuristics;
mod inventing;
mod language;
mod limits;
mod manual;
mod marking;
mod mazes;
mod mistakes;
mod pictures;
mod reach;
mod redrawn;
mod rewordings;
mod ruled_mazes;
mod saving;
mod scenarios;
#[cfg(unix)]
mod signals;
mod starts;
mod stopping;
mod support;
mod symmetry;
mod teaching;
mod unproved;
mod values;
mod words;
