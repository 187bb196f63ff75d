//! The tape deck's page.

use super::Action::{Go, Run};
use super::Item;
use super::files::Purpose;
use super::pages::PageId;
use crate::window::command::Command;
use typein_media::{Block, CpcRecord, TAPE_HZ, tape_text};
use typein_session::Session;

pub(super) fn list(session: &Session) -> Vec<Item> {
    let deck = session.machine().deck();
    let browse = Go(PageId::Files { folder: None, purpose: Purpose::ChangeTape });
    let mut items = vec![Item::new(
        "Insert a tape",
        "The machine goes on running, as for a game's other side",
        browse,
    )];
    if let Some(saved) = session.saved_tape_path() {
        let command = Run(Command::Insert(saved.to_owned()));
        items.push(Item::new(
            "Insert the tape that SAVE has made",
            saved.to_string_lossy(),
            command,
        ));
    }
    let Some(tape) = deck.tape() else {
        items.push(Item::remark("The deck is empty"));
        return items;
    };
    let play = if deck.is_playing() { "Stop" } else { "Play" };
    items.push(Item::new(
        play,
        "Most programs work the deck by themselves",
        Run(Command::PlayOrStopTape),
    ));
    items.push(Item::new("Rewind", "Winds to the start", Run(Command::WindTo(0))));
    let starts = tape.timeline().unwrap_or_default().starts;
    let item = |(index, block): (usize, &Block)| {
        let head = if index == deck.block() { "▶  " } else { "" };
        let seconds = starts.get(index).copied().flatten().map(|start| start / u64::from(TAPE_HZ));
        let time = seconds
            .map_or(String::new(), |seconds| format!("{}:{:02}", seconds / 60, seconds % 60));
        let item = Item::new(
            format!("{}  {}", index + 1, describe(block)),
            "Winds to this block",
            Run(Command::WindTo(index)),
        );
        Item { is_faint: !block.is_audible(), ..item.with_value(format!("{head}{time}")) }
    };
    items.extend(tape.blocks.iter().enumerate().map(item));
    items.extend(
        (deck.block() >= tape.blocks.len()).then(|| Item::remark("The end").with_value("▶")),
    );
    items
}

fn describe(block: &Block) -> String {
    if let Some(record) = block.cpc_record() {
        return match record.payload().split_at_checked(16) {
            Some((name, [number, ..])) if record.sync == CpcRecord::HEADER => {
                format!("{} block {number}", tape_text(name))
            }
            _ => "Data".to_owned(),
        };
    }
    match (block, block.data()) {
        (_, Some([0, kind @ ..4, rest @ ..])) if rest.len() == 17 => {
            let kind = ["Program", "Number array", "Character array", "Bytes"][usize::from(*kind)];
            format!("{kind}: {}", tape_text(&rest[..10]))
        }
        (_, Some(data)) => format!("Data, {} bytes", data.len().saturating_sub(2)),
        (Block::GroupStart(text) | Block::Text(text) | Block::Message { text, .. }, _) => {
            tape_text(text)
        }
        (Block::Pause(0) | Block::StopIf48K, _) => "Stop the tape".to_owned(),
        (Block::Pause(_), _) => "Silence".to_owned(),
        _ if block.is_audible() => "Pulses".to_owned(),
        _ => "A mark for the deck".to_owned(),
    }
}
