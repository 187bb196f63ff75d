//! What a machine tells of its run.

use crate::Hit;
use typein_media::Block;

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The frame is complete, and its picture and sound are ready.
    Frame(Frame),
    /// The time that was asked for has come.
    Time,
    /// The breakpoints that the last instruction met. Only a debugged run ends so.
    #[doc(hidden)]
    Breakpoint(Vec<Hit>),
}

/// What the machine did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Its length, at [`Model::cpu_hz`](crate::Model::cpu_hz).
    pub t_states: u32,
    /// The program itself, not the firmware's interrupt, waited for a key or looked for one. A
    /// typist presses a key only after such a frame, and holds it until the next.
    pub looked_for_key: bool,
    /// It ended with BASIC's editor waiting for a command, not for an `INPUT`.
    pub at_prompt: bool,
    /// The program read a joystick interface that is apart from the keyboard.
    pub read_joystick: bool,
    /// The program was loading from a moving tape, or saving.
    pub used_tape: bool,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The machine's own `SAVE` finished a block.
    Saved(Block),
    /// A BASIC program came back to the prompt with an error; `STOP` and BREAK are none.
    BasicError { report: String, line: u16 },
    /// Something that the user may want to know, as a sentence.
    Notice(String),
}

/// What programs have asked of the bigger models' hardware, and how often they have crashed, since
/// the last `reset` or restored state. A trial run picks a model by it. The ROM's own work is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// How often a program wrote to the 128K's paging port, or gave the CPC a RAM configuration.
    pub paging_writes: u32,
    /// A bit for each of the banks or configurations, 0 to 7, that those writes chose.
    pub banks: u8,
    /// One of those writes chose the 128K's second screen.
    pub shadow_screen: bool,
    /// A Spectrum program wrote to an AY that is not there.
    pub ay: bool,
    /// A CPC program spoke to the disc controller.
    pub disc: bool,
    /// How often a program has run into the ROM's cold start, as most crashes do.
    pub resets: u32,
    /// How many direct commands have ended in an error. A program's error is an [`Event`].
    pub command_errors: u32,
}

/// How the playing of recorded input stands. Frames are the recording's, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    Playing {
        frame: usize,
        frames: usize,
    },
    /// It stayed in step to its end, and the machine now takes its own input.
    Finished {
        frames: usize,
    },
    /// In this frame the program read its ports more or less often than it did when it was
    /// recorded. The machine now takes its own input.
    OutOfStep {
        frame: usize,
    },
}
