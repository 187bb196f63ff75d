//! The pages of the disc drives.

use super::Action::{Go, Run};
use super::Item;
use super::entry::{Entry, Request};
use super::files::Purpose;
use super::pages::PageId;
use crate::window::command::Command;
use typein_machine::Drive;
use typein_session::Session;

pub(super) fn title(drive: Drive) -> String {
    format!("Drive {drive:?}")
}

pub(super) fn list(session: &Session) -> Vec<Item> {
    let drive = |drive| {
        let name = super::tail(&session.disc_name(drive).unwrap_or("empty".into()), 30);
        Item::new(title(drive), "Insert, eject or save a disc", Go(PageId::Drive(drive)))
            .with_value(format!("{name}  ▶"))
    };
    let programs = Item::new("Programs on the disc", "Start another", Go(PageId::DiscPrograms));
    let programs = (!session.disc_programs().is_empty()).then_some(programs);
    programs.into_iter().chain([Drive::A, Drive::B].map(drive)).collect()
}

pub(super) fn drive(session: &Session, drive: Drive) -> Vec<Item> {
    let browse = Go(PageId::Files { folder: None, purpose: Purpose::ChangeDisc(drive) });
    let help = match session.machine().drives() {
        Some(_) => "The machine goes on running, as for a game's other side",
        None => "This machine has no drive, so it is started anew with one",
    };
    let insert = Item::new("Insert a disc", help, browse);
    if session.disc(drive).is_none() {
        return vec![insert, Item::remark("The drive is empty")];
    }
    let save = Go(PageId::Entry(Entry::new(Request::Disc(drive), session)));
    vec![
        insert,
        Item::new("Eject", "What was written is kept for next time", Run(Command::Eject(drive))),
        Item::new("Save the disc under a name", "With all that has been written to it", save),
    ]
}

pub(super) fn programs(session: &Session) -> Vec<Item> {
    let help = "Starts it, now and whenever this disc is opened. The likeliest is first.";
    let item = |name: String| {
        Item::new(typein_media::printable(&name), help, Run(Command::RunFromDisc(name)))
    };
    session.disc_programs().into_iter().map(item).collect()
}
