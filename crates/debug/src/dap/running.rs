//! Requests that move the machine, and the events that follow.

use super::{Adapter, State, THREAD};
use crate::goal::Motion;
use crate::reverse::Wanted;
use crate::stop::Reason;
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use typein_session::Session;

impl Adapter {
    /// Tells the client if the machine has stopped or moved. Due after each tick and each request.
    pub fn poll(&mut self, session: &mut Session) -> Result<()> {
        let now = State::Stopped(session.machine().time());
        match self.state {
            State::Configuring | State::Terminated => {}
            State::Stopped(_) if self.is_running() => {
                self.state = State::Running;
                self.event("continued", json!({"threadId": THREAD, "allThreadsContinued": true}));
            }
            state if state == now || self.is_running() => {}
            _ => self.tell_of_stop(session)?,
        }
        Ok(())
    }

    pub(super) fn go(
        &mut self,
        command: &str,
        arguments: &Value,
        session: &mut Session,
    ) -> Result<Value> {
        let mut engine = self.debugger.engine();
        let is_in_code = engine.view(session, |view| Ok(view.is_in_code()))?;
        let by_instruction = arguments["granularity"] == "instruction";
        let enters = command == "configurationDone" && self.launch["stopOnEntry"] == true;
        match command {
            // A file with no source may have no BASIC at all.
            _ if enters && engine.program.source().is_none() => {
                engine.resume(session, Motion::OwnInstruction)
            }
            _ if enters => engine.resume(session, Motion::Step),
            "configurationDone" | "continue" => engine.resume(session, Motion::Continue),
            "stepIn" if by_instruction => engine.resume(session, Motion::Instruction),
            "stepIn" if is_in_code => engine.resume(session, Motion::OwnInstruction),
            "stepIn" => engine.resume(session, Motion::Step),
            "next" if by_instruction || is_in_code => {
                engine.resume(session, Motion::NextInstruction)
            }
            "next" => engine.resume(session, Motion::Next),
            "stepOut" => engine.resume(session, Motion::Out),
            "stepBack" if by_instruction => engine.go_back(session, Wanted::Instruction),
            "stepBack" if is_in_code => engine.go_back(session, Wanted::OwnInstruction),
            "stepBack" => engine.go_back(session, Wanted::Statement),
            "reverseContinue" => engine.go_back(session, Wanted::Breakpoint),
            _ => bail!("there is no request `{command}`"),
        }?;
        self.state = if enters { State::Entering } else { State::Running };
        Ok(if command == "continue" { json!({"allThreadsContinued": true}) } else { Value::Null })
    }

    /// Builds the program again and starts it, with the same breakpoints. If that fails, the old run
    /// goes on. `launch` is the client's latest configuration, if it has sent one.
    pub(super) fn restart(&mut self, launch: &Value, session: &mut Session) -> Result<Value> {
        if launch.is_object() {
            for name in ["program", "model", "headless"] {
                let is_same = launch.get(name).is_none_or(|value| *value == self.launch[name]);
                ensure!(is_same, "`{name}` has changed, which takes a new launch");
            }
        }
        match session.file().and_then(|file| file.path()) {
            Some(_) => session.reload()?,
            None => session.restart()?,
        }
        if let Some(stops) = launch.get("stopOnEntry") {
            self.launch["stopOnEntry"] = stops.clone();
        }
        self.debugger.engine().follow(session);
        self.event("continued", json!({"threadId": THREAD, "allThreadsContinued": true}));
        self.go("configurationDone", &Value::Null, session)
    }

    fn tell_of_stop(&mut self, session: &mut Session) -> Result<()> {
        let stop = self.debugger.engine().stop.clone();
        let reason = stop.map_or(Reason::Pause, |stop| stop.reason);
        let name = match reason {
            Reason::End if self.ends_with_program => {
                self.output(&session.machine().text().to_string());
                self.terminate(session.basic_error().is_some().into());
                return Ok(());
            }
            Reason::End => {
                self.output("The program has ended.\n");
                return self.debugger.engine().resume(session, Motion::Continue);
            }
            Reason::Step if self.state == State::Entering => "entry",
            Reason::StartOfHistory => "entry",
            Reason::Step => "step",
            Reason::Pause => "pause",
            Reason::Breakpoint(_) | Reason::Skipped { .. } => "breakpoint",
            Reason::Error(_) | Reason::Reset => "exception",
            Reason::Variable { .. } | Reason::Memory { .. } | Reason::Access { .. } => {
                "data breakpoint"
            }
        };
        let (text, details) = self
            .debugger
            .engine()
            .view(session, |view| Ok((view.reason(), view.describe_stop())))?;
        let mut body = json!({"reason": name, "threadId": THREAD, "allThreadsStopped": true});
        if let Some(id) = reason.point() {
            body["hitBreakpointIds"] = json!([id]);
        }
        if !matches!(reason, Reason::Step | Reason::Pause | Reason::Breakpoint(_)) {
            body["text"] = text.into();
            self.output(&(details + "\n"));
        }
        self.arrays.clear();
        self.state = State::Stopped(session.machine().time());
        if std::mem::take(&mut self.repeats_stop) {
            self.event("stopped", body.clone());
        }
        self.event("stopped", body);
        Ok(())
    }
}
