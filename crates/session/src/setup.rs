//! How a session is to run, and how a file is to be opened.

use crate::settings::Settings;
use anyhow::{Context, Result};
use typein_machine::{ModelId, ModelSpec};

/// What holds for a whole session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// Those that it may use. With no file, it starts in the first one's family.
    pub models: Vec<&'static ModelSpec>,
    #[doc(hidden)]
    pub settings: Settings,
    /// Sets the clock that `RANDOMIZE` reads.
    pub seed: u64,
    /// A person is playing, so the session keeps a history to rewind through and a state to resume.
    pub is_interactive: bool,
    /// Keeps that history whatever the settings say, for a debugger.
    #[doc(hidden)]
    pub keeps_history: bool,
    /// Counts the runs and time of each BASIC line.
    pub profiles: bool,
    /// The host's key for taking up [`Session::offered_model`](crate::Session::offered_model).
    #[doc(hidden)]
    pub offer_key: Option<&'static str>,
}

/// How to start one file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The model to use, in place of the one that the session would choose.
    pub model: Option<ModelId>,
    /// Put the tape or disc in, and leave the machine at its prompt.
    pub no_autoload: bool,
    /// The file on the disc to start, or `|CPM`.
    pub run: Option<String>,
    /// The line or `@label` at which a listing starts.
    pub start_at: Option<String>,
}

impl Setup {
    pub fn new(models: impl IntoIterator<Item = &'static ModelSpec>) -> Self {
        let models = Vec::from_iter(models);
        Self {
            settings: Settings::new(&models),
            models,
            seed: 0,
            is_interactive: false,
            keeps_history: false,
            profiles: false,
            offer_key: None,
        }
    }

    pub fn model(&self, id: ModelId) -> Result<&'static ModelSpec> {
        let found = self.models.iter().copied().find(|model| model.id == id);
        found.with_context(|| format!("this build has no {id}"))
    }
}
