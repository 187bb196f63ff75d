//! Shows notices one at a time, each for long enough to be read, and the hint at a game's start.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use typein_session::{Level, Notice};

const HINT: &str = "F1 menu      F4 keyboard";
const HINT_TIME: Duration = Duration::from_secs(5);
const OFFER_TIME: Duration = Duration::from_secs(20);
const MIN_TIME: Duration = Duration::from_millis(1500);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
const MAX_WAITING: usize = 4;

pub(super) struct Banner {
    shown: Option<(Notice, Instant)>,
    waiting: VecDeque<Notice>,
    /// Takes the usual hint's place.
    resume_offer: Option<String>,
    hint_ends: Instant,
}

impl Banner {
    pub fn new() -> Self {
        let hint_ends = Instant::now() + HINT_TIME;
        Self { shown: None, waiting: VecDeque::new(), resume_offer: None, hint_ends }
    }

    /// The newest shows at once, as it answers what the user has just done. Those that came with
    /// it wait, an error being first.
    pub fn update(&mut self, mut notices: Vec<Notice>) {
        let now = Instant::now();
        if !notices.is_empty() {
            notices.sort_by_key(|notice| notice.level != Level::Error);
            self.waiting = notices.into_iter().take(MAX_WAITING).collect();
        } else if self.shown.as_ref().is_none_or(|(_, ends)| now < *ends) {
            return;
        }
        self.shown = self.waiting.pop_front().map(|notice| {
            let length = notice.headline().len().min(200) as u32;
            let times = if notice.level == Level::Error { 2 } else { 1 };
            (notice, now + (MIN_TIME + TIME_PER_CHARACTER * length) * times)
        });
    }

    /// What was said of one game does not belong over the next.
    pub fn clear(&mut self) {
        self.shown = None;
        self.waiting.clear();
        self.drop_resume_offer();
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.shown.as_ref().map(|(notice, _)| notice)
    }

    pub fn hint(&self) -> Option<&str> {
        (Instant::now() < self.hint_ends).then(|| self.resume_offer.as_deref().unwrap_or(HINT))
    }

    pub fn drop_hint(&mut self) {
        (self.resume_offer, self.hint_ends) = (None, Instant::now());
    }

    /// `age` is such as `2 h ago`.
    pub fn offer_resume(&mut self, age: &str) {
        self.resume_offer = Some(format!("Shift+F3 resumes the last run ({age})     F1 menu"));
        self.hint_ends = Instant::now() + OFFER_TIME;
    }

    pub fn offers_resume(&self) -> bool {
        self.resume_offer.is_some() && self.hint().is_some()
    }

    pub fn drop_resume_offer(&mut self) {
        if self.resume_offer.is_some() {
            self.drop_hint();
        }
    }
}
