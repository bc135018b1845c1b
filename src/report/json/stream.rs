//! Writes one JSON document piece by piece, for results that should not wait or would not fit in memory.

use std::io::{self, Write};

use serde::Serialize;

pub struct Stream<'a> {
    out: &'a mut dyn Write,
    /// The closing bracket of each open object or list, and whether it has a member yet.
    open: Vec<(char, bool)>,
}

impl<'a> Stream<'a> {
    pub fn begin(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut stream = Self { out, open: vec![] };
        stream.begin_object().map(|()| stream)
    }

    fn next_member(&mut self, key: Option<&str>) -> io::Result<()> {
        if self.open.last_mut().is_some_and(|(_, has_member)| std::mem::replace(has_member, true)) {
            write!(self.out, ",")?;
        }
        key.map_or(Ok(()), |key| write!(self.out, "\"{key}\":"))
    }

    pub fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.next_member(Some(key))?;
        Ok(serde_json::to_writer(&mut *self.out, &value)?)
    }

    pub fn item(&mut self, value: impl Serialize) -> io::Result<()> {
        self.next_member(None)?;
        Ok(serde_json::to_writer(&mut *self.out, &value)?)
    }

    pub fn begin_object(&mut self) -> io::Result<()> {
        self.next_member(None)?;
        self.open.push(('}', false));
        write!(self.out, "{{")
    }

    pub fn begin_list(&mut self, key: &str) -> io::Result<()> {
        self.next_member(Some(key))?;
        self.open.push((']', false));
        write!(self.out, "[")
    }

    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl Serialize>) -> io::Result<()> {
        self.begin_list(key)?;
        items.into_iter().try_for_each(|item| self.item(item))?;
        self.end()
    }

    /// Closes the innermost object or list.
    pub fn end(&mut self) -> io::Result<()> {
        self.open.pop().map_or(Ok(()), |(bracket, _)| {
            write!(self.out, "{bracket}{}", if self.open.is_empty() { "\n" } else { "" })
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
