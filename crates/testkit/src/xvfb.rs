//! An X server with no screen and no window manager.

use crate::Sandbox;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use typein_machine::Picture;

pub struct Xvfb {
    display: String,
    server: Child,
}

impl Xvfb {
    /// Starts on the first free display, and returns once it takes clients.
    pub fn start([width, height]: [usize; 2]) -> Self {
        let mut server = Command::new("Xvfb");
        // SDL connects twice, and must not find the server resetting itself in between.
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-nocursor"]);
        server.args(["-screen", "0", &format!("{width}x{height}x24")]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb");
        let mut number = String::new();
        let pipe = server.stdout.as_mut().expect("a pipe");
        BufReader::new(pipe).read_line(&mut number).expect("a display's number");
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), server }
    }

    /// `program`, to be run in the sandbox on this display.
    pub fn command(&self, sandbox: &Sandbox, program: &str) -> Command {
        let mut command = sandbox.command(program);
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").env_remove("XMODIFIERS");
        command
    }

    /// What the window of that id shows, or else the whole screen. Nothing if it is being resized.
    pub fn picture(&self, window: Option<&str>) -> Option<Picture> {
        let mut xwd = Command::new("xwd");
        xwd.args(["-silent", "-display", &self.display]);
        xwd.args(window.map_or(vec!["-root"], |id| vec!["-id", id]));
        let dump = xwd.output().expect("xwd").stdout;
        let field = |index: usize| {
            Some(u32::from_be_bytes(*dump.get(4 * index..)?.first_chunk()?) as usize)
        };
        let (header, width, height, colours) = (field(0)?, field(4)?, field(5)?, field(19)?);
        let pixels = dump.get(header + 12 * colours..)?.as_chunks().0.iter();
        let pixels: Vec<u32> = pixels.map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect();
        (pixels.len() == width * height)
            .then(|| Picture { pixels, ..Picture::black(width, height, 1) })
    }
}

impl Drop for Xvfb {
    /// Asked rather than killed, so that it takes its socket away.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", "kill $0", &self.server.id().to_string()]).status();
        let _ = self.server.wait();
    }
}
