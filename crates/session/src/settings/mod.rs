//! The settings in force: the defaults, then the user's own, then those for this run alone.

mod table;

pub use table::*;

use anyhow::{Result, bail};
use typein_machine::{Family, Machine, ModelId, ModelSpec, TapeSpeed};

/// Where a value was given. A later one overrides an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The user's, for both families.
    Shared,
    Family(Family),
    Run,
}

/// Holds both families' settings, and shows those of the one in use.
#[derive(Clone, Debug)]
pub struct Settings {
    family: Family,
    table: Vec<Setting>,
    values: Vec<(Scope, &'static str, Value)>,
    /// What is wrong with the user's settings for a family. It matters only if that one is used.
    faults: Vec<(Family, String)>,
}

impl Settings {
    pub(crate) fn new(models: &[&ModelSpec]) -> Self {
        let mut table = [table::COMMON, table::BUILD].concat();
        for model in models {
            for setting in model.options.iter().map(|option| Setting::of(option, model.family)) {
                if !table.iter().any(|own| (own.name, own.family) == (setting.name, setting.family))
                {
                    table.push(setting);
                }
            }
        }
        let family = models.first().map_or(Family::Spectrum, |model| model.family);
        Self { family, table, values: Vec::new(), faults: Vec::new() }
    }

    /// The family in use.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The same settings, as another family sees them.
    pub fn for_family(&self, family: Family) -> Result<Self> {
        if let Some((_, fault)) = self.faults.iter().find(|(own, _)| *own == family) {
            bail!("{fault}");
        }
        Ok(Self { family, ..self.clone() })
    }

    /// The settings that `family` has, or with `None` those that either has.
    pub fn table(&self, family: Option<Family>) -> impl Iterator<Item = &Setting> {
        let applies =
            move |setting: &&Setting| setting.family.zip(family).is_none_or(|(a, b)| a == b);
        self.table.iter().filter(applies)
    }

    /// Those of the family in use, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (&Setting, Value)> {
        self.table(Some(self.family)).map(|setting| (setting, self.value_of(setting)))
    }

    pub fn set(&mut self, scope: Scope, name: &'static str, value: Value) {
        self.values.retain(|&(own_scope, own_name, _)| (own_scope, own_name) != (scope, name));
        self.values.push((scope, name, value));
    }

    pub fn add_fault(&mut self, family: Family, fault: String) {
        self.faults.push((family, fault));
    }

    /// Takes the user's change. Gives the family under which it must be kept to take effect next
    /// time, if any.
    pub(crate) fn change(&mut self, name: &'static str, value: Value) -> Option<Family> {
        let own = Scope::Family(self.family);
        let is_own = |it: &Setting| it.family.is_some() || self.given(own, it).is_some();
        let family = self.find(name).is_some_and(is_own).then_some(self.family);
        self.values.retain(|&(scope, other, _)| (scope, other) != (Scope::Run, name));
        self.set(family.map_or(Scope::Shared, Scope::Family), name, value);
        family
    }

    pub fn find(&self, name: &str) -> Option<&Setting> {
        self.table(Some(self.family)).find(|setting| setting.name == name)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.value(name) == Some(Value::Switch(true))
    }

    pub fn number(&self, name: &str) -> u32 {
        if let Some(Value::Number(number)) = self.value(name) { number } else { 0 }
    }

    pub fn choice(&self, name: &str) -> &'static str {
        if let Some(Value::Choice(choice)) = self.value(name) { choice } else { "" }
    }

    pub fn value(&self, name: &str) -> Option<Value> {
        self.find(name).map(|setting| self.value_of(setting))
    }

    /// The model for a file that asks for none, before any trial.
    pub fn default_model(&self) -> ModelId {
        ModelId::from_name(self.choice(MODEL)).unwrap_or(ModelId::default_of(self.family))
    }

    pub fn tape_speed(&self) -> TapeSpeed {
        match self.choice(TAPE_SPEED) {
            "fast" => TapeSpeed::Fast,
            "real" => TapeSpeed::Real,
            _ => TapeSpeed::Instant,
        }
    }

    pub(crate) fn apply(&self, machine: &mut dyn Machine) {
        machine.set_tape_speed(self.tape_speed());
        if machine.playback().is_none() {
            machine.set_cpu_speed(self.number(CPU_SPEED));
        }
        for option in machine.model().options {
            machine.set_option(option.name, self.choice(option.name));
        }
    }

    fn value_of(&self, setting: &Setting) -> Value {
        let scopes = [Scope::Run, Scope::Family(self.family), Scope::Shared];
        scopes.into_iter().find_map(|scope| self.given(scope, setting)).unwrap_or(setting.default)
    }

    fn given(&self, scope: Scope, setting: &Setting) -> Option<Value> {
        let found = self.values.iter().find(|own| (own.0, own.1) == (scope, setting.name));
        found.map(|&(.., value)| value).filter(|&value| setting.kind.allows(value))
    }
}
