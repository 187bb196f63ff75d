//! The running machine's requests.

use crate::host::PageHost;
use crate::message::{Reply, Request};
use crate::{keys, saved_tape};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::time::Duration;
use typein_machine::{Drive, Picture};
use typein_session::input::{Controls, Press, Source};
use typein_session::script::{End, Line, Progress, Runner};
use typein_session::{Effect, Level, Loadable, Notice, OpenOptions, Session, Setup, settings};

pub struct Player {
    host: PageHost,
    session: Session,
    controls: Controls,
    printed: String,
    /// The machine has saved a block since the page last asked for news.
    has_saved: bool,
}

impl Player {
    /// `model` is the one to use, and `hint` only settles what the file leaves open.
    pub fn start(host: &PageHost, request: &Request) -> Result<Self> {
        let mut setup = Setup::new(crate::models());
        (setup.seed, setup.is_interactive) = (request.number("seed")?, true);
        setup.offer_key = Some("choosing that machine");
        let mut options = OpenOptions::default();
        options.model = request.model("model").ok();
        let hint = request.model("hint").or_else(|_| request.model("model"))?;
        let read = |name: &str| Loadable::read_for(host, name.as_ref(), hint);
        let file = request.text("name").ok().map(read).transpose()?;
        let session = Session::with_file(Box::new(host.clone()), setup, file, options)?;
        let controls = Controls::new(session.keyboard(), session.family().id);
        Ok(Self { host: host.clone(), session, controls, printed: String::new(), has_saved: false })
    }

    pub fn answer(&mut self, request: &Request) -> Result<Reply> {
        let (family, session) = (self.session.family().id, &mut self.session);
        match request.text("do")? {
            "tick" => return self.tick(),
            "news" => return Ok(self.news().into()),
            "picture" => return Ok(picture(&session.picture_now())),
            "keyboard" => return Ok(keys::caps(session.keyboard()).into()),
            "script" => return Ok(Value::from(self.run_script(request.text("text")?)?).into()),
            "stepBack" => return Ok(Value::from(session.step_back()).into()),
            "paste" => session.paste(request.text("text")?)?,
            "restart" => {
                self.controls.reset();
                session.restart()?;
            }
            "resume" => {
                let latest = session.resume_states().into_iter().next().flatten();
                let was_played = latest.and_then(|it| it.played) > Some(Duration::ZERO);
                was_played.then(|| session.resume()).transpose()?;
                return Ok(Value::from(was_played).into());
            }
            "autosave" => session.autosave(),
            "saveSlot" => session.save_slot(request.number("slot")?)?,
            "loadSlot" => session.load_slot(request.number("slot")?)?,
            "slot" => {
                let state = session.slot(request.number("slot")?);
                return Ok(state.map(|state| picture(&state.picture)).unwrap_or_default());
            }
            "media" => return Ok(self.media()?.into()),
            "savedTape" => {
                let bytes = saved_tape::to_bytes(&saved_tape::load(&self.host, family)?, family)?;
                return Ok(Reply { value: session.family().tape_extension.into(), bytes });
            }
            "insertSavedTape" => {
                session.machine_mut().deck_mut().insert(saved_tape::load(&self.host, family)?)
            }
            "insertTape" => session.insert_tape(request.text("name")?.as_ref())?,
            "rewindTape" => session.loaded_deck()?.rewind(),
            "playTape" => session.loaded_deck()?.play(),
            "disc" => {
                let bytes = session.disc(Drive::A).context("there is no disc")?.to_dsk();
                return Ok(Reply { value: "dsk".into(), bytes });
            }
            "runFromDisc" => session.run_from_disc(request.text("name")?)?,
            _ => self.take_input(request)?,
        }
        Ok(Reply::default())
    }

    fn take_input(&mut self, request: &Request) -> Result<()> {
        let Self { session, controls, .. } = self;
        let source = || request.number("source").map(Source::Key);
        match request.text("do")? {
            "press" => {
                let press = Press {
                    source: source()?,
                    key: keys::key(request.text("code")?),
                    character: request.text("character")?.parse().ok(),
                    shift: request.is("shift"),
                    control: request.is("control"),
                    is_repeat: false,
                };
                controls.press(press, session);
            }
            "pressCaps" => controls
                .press_chord(source()?, keys::chord(session.keyboard(), request.text("names")?)?),
            "release" => controls.release(source()?),
            "releaseAll" => controls.release_all(),
            "button" => match keys::button(request.text("name")?) {
                Some(button) if request.is("isDown") => controls.press_button(button),
                button => controls.release(Source::Pad(button.context("there is no such button")?)),
            },
            "swapArrows" => controls.swap_arrows(session),
            "keysByPosition" => {
                let choice = if request.is("isOn") { "position" } else { "character" };
                session.change_setting(settings::KEYBOARD, settings::Value::Choice(choice))?;
            }
            other => bail!("there is no request `{other}`"),
        }
        Ok(())
    }

    /// The bytes are the frame's sound.
    fn tick(&mut self) -> Result<Reply> {
        self.session.tick()?;
        self.controls.end_frame(&mut self.session);
        self.carry_out_effects();
        let machine = self.session.machine();
        let value = json!({
            "milliseconds": self.session.frame_length().as_secs_f64() * 1000.0,
            "isUnthrottled": self.session.is_unthrottled(),
            "hasChanged": machine.picture_has_changed(),
        });
        let samples = machine.sound().as_flattened().iter().map(|sample| sample.to_le_bytes());
        Ok(Reply { value, bytes: Vec::from_iter(samples).into_flattened() })
    }

    /// Runs it to its end at once, and gives what it printed.
    fn run_script(&mut self, text: &str) -> Result<String> {
        let mut runner = Runner::default();
        Line::split(text, "script", 1).into_iter().for_each(|line| runner.push(line));
        self.printed.clear();
        loop {
            match runner.advance(&mut self.session) {
                Ok(Progress::NeedsTick) => {
                    runner.tick(&mut self.session)?;
                    self.controls.end_frame(&mut self.session);
                }
                Err(End::Unmet(why)) => bail!(why),
                Err(End::Failed(error)) => return Err(error),
                _ => break,
            }
        }
        self.carry_out_effects();
        Ok(std::mem::take(&mut self.printed))
    }

    fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            match effect {
                Effect::Print(text) => self.printed += &text,
                Effect::Saved(blocks) => {
                    match saved_tape::add(&self.host, self.session.family().id, blocks) {
                        Ok(()) => self.has_saved = true,
                        Err(error) => self.session.report(&error),
                    }
                }
                _ => {}
            }
        }
    }

    fn news(&mut self) -> Value {
        let notice = |it: Notice| json!({ "text": it.text, "isError": it.level == Level::Error });
        let session = &mut self.session;
        json!({
            "notices": Value::from_iter(session.take_notices().into_iter().map(notice)),
            "model": session.model().id.name(),
            "family": session.family().short_name,
            "frames": session.frame_count(),
            "loaded": session.loading_progress(),
            "failure": failure(session),
            "hasSaved": std::mem::take(&mut self.has_saved),
            "isDiscInDoubt": session.take_disc_doubt(),
        })
    }

    fn media(&self) -> Result<Value> {
        let saved = saved_tape::load(&self.host, self.session.family().id)?.files();
        Ok(json!({
            "savedFiles": Value::from_iter(saved.iter().map(|file| file.content.name())),
            "hasTape": self.session.machine().deck().tape().is_some(),
            "hasDisc": self.session.disc(Drive::A).is_some(),
            "discPrograms": self.session.disc_programs(),
        }))
    }
}

/// The BASIC error that the program has stopped with, and its row if it came from a listing.
fn failure(session: &Session) -> Option<Value> {
    let line = session.basic_error_line()?;
    let place = session.file().and_then(|file| file.source_map()?.place(line));
    Some(json!({ "report": session.basic_error(), "line": line, "row": place.map(|(_, row)| row) }))
}

/// The bytes are red, green, blue and opacity, as a canvas takes them.
fn picture(picture: &Picture) -> Reply {
    let Picture { width, height, row_repeat, .. } = *picture;
    let pixels: Vec<_> = picture.pixels.iter().map(|rgb| (rgb << 8 | 0xff).to_be_bytes()).collect();
    let value = json!({ "width": width, "height": height, "rowRepeat": row_repeat });
    Reply { value, bytes: pixels.into_flattened() }
}
