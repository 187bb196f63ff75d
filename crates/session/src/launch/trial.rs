//! Finds out whether a tape needs a bigger model, by loading it on a copy of the machine.
//!
//! Most programs give no cause for doubt on the small one, and that is the end of it. The others
//! are loaded on the big one too, and move there only if they do better.

use super::clashes;
use crate::computer::Computer;
use typein_basic::Version;
use typein_builder::Found;
use typein_machine::{Event, Family, Keyboard, Keys, Machine, ModelId, TapeSpeed, Usage};
use typein_media::Tape;

/// What is pressed, in turn, to get past an introduction.
const KEYS: [&str; 4] = ["enter", "space", "enter", "space"];
const HELD_FRAMES: u32 = 10;

/// A program that has waited for a key this long since the tape stopped has started.
const WAITING_FRAMES: u32 = 50;
/// One that never looks for a key is watched for this long, which lets it unpack itself.
const BUSY_FRAMES: u32 = 750;
/// Twenty minutes of tape.
const MAX_FRAMES: u32 = 60_000;
/// A test for the extra memory takes fewer writes to the paging port, and leaves fewer bytes there.
const MANY_PAGING_WRITES: u32 = 64;
const MANY_BYTES: usize = 256;
const MANY_BANKS: u32 = 2;

const BIG_NAMES: [&str; 2] = ["128", "DISC DRIVE"];
const DEMANDS: [&str; 8] =
    ["ONLY", "NEED", "REQUIRE", "MUST", "SOLO", "REQUIERE", "NECESITA", "UNIQUEMENT"];

/// How a load went.
#[derive(Clone, Debug, Default)]
pub(super) struct Trial {
    /// How many of [`KEYS`] were pressed.
    pub presses: usize,
    usage: Usage,
    /// The first, with its line.
    basic_error: Option<(String, u16)>,
    /// It came to look for a key or a joystick, and not at BASIC's prompt.
    is_playable: bool,
    /// The screen says such a thing as "128K only".
    asks_for_more: bool,
    /// The block that the tape stopped at.
    block: usize,
    /// How many of its bytes the small model could not hold.
    clashes: usize,
}

/// The model to try, or to offer, when this one is too small.
pub(crate) fn bigger_model(model: ModelId) -> Option<ModelId> {
    (!model.has_128k()).then_some(match model.family() {
        Family::Spectrum => ModelId::Spectrum128K,
        Family::Cpc => ModelId::Cpc6128,
    })
}

/// Whether a program has reached for hardware that only a bigger model has.
pub(crate) fn wants_more(machine: &dyn Machine) -> bool {
    let usage = machine.usage();
    pages(&usage) || usage.ay || usage.disc && machine.drives().is_none()
}

/// Choosing bank 0 changes nothing, and many small programs do so to be safe.
fn pages(usage: &Usage) -> bool {
    usage.banks & !1 != 0 || usage.shadow_screen
}

/// Whether a BASIC program on the tape has keywords that only the bigger model knows.
pub(super) fn has_later_keywords(tape: &Tape) -> bool {
    let is_later =
        |Found { program, .. }: &Found| program.version() != Version::first(program.dialect);
    cfg!(feature = "listings") && Found::on_tape(tape).iter().any(is_later)
}

/// Tries a tape, and presses that many keys. `computer` has just been told to load.
pub(super) fn run(computer: &Computer, presses: usize) -> Trial {
    let mut run = Run::start(computer);
    while run.trial.presses < presses && !run.trial.has_crashed() {
        run.press_key();
    }
    run.trial
}

/// As [`run`], pressing keys to get past an introduction while what is behind it may need a bigger
/// model: more of the tape, or keywords of the later BASIC.
pub(super) fn run_small(computer: &Computer, has_later_keywords: bool) -> Trial {
    let mut run = Run::start(computer);
    let first = run.trial.clone();
    let has_more = |run: &Run| has_later_keywords || !run.machine.deck().at_end();
    for _ in KEYS {
        if !run.trial.is_suspect() && run.trial.is_playable && has_more(&run) {
            run.press_key();
        }
    }
    // Our keys may have been a wrong answer, or the way to quit.
    let is_explained =
        has_later_keywords && run.trial.basic_error.is_some() || run.trial.lacks_hardware();
    if is_explained { run.trial } else { first }
}

/// A trial that is under way.
struct Run {
    machine: Box<dyn Machine>,
    keyboard: &'static Keyboard,
    clashes_at_first: usize,
    has_started: bool,
    trial: Trial,
}

impl Run {
    fn start(computer: &Computer) -> Self {
        let mut machine = computer.machine().checkpoint();
        machine.set_tape_speed(TapeSpeed::Instant);
        machine.set_cpu_speed(1);
        let mut run = Self {
            clashes_at_first: clashes::count(machine.as_ref()),
            machine,
            keyboard: &computer.spec.model.keyboard,
            has_started: false,
            trial: Trial::default(),
        };
        run.until_settled(Keys::NONE);
        run
    }

    fn press_key(&mut self) {
        let keys = self.keyboard.named(KEYS[self.trial.presses]).unwrap_or(Keys::NONE);
        self.trial.presses += 1;
        self.until_settled(keys);
    }

    /// Runs until the program waits or fails, with `keys` held until it has looked at them.
    fn until_settled(&mut self, keys: Keys) {
        let (machine, trial) = (&mut self.machine, &mut self.trial);
        let (mut since_tape, mut waited) = (0, 0);
        machine.set_keys(keys);
        for _ in 0..MAX_FRAMES {
            let frame = machine.run_frame();
            for event in machine.take_events() {
                if let Event::BasicError { report, line } = event {
                    trial.basic_error.get_or_insert((report, line));
                }
            }
            self.has_started |= frame.used_tape;
            let polled = self.has_started && (frame.looked_for_key || frame.read_joystick);
            (since_tape, waited, trial.is_playable) = match frame.used_tape {
                true => (0, 0, false),
                false => {
                    let is_playable = (trial.is_playable || polled) && !frame.at_prompt;
                    (since_tape + 1, waited + u32::from(polled), is_playable)
                }
            };
            // SPACE would break into a load.
            if frame.used_tape || waited >= self.keyboard.hold_frames || since_tape >= HELD_FRAMES {
                machine.set_keys(Keys::NONE);
            }
            trial.usage = machine.usage();
            if trial.has_crashed() || waited >= WAITING_FRAMES || since_tape >= BUSY_FRAMES {
                break;
            }
        }
        let text = machine.text().to_string().to_uppercase();
        let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
        trial.asks_for_more = says(&BIG_NAMES) && says(&DEMANDS);
        trial.block = machine.deck().block();
        trial.clashes = clashes::count(machine.as_ref()).saturating_sub(self.clashes_at_first);
    }
}

impl Trial {
    /// Whether the bigger model is worth trying.
    pub fn is_suspect(&self) -> bool {
        self.has_crashed() || self.lacks_hardware()
    }

    fn lacks_hardware(&self) -> bool {
        self.asks_for_more || pages(&self.usage) || self.usage.disc
    }

    /// Whether this run, on the big model, shows that the program failed in `small`.
    pub fn beats(&self, small: &Self) -> bool {
        !self.has_crashed()
            && (small.has_crashed()
                || small.asks_for_more && !self.asks_for_more
                || self.is_playable && !small.is_playable
                || self.is_assumed_by(small))
    }

    pub fn has_crashed(&self) -> bool {
        self.usage.resets > 0 || self.basic_error.is_some()
    }

    /// Whether it got past the error that stopped `small`, if only to meet a bug of its own.
    pub fn gets_past(&self, small: &Self) -> bool {
        self.usage.resets == 0
            && small.basic_error.is_some()
            && self.basic_error != small.basic_error
    }

    /// A program that works on both models finds out which it has, and then pages less on the small
    /// one. This one went on regardless, so its data has been overwritten.
    fn is_assumed_by(&self, small: &Self) -> bool {
        let (own, other) = (&self.usage, &small.usage);
        let pages_often = other.paging_writes >= MANY_PAGING_WRITES;
        let pages_widely = (other.banks & !1).count_ones() >= MANY_BANKS;
        let acts_alike = other.paging_writes >= own.paging_writes && own.banks & !other.banks == 0;
        let is_stuck = pages_widely && !small.is_playable && self.clashes >= MANY_BYTES;
        let relies_on_it = other.shadow_screen
            || self.clashes >= MANY_BYTES
            || self.clashes > 0 && (pages_often || pages_widely);
        let went_on = small.block >= self.block && (acts_alike || pages_often || is_stuck);
        pages(other) && went_on && relies_on_it
    }
}
