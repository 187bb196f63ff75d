/// Something to tell the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    pub level: Level,
    /// A listing's errors take several lines, the first of which can stand for the rest.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Confirms what the user has just done, on screen alone.
    Confirmation,
    /// Worth finding later in a log.
    Note,
    Error,
}

impl Notice {
    pub fn new(level: Level, text: impl Into<String>) -> Self {
        Self { level, text: text.into() }
    }

    #[doc(hidden)]
    pub fn error(error: &anyhow::Error) -> Self {
        Self::new(Level::Error, format!("{error:#}"))
    }

    #[doc(hidden)]
    pub fn headline(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }
}
