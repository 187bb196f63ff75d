//! Which machines a command is for.

use clap::ArgMatches;
use typein_machine::{Family, Keyboard, Model, ModelId, ModelSpec};
use typein_session::family::{self, FamilyInfo};

/// Every command can run every model, but its command line may be for one family alone.
#[derive(Clone, Debug)]
pub(crate) struct Models {
    pub all: Vec<&'static ModelSpec>,
    /// The model to start with, if nothing asks for another.
    pub default: &'static ModelSpec,
    /// The only family whose files and options the command line takes, if there is one.
    pub only: Option<Family>,
}

impl Models {
    /// For the command of `model`'s family. A model that is not one of ours takes the place of that
    /// family's default.
    pub fn around(model: &'static Model) -> Self {
        let mut all = Vec::from_iter(typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS));
        let usual = ModelId::default_of(model.family);
        let own = all.iter().position(|spec| std::ptr::eq(spec.model, model));
        let index = own.unwrap_or_else(|| {
            let index = all.iter().position(|spec| spec.id == usual).expect("a default is linked");
            let spec = ModelSpec::new(usual, model, all[index].roms, all[index].picture_size);
            all[index] = Box::leak(Box::new(spec));
            index
        });
        Self { default: all[index], all, only: Some(model.family) }
    }

    /// For `typein`, which takes the files and options of both families.
    pub fn both() -> Self {
        Self { only: None, ..Self::around(&typein_spectrum::MODEL) }
    }

    pub fn command(&self) -> &'static str {
        self.only.map_or("typein", |family| family::info(family).command)
    }

    /// Those whose files and options the command line takes.
    pub fn families(&self) -> impl Iterator<Item = FamilyInfo> {
        family::ALL.into_iter().filter(|family| self.only.is_none_or(|only| only == family.id))
    }

    pub fn family(&self) -> FamilyInfo {
        family::info(self.default.family)
    }

    /// The one that `--model` names, or else the default.
    pub fn named(&self, matches: &ArgMatches) -> &'static ModelSpec {
        let id = crate::cli::model(matches);
        self.all.iter().copied().find(|spec| Some(spec.id) == id).unwrap_or(self.default)
    }

    /// One for each of the [`families`](Self::families).
    pub fn keyboards(&self) -> impl Iterator<Item = &'static Keyboard> {
        let first = |family: FamilyInfo| self.all.iter().find(|spec| spec.family == family.id);
        self.families().filter_map(first).map(|spec| &spec.model.keyboard)
    }
}

/// The ROMs that `--rom` and `--write-rom` mean: all but the disc drive's.
pub(crate) fn own_roms(model: &ModelSpec) -> Vec<&'static str> {
    let is_for_drive = |name| typein_cpc::MODELS.iter().any(|spec| spec.drive_rom == Some(name));
    model.roms.iter().copied().filter(|&name| !is_for_drive(name)).collect()
}
