use crate::script::{End, Extension, Line, Progress, Runner};
use crate::{Effect, Session, testing};
use anyhow::Result;
use typein_machine::{Frame, Machine, ModelId};

#[test]
fn the_history_replays_the_run_through_typing_pokes_and_a_load() {
    for game in ["warlock", "dealer"] {
        let mut setup = testing::setup();
        setup.keeps_history = true;
        let mut session = Session::new(Box::new(testing::host()), setup).unwrap();
        session.open_bundled(game).unwrap();
        let script = ["wait 150", "press 1", "poke 30000 7", "press break", "basic PRINT 6*7"];
        testing::run(&mut session, &script);
        let mut frame = 0;
        let mut replayed: Option<Box<dyn Machine>> = None;
        let mut jumps = 0;
        for checkpoint in session.history() {
            assert_eq!(checkpoint.frame, frame);
            let mut machine = checkpoint.machine.checkpoint();
            jumps += usize::from(replayed.is_some_and(|old| old.state() != machine.state()));
            for held in &checkpoint.inputs {
                held.apply(machine.as_mut());
                machine.run_frame();
                frame += 1;
            }
            replayed = Some(machine);
        }
        assert!(replayed.unwrap().state() == session.machine().state(), "{game}");
        assert!((1..=2).contains(&jumps), "only the POKE and the entered line are edits: {jumps}");
    }
}

#[test]
fn a_session_follows_its_files_from_one_family_to_the_other() {
    let mut session = testing::session(ModelId::Spectrum48K);
    for (game, model) in [("dealer", ModelId::Cpc464), ("warlock", ModelId::Spectrum48K)] {
        session.open(game.as_ref()).unwrap();
        let script = ["wait 300", "press break", "basic PRINT 1111*9", "expect 9999"];
        testing::run(&mut session, &script);
        assert_eq!(session.model().id, model);
        assert_eq!(session.settings().find("crtc").is_some(), model == ModelId::Cpc464);
    }
    assert!(session.open("absent.tap".as_ref()).is_err());
    assert!(session.machine().text().contains("9999"));
}

/// Adds `stop-at FRAME`, and stops once before that frame has ended.
#[derive(Default)]
struct Stopper(Option<u64>);

impl Extension for Stopper {
    fn usage(&self) -> &'static [&'static str] {
        &["stop-at FRAME"]
    }

    fn check(&self, _: &str, frame: &str) -> Result<()> {
        Ok(frame.parse::<u64>().map(drop)?)
    }

    fn start(&mut self, _: &str, frame: &str, _: u32, _: bool) -> Result<bool> {
        self.0 = Some(frame.parse()?);
        Ok(true)
    }

    fn interrupt(&mut self) {}

    fn advance(&mut self, session: &mut Session) -> Result<Progress, End> {
        session.print("set".to_owned());
        Ok(Progress::Idle)
    }

    fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>> {
        let stops = self.0.take_if(|frame| *frame == session.frame_count()).is_some();
        session.tick_with(|machine| (!stops).then(|| machine.run_frame()))
    }
}

#[test]
fn an_extension_adds_commands_and_cuts_a_wait_short() {
    let mut session = testing::session(ModelId::Spectrum48K);
    let mut runner = Runner::with_extension(Box::<Stopper>::default());
    let misspelt = runner.check(&Line::new("stopat 3"), session.keyboard()).unwrap_err();
    assert!(misspelt.to_string().contains("`stop-at`"));
    ["stop-at 3", "wait 10", "wait 2"].into_iter().for_each(|line| runner.push(Line::new(line)));
    while runner.advance(&mut session).unwrap() == Progress::NeedsTick {
        runner.tick(&mut session).unwrap();
    }
    assert_eq!(session.frame_count(), 5);
    assert!(matches!(&session.take_effects()[..], [Effect::Print(text)] if text == "set"));
}
