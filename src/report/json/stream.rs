//! Writes one JSON document piece by piece, for results that should not wait or would not fit in memory.

use std::io::{self, Write};

use serde::Serialize;

use super::encode;

pub struct Stream<W> {
    out: W,
    /// The closing bracket of each open object or list.
    closers: Vec<char>,
    /// Whether the innermost has a member yet.
    needs_comma: bool,
}

impl<W: Write> Stream<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut stream = Self { out, closers: vec![], needs_comma: false };
        stream.begin_object()?;
        Ok(stream)
    }

    fn next_member(&mut self, key: Option<&str>) -> io::Result<()> {
        if self.needs_comma {
            self.out.write_all(b",")?;
        }
        self.needs_comma = true;
        if let Some(key) = key {
            write!(self.out, "{}:", encode(key))?;
        }
        Ok(())
    }

    pub fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.next_member(Some(key))?;
        self.out.write_all(encode(value).as_bytes())
    }

    /// Each field of an object, as a field of the one that is open.
    pub fn fields(&mut self, object: serde_json::Value) -> io::Result<()> {
        object.as_object().into_iter().flatten().try_for_each(|(key, value)| self.field(key, value))
    }

    pub fn item(&mut self, value: impl Serialize) -> io::Result<()> {
        self.next_member(None)?;
        self.out.write_all(encode(value).as_bytes())
    }

    fn open(&mut self, key: Option<&str>, opener: char, closer: char) -> io::Result<()> {
        self.next_member(key)?;
        self.closers.push(closer);
        self.needs_comma = false;
        write!(self.out, "{opener}")
    }

    pub fn begin_object(&mut self) -> io::Result<()> {
        self.open(None, '{', '}')
    }

    pub fn begin_list(&mut self, key: &str) -> io::Result<()> {
        self.open(Some(key), '[', ']')
    }

    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl Serialize>) -> io::Result<()> {
        self.begin_list(key)?;
        for item in items {
            self.item(item)?;
        }
        self.end()
    }

    /// Closes the innermost object or list.
    pub fn end(&mut self) -> io::Result<()> {
        let closer = self.closers.pop().expect("something is open");
        self.needs_comma = true;
        write!(self.out, "{closer}{}", if self.closers.is_empty() { "\n" } else { "" })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
