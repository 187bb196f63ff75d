//! The menu: a stack of pages, each a list to choose from.

mod discs;
mod entry;
mod files;
mod games;
mod keys;
mod page;
mod pages;
mod pokes;
mod states;
mod tape;

pub(super) use page::{Action, Item, Page, ROWS, TILE_COLUMNS};
pub(super) use pages::{PageId, setting_label};
pub(super) use states::age;

use super::command::Command;
use super::input::Move;
use entry::Entry;
use std::time::{Duration, Instant};
use typein_session::Session;

/// Letters that are typed closer together than this spell the start of one item.
const TYPE_AHEAD_TIME: Duration = Duration::from_secs(1);
const ROWS_PER_NOTCH: isize = 3;

#[derive(Default)]
pub(super) struct Menu {
    /// Empty while the menu is closed.
    pages: Vec<Page>,
    /// Where the file browser was last.
    folder: Option<std::path::PathBuf>,
    type_ahead: Option<(String, Instant)>,
}

/// What the pointer is over.
#[derive(Clone, Copy)]
pub(crate) enum Hit {
    Outside,
    Title,
    Item { index: usize, decreases: bool },
}

impl Menu {
    pub fn page(&self) -> Option<&Page> {
        self.pages.last()
    }

    pub fn open(&mut self, id: PageId, session: &Session) {
        self.pages = vec![Page { is_first: true, ..id.page(session) }];
    }

    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// Brings the page up to date with what a command has done.
    pub fn refresh(&mut self, session: &Session) {
        let Some(page) = self.pages.last_mut() else { return };
        page.items = page.id.clone().page(session).items;
        page.select(page.selected);
    }

    /// The text that is being typed, on a page for that. [`refresh`](Self::refresh) shows a change.
    pub fn entry(&mut self) -> Option<&mut Entry> {
        match &mut self.pages.last_mut()?.id {
            PageId::Entry(entry) => Some(entry),
            _ => None,
        }
    }

    /// On the page that asks for one of the machine's keys, typing a character chooses its key.
    pub fn choose_key(&mut self, character: char, session: &Session) -> Option<Command> {
        let page = self.pages.last_mut().filter(|it| matches!(it.id, PageId::JoystickKey(_)))?;
        let name = if character == ' ' { "space".to_owned() } else { character.to_string() };
        page.select(page.items.iter().position(|item| item.label.eq_ignore_ascii_case(&name))?);
        self.step(Move::Choose, session)
    }

    pub fn step(&mut self, step: Move, session: &Session) -> Option<Command> {
        self.type_ahead = None;
        let page = self.pages.last_mut()?;
        let (at, count) = (page.selected, page.items.len().max(1));
        match step {
            Move::Up | Move::Down => page.select_next_row(step == Move::Down),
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
    pub fn type_ahead(&mut self, letter: char) {
        let Some(page) = self.pages.last_mut() else { return };
        let earlier = self.type_ahead.take().filter(|(_, at)| at.elapsed() < TYPE_AHEAD_TIME);
        let letter = letter.to_lowercase().to_string();
        let word = earlier.map(|(word, _)| word + &letter);
        let longer = word.and_then(|word| Some((page.find(&word, page.selected)?, word)));
        if let Some((index, word)) =
            longer.or_else(|| Some((page.find(&letter, page.selected + 1)?, letter)))
        {
            page.select(index);
            self.type_ahead = Some((word, Instant::now()));
        }
    }

    pub fn hover(&mut self, hit: Hit) {
        if let (Some(page), Hit::Item { index, .. }) = (self.pages.last_mut(), hit) {
            page.select(index);
        }
    }

    pub fn click(&mut self, hit: Hit, session: &Session) -> Option<Command> {
        self.hover(hit);
        let is_setting = matches!(self.page()?.action(), Action::Adjust(_));
        let step = match hit {
            Hit::Item { index, .. } if index != self.page()?.selected => return None,
            Hit::Outside | Hit::Title => Move::Back,
            Hit::Item { decreases: true, .. } if is_setting => Move::Left,
            Hit::Item { .. } => Move::Choose,
        };
        self.step(step, session)
    }

    pub fn scroll(&mut self, notches: i32) {
        let Some(page) = self.pages.last_mut() else { return };
        let last_top = page.items.len().saturating_sub(ROWS);
        page.top = page.top.saturating_add_signed(notches as isize * ROWS_PER_NOTCH).min(last_top);
        page.select(page.selected.clamp(page.top, page.top + ROWS - 1));
    }

    fn act(&mut self, step: Move, session: &Session) -> Option<Command> {
        let page = self.page()?;
        match (page.action(), step) {
            (Action::Adjust(name), _) => {
                return Some(Command::Adjust { name, up: step != Move::Left });
            }
            (_, Move::Left) if !page.is_first => self.go_back(session),
            (Action::Go(id), Move::Choose | Move::Right) => self.go_to(id, session),
            (Action::Run(command), Move::Choose) => {
                self.pages.pop_if(|page| matches!(page.id, PageId::JoystickKey(_)));
                return Some(command);
            }
            _ => {}
        }
        None
    }

    /// One folder takes the place of another, so that going back leaves the browser.
    fn go_to(&mut self, mut id: PageId, session: &Session) {
        let mut came_from = None;
        if let PageId::Files { folder, .. } = &mut id {
            *folder = folder.take().or(self.folder.take().filter(|last| last.is_dir()));
            came_from = std::mem::replace(&mut self.folder, folder.clone());
            self.pages.pop_if(|page| matches!(page.id, PageId::Files { .. }));
        }
        let mut page = id.page(session);
        if !matches!(page.id, PageId::Pokes) {
            page.select(page.items.iter().position(Item::is_ticked).unwrap_or(0));
        }
        let leads_back = |item: &Item| matches!(&item.action, Action::Go(PageId::Files { folder, .. }) if *folder == came_from);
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

/// Text that is too long is shown by its end.
fn tail(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth_back(max_characters - 1) {
        Some((start @ 1.., _)) => format!("…{}", &text[start..]),
        _ => text.to_owned(),
    }
}
