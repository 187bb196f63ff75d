//! The ULA's timetable, in T-states from the start of the interrupt.

use crate::video::layout::{attributes_of_line, bitmap_of_line};

pub const PAPER_LINES: u32 = 192;
pub const MAX_LINE: usize = 228;
/// How long the beam takes to cross the paper. It draws two pixels in a T-state.
const PAPER_WIDTH: u32 = 128;
/// The ULA fetches two cells in a burst, and leaves the memory to the CPU for two T-states in eight.
pub const BURST: u32 = 8;

/// For how long the ULA holds the CPU's clock if it is asked for at each T-state. Times past 65535
/// wrap into the top border, where there is no delay either.
pub struct Delays {
    one: [u8; 0x10000],
    /// The sum for five T-states in a row, as in a relative jump.
    five: [u8; 0x10000],
}

pub static NO_DELAYS: Delays = Delays { one: [0; _], five: [0; _] };

pub struct Timing {
    pub cpu_hz: u32,
    pub line: u32,
    pub frame: u32,
    pub interrupt_length: u32,
    /// When the beam is at the top left pixel of the paper.
    pub first_pixel: u32,
    pub delays: Delays,
}

pub static TIMING_48K: Timing = Timing::new(3_500_000, 224, 312, 32, 14_336);
pub static TIMING_128K: Timing = Timing::new(3_546_900, 228, 311, 36, 14_362);

impl Timing {
    const fn new(
        cpu_hz: u32,
        line: u32,
        lines: u32,
        interrupt_length: u32,
        first_pixel: u32,
    ) -> Self {
        let mut delays = Delays { one: [0; _], five: [0; _] };
        // Each line is taken from a burst before its paper, where five T-states cannot reach that.
        let mut offset = 0;
        while offset < PAPER_WIDTH + BURST {
            let (mut end, mut t_states) = (offset, 0);
            while t_states < 5 {
                (end, t_states) = (end + delay_in_line(end) + 1, t_states + 1);
            }
            let (one, five) = (delay_in_line(offset) as u8, (end - offset - 5) as u8);
            let mut at = first_pixel - 1 - BURST + offset;
            while at < first_pixel - 1 - BURST + PAPER_LINES * line {
                (delays.one[at as usize], delays.five[at as usize]) = (one, five);
                at += line;
            }
            offset += 1;
        }
        let frame = lines * line;
        Self { cpu_hz, line, frame, interrupt_length, first_pixel, delays }
    }

    pub fn first_burst(&self) -> u32 {
        self.first_pixel - 1
    }

    /// Whether the ULA may hold the CPU between these times.
    #[inline]
    pub fn meets_paper(&self, start: u64, end: u64) -> bool {
        let first = u64::from(self.first_burst());
        end >= first && start < first + u64::from(PAPER_LINES * self.line)
    }

    /// The place in the screen's bank that the ULA is reading at `now`, if any.
    pub fn offset_on_bus(&self, now: u32) -> Option<usize> {
        let offset = now.checked_sub(self.first_pixel + 2)?;
        let (line, across) = (offset / self.line, offset % self.line);
        let step = across % BURST;
        if line >= PAPER_LINES || across >= PAPER_WIDTH || step >= 4 {
            return None;
        }
        let of_line = if step & 1 == 0 { bitmap_of_line } else { attributes_of_line };
        Some(of_line(line as usize) + (across / BURST * 2 + step / 2) as usize)
    }
}

const fn delay_in_line(offset: u32) -> u32 {
    let is_in_paper = offset >= BURST && offset < BURST + PAPER_WIDTH;
    if is_in_paper { 6u32.saturating_sub(offset % BURST) } else { 0 }
}

impl Delays {
    #[inline(always)]
    pub fn at(&self, now: u64) -> u64 {
        self.one[usize::from(now as u16)].into()
    }

    /// When `t_states` end that are each open to delay.
    #[inline(always)]
    pub fn after(&self, now: u64, t_states: u8) -> u64 {
        match t_states {
            5 => now + u64::from(self.five[usize::from(now as u16)]) + 5,
            _ => (0..t_states).fold(now, |now, _| now + self.at(now) + 1),
        }
    }
}

/// How many of the CPU's T-states pass in one of the ULA's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuSpeed(pub u32);

impl CpuSpeed {
    pub const NORMAL: Self = Self(1);

    #[inline]
    pub fn ula_time(self, cpu_time: u32) -> u32 {
        if self.0 <= 1 { cpu_time } else { cpu_time / self.0 }
    }
}
