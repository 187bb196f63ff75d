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

    /// Starts one of its commands. `timeout` is the script's, in frames, and `has_arrived` says that
    /// the command before was typing when a tick stopped midway. Returns whether the machine should
    /// first answer anything that has just been typed.
    fn start(
        &mut self,
        name: &str,
        arguments: &str,
        timeout: u32,
        has_arrived: bool,
    ) -> Result<bool>;

    /// That command is to go no further.
    fn interrupt(&mut self);

    /// Carries that command on. It is called again after each tick until it is idle.
    fn advance(&mut self, session: &mut Session) -> Result<Progress, End>;

    /// Runs every tick, by [`Session::tick_with`]. `None` is a stop in the middle of a frame, which
    /// ends the waiting of any command that is running.
    fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>>;
}
