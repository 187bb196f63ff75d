//! The tape in the deck.

use super::Session;
use crate::loadable::Content;
use crate::{Effect, InputKind, Loadable};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use typein_machine::Deck;
use typein_media::Tape;

impl Session {
    /// Changes the tape, and leaves the machine running.
    pub fn insert_tape(&mut self, path: &Path) -> Result<()> {
        let file = self.read_for_this_family(path, InputKind::Media)?;
        let Content::Tape(tape) = &file.content else {
            bail!("{}: this is {}, not a tape", crate::shown(path), file.content.kind())
        };
        self.machine_mut().deck_mut().insert(tape.clone());
        self.announce_tape(&file);
        self.outbox.notices.extend(file.notices);
        self.confirm(format!("Inserted {}", file.title));
        Ok(())
    }

    /// The file that holds what the machine has saved in this run, if it has.
    #[doc(hidden)]
    pub fn saved_tape_path(&self) -> Option<PathBuf> {
        self.host.saved_tape()
    }

    /// The deck, if there is a tape in it.
    #[doc(hidden)]
    pub fn loaded_deck(&mut self) -> Result<&mut Deck> {
        ensure!(self.machine().deck().tape().is_some(), "there is no tape in the deck");
        Ok(self.computer.edit_unseen().deck_mut())
    }

    /// How much of the tape has played, in percent, while a program is loading from it.
    #[doc(hidden)]
    pub fn loading_progress(&self) -> Option<u32> {
        let deck = self.machine().deck();
        (self.last_frame().used_tape && deck.is_playing()).then(|| (deck.progress() * 100.0) as u32)
    }

    /// Whether the end of the open tape is missing.
    #[doc(hidden)]
    pub fn tape_is_cut_short(&self) -> bool {
        self.file().is_some_and(|file| file.is_cut_short)
    }

    /// Whether the machine has come to that end in the middle of a file.
    #[doc(hidden)]
    pub fn has_reached_the_cut(&self) -> bool {
        let deck = self.machine().deck();
        let ends_badly = |tape: &Tape| tape.files().last().is_some_and(|file| !file.intact);
        self.tape_is_cut_short()
            && deck.next_data().is_none()
            && deck.tape().is_some_and(|tape| ends_badly(tape))
    }

    pub(super) fn announce_tape(&mut self, file: &Loadable) {
        self.outbox.effects.extend(file.path().map(|path| Effect::TapeInserted(path.to_owned())));
    }
}
