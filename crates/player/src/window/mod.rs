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
mod routing;
#[cfg_attr(not(feature = "sound"), path = "sound/silent.rs")]
mod sound;
mod view;

use crate::front::FrontEnd;
use crate::pacer::Pacer;
use anyhow::Result;
use banner::Banner;
use capture::Recording;
use clipboard::Clipboard;
use host::Host;
use input::{Input, Source};
use key_picture::KeyPicture;
use menu::Menu;
use sound::Speaker;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use typein_machine::ModelSpec;
use typein_session::Session;
use typein_session::input::Controls;
use typein_session::settings::{self, Settings};
use typein_session::{Level, Notice};
use view::{Scene, Size, Status, View};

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
    pacer: Pacer,
    is_paused: bool,
    /// With what is held down to keep it going.
    winding: Option<(Source, Winding)>,
    picture_may_differ: bool,
    shown_at: Instant,
    touched_at: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Winding {
    Back,
    /// Back, with nothing earlier left.
    AtStart,
    Forward,
}

/// The error says why there can be no window.
pub(crate) fn open(session: &Session) -> Result<Box<dyn FrontEnd>> {
    let (model, settings) = (session.model(), session.settings());
    let (sender, inputs) = mpsc::channel();
    let command = session.family().command;
    let mut host = Host::open(model.name, command, window_size(model, settings), sender.clone())?;
    host.set_fullscreen(settings.is_on(settings::FULLSCREEN))?;
    #[cfg(feature = "gamepad")]
    gamepad::listen(sender);
    Ok(Box::new(Window {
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
        pacer: Pacer::new(),
        is_paused: false,
        winding: None,
        picture_may_differ: true,
        shown_at: Instant::now(),
        touched_at: Instant::now(),
    }))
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
    session.title().map_or(machine.to_owned(), |file| format!("{file} - {machine}"))
}

impl FrontEnd for Window {
    fn after_frame(&mut self, session: &mut Session) -> Result<()> {
        self.picture_may_differ |= session.machine().picture().changed;
        let is_fast = self.winding() == Some(Winding::Forward);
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
        self.stands_still()
    }

    fn wait_while_paused(&mut self, session: &mut Session) -> Result<()> {
        self.stand_still(session)
    }

    fn before_frame(&mut self, session: &mut Session) {
        self.controls.end_frame(session);
    }

    fn idle(&mut self, session: &mut Session) -> Result<()> {
        self.picture_may_differ = true;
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

    fn winding(&self) -> Option<Winding> {
        self.winding.map(|(_, winding)| winding)
    }

    fn stands_still(&self) -> bool {
        self.menu.page().is_some()
            || self.winding().map_or(self.is_paused, |winding| winding != Winding::Forward)
    }

    fn stand_still(&mut self, session: &mut Session) -> Result<()> {
        if let Some((_, winding @ Winding::Back)) = &mut self.winding {
            if !session.step_back() {
                *winding = Winding::AtStart;
            }
            self.picture_may_differ = true;
            self.show(session)?;
            self.pacer.wait(REWIND_INTERVAL);
        } else {
            self.show(session)?;
            let rest = self.touched_at.elapsed() / 4;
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

    fn show(&mut self, session: &mut Session) -> Result<()> {
        self.shown_at = Instant::now();
        self.speaker.poll(session);
        let notices = session.take_notices();
        notices.iter().for_each(crate::console::log_notice);
        // A watched listing may have been started anew during a pause.
        self.picture_may_differ |= !notices.is_empty();
        self.banner.update(notices);
        self.follow_model(session)?;
        self.host.set_title(title(session));
        let needs_pointer = self.menu.page().is_some() || self.keyboard.is_some();
        self.host.show_pointer(needs_pointer || !self.host.is_fullscreen());
        let scene = self.scene(session);
        let picture = std::mem::take(&mut self.picture_may_differ).then(|| session.picture_now());
        let change = self.view.compose(picture.as_deref(), scene, self.menu.page());
        self.host.show(self.view.canvas(), change)?;
        if !self.host.is_open() {
            session.quit();
        }
        Ok(())
    }

    /// Opening a file or loading a state may have changed the model, and its family too.
    fn follow_model(&mut self, session: &Session) -> Result<()> {
        let (old, new) = (std::mem::replace(&mut self.model, session.model()), session.model());
        if old.family == new.family {
            return Ok(());
        }
        (self.view, self.keyboard, self.picture_may_differ) = (View::new(new.model), None, true);
        self.host.resize(window_size(new, session.settings()))
    }

    fn scene(&self, session: &Session) -> Scene {
        let (notice, is_playing) = (self.banner.notice(), self.menu.page().is_none());
        let heading = match self.winding() {
            Some(Winding::Back) => Some("◀◀  Rewinding"),
            Some(Winding::AtStart) => Some("No further back"),
            Some(Winding::Forward) => Some("▶▶  Fast-forward"),
            None if self.is_paused => Some("‖  Paused; F5 goes on"),
            None => self.banner.hint(),
        };
        let status = Status {
            heading: heading.filter(|_| is_playing),
            banner: notice.map(|notice| notice.headline().to_owned()),
            banner_is_error: notice.is_some_and(|notice| notice.level == Level::Error),
            loading: session.loading_progress().filter(|_| !self.stands_still()),
            is_recording: self.recording.is_some() && is_playing,
        };
        let keyboard = self.keyboard.as_ref().map(|keyboard| keyboard.lit(session.held().keys));
        Scene {
            size: self.host.size(),
            scanlines: session.settings().is_on(settings::SCANLINES),
            status,
            keyboard,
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
