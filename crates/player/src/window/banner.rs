//! Shows notices one at a time, each for long enough to be read.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use typein_session::{Level, Notice};

const HINT: &str = "F1 menu      F4 keyboard";
const HINT_TIME: Duration = Duration::from_secs(5);
const MIN_TIME: Duration = Duration::from_millis(1500);
const TIME_A_CHARACTER: Duration = Duration::from_millis(40);
const MAX_WAITING: usize = 4;

pub(super) struct Banner {
    shown: Option<(Notice, Instant)>,
    waiting: VecDeque<Notice>,
    hint_ends: Instant,
}

impl Banner {
    pub fn new() -> Self {
        Self { shown: None, waiting: VecDeque::new(), hint_ends: Instant::now() + HINT_TIME }
    }

    /// The newest shows at once, as it answers what the user has just done. Those that came with
    /// it wait, an error being first.
    pub fn update(&mut self, mut news: Vec<Notice>) {
        let now = Instant::now();
        if !news.is_empty() {
            news.sort_by_key(|notice| notice.level != Level::Error);
            self.waiting = news.into_iter().take(MAX_WAITING).collect();
        } else if self.shown.as_ref().is_none_or(|(_, ends)| now < *ends) {
            return;
        }
        self.shown = self.waiting.pop_front().map(|notice| {
            let length = notice.headline().len().min(200) as u32;
            let times = if notice.level == Level::Error { 2 } else { 1 };
            (notice, now + (MIN_TIME + TIME_A_CHARACTER * length) * times)
        });
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.shown.as_ref().map(|(notice, _)| notice)
    }

    pub fn hint(&self) -> Option<&'static str> {
        (Instant::now() < self.hint_ends).then_some(HINT)
    }

    pub fn drop_hint(&mut self) {
        self.hint_ends = Instant::now();
    }
}
