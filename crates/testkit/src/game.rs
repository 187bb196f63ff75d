//! A bundled game, running in its emulator, for a bot to play.

use crate::Build;
use crate::watch::ScreenWatch;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use typein_machine::{Frame, Machine, Model, TextScreen};
use typein_player::Emulator;

/// Two minutes of the machine's time without a look at the keyboard is a stuck screen.
const STUCK_FRAMES: u32 = 6000;
/// Two seconds, which no game may spend with nothing new on the screen.
const MAX_PAUSE_FRAMES: u32 = 100;
const MAX_EXPECT_FRAMES: u32 = 30_000;

/// Every method fails the test, showing the screen, on a BASIC error or a command that fails. One
/// that is watched also fails on text left over from an earlier message, and on a pause of over two
/// seconds that shows no progress.
pub struct Game {
    emulator: Emulator,
    seed: u64,
    watch: Option<ScreenWatch>,
}

impl Game {
    /// Starts to load the bundled game of that name, with its lines being counted.
    pub fn start(name: &str, seed: u64) -> Self {
        let mut game = Build::bundled(name).start(seed, &[]);
        game.stop_watching();
        game
    }

    /// Starts to load any file, with further options of the emulator.
    pub fn launch(model: &'static Model, file: &Path, seed: u64, options: &[&str]) -> Self {
        let no_settings = tempfile::NamedTempFile::new().expect("a temporary file");
        let mut arguments: Vec<OsString> =
            vec![file.into(), "--settings".into(), no_settings.path().into()];
        arguments.extend(["--seed", &seed.to_string()].iter().chain(options).map(OsString::from));
        let mut emulator =
            Emulator::launch(model, arguments).unwrap_or_else(|error| panic!("{error:#}"));
        emulator.machine_mut().start_profile();
        Self { emulator, seed, watch: None }
    }

    #[doc(hidden)]
    pub fn start_watching(&mut self) {
        self.watch = Some(ScreenWatch::default());
    }

    /// Lets left-over text and pauses pass from now on, as after breaking into the program.
    #[doc(hidden)]
    pub fn stop_watching(&mut self) {
        self.watch = None;
    }

    /// The most frames so far in which the game neither changed the screen nor wanted a key.
    #[doc(hidden)]
    pub fn longest_pause(&self) -> u32 {
        self.watch.as_ref().map_or(0, |watch| watch.longest_pause)
    }

    /// Runs a script command, and gives what it prints, without the last line's end.
    #[track_caller]
    pub fn run(&mut self, command: &str) -> String {
        if command == "press break" {
            self.stop_watching();
        }
        let answer = self.emulator.command(command);
        self.check_for_basic_error();
        match answer {
            Ok(answer) => answer.strip_suffix('\n').unwrap_or(&answer).to_owned(),
            Err(error) => self.fail(&format!("{command}: {error:#}")),
        }
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        for _ in 0..MAX_EXPECT_FRAMES {
            if self.text().contains(text) {
                return;
            }
            self.frame();
        }
        self.fail(&format!("`{text}` never came"));
    }

    /// Types once the program looks for a key. `\n` is ENTER.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.run(&format!("type {}", text.replace('\\', "\\\\").replace('\n', "\\n")));
    }

    /// The value of a numeric variable or array element.
    #[track_caller]
    pub fn number(&mut self, name: &str) -> f64 {
        let value = self.run(&format!("var {name}"));
        value.parse().unwrap_or_else(|_| self.fail(&format!("{name} is `{value}`, not a number")))
    }

    #[track_caller]
    pub fn frame(&mut self) -> Frame {
        let frame =
            self.emulator.run_frame().unwrap_or_else(|error| self.fail(&format!("{error:#}")));
        self.check_for_basic_error();
        if let Some(watch) = &mut self.watch {
            watch.observe(&self.emulator.machine().text(), frame);
            if watch.longest_pause > MAX_PAUSE_FRAMES {
                self.fail("nothing has happened for two seconds");
            }
        }
        frame
    }

    /// Runs until the program looks for a key or reads the joystick. Gives the frames that took.
    #[track_caller]
    pub fn until_input(&mut self) -> u32 {
        for frames in 1..=STUCK_FRAMES {
            let frame = self.frame();
            if frame.looked_for_key || frame.read_joystick {
                if let Some(text) = self.watch.as_mut().and_then(ScreenWatch::left_over) {
                    self.fail(&format!("the end of `{text}` is left over"));
                }
                return frames;
            }
        }
        self.fail("the program has stopped looking for keys")
    }

    /// Presses `count` keys of the whole keyboard, alone or shifted, but never BREAK. `restart` is
    /// called whenever the game has ended at the prompt, as a player may choose.
    #[track_caller]
    pub fn press_at_random(&mut self, count: u32, mut restart: impl FnMut(&mut Self)) {
        self.stop_watching();
        let chords = self.chords();
        let mut chance = StdRng::seed_from_u64(self.seed);
        for _ in 0..count {
            self.until_input();
            if self.frame().at_prompt {
                restart(self);
            }
            self.run(&format!(
                "press {}",
                chords.choose(&mut chance).expect("a keyboard has keys")
            ));
        }
    }

    pub fn machine(&self) -> &dyn Machine {
        self.emulator.machine()
    }

    pub fn machine_mut(&mut self) -> &mut dyn Machine {
        self.emulator.machine_mut()
    }

    pub fn text(&self) -> TextScreen {
        self.machine().text()
    }

    /// One line a row.
    pub fn screen(&self) -> String {
        self.text().to_string()
    }

    #[track_caller]
    pub fn fail(&self, reason: &str) -> ! {
        panic!("seed {}: {reason}\n{}", self.seed, self.screen())
    }

    #[track_caller]
    fn check_for_basic_error(&self) {
        if let Some(report) = self.emulator.basic_error() {
            self.fail(&format!("BASIC error: {report}"));
        }
    }

    /// Each key alone, twice as often as with each modifier.
    fn chords(&self) -> Vec<String> {
        let keyboard = &self.machine().model().keyboard;
        let stop = keyboard.named("break").expect("every machine has BREAK");
        let (modifiers, keys): (Vec<_>, Vec<_>) =
            keyboard.caps.iter().partition(|cap| cap.key.overlaps(keyboard.modifiers));
        let mut chords = Vec::new();
        for key in keys.iter().filter(|key| key.key != stop) {
            chords.extend([key.name.to_owned(), key.name.to_owned()]);
            let shifts = modifiers.iter().filter(|modifier| modifier.key | key.key != stop);
            chords.extend(shifts.map(|modifier| format!("{}+{}", modifier.name, key.name)));
        }
        chords
    }
}

/// How many games a balance test plays: `full`, as the games' pages report, if
/// `TYPEIN_FULL_BALANCE` is set.
#[doc(hidden)]
pub fn sample_size(quick: u64, full: u64) -> u64 {
    if std::env::var_os("TYPEIN_FULL_BALANCE").is_some() { full } else { quick }
}

/// Plays one game for each seed, on all the cores. The results are in the seeds' order.
pub fn for_each_seed<T: Send>(seeds: Range<u64>, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let (seeds, results) = (Mutex::new(seeds), Mutex::new(Vec::new()));
    let next_seed = || seeds.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let played: Vec<_> =
                    std::iter::from_fn(next_seed).map(|seed| (seed, play(seed))).collect();
                results.lock().expect("no panic under this lock").extend(played);
            });
        }
    });
    let mut results = results.into_inner().expect("no panic under this lock");
    results.sort_by_key(|&(seed, _)| seed);
    results.into_iter().map(|(_, result)| result).collect()
}
