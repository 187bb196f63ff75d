//! Saved states: in files that the user names, in slots, and from when the file was last closed.
//!
//! A slot is a snapshot in a standard format, and beside it a `.tape` file with the number of the
//! block under the head, which no such format holds.

use super::Session;
use super::computer::{Computer, preview};
use crate::loadable::Content;
use crate::{InputKind, OutputKind};
use anyhow::{Context, Result, bail, ensure};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;
use typein_machine::Picture;
use typein_media::{MachineState, Medium, SnapshotFormat};

pub const SLOTS: RangeInclusive<u8> = 1..=8;
const RESUME: &str = "resume";

/// What to show of a stored state.
#[non_exhaustive]
pub struct SavedState {
    pub picture: Picture,
    pub age: Option<Duration>,
}

impl Session {
    /// The extension picks the format.
    pub fn save_state(&self, path: &Path) -> Result<()> {
        self.host.write(path, OutputKind::Snapshot, &self.state_as_file(path)?)
    }

    pub fn load_state(&mut self, path: &Path) -> Result<()> {
        match self.read_for_this_family(path, InputKind::State)?.content {
            Content::Snapshot(state) => self.restore(&state),
            other => bail!("{}: this is {}, not a snapshot", crate::shown(path), other.kind()),
        }
    }

    pub fn save_slot(&mut self, slot: u8) -> Result<()> {
        self.store_state(&format!("slot-{slot}"))?;
        self.confirm(format!("Saved to slot {slot}"));
        Ok(())
    }

    pub fn load_slot(&mut self, slot: u8) -> Result<()> {
        ensure!(self.recall_state(&format!("slot-{slot}"))?, "slot {slot} is empty");
        self.confirm(format!("Loaded slot {slot}"));
        Ok(())
    }

    /// `None` if it is empty or cannot be read.
    pub fn slot(&self, slot: u8) -> Option<SavedState> {
        let key = self.state_key(&format!("slot-{slot}"), self.family().state_extension);
        let state = self.stored_state(&key).ok()??;
        let computer = Computer::in_state(self.host.as_ref(), &self.setup, &state).ok()?;
        let picture = preview(computer.machine().checkpoint());
        Some(SavedState { picture, age: self.host.age(&key) })
    }

    /// Goes on from where the open file was last closed.
    pub fn resume(&mut self) -> Result<()> {
        self.has_resumed = true;
        match self.recall_state(RESUME)? {
            true => self.confirm("Resumed"),
            false => self.note("there is nothing to resume yet, so this is a fresh start"),
        }
        Ok(())
    }

    /// Due when the run ends. A headless run leaves the user's own place alone, unless it went on
    /// from there. Half a load could not be finished, so is not kept.
    pub fn keep_for_resuming(&mut self) -> Result<()> {
        if self.activity.is_loading() {
            return Ok(());
        }
        if self.has_resumed {
            return self.store_state(RESUME);
        }
        if self.setup.is_interactive
            && let Err(error) = self.store_state(RESUME)
        {
            self.note(format!("this run cannot be resumed: {error:#}"));
        }
        Ok(())
    }

    fn state_as_file(&self, path: &Path) -> Result<Vec<u8>> {
        let (name, extension) = (crate::shown(path), path.extension().unwrap_or_default());
        let format = SnapshotFormat::from_extension(&extension.to_string_lossy());
        let format = format.with_context(|| {
            format!("{name}: a state's name must end in .sna or, for the Spectrum, .szx or .z80")
        })?;
        self.machine().state().to_bytes(format).with_context(|| name.to_string())
    }

    fn restore(&mut self, state: &MachineState) -> Result<()> {
        if state.model() == self.model().id && self.machine_mut().set_state(state) {
            self.forget_activity();
            return Ok(());
        }
        let mut computer = Computer::in_state(self.host.as_ref(), &self.setup, state)?;
        computer.take_media_from(&self.computer);
        self.replace_computer(computer)
    }

    fn store_state(&self, name: &str) -> Result<()> {
        let key = self.state_key(name, self.family().state_extension);
        self.host.store(&key, &self.state_as_file(key.as_ref())?)?;
        let block = format!("{}\n", self.machine().deck().block());
        self.host.store(&self.state_key(name, "tape"), block.as_bytes())
    }

    /// False if there is no such state.
    fn recall_state(&mut self, name: &str) -> Result<bool> {
        let key = self.state_key(name, self.family().state_extension);
        let Some(state) = self.stored_state(&key)? else { return Ok(false) };
        self.restore(&state)?;
        let block = self.host.load(&self.state_key(name, "tape")).ok().flatten();
        if let Ok(block) = typein_files::decode_text(&block.unwrap_or_default()).trim().parse() {
            self.machine_mut().deck_mut().wind_to(block);
        }
        Ok(true)
    }

    fn stored_state(&self, key: &str) -> Result<Option<MachineState>> {
        let Some(bytes) = self.host.load(key)? else { return Ok(None) };
        match typein_media::read(&bytes, key, None).with_context(|| key.to_owned())?.content {
            Medium::Snapshot(state) if state.family() == self.model().family => Ok(Some(state)),
            _ => bail!("{key}: this is not a snapshot of this machine"),
        }
    }

    fn state_key(&self, name: &str, extension: &str) -> String {
        let folder = self.file().map_or("basic".to_owned(), |file| file.storage_name());
        format!("states/{}/{folder}/{name}.{extension}", self.family().short_name)
    }
}
