//! A command as a list of steps, each of which acts at once or waits for frames.

use super::End;
use super::command::Command;
use super::settle::Settle;
use crate::input::{BREAK_FRAMES, Held};
use crate::pokes::Poke;
use crate::{OutputKind, Session, screenshot};
use anyhow::{Context, Result, ensure};
use typein_machine::{Frame, Joystick, Keys};

/// How long a command that looks at the machine lets it answer what was just typed.
const MAX_ANSWER_FRAMES: u32 = 50;
/// Text can reach video memory unseen, in the colour of its paper.
const FRAMES_BETWEEN_BLIND_READS: u32 = 8;
/// With no count given, the stick is held until the program has read it, and then for this long.
const PUSH_FRAMES: u32 = 4;
const MAX_PUSH_WAIT_FRAMES: u32 = 250;

#[derive(Debug)]
pub(super) enum Step {
    Act(Command),
    Hold(Held),
    /// Lets go of what the script holds.
    Release,
    Wait(u32),
    /// Runs one frame at least, and at most that many, until the test holds of one.
    WaitFor(fn(Frame) -> bool, u32),
    FinishTyping,
    /// Waits until the firmware would take these keys for a new press.
    WaitToPress(Keys),
    Expect {
        text: String,
        timeout: u32,
    },
    Settle(Settle),
}

impl Step {
    /// Lets the machine answer what has just been typed.
    pub const ANSWER: Self = Self::WaitFor(|frame| frame.looked_for_key, MAX_ANSWER_FRAMES);

    pub fn of(command: Command, session: &Session, timeout: u32) -> Vec<Self> {
        match command {
            Command::Wait(frames) => vec![Self::Wait(frames)],
            Command::Expect(text) => vec![Self::Expect { text, timeout }],
            Command::Press(keys, Some(frames)) => Self::hold_keys(keys, frames).into(),
            Command::Break(frames) => {
                let keys = session.keyboard().named("break").unwrap_or(Keys::NONE);
                let press = |_| Self::hold_keys(keys, frames.unwrap_or(BREAK_FRAMES));
                (0..session.family().break_presses).flat_map(press).collect()
            }
            Command::Joystick(joystick, frames) => Self::push(joystick, frames),
            command if command.types() => vec![Self::Act(command), Self::FinishTyping],
            command => vec![Self::Act(command)],
        }
    }

    /// True when it is done. It has had `frames` so far.
    pub fn advance(&mut self, session: &mut Session, frames: u32) -> Result<bool, End> {
        Ok(match self {
            Self::Act(command) => act(command, session).map(|()| true)?,
            Self::Hold(held) => {
                session.inputs.script = *held;
                true
            }
            Self::Release => {
                let keys = std::mem::take(&mut session.inputs.script).keys;
                if !keys.is_empty() {
                    session.inputs.typist.note_release(keys);
                }
                true
            }
            Self::Wait(count) => frames >= *count,
            Self::WaitFor(holds, max) => {
                frames >= *max || frames > 0 && holds(session.last_frame())
            }
            Self::FinishTyping => session.typist().is_idle(),
            Self::WaitToPress(keys) => session.typist().is_ready_for(*keys),
            Self::Expect { text, timeout } => expect(text, session, frames, *timeout)?,
            Self::Settle(settle) => frames > 0 && settle.observe(session),
        })
    }

    fn hold_keys(keys: Keys, frames: u32) -> [Self; 4] {
        let held = Held { keys, ..Held::default() };
        [Self::WaitToPress(keys), Self::Hold(held), Self::Wait(frames), Self::Release]
    }

    /// With no count of frames, the program sees the stick moved and then let go.
    fn push(joystick: Joystick, frames: Option<u32>) -> Vec<Self> {
        let hold = Self::Hold(Held { joystick, ..Held::default() });
        let was_read = |frame: Frame| frame.read_joystick || frame.looked_for_key;
        let read = || Self::WaitFor(was_read, MAX_PUSH_WAIT_FRAMES);
        let pause = || Self::Wait(PUSH_FRAMES);
        match frames {
            Some(frames) => vec![hold, Self::Wait(frames), Self::Release],
            None => vec![hold, read(), pause(), Self::Release, read(), pause()],
        }
    }
}

fn expect(text: &str, session: &mut Session, frames: u32, timeout: u32) -> Result<bool, End> {
    let may_be_new = frames >= timeout
        || session.machine().picture_has_changed()
        || frames.is_multiple_of(FRAMES_BETWEEN_BLIND_READS);
    let is_met = may_be_new && session.machine().text().contains(text);
    if is_met || frames < timeout {
        return Ok(is_met);
    }
    print_screen(session);
    let text = text.escape_debug();
    Err(End::Unmet(format!("`{text}` was not on the screen after {frames} frames")))
}

fn act(command: &Command, session: &mut Session) -> Result<(), End> {
    use Command::*;
    if command.types() {
        session.drop_future_typing();
    }
    match command {
        Type(text) => session.typist_mut().type_text(text),
        Basic(lines) => lines.iter().try_for_each(|line| session.enter_line(line))?,
        Press(keys, _) => session.typist_mut().tap(*keys),
        Screen => print_screen(session),
        Screenshot(path) => {
            let png = screenshot::png(&session.picture_now())?;
            session.host.write(path, OutputKind::Screenshot, &png)?;
        }
        Peek { bank, address, length } => session.print(peek(session, *bank, *address, *length)?),
        Poke { bank, address, bytes } => poke(session, *bank, *address, bytes)?,
        Var(name) => session.print(session.variable(name)? + "\n"),
        Vars => session.print(session.variables()),
        SaveState(path) => session.save_state(path)?,
        LoadState(path) => session.load_state(path)?,
        InsertTape(path) => session.insert_tape(path)?,
        PlayTape => session.loaded_deck()?.play(),
        StopTape => session.machine_mut().deck_mut().stop(),
        RewindTape => session.loaded_deck()?.rewind(),
        InsertDisc(path, drive) => session.insert_disc(path, *drive)?,
        EjectDisc(drive) => session.eject_disc(*drive)?,
        SaveDisc(path, drive) => session.save_disc(path, *drive)?,
        Model(model) => session.switch_model(*model)?,
        Reset => session.reset(),
        Quit => return Err(End::Quit),
        Wait(_) | Expect(_) | Timeout(_) | Break(_) | Joystick(..) => {}
    }
    Ok(())
}

fn print_screen(session: &mut Session) {
    session.print(format!("{}--\n", session.machine().text()));
}

fn peek(session: &Session, bank: Option<u8>, start: u16, length: u32) -> Result<String> {
    let (machine, model) = (session.machine(), session.model().id);
    let (memory, mut copy) = (machine.memory(), None);
    let byte = |address| match bank {
        None => Some(memory[usize::from(address)]),
        Some(bank) if model.has_128k() => {
            // Writing gives back the old byte, so a copy is written to, and then put right.
            let copy = copy.get_or_insert_with(|| machine.checkpoint());
            copy.poke_bank(bank, address, 0).inspect(|&old| _ = copy.poke_bank(bank, address, old))
        }
        bank => Poke { bank, address, value: None }.peek(machine),
    };
    let bytes: Option<Vec<u8>> = (start..=u16::MAX).take(length as usize).map(byte).collect();
    let bytes = bytes.with_context(|| format!("the {model} has no such bank"))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n")
}

fn poke(session: &mut Session, bank: Option<u8>, start: u16, bytes: &[u8]) -> Result<()> {
    let model = session.model().id;
    for (address, &byte) in (start..=u16::MAX).zip(bytes) {
        let is_done = Poke { bank, address, value: Some(byte) }.apply(session.machine_mut());
        ensure!(is_done || bank.is_none(), "the {model} has no such bank");
        ensure!(is_done || address < 0x4000, "the {model} has no RAM at address {address}");
        ensure!(is_done, "address {address} is in ROM, not RAM");
    }
    session.note_input();
    Ok(())
}
