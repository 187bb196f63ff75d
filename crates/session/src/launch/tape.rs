//! Starting a tape, on the machine and in the way that it needs.

use super::trial::{self, Trial, bigger_model};
use super::{Launch, Launcher};
use crate::Loadable;
use anyhow::Result;
use std::sync::Arc;
use typein_basic::Version;
use typein_machine::{Family, Machine, ModelId};
use typein_media::Tape;

/// Several times what 48 BASIC takes to start.
const MAX_RESTART_FRAMES: u32 = 400;
/// The Spectrum's clock, which the seed has set.
const FRAMES_VARIABLE: [u16; 2] = [23672, 23673];

impl Launcher<'_> {
    pub(super) fn tape(&self, file: &Loadable, tape: &Arc<Tape>) -> Result<Launch> {
        let (title, model) = (&file.title, self.model_for(file.model));
        let mut launch = self.loading(model, tape, |_| {})?;
        if let Some(own) = file.model.filter(|own| own.has_128k() && !model.has_128k()) {
            launch.note(format!("{title} is for the {own}, so it may not work on the {model}"));
        }
        if !launch.is_loading || !file.needs_trial() {
            return Ok(launch);
        }
        let bigger = match bigger_model(model) {
            None if model.family() == Family::Spectrum => {
                return Ok(self.tried(launch, tape, 0)?.0);
            }
            Some(bigger) if !launch.model_is_chosen && file.model.is_none() => bigger,
            _ => return Ok(launch),
        };
        launch.has_later_keywords = trial::has_later_keywords(tape);
        let small = trial::run_small(&launch.computer, launch.has_later_keywords);
        if !small.is_suspect() {
            return Ok(launch);
        }
        let is_better =
            |big: &Trial| big.beats(&small) || launch.has_later_keywords && big.gets_past(&small);
        let big = self.loading(bigger, tape, |_| {});
        match big.and_then(|big| self.tried(big, tape, small.presses)) {
            Ok((mut big, trial)) if big.is_loading && is_better(&trial) => {
                big.note(format!("{title} does not work on the {model}, so this is the {bigger}"));
                return Ok(big);
            }
            Ok(_) => {}
            Err(error) => launch.note(format!("the {bigger} could not be tried: {error:#}")),
        }
        Ok(launch)
    }

    /// Many tapes for the 128K were made for 48 BASIC with the paging left open, and crash under
    /// 128 BASIC. Gives the launch that works, if either does.
    fn tried(&self, launch: Launch, tape: &Arc<Tape>, presses: usize) -> Result<(Launch, Trial)> {
        let (model, trial) = (launch.computer.spec.id, trial::run(&launch.computer, presses));
        if model.family() != Family::Spectrum || !trial.has_crashed() {
            return Ok((launch, trial));
        }
        let mut other = self.loading(model, tape, enter_48_basic)?;
        let other_trial = trial::run(&other.computer, presses);
        other.note("it crashes under 128 BASIC, so it is loaded as after USR 0".to_owned());
        Ok(if other_trial.has_crashed() { (launch, trial) } else { (other, other_trial) })
    }

    fn loading(
        &self,
        model: ModelId,
        tape: &Arc<Tape>,
        prepare: fn(&mut dyn Machine),
    ) -> Result<Launch> {
        let mut launch = self.at_prompt(model, false)?;
        prepare(launch.computer.edit());
        launch.computer.edit().deck_mut().insert(tape.clone());
        launch.is_loading = self.may_autoload(&mut launch, "the tape is in the deck");
        if launch.is_loading {
            launch.computer.edit().start_loading();
        }
        Ok(launch)
    }
}

fn enter_48_basic(machine: &mut dyn Machine) {
    let before = machine.memory();
    machine.enter_command(&Version::Sinclair48.editor_line("RANDOMIZE USR 0").unwrap_or_default());
    let mut has_left = false;
    for _ in 0..MAX_RESTART_FRAMES {
        let at_prompt = machine.run_frame().at_prompt;
        if at_prompt && has_left {
            break;
        }
        has_left |= !at_prompt;
    }
    for address in FRAMES_VARIABLE {
        machine.poke(address, before[usize::from(address)]);
    }
    // The restart was ours, and must not count as the program's crash.
    machine.set_state(&machine.state());
}
