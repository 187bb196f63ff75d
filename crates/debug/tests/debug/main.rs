//! The debugger on every model, through its script commands.

mod backwards;
mod basic;
mod code;
mod errors;

use typein_debug::Debugger;
use typein_machine::{Family, ModelId};
use typein_session::script::{End, Line, Progress, Runner};
use typein_session::{Effect, Loadable, MemoryHost, OpenOptions, Session, Setup};

const FIRST_MODELS: [ModelId; 2] = [ModelId::Spectrum48K, ModelId::Cpc464];

struct Rig {
    session: Session,
    runner: Runner,
    host: MemoryHost,
    /// What went to standard error during the last script.
    told: String,
}

impl Rig {
    /// The listing is in what the two dialects share, and starts in row 2 of `game.bas`.
    fn new(model: ModelId, listing: &str) -> Self {
        Self::with_files(model, listing, &[])
    }

    fn with_files(model: ModelId, listing: &str, files: &[(&str, &str)]) -> Self {
        let host = MemoryHost::default();
        host.add_file("game.bas", format!("#! model {}\n{listing}\n", model.name()));
        files.iter().for_each(|&(name, text)| host.add_file(name, text));
        Self::open(model, host, "game.bas")
    }

    fn open(model: ModelId, host: MemoryHost, file: &str) -> Self {
        let setup = Setup::new(typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS));
        for &name in setup.model(model).unwrap().roms {
            host.add_file(name, typein_firmware::obtain_named(name, |_| {}).unwrap());
        }
        let file = Loadable::read_for(&host, file.as_ref(), model).unwrap();
        let mut options = OpenOptions::default();
        options.model = Some(model);
        let session = Session::with_file(Box::new(host.clone()), setup, Some(file), options);
        let runner = Debugger::default().runner();
        let mut rig = Self { session: session.unwrap(), runner, host, told: String::new() };
        rig.run(&["timeout 3000"]);
        rig
    }

    fn is_cpc(&self) -> bool {
        self.session.model().family == Family::Cpc
    }

    fn try_run(&mut self, script: &[&str]) -> Result<String, End> {
        for line in script {
            self.runner.push(Line::new(*line));
            while self.runner.advance(&mut self.session)? == Progress::NeedsTick {
                self.runner.tick(&mut self.session)?;
            }
        }
        self.told = self.session.take_notices().into_iter().map(|it| it.text + "\n").collect();
        let printed = |effect| if let Effect::Print(text) = effect { Some(text) } else { None };
        Ok(self.session.take_effects().into_iter().filter_map(printed).collect())
    }

    /// What the script prints.
    #[track_caller]
    fn run(&mut self, script: &[&str]) -> String {
        match self.try_run(script) {
            Ok(text) => text.trim_end().to_owned(),
            Err(end) => panic!("{script:?} on the {}: {end:?}", self.session.model().id),
        }
    }

    /// Runs the script, and gives each place that `where` then names.
    #[track_caller]
    fn stack_after(&mut self, script: &[&str]) -> String {
        let text = self.run(&[script, &["where"]].concat());
        Vec::from_iter(text.lines().filter_map(|row| row.split(' ').next())).join(" ")
    }

    #[track_caller]
    fn refusal(&mut self, line: &str) -> String {
        match self.try_run(&[line]) {
            Err(End::Failed(error)) => format!("{error:#}"),
            outcome => panic!("`{line}` gave {outcome:?}"),
        }
    }

    #[track_caller]
    fn assert_told(&self, parts: &[&str]) {
        let (model, told) = (self.session.model().id, &self.told);
        parts.iter().for_each(|it| assert!(told.contains(it), "{model}: no `{it}` in:\n{told}"));
    }
}
