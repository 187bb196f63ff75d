//! The Spectrum has no motor control, so this stands in for the person at the cassette player: PLAY
//! when the program listens, and STOP when it no longer does.

use super::port_use::PortUse;
use crate::board::Board;
use crate::memory::Memory;
use crate::rom::variable;
use std::ptr;
use typein_machine::{Deck, Event};
use typein_z80::Z80;

/// A single look at the EAR bit, as when a game tests the board's issue, is no loader.
const MIN_STREAK: u32 = 8;
/// How long a loader listens to no tape before the user is told.
const NOTICE_FRAMES: u32 = 100;
/// The ROM's second of waiting for a pilot tone to settle, which most other loaders copy:
/// `DJNZ $`, `DEC HL`, `LD A,H`, `OR L`, `JR NZ`.
const SETTLING_LOOP: [u8; 7] = [0x10, 0xFE, 0x2B, 0x7C, 0xB5, 0x20, 0xF9];

#[derive(Clone, Debug, Default)]
pub struct TapeControl {
    /// Headers that would end the command which loads the tape.
    pub blocks_to_skip: Vec<usize>,
    /// In this frame.
    listening: bool,
    heard_tape: bool,
    /// A loader has listened since the deck started, so the deck may be stopped for it.
    loader_started: bool,
    was_playing: bool,
    was_settling: bool,
    /// The user stopped the deck in mid-load, and it is theirs to start again.
    stopped_by_user: bool,
    frames_past_end: u32,
    /// PC, B and the streak at the last read that was looked into.
    last_read: (u16, u8, u32),
}

impl TapeControl {
    pub fn begin_frame(&mut self, deck: &Deck) {
        let stopped = self.was_playing && self.loader_started && !deck.is_playing();
        self.stopped_by_user =
            (self.stopped_by_user || stopped) && !deck.is_playing() && deck.progress() > 0.0;
        (self.listening, self.heard_tape) = (false, false);
    }

    /// In this frame.
    pub fn is_listening(&self) -> bool {
        self.listening
    }

    pub fn is_stopped_by_user(&self) -> bool {
        self.stopped_by_user
    }

    /// Looks into a read of the ULA's port. Returns whether it was made for the tape's sake.
    pub fn note_read(&mut self, cpu: &Z80, board: &mut Board, now: u32) -> bool {
        let (streak, b) = (board.traps.streak, (cpu.bc >> 8) as u8);
        let (last_pc, last_b, last_streak) =
            std::mem::replace(&mut self.last_read, (cpu.pc, b, streak));
        let for_tape = match PortUse::of(cpu, &board.memory) {
            PortUse::Tape => true,
            PortUse::Keys => false,
            // Nearly every loader times a pulse by counting its reads in B.
            PortUse::Unknown => {
                let counted = last_streak + 1 == streak && b.abs_diff(last_b) == 1;
                cpu.pc == last_pc
                    && board.traps.is_long_streak()
                    && (counted || self.loader_started)
            }
        };
        if for_tape && streak >= MIN_STREAK {
            self.play_for_loader(board, now);
        }
        for_tape
    }

    /// The ROM is waiting for a block: winds past any that the command must not meet.
    pub fn skip_unloadable(&mut self, board: &mut Board) {
        if board.memory.word(variable::PPC) != variable::DIRECT_COMMAND {
            self.blocks_to_skip.clear();
        }
        let deck = &mut board.audio.deck;
        while let Some((next, tape)) = deck.next_data().zip(deck.tape()) {
            let is_next =
                |&block: &usize| tape.blocks.get(block).is_some_and(|it| ptr::eq(it, next));
            let Some(place) = self.blocks_to_skip.iter().position(is_next) else { break };
            self.blocks_to_skip.remove(place);
            deck.skip_data();
        }
    }

    /// A loader is listening.
    pub fn play_for_loader(&mut self, board: &mut Board, now: u32) {
        self.listening = true;
        if !self.stopped_by_user {
            board.audio.roll_tape(now);
            board.audio.deck.play();
            self.heard_tape |= board.audio.deck.is_playing();
            self.loader_started |= self.heard_tape;
        }
    }

    /// Returns whether the program was loading from a moving tape.
    pub fn end_frame(&mut self, cpu: &Z80, board: &mut Board, events: &mut Vec<Event>) -> bool {
        let deck = &mut board.audio.deck;
        // The next frame may end between the wait and the first reads. Stopping the deck then would
        // put false edges into the pilot tone.
        let settles = is_settling(cpu, &board.memory);
        let is_waiting = std::mem::replace(&mut self.was_settling, settles) || settles;
        if self.loader_started && !self.listening && is_waiting {
            (self.listening, self.heard_tape) = (true, deck.is_playing());
        }
        if !self.listening {
            self.stopped_by_user = false;
            if std::mem::take(&mut self.loader_started) {
                deck.stop();
            }
        }
        self.loader_started &= deck.is_playing();
        self.was_playing = deck.is_playing();
        let past_end = self.listening && deck.at_end();
        self.frames_past_end = if past_end { self.frames_past_end.saturating_add(1) } else { 0 };
        if self.frames_past_end == NOTICE_FRAMES {
            let notice = "The tape has ended, but the program is still waiting to load.";
            events.push(Event::Notice(notice.into()));
        }
        self.heard_tape
    }
}

fn is_settling(cpu: &Z80, memory: &Memory) -> bool {
    let mut starts = (0..SETTLING_LOOP.len() as u16).map(|back| cpu.pc.wrapping_sub(back));
    !cpu.iff1 && starts.any(|start| memory.array(start) == SETTLING_LOOP)
}
