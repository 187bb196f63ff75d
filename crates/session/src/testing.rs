//! Sessions on the real firmware, with everything else in memory.

use crate::script::{Line, Progress, Runner};
use crate::{MemoryHost, OpenOptions, Session, Setup};
use typein_machine::ModelId;

pub fn host() -> MemoryHost {
    let host = MemoryHost::default();
    for name in typein_firmware::names() {
        host.add_file(name, typein_firmware::obtain_named(name, |_| {}).unwrap());
    }
    host
}

pub fn setup() -> Setup {
    Setup::new(typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS))
}

pub fn session(model: ModelId) -> Session {
    let options = OpenOptions { model: Some(model), ..OpenOptions::default() };
    Session::with_file(Box::new(host()), setup(), None, options).unwrap()
}

#[track_caller]
pub fn run(session: &mut Session, script: &[&str]) {
    let mut runner = Runner::default();
    script.iter().for_each(|line| runner.push(Line::new(*line)));
    while runner.advance(session).unwrap() == Progress::NeedsTick {
        runner.tick(session).unwrap();
    }
}
