//! Plays in a terminal.

mod grid;
mod keys;
mod paint;
mod raw_mode;

use crate::front::FrontEnd;
use crate::pacer::Pacer;
use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event};
use grid::Grid;
use keys::Taps;
use paint::Painter;
use raw_mode::RawMode;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use typein_session::Notice;
use typein_session::Session;

const HINT: &str = "Ctrl-C quit  F2 save  F3 load";
const NOTICE_TIME: Duration = Duration::from_secs(3);
/// Smooth enough, and kind to a slow link.
const PAINT_INTERVAL: Duration = Duration::from_millis(35);

pub(crate) struct Terminal {
    raw_mode: Option<RawMode>,
    events: Receiver<Event>,
    taps: Taps,
    painter: Painter,
    pacer: Pacer,
    painted_at: Option<Instant>,
    /// The latest notice, and when it goes.
    banner: (String, Instant),
    /// Held back until the terminal is restored.
    notices: Vec<Notice>,
    answers: String,
}

pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

impl Terminal {
    pub fn open() -> Result<Self> {
        ensure!(
            is_available(),
            "standard output is not a terminal that can be played in; try --headless"
        );
        let raw_mode = Some(RawMode::enter().context("cannot take over the terminal")?);
        // On a thread, because a read from a terminal that has hung up may never return.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| event::read().ok()).try_for_each(|event| sender.send(event))
        });
        Ok(Self {
            raw_mode,
            events,
            taps: Taps::default(),
            painter: Painter::new(),
            pacer: Pacer::new(),
            painted_at: None,
            banner: (HINT.to_owned(), Instant::now() + NOTICE_TIME),
            notices: Vec::new(),
            answers: String::new(),
        })
    }

    fn paint(&mut self, session: &Session) -> io::Result<()> {
        let now = Instant::now();
        if self.painted_at.is_some_and(|then| now - then < PAINT_INTERVAL) {
            return Ok(());
        }
        self.painted_at = Some(now);
        let size =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 25));
        let mut grid = Grid::of(&session.machine().text(), columns.into(), rows.into());
        match session.loading_progress() {
            _ if now < self.banner.1 => grid.announce(&self.banner.0),
            Some(percent) => grid.announce(&format!("Loading {percent}%")),
            None => grid.caption(HINT),
        }
        self.painter.paint(grid)
    }
}

impl FrontEnd for Terminal {
    fn after_frame(&mut self, session: &mut Session) -> Result<()> {
        self.taps.end_frame(session);
        self.idle(session)?;
        if !session.is_unthrottled() {
            self.pacer.wait(session.frame_length());
        }
        Ok(())
    }

    fn idle(&mut self, session: &mut Session) -> Result<()> {
        for event in self.events.try_iter() {
            let outcome = match event {
                Event::Key(key) => self.taps.press(key, session),
                Event::Paste(text) => session.paste(&text),
                _ => Ok(()),
            };
            outcome.unwrap_or_else(|error| session.report(&error));
        }
        for notice in session.take_notices() {
            self.banner = (notice.headline().to_owned(), Instant::now() + NOTICE_TIME);
            self.notices.push(notice);
        }
        if self.paint(session).is_err() {
            session.quit();
        }
        Ok(())
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.answers += text;
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.raw_mode = None;
        self.notices.iter().for_each(crate::console::log_notice);
        // It fails only if the terminal has gone.
        let _ = crate::console::print(&self.answers);
    }
}
