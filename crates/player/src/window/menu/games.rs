//! The pages from which something is started: games, recent files, and each model's BASIC.

use super::Action::{Go, Run};
use super::Item;
use super::files::Purpose;
use super::pages::{PageId, capitalised};
use crate::window::command::Command;
use crate::window::recent;
use std::path::PathBuf;
use typein_files::shown;
use typein_games::Game;
use typein_machine::{Family, ModelId};
use typein_session::{Session, family};

pub(super) fn list() -> Vec<Item> {
    let games = family::ALL.into_iter().flat_map(|it| it.games().map(move |game| (game, it.title)));
    let item = |(game, machine): (Game, &str)| {
        play(game, Command::Play(game.tape.path)).with_value(machine)
    };
    let mut items = Vec::from_iter(games.map(item));
    items.sort_by_key(|item| item.label.to_lowercase());
    items.extend([
        Item::new("Compiled games", "The Spectrum's games as machine code", Go(PageId::Compiled)),
        Item::new("BASIC", "Switch any of the machines on, with no file", Go(PageId::Basic)),
        open_a_file(),
    ]);
    let files = recent::files();
    items.push(Item::heading(if files.is_empty() { "No recent files" } else { "Recent files" }));
    let item = |path: PathBuf| {
        let name = shown(path.file_name().unwrap_or_default().as_ref());
        Item::new(name, shown(&path), Run(Command::Open(path)))
    };
    items.into_iter().chain(files.into_iter().map(item)).collect()
}

pub(super) fn open_a_file() -> Item {
    let browse = Go(PageId::Files { folder: None, purpose: Purpose::Start });
    Item::new("Open a file", "A tape, a disc, a snapshot or a listing, for either machine", browse)
}

pub(super) fn compiled() -> Vec<Item> {
    let games = family::info(Family::Spectrum).games();
    games.map(|game| play(game, Command::PlayCompiled(game.name))).collect()
}

fn play(game: Game, command: Command) -> Item {
    let title = match game.name {
        "adventure" => "An Adventure".into(),
        "wqrdli" => "WQRDLI".into(),
        name => capitalised(name),
    };
    Item::new(title, game.summary(), Run(command))
}

pub(super) fn basic() -> Vec<Item> {
    let item = |&model: &ModelId| {
        Item::new(model.title(), "Switches it on, at its prompt", Run(Command::SwitchOn(model)))
    };
    ModelId::ALL.iter().map(item).collect()
}

/// Those that the open file can be started on.
pub(super) fn models(session: &Session) -> Vec<Item> {
    let Some(title) = session.title() else { return basic() };
    let item = |&model: &ModelId| {
        let help = format!("Starts {title} again on it, now and from now on");
        Item::new(model.title(), help, Run(Command::UseModel(model)))
            .ticked(model == session.model().id)
    };
    ModelId::ALL.iter().filter(|model| model.family() == session.model().family).map(item).collect()
}
