//! Plays in a window, with sound.

mod actions;
mod banner;
mod capture;
mod clipboard;
mod command;
#[cfg(feature = "gamepad")]
mod gamepad;
mod host;
mod input;
mod key_picture;
mod menu;
mod present;
mod recent;
mod routing;
#[cfg_attr(not(feature = "sound"), path = "sound/silent.rs")]
mod sound;
mod undo_break;
mod view;

use crate::cli::Options;
use crate::front::FrontEnd;
use crate::models::Models;
use crate::pacer::Pacer;
use anyhow::Result;
use banner::Banner;
use capture::Recording;
use clipboard::Clipboard;
use host::Host;
use input::{Input, Source};
use key_picture::KeyPicture;
use menu::{Menu, PageId};
use sound::Speaker;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use typein_machine::ModelSpec;
use typein_session::Notice;
use typein_session::Session;
use typein_session::input::Controls;
use typein_session::settings::{self, Settings};
use undo_break::UndoBreak;
use view::{Size, View};

const FAST_FORWARD_SPEED: u32 = 6;
/// How often the window is updated while frames come faster than they can be seen.
const UNTHROTTLED_INTERVAL: Duration = Duration::from_millis(30);
const REWIND_INTERVAL: Duration = Duration::from_millis(50);
/// While the machine stands still, the window is updated less and less often after the last input.
const MIN_WAIT: Duration = Duration::from_millis(15);
const MAX_WAIT: Duration = Duration::from_millis(200);

struct Window {
    model: &'static ModelSpec,
    host: Host,
    inputs: Receiver<Input>,
    view: View,
    menu: Menu,
    banner: Banner,
    keyboard: Option<KeyPicture>,
    controls: Controls,
    speaker: Speaker,
    clipboard: Clipboard,
    recording: Option<Recording>,
    undo_break: UndoBreak,
    pacer: Pacer,
    /// The menu lists the first disc's programs, if it is not clear which to start.
    may_ask_about_disc: bool,
    is_paused: bool,
    /// With what is held down to keep it going.
    seek: Option<(Source, Seek)>,
    picture_is_dirty: bool,
    shown_at: Instant,
    last_input_at: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seek {
    Rewind,
    /// Rewinding, with nothing earlier left.
    AtStart,
    FastForward,
}

/// The error says why there can be no window.
pub(crate) fn open(
    session: &Session,
    models: &Models,
    options: &Options,
) -> Result<Box<dyn FrontEnd>> {
    let (model, settings) = (session.model(), session.settings());
    let (sender, inputs) = mpsc::channel();
    let mut host =
        Host::open(model.name, models.command(), window_size(model, settings), sender.clone())?;
    host.set_fullscreen(settings.is_on(settings::FULLSCREEN))?;
    #[cfg(feature = "gamepad")]
    gamepad::listen(sender);
    let scripts = [&options.script, &options.replay];
    let is_scripted = scripts.iter().any(|script| script.is_some())
        || !options.commands.is_empty()
        || options.frames.is_some();
    let mut window = Window {
        model,
        host,
        inputs,
        view: View::new(model.model),
        menu: Menu::default(),
        banner: Banner::new(),
        keyboard: None,
        controls: Controls::new(session.keyboard(), model.family),
        speaker: Speaker::open(),
        clipboard: Clipboard::default(),
        recording: None,
        undo_break: UndoBreak::default(),
        pacer: Pacer::new(),
        may_ask_about_disc: !is_scripted && options.resume.is_none(),
        is_paused: false,
        seek: None,
        picture_is_dirty: true,
        shown_at: Instant::now(),
        last_input_at: Instant::now(),
    };
    session.file().and_then(|file| file.path()).into_iter().for_each(recent::add_file);
    match session.file() {
        _ if is_scripted || options.resume.is_some() => {}
        None if models.only.is_none() => window.open_menu(PageId::Games, session),
        _ => window.offer_resume(session),
    }
    Ok(Box::new(window))
}

fn window_size(model: &ModelSpec, settings: &Settings) -> Size {
    let (width, height) = model.picture_size;
    // A CPC's picture is as wide as its finest mode, which is twice the usual.
    let shrink = if width > 512 { 2 } else { 1 };
    let picture = Size { width: width as i32 / shrink, height: height as i32 / shrink };
    picture.times(settings.number(settings::SCALE).max(1) as i32)
}

fn title(session: &Session) -> String {
    let machine = session.machine().model().name;
    let machine = match session.settings().number(settings::CPU_SPEED) {
        0 | 1 => machine.to_owned(),
        speed => format!("{machine} at {speed}x"),
    };
    session.title().map_or(machine.clone(), |file| format!("{file} - {machine}"))
}

/// What a new file is named after.
fn stem(session: &Session) -> String {
    let stem = session.file().and_then(|file| file.stem());
    stem.unwrap_or_else(|| session.family().short_name.to_owned())
}

impl FrontEnd for Window {
    fn after_frame(&mut self, session: &mut Session) -> Result<()> {
        self.picture_is_dirty |= session.machine().picture_has_changed();
        self.undo_break.end_frame(session);
        if std::mem::take(&mut self.may_ask_about_disc) {
            self.ask_about_disc(session);
        }
        let is_fast = self.seek() == Some(Seek::FastForward);
        if !is_fast && !session.is_unthrottled() {
            self.play_frame(session)?;
        } else if self.shown_at.elapsed() >= UNTHROTTLED_INTERVAL {
            self.show(session)?;
        }
        if is_fast && !session.is_unthrottled() {
            self.pacer.wait(session.frame_length() / FAST_FORWARD_SPEED);
        }
        self.take_inputs(session);
        Ok(())
    }

    fn is_paused(&self) -> bool {
        self.is_stopped()
    }

    fn wait_while_paused(&mut self, session: &mut Session) -> Result<()> {
        self.wait_while_stopped(session)
    }

    fn before_frame(&mut self, session: &mut Session) {
        self.controls.end_frame(session);
    }

    fn idle(&mut self, session: &mut Session) -> Result<()> {
        self.picture_is_dirty = true;
        self.take_inputs(session);
        self.show(session)
    }
}

impl Window {
    /// Sound goes first, as it can least bear to be late.
    fn play_frame(&mut self, session: &mut Session) -> Result<()> {
        let (length, settings) = (session.frame_length(), session.settings());
        let volume =
            if settings.is_on(settings::MUTE) { 0 } else { settings.number(settings::VOLUME) };
        // The square of the setting is about what the ear makes of it.
        let stretch = self.speaker.play(session, (volume as f32 / 100.0).powi(2));
        self.record(session, length);
        self.show(session)?;
        self.pacer.wait(length.mul_f64(stretch));
        Ok(())
    }

    fn record(&mut self, session: &mut Session, length: Duration) {
        if let Some(full) =
            self.recording.take_if(|recording| !recording.add(session.machine().picture(), length))
        {
            match full.finish() {
                Ok(saved) => {
                    session.note(format!("the recording is as long as it can be: {saved}"))
                }
                Err(error) => session.report(&error),
            }
        }
    }

    fn seek(&self) -> Option<Seek> {
        self.seek.map(|(_, seek)| seek)
    }

    fn is_stopped(&self) -> bool {
        self.menu.page().is_some()
            || self.seek().map_or(self.is_paused, |seek| seek != Seek::FastForward)
    }

    fn wait_while_stopped(&mut self, session: &mut Session) -> Result<()> {
        if let Some((_, seek @ Seek::Rewind)) = &mut self.seek {
            if !session.step_back() {
                *seek = Seek::AtStart;
            }
            self.picture_is_dirty = true;
            self.show(session)?;
            self.pacer.wait(REWIND_INTERVAL);
        } else {
            self.show(session)?;
            let rest = self.last_input_at.elapsed() / 4;
            if let Ok(input) = self.inputs.recv_timeout(rest.clamp(MIN_WAIT, MAX_WAIT)) {
                self.route(input, session);
            }
            self.pacer = Pacer::new();
        }
        self.take_inputs(session);
        Ok(())
    }

    fn take_inputs(&mut self, session: &mut Session) {
        while let Ok(input) = self.inputs.try_recv() {
            self.route(input, session);
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        match self.recording.take().map(Recording::finish) {
            Some(Ok(saved)) => crate::console::log(&saved),
            Some(Err(error)) => crate::console::log_notice(&Notice::error(&error)),
            None => {}
        }
    }
}
