//! A page of the menu: a list of rows, or tiles with a row below them.

use super::pages::PageId;
use crate::window::command::Command;
use std::ops::Range;
use typein_machine::Picture;

/// How many of a list's items show at once.
pub(crate) const ROWS: usize = 13;
pub(crate) const TILE_COLUMNS: usize = 4;
const TICK: &str = "✓";

pub(crate) struct Page {
    pub title: String,
    pub items: Vec<Item>,
    pub selected: usize,
    /// Going back from it closes the menu.
    pub is_first: bool,
    pub(super) id: PageId,
    pub(super) top: usize,
}

#[derive(Default)]
pub(crate) struct Item {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    pub help: String,
    pub action: Action,
    pub picture: Option<Picture>,
    pub is_tile: bool,
    pub is_faint: bool,
    /// The selection passes over it.
    pub is_heading: bool,
}

#[derive(Clone, Default)]
pub(crate) enum Action {
    #[default]
    Nothing,
    Go(PageId),
    Run(Command),
    /// Turns the setting of that name up or down.
    Adjust(&'static str),
}

impl Page {
    pub fn is_tiled(&self) -> bool {
        self.tile_count() > 0
    }

    pub fn in_view(&self) -> Range<usize> {
        self.top..self.items.len().min(self.top + ROWS)
    }

    pub(super) fn action(&self) -> Action {
        self.items.get(self.selected).map(|item| item.action.clone()).unwrap_or_default()
    }

    pub(super) fn select(&mut self, index: usize) {
        let is_entry = matches!(self.id, PageId::Entry(_));
        let index = if is_entry { 0 } else { index.min(self.items.len().saturating_sub(1)) };
        self.selected = index.saturating_sub(self.is_heading(index).into());
        self.top = self.top.clamp(self.selected.saturating_sub(ROWS - 1), self.selected);
    }

    /// To the row below or above, and round again.
    pub(super) fn select_next_row(&mut self, downwards: bool) {
        let tiles = self.tile_count();
        let place = |index: usize| match index < tiles {
            true => (index / TILE_COLUMNS, index % TILE_COLUMNS),
            false => (tiles.div_ceil(TILE_COLUMNS) + index - tiles, 0),
        };
        let (row, column) = place(self.selected);
        let rows = place(self.items.len().saturating_sub(1)).0 + 1;
        let distance = |&index: &usize| {
            let (own_row, own_column) = place(index);
            let (from, to) = if downwards { (row, own_row) } else { (own_row, row) };
            ((to + rows - from - 1) % rows, own_column.abs_diff(column))
        };
        let choices = (0..self.items.len()).filter(|&index| !self.is_heading(index));
        self.select(choices.min_by_key(distance).unwrap_or(0));
    }

    /// The first item from `start` on, and round again, whose label starts with `word`.
    pub(super) fn find(&self, word: &str, start: usize) -> Option<usize> {
        let order = (0..self.items.len()).map(|step| (start + step) % self.items.len());
        let mut order = order.filter(|&index| !self.is_heading(index));
        order.find(|&index| self.items[index].label.to_lowercase().starts_with(word))
    }

    fn is_heading(&self, index: usize) -> bool {
        self.items.get(index).is_some_and(|item| item.is_heading)
    }

    fn tile_count(&self) -> usize {
        self.items.iter().take_while(|item| item.is_tile).count()
    }
}

impl Item {
    pub(super) fn new(label: impl Into<String>, help: impl Into<String>, action: Action) -> Self {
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

    pub(super) fn remark(text: impl Into<String>) -> Self {
        Self { label: text.into(), is_faint: true, ..Self::default() }
    }

    pub(super) fn heading(text: &str) -> Self {
        Self { is_heading: true, ..Self::remark(text) }
    }

    pub(super) fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(super) fn ticked(self, is_ticked: bool) -> Self {
        self.with_value(if is_ticked { TICK } else { "" })
    }

    pub(super) fn is_ticked(&self) -> bool {
        self.value == TICK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visited(items: Vec<Item>, start: usize, downwards: bool) -> [usize; 3] {
        let (title, id) = (String::new(), PageId::Main);
        let mut page = Page { title, items, selected: start, is_first: true, id, top: 0 };
        [(); 3].map(|()| {
            page.select_next_row(downwards);
            page.selected
        })
    }

    #[test]
    fn the_selection_goes_round_tiles_and_rows_and_passes_over_headings() {
        let tiles = |count| (0..count).map(|_| Item { is_tile: true, ..Item::default() });
        assert_eq!(visited(tiles(8).chain([Item::default()]).collect(), 1, true), [5, 8, 0]);
        assert_eq!(visited(tiles(5).collect(), 3, false), [4, 0, 4]);
        let rows = vec![Item::default(), Item::heading("More"), Item::default()];
        assert_eq!(visited(rows, 0, true), [2, 0, 2]);
        assert_eq!(visited(Vec::new(), 0, true), [0; 3]);
    }
}
