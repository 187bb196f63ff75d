//! Keeps the machine's time to the host's, with no drift.

use std::time::{Duration, Instant};

/// Time lost beyond this, to a pause or a busy host, is written off and not raced after.
const MAX_ARREARS: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(crate) struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        Self { due: Instant::now() }
    }

    /// Sleeps out what is left of a frame that lasts `length`.
    pub fn wait(&mut self, length: Duration) {
        std::thread::sleep(self.time_left(length, Instant::now()));
    }

    fn time_left(&mut self, length: Duration, now: Instant) -> Duration {
        if now.saturating_duration_since(self.due) > MAX_ARREARS {
            self.due = now;
        }
        self.due += length;
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(19_968);

    #[test]
    fn oversleeping_does_not_add_up() {
        let start = Instant::now();
        let (mut pacer, mut now) = (Pacer { due: start }, start);
        let late = Duration::from_millis(3);
        for _ in 0..30_000 {
            now += pacer.time_left(FRAME, now) + late;
        }
        assert_eq!(now - start, FRAME * 30_000 + late);
    }

    #[test]
    fn a_long_stall_is_not_raced_after() {
        let start = Instant::now();
        let mut pacer = Pacer { due: start };
        assert_eq!(pacer.time_left(FRAME, start + Duration::from_secs(5)), FRAME);
    }
}
