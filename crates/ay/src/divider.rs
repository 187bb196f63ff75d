/// A counter that counts up to its period, ticks, and starts again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divider {
    /// Clock cycles for each count.
    prescale: u64,
    /// Clock cycles from one tick to the next.
    cycles: u64,
    /// When it next ticks.
    due: u64,
}

impl Divider {
    pub fn new(prescale: u64) -> Self {
        Self { prescale, cycles: prescale, due: prescale }
    }

    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    pub fn due(&self) -> u64 {
        self.due
    }

    /// The count goes on, and one that is already past the new period ticks at its next step.
    /// A period of 0 acts as 1.
    pub fn set_period(&mut self, period: u16, now: u64) {
        let last_tick = self.due - self.cycles;
        self.cycles = u64::from(period.max(1)) * self.prescale;
        self.due = (last_tick + self.cycles).max((now + 1).next_multiple_of(self.prescale));
    }

    pub fn restart(&mut self, now: u64) {
        self.due = now - now % self.prescale + self.cycles;
    }

    /// For one that `is_heard`, and so is never passed by. It takes no branch, which the host
    /// would often get wrong.
    #[inline]
    pub fn tick_if_due(&mut self, now: u64, is_heard: bool) -> bool {
        let ticks = is_heard & (self.due <= now);
        self.due += self.cycles * u64::from(ticks);
        ticks
    }

    /// Moves on to `now`, and says how often it ticked.
    #[inline]
    pub fn ticks_until(&mut self, now: u64) -> u64 {
        let ticks = match now.checked_sub(self.due) {
            None => return 0,
            Some(late) if late < self.cycles => 1,
            Some(late) => late / self.cycles + 1,
        };
        self.due += ticks * self.cycles;
        ticks
    }
}
