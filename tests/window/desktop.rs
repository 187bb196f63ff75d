//! An X server with no window manager, and a user at it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use typein_machine::Picture;
use typein_testkit::{Outcome, Sandbox, Xvfb};

pub const SCREEN: [usize; 2] = [1280, 1024];
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Desktop {
    pub sandbox: Sandbox,
    server: Xvfb,
}

/// Tries until `attempt` gives a value. Its last error says what was there instead.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(instead) => assert!(start.elapsed() < PATIENCE, "waited in vain: {instead}"),
        }
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl Desktop {
    /// It has no sound device.
    pub fn new() -> Self {
        let desktop = Self { sandbox: Sandbox::default(), server: Xvfb::start(SCREEN) };
        desktop.set_sound_device("type hw card 31");
        desktop
    }

    pub fn set_sound_device(&self, definition: &str) {
        self.sandbox.write("../home/.asoundrc", format!("pcm.!default {{ {definition} }}\n"));
    }

    pub fn command(&self, program: &str) -> Command {
        self.server.command(&self.sandbox, program)
    }

    #[track_caller]
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        self.try_run(program, arguments).success()
    }

    pub fn try_run(&self, program: &str, arguments: &[&str]) -> Outcome {
        self.command(program).args(arguments).output().expect(program).into()
    }

    /// Words for xdotool, such as `keydown q`.
    #[track_caller]
    pub fn act(&self, words: &str) -> String {
        self.run("xdotool", &words.split_whitespace().collect::<Vec<_>>())
    }

    /// Taps each of these keys, named as xdotool names them.
    #[track_caller]
    pub fn keys(&self, names: &str) {
        self.act(&format!("key --delay 2 {names}"));
    }

    pub fn type_text(&self, text: &str) {
        self.run("xdotool", &["type", "--delay", "2", "--", text]);
    }

    /// xclip stays behind to hold the text, until the server ends.
    pub fn set_clipboard(&self, text: &str) {
        let mut xclip = self.command("xclip");
        xclip
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut xclip = xclip.spawn().expect("xclip");
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        xclip.wait().unwrap();
        self.await_clipboard(text);
    }

    #[track_caller]
    pub fn await_clipboard(&self, part: &str) {
        eventually(|| {
            let text = self.try_run("xclip", &["-selection", "clipboard", "-o"]).stdout;
            if text.contains(part) { Ok(()) } else { Err(text) }
        });
    }

    /// What a window shows, or nothing if it is being resized.
    pub fn picture(&self, window: &str) -> Option<Picture> {
        self.server.picture(Some(window))
    }
}
