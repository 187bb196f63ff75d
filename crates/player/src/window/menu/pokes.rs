//! The pages of POKEs.

use super::Action::{Go, Run};
use super::Item;
use super::entry::{Entry, Request};
use super::pages::PageId;
use crate::window::command::Command;
use typein_session::Session;
use typein_session::pokes::Trainer;

pub(super) fn list(session: &Session) -> Vec<Item> {
    let item = |trainer: &Trainer| match trainer.asks_for_value() {
        true => {
            Item::new(&trainer.name, "Asks for a number", Go(PageId::PokeValue(trainer.clone())))
        }
        false => poke(&trainer.name, trainer.clone()).ticked(session.has_cheat(trainer)),
    };
    let typed = Go(PageId::Entry(Entry::new(Request::Poke, session)));
    let help = "Those in a .pok file of the same name, beside the game, are listed here too";
    session.trainers().iter().map(item).chain([Item::new("Type a POKE", help, typed)]).collect()
}

pub(super) fn values(trainer: &Trainer) -> Vec<Item> {
    (0..=u8::MAX).map(|value| poke(&value.to_string(), trainer.with_answer(value))).collect()
}

fn poke(label: &str, trainer: Trainer) -> Item {
    let pokes = trainer
        .pokes
        .iter()
        .map(|poke| format!("POKE {},{}", poke.address, poke.value.unwrap_or(0)));
    Item::new(label, pokes.take(32).collect::<Vec<_>>().join(": "), Run(Command::Cheat(trainer)))
}
