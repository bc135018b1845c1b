//! Standard output.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::rc::Rc;

use anstream::{AutoStream, ColorChoice};
use ratatui::crossterm::terminal;

use super::progress::ProgressLine;

pub fn is_coloured() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Its clones share one buffer. Once its pipe is closed it discards what it is given, so that a command
/// still reaches its verdict.
#[derive(Clone)]
pub struct Stdout(Rc<RefCell<BufWriter<Pipe>>>);

struct Pipe {
    stream: Box<dyn Write>,
    progress: ProgressLine,
    is_closed: bool,
}

impl Stdout {
    pub fn new(progress: ProgressLine) -> Self {
        // anstream turns colours into what a Windows console takes. Without colours nothing is to be changed.
        let stream: Box<dyn Write> =
            if is_coloured() { Box::new(AutoStream::always(io::stdout())) } else { Box::new(io::stdout()) };
        Self(Rc::new(BufWriter::with_capacity(1 << 16, Pipe { stream, progress, is_closed: false }).into()))
    }

    /// For output that has no end of its own.
    pub fn is_read(&self) -> bool {
        !self.0.borrow().get_ref().is_closed
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl Pipe {
    fn unless_closed(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match write(&mut self.stream) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            written => written?,
        }
        Ok(())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.hide();
        self.unless_closed(|stream| stream.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|stream| stream.flush())
    }
}

/// In columns, if `COLUMNS` or a terminal tells.
pub fn width() -> Option<usize> {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal::size().ok().filter(|_| io::stdout().is_terminal()).map(|(columns, _)| columns.into());
    stated.or_else(measured).filter(|&columns| columns > 0)
}
