use super::{End, Progress};
use crate::Session;
use anyhow::Result;
use typein_machine::Frame;

/// Further script commands, with their own way to run the machine, as a debugger has.
pub trait Extension {
    /// Each command as it is written. The first word is its name.
    fn usage(&self) -> &'static [&'static str];

    /// Checks one of its commands before the machine starts. `name` is in lower case.
    fn check(&self, name: &str, arguments: &str) -> Result<()>;

    /// Starts one of its commands. `timeout` is the script's, in frames.
    fn start(&mut self, name: &str, arguments: &str, timeout: u32) -> Result<()>;

    /// Carries that command on. It is called again after each tick until it is idle.
    fn advance(&mut self, session: &mut Session) -> Result<Progress, End>;

    /// Runs every tick, by [`Session::tick_with`]. `None` is a stop in the middle of a frame, which
    /// ends any built-in command that is running.
    fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>>;
}
