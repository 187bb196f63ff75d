//! Saved states: in files that the user names, and in the host's store.
//!
//! A stored state is a snapshot in a standard format. What no such format holds is beside it: in
//! `.tape` the number of the block under the head, and in `.info` the tape's exact position, the
//! discs, and how the state came about.

use super::Session;
use crate::computer::{Computer, preview};
use crate::loadable::Content;
use crate::record::Record;
use crate::{InputKind, Loadable, OutputKind};
use anyhow::{Context, Result, bail, ensure};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;
use typein_machine::{Picture, TapePosition, fingerprint};
use typein_media::{MachineState, Medium, SnapshotFormat};

pub const SLOTS: RangeInclusive<u8> = 1..=8;

/// What to show of a stored state.
#[non_exhaustive]
pub struct SavedState {
    pub picture: Picture,
    pub age: Option<Duration>,
    /// How long the game had been played by then, if that is known.
    pub played: Option<Duration>,
}

/// The keys and contents of a state's files. The snapshot is last, as it makes the state exist.
pub(super) type StateFiles = [(String, Vec<u8>); 3];

impl Session {
    /// The extension picks the format. Any discs are kept in the store, and come back with it.
    pub fn save_state(&mut self, path: &Path) -> Result<()> {
        let bytes = self.snapshot_bytes(path)?;
        self.host.write(path, OutputKind::Snapshot, &bytes)?;
        if self.discs.iter().all(Option::is_none) {
            return Ok(());
        }
        let mut record = Record::default();
        self.record_discs(&mut record)?;
        self.host.store(&discs_key(fingerprint(&bytes)), &record.to_bytes())
    }

    pub fn load_state(&mut self, path: &Path) -> Result<()> {
        let file = self.read_for_this_family(path, InputKind::State)?;
        let Content::Snapshot(state) = &file.content else {
            bail!("{}: this is {}, not a snapshot", crate::shown(path), file.content.kind());
        };
        self.restore(state, &Record::load(self.host.as_ref(), &discs_key(file.fingerprint)))?;
        self.resume.note_input();
        Ok(())
    }

    pub fn save_slot(&mut self, slot: u8) -> Result<()> {
        let files = self.state_files(&format!("slot-{slot}"), Record::default())?;
        files.iter().try_for_each(|(key, bytes)| self.host.store(key, bytes))?;
        self.confirm(format!("Saved to slot {slot}"));
        Ok(())
    }

    pub fn load_slot(&mut self, slot: u8) -> Result<()> {
        ensure!(self.recall_state(&format!("slot-{slot}"))?, "slot {slot} is empty");
        self.confirm(format!("Loaded slot {slot}"));
        Ok(())
    }

    /// `None` if it is empty or cannot be read.
    #[doc(hidden)]
    pub fn slot(&self, slot: u8) -> Option<SavedState> {
        self.describe_state(&format!("slot-{slot}"))
    }

    pub(super) fn describe_state(&self, name: &str) -> Option<SavedState> {
        let (state, _) = self.stored_state(name).ok()??;
        let mut machine = self.machine().checkpoint();
        if state.model() != self.model().id || !machine.set_state(&state) {
            let own = Computer::holding(self.host.as_ref(), &self.setup, state.model(), &state);
            machine = own.ok()?.machine().checkpoint();
        }
        let played = self.state_record(name).get("played");
        Some(SavedState {
            picture: preview(machine),
            age: self.host.age(&self.snapshot_key(name)),
            played: played.map(|frames: u32| Duration::from_millis(20) * frames),
        })
    }

    /// The machine as it is now, ready to store. `record` has anything else to keep with it.
    pub(super) fn state_files(&mut self, name: &str, mut record: Record) -> Result<StateFiles> {
        let [block_key, record_key, key] = self.state_keys(name);
        let snapshot = self.snapshot_bytes(key.as_ref())?;
        self.record_discs(&mut record)?;
        let deck = self.machine().deck();
        record.set("played", self.resume.played_frames());
        record.set("tape", self.tape_mark(fingerprint(&snapshot)));
        record.set("tape-position", deck.position());
        let block = format!("{}\n", deck.block()).into_bytes();
        Ok([(block_key, block), (record_key, record.to_bytes()), (key, snapshot)])
    }

    /// False if there is no such state.
    pub(super) fn recall_state(&mut self, name: &str) -> Result<bool> {
        let Some((state, fingerprint)) = self.stored_state(name)? else { return Ok(false) };
        let record = self.state_record(name);
        self.restore(&state, &record)?;
        self.resume.go_on_from(record.get("played"));
        let is_current = record.text("tape") == Some(&self.tape_mark(fingerprint));
        let position = record.text("tape-position").filter(|_| is_current);
        let block = self.host.load(&self.state_keys(name)[0]).ok().flatten().unwrap_or_default();
        let deck = self.machine_mut().deck_mut();
        if let Some(position) = position.and_then(TapePosition::parse) {
            deck.seek(position);
        } else if let Ok(block) = typein_files::decode_text(&block).trim().parse() {
            deck.wind_to(block);
        }
        Ok(true)
    }

    /// A snapshot that has just been opened gets the discs that it was saved with.
    pub(super) fn restore_discs_of(&mut self, file: &Loadable) -> Result<()> {
        match self.recorded_discs(&Record::load(self.host.as_ref(), &discs_key(file.fingerprint))) {
            Ok(discs) => discs.map_or(Ok(()), |discs| self.restore_discs(discs))?,
            Err(error) => self.note(format!("{error:#}")),
        }
        Ok(())
    }

    pub(super) fn state_record(&self, name: &str) -> Record {
        Record::load(self.host.as_ref(), &self.state_keys(name)[1])
    }

    pub(super) fn state_folder(&self) -> String {
        let own = self.file().map_or("basic".to_owned(), Loadable::storage_name);
        format!("states/{}/{own}", self.family().short_name)
    }

    /// In the order of [`StateFiles`].
    pub(super) fn state_keys(&self, name: &str) -> [String; 3] {
        let folder = self.state_folder();
        ["tape", "info", self.family().state_extension].map(|end| format!("{folder}/{name}.{end}"))
    }

    fn snapshot_key(&self, name: &str) -> String {
        let [.., key] = self.state_keys(name);
        key
    }

    /// An exact position holds only for the snapshot and the tape that it was taken with.
    fn tape_mark(&self, snapshot: u32) -> String {
        let blocks = self.machine().deck().tape().map_or(&[][..], |tape| &tape.blocks);
        let bytes: usize = blocks.iter().filter_map(|block| Some(block.data()?.len())).sum();
        format!("{snapshot:08x}-{}-{bytes}", blocks.len())
    }

    fn snapshot_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let (name, extension) = (crate::shown(path), path.extension().unwrap_or_default());
        let format = SnapshotFormat::from_extension(&extension.to_string_lossy());
        let format = format.with_context(|| {
            format!("{name}: a state's name must end in .sna or, for the Spectrum, .szx or .z80")
        })?;
        self.machine().state().to_bytes(format).context(name)
    }

    fn restore(&mut self, state: &MachineState, record: &Record) -> Result<()> {
        let discs = self.recorded_discs(record)?;
        self.keep_discs()?;
        if state.model() == self.model().id && self.machine_mut().set_state(state) {
            self.forget_activity();
        } else {
            let (host, model) = (self.host.as_ref(), state.model());
            let mut computer = Computer::holding(host, &self.setup, model, state)?;
            computer.take_media_from(&self.computer);
            self.replace_computer(computer)?;
        }
        self.hints.awaits_prompt = false;
        discs.map_or(Ok(()), |discs| self.restore_discs(discs))
    }

    /// With the fingerprint of its file.
    fn stored_state(&self, name: &str) -> Result<Option<(MachineState, u32)>> {
        let key = self.snapshot_key(name);
        let Some(bytes) = self.host.load(&key)? else { return Ok(None) };
        let place = self.host.describe(&key);
        match typein_media::read(&bytes, &key, None).with_context(|| place.clone())?.content {
            Medium::Snapshot(state) if state.family() == self.model().family => {
                Ok(Some((state, fingerprint(&bytes))))
            }
            _ => bail!("{place}: this is not a snapshot of this machine"),
        }
    }
}

/// Where the discs of a snapshot in the user's own file are named.
fn discs_key(fingerprint: u32) -> String {
    format!("discs/snapshots/{fingerprint:08x}.info")
}
