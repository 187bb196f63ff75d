//! The menu: a stack of pages, each a list to choose from.

mod files;
mod pages;
mod tape;

pub(super) use pages::setting_label;

use super::command::Command;
use super::input::Move;
use pages::Topic;
use std::ops::Range;
use std::time::{Duration, Instant};
use typein_machine::Picture;
use typein_session::Session;

/// How many of a list's items show at once.
pub(super) const ROWS: usize = 13;
pub(super) const TILE_COLUMNS: usize = 4;
/// Letters that are typed closer together than this spell the start of one item.
const SPELLING_TIME: Duration = Duration::from_secs(1);
const ROWS_A_NOTCH: isize = 3;

#[derive(Default)]
pub(super) struct Menu {
    /// Empty while the menu is closed.
    pages: Vec<Page>,
    /// Where the file browser was last.
    folder: Option<std::path::PathBuf>,
    spelling: Option<(String, Instant)>,
}

pub(crate) struct Page {
    pub title: String,
    pub items: Vec<Item>,
    pub selected: usize,
    topic: Topic,
    top: usize,
}

#[derive(Default)]
pub(crate) struct Item {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    pub help: String,
    pub action: Action,
    pub picture: Option<Picture>,
    pub is_faint: bool,
}

#[derive(Clone, Default)]
pub(crate) enum Action {
    #[default]
    Nothing,
    Go(Topic),
    Run(Command),
    /// Turns the setting of that name up or down.
    Adjust(&'static str),
}

/// What the pointer is over.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Outside,
    Title,
    Item { index: usize, turns_down: bool },
}

impl Menu {
    pub fn page(&self) -> Option<&Page> {
        self.pages.last()
    }

    pub fn open(&mut self, session: &Session) {
        self.pages = vec![Topic::Main.page(session)];
    }

    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// Brings the page up to date with what a command has done.
    pub fn refresh(&mut self, session: &Session) {
        let Some(page) = self.pages.last_mut() else { return };
        page.items = page.topic.clone().page(session).items;
        page.select(page.selected);
    }

    pub fn step(&mut self, step: Move, session: &Session) -> Option<Command> {
        self.spelling = None;
        let page = self.pages.last_mut()?;
        let (at, count) = (page.selected, page.items.len().max(1));
        let row = if page.is_tiled() { TILE_COLUMNS } else { 1 };
        match step {
            Move::Up => page.select((at + count - row) % count),
            Move::Down => page.select((at + row) % count),
            Move::Left if page.is_tiled() => page.select((at + count - 1) % count),
            Move::Right if page.is_tiled() => page.select((at + 1) % count),
            Move::PageUp => page.select(at.saturating_sub(ROWS)),
            Move::PageDown => page.select(at + ROWS),
            Move::First => page.select(0),
            Move::Last => page.select(count),
            Move::Back => self.go_back(session),
            Move::Left | Move::Right | Move::Choose => return self.act(step, session),
        }
        None
    }

    /// Goes to the next item that starts with what has been typed.
    pub fn spell(&mut self, letter: char) {
        let Some(page) = self.pages.last_mut() else { return };
        let earlier = self.spelling.take().filter(|(_, at)| at.elapsed() < SPELLING_TIME);
        let letter = letter.to_lowercase().to_string();
        let word = earlier.map(|(word, _)| word + &letter);
        let longer = word.and_then(|word| Some((page.find(&word, page.selected)?, word)));
        if let Some((index, word)) =
            longer.or_else(|| Some((page.find(&letter, page.selected + 1)?, letter)))
        {
            page.select(index);
            self.spelling = Some((word, Instant::now()));
        }
    }

    pub fn hover(&mut self, spot: Spot) {
        if let (Some(page), Spot::Item { index, .. }) = (self.pages.last_mut(), spot) {
            page.select(index);
        }
    }

    pub fn click(&mut self, spot: Spot, session: &Session) -> Option<Command> {
        self.hover(spot);
        let is_setting = matches!(self.page()?.action(), Action::Adjust(_));
        let step = match spot {
            Spot::Outside | Spot::Title => Move::Back,
            Spot::Item { turns_down: true, .. } if is_setting => Move::Left,
            Spot::Item { .. } => Move::Choose,
        };
        self.step(step, session)
    }

    pub fn scroll(&mut self, notches: i32) {
        let Some(page) = self.pages.last_mut() else { return };
        let last_top = page.items.len().saturating_sub(ROWS);
        page.top = page.top.saturating_add_signed(notches as isize * ROWS_A_NOTCH).min(last_top);
        page.select(page.selected.clamp(page.top, page.top + ROWS - 1));
    }

    fn act(&mut self, step: Move, session: &Session) -> Option<Command> {
        let page = self.page()?;
        match (page.action(), step) {
            (Action::Adjust(name), _) => {
                return Some(Command::Adjust { name, up: step != Move::Left });
            }
            (_, Move::Left) if !page.is_first() => self.go_back(session),
            (Action::Go(topic), Move::Choose | Move::Right) => self.go_to(topic, session),
            (Action::Run(command), Move::Choose) => return Some(command),
            _ => {}
        }
        None
    }

    /// One folder takes the place of another, so that going back leaves the browser.
    fn go_to(&mut self, mut topic: Topic, session: &Session) {
        let mut came_from = None;
        if let Topic::Files { folder, .. } = &mut topic {
            *folder = folder.take().or(self.folder.take().filter(|last| last.is_dir()));
            came_from = std::mem::replace(&mut self.folder, folder.clone());
            self.pages.pop_if(|page| matches!(page.topic, Topic::Files { .. }));
        }
        let mut page = topic.page(session);
        let leads_back = |item: &Item| matches!(&item.action, Action::Go(Topic::Files { folder, .. }) if *folder == came_from);
        if let Some(index) =
            page.items.iter().position(leads_back).filter(|&index| came_from.is_some() && index > 0)
        {
            page.select(index);
        }
        self.pages.push(page);
    }

    fn go_back(&mut self, session: &Session) {
        self.pages.pop();
        self.refresh(session);
    }
}

impl Page {
    pub fn is_first(&self) -> bool {
        matches!(self.topic, Topic::Main)
    }

    pub fn is_tiled(&self) -> bool {
        matches!(self.topic, Topic::Save | Topic::Load)
    }

    pub fn in_view(&self) -> Range<usize> {
        self.top..self.items.len().min(self.top + ROWS)
    }

    fn action(&self) -> Action {
        self.items.get(self.selected).map(|item| item.action.clone()).unwrap_or_default()
    }

    fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
        self.top = self.top.clamp(self.selected.saturating_sub(ROWS - 1), self.selected);
    }

    /// The first item from `start` on, and round again, whose label starts with `word`.
    fn find(&self, word: &str, start: usize) -> Option<usize> {
        let mut order = (0..self.items.len()).map(|step| (start + step) % self.items.len());
        order.find(|&index| self.items[index].label.to_lowercase().starts_with(word))
    }
}

impl Item {
    fn new(label: impl Into<String>, help: impl Into<String>, action: Action) -> Self {
        let value = match &action {
            Action::Go(_) => "▶",
            Action::Run(command) => command.key_name(),
            _ => "",
        };
        Self {
            label: label.into(),
            value: value.to_owned(),
            help: help.into(),
            action,
            ..Self::default()
        }
    }

    fn remark(text: impl Into<String>) -> Self {
        Self { label: text.into(), is_faint: true, ..Self::default() }
    }

    fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }
}
