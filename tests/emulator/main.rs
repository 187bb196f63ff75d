//! `zxemu` and `cpcemu`, without a window.

mod bundled;
mod cpu;
mod debug;
mod discs;
#[cfg(target_os = "linux")]
mod endings;
mod errors;
mod models;
mod outputs;
mod pokes;
mod recordings;
mod released;
mod resume;
mod saving;
mod scripts;
mod settings;
mod sound;
mod states;
#[cfg(target_os = "linux")]
mod terminal;
mod watch;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use typein_testkit::{Outcome, Sandbox};

const BASTAPE: &str = env!("CARGO_BIN_EXE_bastape");

#[derive(Clone, Copy, PartialEq)]
struct Emulator {
    program: &'static str,
    dialect: &'static str,
    tape: &'static str,
    states: &'static [&'static str],
    /// A line that waits for a key, and leaves it in `k$`. It is line 20.
    get_key: &'static str,
}

const ZX: Emulator = Emulator {
    program: env!("CARGO_BIN_EXE_zxemu"),
    dialect: "sinclair",
    tape: "tap",
    states: &["szx", "z80", "sna"],
    get_key: "20 PAUSE 0: LET k$=INKEY$",
};

const CPC: Emulator = Emulator {
    program: env!("CARGO_BIN_EXE_cpcemu"),
    dialect: "locomotive",
    tape: "cdt",
    states: &["sna"],
    get_key: "20 k$=INKEY$:IF k$=\"\" THEN 20",
};

const BOTH: [Emulator; 2] = [ZX, CPC];

impl Emulator {
    /// A sandbox whose `game.bas` holds these lines.
    fn with_listing(self, lines: &[&str]) -> Sandbox {
        let sandbox = Sandbox::default();
        self.write_listing(&sandbox, lines);
        sandbox
    }

    fn write_listing(self, sandbox: &Sandbox, lines: &[&str]) {
        sandbox.write("game.bas", format!("#! dialect {}\n{}\n", self.dialect, lines.join("\n")));
    }

    /// Builds `game.bas`, and gives the tape's name.
    fn build(self, sandbox: &Sandbox) -> String {
        sandbox.run(BASTAPE, &["build", "game.bas"]).success();
        format!("game.{}", self.tape)
    }

    fn headless(self, sandbox: &Sandbox, arguments: &[&str]) -> Command {
        let mut command = sandbox.command(self.program);
        command.arg("--headless").args(arguments);
        command
    }

    fn run(self, sandbox: &Sandbox, arguments: &[&str], script: &[&str]) -> Outcome {
        let script = script.iter().flat_map(|command| ["--do", command]);
        self.headless(sandbox, arguments).args(script).output().unwrap().into()
    }
}

/// A run that takes its script through a pipe, and is killed when it is dropped.
struct Running(Child);

impl Running {
    fn start(mut command: Command, script: &[&str]) -> Self {
        command.args(["--script", "-"]).stdin(Stdio::piped());
        let mut running = Self(command.spawn().unwrap());
        running.send(script);
        running
    }

    fn send(&mut self, script: &[&str]) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{}", script.join("\n")).unwrap();
    }

    /// Ends the script, and gives the exit status.
    fn finish(mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn write_zip(sandbox: &Sandbox, name: &str, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path(name)).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
