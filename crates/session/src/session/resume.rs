//! The states from which earlier runs of a file can be gone on with.
//!
//! `resume` is the one that comes back by default. When another run takes that name, the state that
//! had it becomes `resume-N`, where N numbers its own run.

use super::{SavedState, Session};
use crate::record::Record;
use anyhow::{Result, ensure};
use std::cmp::Reverse;

const LATEST: &str = "resume";
const MAX_EARLIER_STATES: usize = 7;
/// Time counts as play for this long after each input.
const ACTIVE_FRAMES: u32 = 1500;

#[derive(Debug, Default)]
pub(super) struct Resume {
    /// The user asked to go on from a state, so even a headless run keeps its own.
    is_requested: bool,
    /// Given when its state is first kept.
    run: Option<u32>,
    played_frames: u32,
    active_frames_left: u32,
    /// A machine that stands still need not be kept again.
    autosaved_at: Option<u64>,
    /// A state cannot be kept, and the user has been told.
    has_failed: bool,
}

impl Resume {
    /// For the next file, or the next start of this one.
    pub fn following(earlier: &Self) -> Self {
        Self { is_requested: earlier.is_requested, ..Self::default() }
    }

    pub fn note_input(&mut self) {
        self.autosaved_at = None;
        self.active_frames_left = ACTIVE_FRAMES;
        self.played_frames = self.played_frames.max(1);
    }

    pub fn end_frame(&mut self) {
        self.played_frames = self.played_frames.saturating_add(self.active_frames_left.min(1));
        self.active_frames_left = self.active_frames_left.saturating_sub(1);
    }

    /// A stored state has been loaded. The first release did not count the time played.
    pub fn go_on_from(&mut self, played_frames: Option<u32>) {
        self.played_frames = played_frames.unwrap_or(0).max(1);
        self.autosaved_at = None;
    }

    pub fn played_frames(&self) -> u32 {
        self.played_frames
    }

    pub fn has_been_played(&self) -> bool {
        self.played_frames > 0
    }
}

impl Session {
    /// Goes on from where the open file was last left.
    pub fn resume(&mut self) -> Result<()> {
        self.resume.is_requested = true;
        if self.resume_names().is_empty() {
            self.note("there is nothing to resume yet, so this is a fresh start");
            return Ok(());
        }
        self.resume_from(0)
    }

    /// Goes on from one of [`resume_states`](Self::resume_states), by its place there.
    #[doc(hidden)]
    pub fn resume_from(&mut self, index: usize) -> Result<()> {
        let names = self.resume_names();
        let count = names.len();
        ensure!(index < count, "this file has only {count} earlier runs to resume");
        // What has been played so far stays in the list, as a run of its own.
        let own = self.state_files_for_resuming().filter(|_| self.resume.has_been_played());
        ensure!(self.recall_state(&names[index])?, "that state has gone");
        if let Some((name, files)) = own.transpose()? {
            self.store_resume_state(&name, &files, false)?;
            self.resume.run = None;
        }
        self.resume.is_requested = true;
        self.confirm("Resumed");
        Ok(())
    }

    /// Where other runs of the open file were left, the one to prefer first. One that cannot be read
    /// is `None`.
    #[doc(hidden)]
    pub fn resume_states(&self) -> Vec<Option<SavedState>> {
        self.resume_names().iter().map(|name| self.describe_state(name)).collect()
    }

    /// Keeps the resume state and the discs. It is due when the run ends.
    pub fn keep_for_resuming(&mut self) -> Result<()> {
        self.keep_progress(false)
    }

    /// The same, without waiting for the host's store. Call it every few seconds, so that an abrupt
    /// end loses little.
    pub fn autosave(&mut self) {
        let stands_still = self.resume.autosaved_at == Some(self.frame_count());
        self.resume.autosaved_at = Some(self.frame_count());
        if let Err(error) = if stands_still { self.keep_discs() } else { self.keep_progress(true) }
        {
            self.report_once(format!("this run cannot be resumed: {error:#}"));
        }
    }

    /// What has been played stays in the list, and what follows is another run.
    pub(super) fn end_run(&mut self) {
        if self.setup.is_interactive && self.resume.has_been_played() {
            self.keep_for_resuming().unwrap_or_else(|error| self.report(&error));
            self.resume = Resume::following(&self.resume);
        }
    }

    fn keep_progress(&mut self, in_background: bool) -> Result<()> {
        let is_mid_write = in_background && self.activity.used_disc;
        let discs = if is_mid_write { Ok(()) } else { self.keep_discs() };
        let kept = self.state_files_for_resuming().map_or(Ok(()), |state| {
            state.and_then(|(name, files)| self.store_resume_state(&name, &files, in_background))
        });
        match kept {
            Err(error) if !self.resume.is_requested => {
                self.report_once(format!("this run cannot be resumed: {error:#}"));
                discs
            }
            kept => discs.and(kept),
        }
    }

    fn report_once(&mut self, text: String) {
        if !std::mem::replace(&mut self.resume.has_failed, true) {
            self.note(text);
        }
    }

    /// A headless run leaves the user's own place alone, unless it went on from there. The middle
    /// of a tape's load or save is no place to come back to.
    fn state_files_for_resuming(&mut self) -> Option<Result<(String, super::states::StateFiles)>> {
        let is_wanted = self.setup.is_interactive || self.resume.is_requested;
        let uses_tape = self.last_frame().used_tape || self.activity.load_entered_at.is_some();
        if !is_wanted || uses_tape || self.hints.is_playing_back {
            return None;
        }
        let runs = self.stored_runs();
        let next = runs.iter().map(|stored| stored.run).max().unwrap_or(0).saturating_add(1);
        let run = *self.resume.run.get_or_insert(next);
        // A run that is started by mistake and never touched does not take a played one's place.
        let is_played = |stored: &StoredRun| stored.name == LATEST && stored.played != Some(0);
        let gives_way = !self.resume.has_been_played() && runs.iter().any(is_played);
        let name = if gives_way { format!("{LATEST}-{run}") } else { LATEST.to_owned() };
        let mut record = Record::default();
        record.set("run", run);
        Some(self.state_files(&name, record).map(|files| (name, files)))
    }

    fn store_resume_state(
        &mut self,
        name: &str,
        files: &[(String, Vec<u8>)],
        in_background: bool,
    ) -> Result<()> {
        let runs = self.stored_runs();
        let is_own = |stored: &&StoredRun| Some(stored.run) == self.resume.run;
        let displaced = runs.iter().find(|stored| stored.name == name && !is_own(stored));
        if let Some(StoredRun { run, .. }) = displaced {
            let places =
                self.state_keys(name).into_iter().zip(self.state_keys(&format!("{LATEST}-{run}")));
            places.rev().try_for_each(|(from, to)| self.host.rename(&from, &to))?;
        }
        let is_new = !runs.iter().filter(is_own).any(|stored| stored.name == name);
        for (key, bytes) in files {
            match in_background && !is_new {
                true => self.host.store_in_background(key, bytes)?,
                false => self.host.store(key, bytes)?,
            }
        }
        if is_new { self.drop_spare_states(name) } else { Ok(()) }
    }

    /// Untouched runs go first, and then the oldest. The longest played always stays, and so does
    /// one from the first release, whose length is not known.
    fn drop_spare_states(&self, own_name: &str) -> Result<()> {
        let mut others = self.stored_runs();
        let longest = others.iter().filter_map(|stored| stored.played).max().filter(|&it| it > 0);
        let longest = others.iter().find(|stored| stored.played == longest).map(|it| it.run);
        others.retain(|stored| stored.name != LATEST && stored.name != own_name);
        let (own, mut others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|stored| Some(stored.run) == self.resume.run);
        others.sort_by_key(|stored| {
            let is_precious = stored.played.is_none() || Some(stored.run) == longest;
            Reverse((is_precious, stored.played != Some(0), stored.run))
        });
        let spare = own.iter().chain(others.iter().skip(MAX_EARLIER_STATES));
        let mut keys = spare.flat_map(|stored| self.state_keys(&stored.name).into_iter().rev());
        keys.try_for_each(|key| self.host.remove(&key))
    }

    /// This run's own state is left out. Of the earlier ones, those that were played come first.
    fn resume_names(&self) -> Vec<String> {
        let mut runs = self.stored_runs();
        runs.retain(|stored| Some(stored.run) != self.resume.run);
        runs.sort_by_key(|it| Reverse((it.name == LATEST, it.played != Some(0), it.run)));
        runs.into_iter().map(|stored| stored.name).collect()
    }

    fn stored_runs(&self) -> Vec<StoredRun> {
        let extension = format!(".{}", self.family().state_extension);
        let stored = |file: String| {
            let name = file.strip_suffix(&extension)?.to_owned();
            let number = name.strip_prefix(LATEST)?;
            let record = self.state_record(&name);
            let run = match number.strip_prefix('-') {
                Some(number) => number.parse().ok()?,
                None => number.is_empty().then(|| record.get("run").unwrap_or(0))?,
            };
            Some(StoredRun { name, run, played: record.get("played") })
        };
        self.host.list(&self.state_folder()).into_iter().filter_map(stored).collect()
    }
}

struct StoredRun {
    name: String,
    run: u32,
    played: Option<u32>,
}
