//! How a run is shown, and where its input comes from.

use crate::console;
use anyhow::Result;
use typein_session::Session;

/// Any call may end the run, with [`Session::quit`].
pub(crate) trait FrontEnd {
    /// Whether a person is there to read of an error and play on.
    fn is_interactive(&self) -> bool {
        true
    }

    /// Shows the frame that has just run, takes input, and returns when the next frame is due.
    fn after_frame(&mut self, session: &mut Session) -> Result<()>;

    /// Whether the user has stopped the machine, as by opening a menu.
    fn is_paused(&self) -> bool {
        false
    }

    /// Waits a short while for input, and shows what comes of it.
    fn wait_while_paused(&mut self, _session: &mut Session) -> Result<()> {
        Ok(())
    }

    /// Sets what is held down in the next frame.
    fn before_frame(&mut self, _session: &mut Session) {}

    /// Takes input and shows notices while the machine stands still for a script's next line. It is
    /// called some 50 times a second, and does not wait.
    fn idle(&mut self, session: &mut Session) -> Result<()>;

    /// Shows a script's answer.
    fn print(&mut self, text: &str) -> std::io::Result<()> {
        console::print(text)
    }
}

/// No picture, no sound and no speed limit.
pub(crate) struct Headless;

impl FrontEnd for Headless {
    fn is_interactive(&self) -> bool {
        false
    }

    fn after_frame(&mut self, session: &mut Session) -> Result<()> {
        self.idle(session)
    }

    fn idle(&mut self, session: &mut Session) -> Result<()> {
        session.take_notices().iter().for_each(console::log_notice);
        Ok(())
    }
}
