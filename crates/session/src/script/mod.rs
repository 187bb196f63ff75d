//! Script commands. Nothing here blocks: a [`Runner`] says when it needs the next frame.

mod command;
mod extension;
mod keys;
mod runner;
mod settle;
mod step;

#[doc(hidden)]
pub use extension::Extension;
pub use runner::Runner;

/// One line of a script, and where it was written.
#[derive(Clone, Debug)]
pub struct Line {
    text: String,
    place: Option<String>,
}

/// What a [`Runner`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A command waits for the machine: call [`Runner::tick`].
    NeedsTick,
    /// Every line is done.
    Idle,
}

/// Why a script goes no further.
#[derive(Debug)]
#[non_exhaustive]
pub enum End {
    Quit,
    /// An `expect` was not met.
    Unmet(String),
    Failed(anyhow::Error),
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: None }
    }

    /// Errors will start with `place`.
    pub fn at(self, place: impl Into<String>) -> Self {
        Self { place: Some(place.into()), ..self }
    }

    /// The lines of a file's text, numbered from `first`.
    #[doc(hidden)]
    pub fn split(text: &str, file: &str, first: usize) -> Vec<Self> {
        let line = |(text, number)| Self::new(text).at(format!("{file}:{number}"));
        text.lines().zip(first..).map(line).collect()
    }

    /// Whether it is empty or a comment.
    #[doc(hidden)]
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().chars().next().is_none_or(|first| first == '#')
    }

    fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        match &self.place {
            Some(place) => error.context(place.clone()),
            None => error,
        }
    }
}

impl From<anyhow::Error> for End {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl End {
    fn at(self, line: &Line) -> Self {
        match (self, &line.place) {
            (Self::Unmet(reason), Some(place)) => Self::Unmet(format!("{place}: {reason}")),
            (Self::Failed(error), _) => Self::Failed(line.blame(error)),
            (end, _) => end,
        }
    }
}
