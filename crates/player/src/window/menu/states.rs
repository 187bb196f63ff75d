//! The pages of saved states.

use super::Action::{Go, Run};
use super::Item;
use super::entry::{Entry, Request};
use super::pages::PageId;
use crate::window::command::Command;
use std::time::Duration;
use typein_session::{SLOTS, SavedState, Session};

pub(super) fn save(session: &Session) -> Vec<Item> {
    let named = Go(PageId::Entry(Entry::new(Request::Snapshot, session)));
    let help = "A file of your own, which other emulators open too";
    let named = Item::new("Save a snapshot under a name", help, named);
    slots(session, Command::Save, "Keeps the machine as it is now").chain([named]).collect()
}

pub(super) fn load(session: &Session) -> Vec<Item> {
    let help = "Where this game was left, the last few times";
    let resume = Item::new("Resume an earlier run", help, Go(PageId::Resume));
    slots(session, Command::Load, "Goes back to that moment").chain([resume]).collect()
}

pub(super) fn resume(session: &Session) -> Vec<Item> {
    let item = |(index, state): (usize, Option<SavedState>)| {
        let state = state?;
        let help = "Goes on from there; the present run joins this list. Shift+F3 takes the first.";
        let played = match state.played {
            Some(Duration::ZERO) => "not played".to_owned(),
            Some(time) => format!("{} min played", time.as_secs() / 60 + 1),
            None => String::new(),
        };
        let item = Item::new(age(&state), help, Run(Command::Resume(index))).with_value(played);
        Some(Item { is_tile: true, picture: Some(state.picture), ..item })
    };
    let states = session.resume_states().into_iter().enumerate();
    let items = Vec::from_iter(states.filter_map(item).take(SLOTS.count()));
    if items.is_empty() { vec![Item::remark("There is no earlier run")] } else { items }
}

fn slots(session: &Session, command: fn(u8) -> Command, help: &str) -> impl Iterator<Item = Item> {
    SLOTS.map(move |number| {
        let help = format!("{help}. F2 saves to slot 1 and F3 loads it, without the menu.");
        let state = session.slot(number);
        let item = Item::new(format!("Slot {number}"), help, Run(command(number)))
            .with_value(state.as_ref().map_or("empty".to_owned(), age));
        Item { is_tile: true, picture: state.map(|state| state.picture), ..item }
    })
}

pub(crate) fn age(state: &SavedState) -> String {
    match state.age.unwrap_or_default().as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
