//! Between the CPU's clock and real time, which differ once the CPU has been made faster.
//!
//! The video and the sound keep real time. The tape and the discs keep the CPU's, since programs
//! time them by counting instructions. Both clocks count T-states, four to the microsecond.

#[derive(Clone, Copy, Debug)]
pub struct Timebase {
    speed: u64,
    /// What the two clocks read when the speed was last set.
    cpu_epoch: u64,
    real_epoch: u64,
}

impl Default for Timebase {
    fn default() -> Self {
        Self { speed: 1, cpu_epoch: 0, real_epoch: 0 }
    }
}

impl Timebase {
    pub fn speed(&self) -> u32 {
        self.speed as u32
    }

    /// The clocks' microseconds stay in step, for the gate array's slots.
    pub fn with_speed(self, speed: u32, now: u64) -> Self {
        let real_epoch = self.real(now).next_multiple_of(4);
        Self { speed: speed.into(), cpu_epoch: now & !3, real_epoch }
    }

    #[inline(always)]
    pub fn real(&self, cpu: u64) -> u64 {
        let passed = cpu.saturating_sub(self.cpu_epoch);
        self.real_epoch + if self.speed > 1 { passed / self.speed } else { passed }
    }

    pub fn cpu(&self, real: u64) -> u64 {
        self.cpu_epoch + real.saturating_sub(self.real_epoch) * self.speed
    }
}
