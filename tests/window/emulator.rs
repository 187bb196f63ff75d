//! An emulator in its window.

use crate::desktop::{Desktop, PATIENCE, eventually};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use typein_machine::{Picture, Rgb};

pub const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
pub const ZXEMU: &str = env!("CARGO_BIN_EXE_zxemu");
pub const CPCEMU: &str = env!("CARGO_BIN_EXE_cpcemu");

pub struct Emulator<'a> {
    pub window: String,
    desktop: &'a Desktop,
    process: Child,
    answers: Receiver<String>,
}

impl<'a> Emulator<'a> {
    /// Runs freely, as for a user.
    pub fn start(desktop: &'a Desktop, program: &str, arguments: &[&str]) -> Self {
        Self::with_input(desktop, program, arguments, "")
    }

    /// For one that opens its window only when it has read `input`.
    pub fn with_input(
        desktop: &'a Desktop,
        program: &str,
        arguments: &[&str],
        input: &str,
    ) -> Self {
        let mut command = desktop.command(program);
        let log = File::create(desktop.sandbox.path("../log")).unwrap();
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        let mut process = command.spawn().unwrap();
        let (lines, (sender, answers)) =
            (BufReader::new(process.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut emulator = Self { window: String::new(), desktop, process, answers };
        emulator.send(input);
        // The class is set once the keys are listened to.
        emulator.window = eventually(|| {
            let found = desktop
                .try_run("xdotool", &["search", "--onlyvisible", "--class", "typein|zxemu|cpcemu"])
                .stdout;
            found.lines().next().map(str::to_owned).ok_or_else(|| emulator.log())
        });
        desktop.act(&format!("windowfocus {}", emulator.window));
        emulator
    }

    /// Enters lines of BASIC, and then runs only while it is asked something.
    pub fn scripted(
        desktop: &'a Desktop,
        program: &str,
        arguments: &[&str],
        lines: &[&str],
    ) -> Self {
        let mut emulator = Self::start(desktop, program, &[arguments, &["--script", "-"]].concat());
        lines.iter().for_each(|line| emulator.tell(&format!("basic {line}")));
        emulator.tell("wait 10");
        emulator.screen();
        emulator
    }

    pub fn tell(&mut self, command: &str) {
        self.send(&format!("{command}\n"));
    }

    pub fn send(&mut self, input: &str) {
        self.process.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    }

    /// Passes over the lines of standard output up to one with `text` in it.
    #[track_caller]
    pub fn await_output(&self, text: &str) {
        let mut lines = std::iter::from_fn(|| self.answers.recv_timeout(PATIENCE).ok());
        assert!(lines.any(|line| line.contains(text)), "no `{text}`: {}", self.log());
    }

    /// All that a command prints, and then the screen.
    pub fn ask(&mut self, command: &str) -> String {
        self.tell(&format!("{command}\nscreen"));
        let line = || {
            Some(
                self.answers
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no answer: {}", self.log())),
            )
        };
        std::iter::from_fn(line).take_while(|line| line != "--").map(|line| line + "\n").collect()
    }

    pub fn screen(&mut self) -> String {
        self.ask("")
    }

    pub fn value(&mut self, name: &str) -> String {
        self.ask(&format!("var {name}")).lines().next().unwrap().to_owned()
    }

    /// Runs until the screen, or a line `name = value` of the variables, has `text` in it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        eventually(|| {
            let answer = self.ask("wait 10\nvars");
            if answer.contains(text) { Ok(()) } else { Err(format!("no `{text}` in:\n{answer}")) }
        });
    }

    #[track_caller]
    pub fn await_picture(&self, is_right: impl Fn(&Picture) -> bool) -> Picture {
        eventually(|| {
            let picture = self.desktop.picture(&self.window).ok_or("no picture")?;
            let summary = format!(
                "{}x{}, border {:06X}; {}",
                picture.width,
                picture.height,
                border(&picture),
                self.log()
            );
            if is_right(&picture) { Ok(picture) } else { Err(summary) }
        })
    }

    #[track_caller]
    pub fn await_title(&self, title: &str) {
        eventually(|| {
            let now = self.desktop.act(&format!("getwindowname {}", self.window));
            if now.trim_end() == title { Ok(()) } else { Err(now) }
        });
    }

    #[track_caller]
    pub fn await_log(&self, text: &str) {
        eventually(|| if self.log().contains(text) { Ok(()) } else { Err(self.log()) });
    }

    pub fn click(&self, x: usize, y: usize) {
        self.desktop.act(&format!("mousemove --window {} {x} {y} click 1", self.window));
    }

    /// Presses F10, and returns all that it wrote to standard error.
    #[track_caller]
    pub fn quit(self) -> String {
        self.desktop.keys("F10");
        self.await_end()
    }

    #[track_caller]
    pub fn await_end(mut self) -> String {
        let status =
            eventually(|| self.process.try_wait().unwrap().ok_or("it is still running".to_owned()));
        assert!(status.success(), "{status}: {}", self.log());
        self.log()
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&self.desktop.sandbox.read("../log")).into_owned()
    }
}

impl Drop for Emulator<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Half way down the left edge.
pub fn border(picture: &Picture) -> Rgb {
    picture.pixel(2, picture.height / 2)
}

/// A Spectrum's number for a colour: 1 for blue, 2 for red and 4 for green.
pub fn colour_number(colour: Rgb) -> u8 {
    let [_, red, green, blue] = colour.to_be_bytes().map(|part| u8::from(part > 0x80));
    blue + 2 * red + 4 * green
}

pub fn has_border(number: u8) -> impl Fn(&Picture) -> bool {
    move |picture| colour_number(border(picture)) == number
}
