//! The Debug Adapter Protocol. The host moves the messages, launches the program and runs the
//! ticks, and an [`Adapter`] does the rest.

mod breakpoints;
mod memory;
mod running;
mod stack;
mod variables;
mod wire;

pub use wire::read_message;

use crate::Debugger;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::Path;
use typein_session::Session;

const THREAD: u32 = 1;

/// What a request needs of the host.
pub enum Action {
    /// Answered by [`Adapter::launched`].
    Launch {
        program: String,
        model: Option<String>,
        is_headless: bool,
    },
    /// A script command, answered by [`Adapter::answer`].
    Command(String),
    Disconnect,
}

pub struct Adapter {
    debugger: Debugger,
    is_same_file: fn(&Path, &Path) -> bool,
    outbox: String,
    sequence: u64,
    /// The request that the host is carrying out.
    pending: Value,
    /// The numbers that the client gives to the first row and the first column.
    first_row: usize,
    first_column: usize,
    /// The arguments of the launch.
    launch: Value,
    /// Helix 25.07 takes an adapter into use at its first stop, and selects a thread only at the next.
    repeats_stop: bool,
    /// With no window, nobody can use the machine once its program has ended.
    ends_with_program: bool,
    state: State,
    /// The ids that each request for breakpoints has set. The next one replaces them.
    groups: HashMap<String, Vec<u32>>,
    /// The arrays that have been shown since the last stop, each as its name and its subscripts.
    arrays: Vec<(String, Vec<usize>)>,
}

/// As the client knows it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Configuring,
    Entering,
    Running,
    /// At this time of the machine's.
    Stopped(u64),
    Terminated,
}

impl Adapter {
    pub fn new(is_same_file: fn(&Path, &Path) -> bool) -> Self {
        Self {
            debugger: Debugger::default(),
            is_same_file,
            outbox: String::new(),
            sequence: 0,
            pending: Value::Null,
            first_row: 1,
            first_column: 1,
            launch: Value::Null,
            repeats_stop: false,
            ends_with_program: false,
            state: State::Configuring,
            groups: HashMap::new(),
            arrays: Vec::new(),
        }
    }

    /// There is no session until the program has been launched.
    pub fn handle(&mut self, request: Value, session: Option<&mut Session>) -> Option<Action> {
        (request["type"] == "request").then_some(())?;
        self.pending = request.clone();
        let (command, arguments) =
            (request["command"].as_str().unwrap_or(""), &request["arguments"]);
        let outcome = match (command, session) {
            ("initialize", _) => Ok(self.initialize(arguments)),
            ("launch", None) => match self.launch(arguments) {
                Ok(action) => return Some(action),
                Err(error) => Err(error),
            },
            ("disconnect" | "terminate", _) => {
                self.respond(Ok(Value::Null));
                self.terminate(0);
                return (command == "disconnect").then_some(Action::Disconnect);
            }
            ("threads", _) => Ok(json!({"threads": [{"id": THREAD, "name": "BASIC and Z80"}]})),
            ("evaluate", Some(_)) if self.is_command(arguments) => {
                return arguments["expression"].as_str().map(|line| Action::Command(line.into()));
            }
            (_, Some(session)) => self.carry_out(command, arguments, session),
            (_, None) => Err(anyhow::anyhow!("no program has been launched")),
        };
        self.respond(outcome);
        None
    }

    /// Takes the debugger of the launched session, and whether that has a window.
    pub fn launched(&mut self, outcome: Result<(Debugger, bool)>) {
        match outcome {
            Ok((debugger, has_window)) => {
                debugger.serve_editor();
                debugger.engine().ignores_errors = self.pending["arguments"]["noDebug"] == true;
                (self.debugger, self.ends_with_program) = (debugger, !has_window);
                self.respond(Ok(Value::Null));
                self.event("initialized", Value::Null);
            }
            Err(error) => self.respond(Err(error)),
        }
    }

    /// Takes what a script command has printed.
    pub fn answer(&mut self, outcome: Result<String>) {
        self.respond(
            outcome.map(|text| json!({"result": text.trim_end(), "variablesReference": 0})),
        );
    }

    /// Whether the host should run ticks.
    pub fn is_running(&self) -> bool {
        self.state != State::Terminated && self.debugger.engine().is_running()
    }

    /// Whether it is running with no step to finish.
    pub fn is_playing(&self) -> bool {
        self.debugger.engine().is_playing()
    }

    pub fn is_terminated(&self) -> bool {
        self.state == State::Terminated
    }

    /// Shows text in the client's console.
    pub fn output(&mut self, text: &str) {
        if !text.is_empty() {
            self.event("output", json!({"category": "console", "output": text}));
        }
    }

    pub fn terminate(&mut self, status: u8) {
        if std::mem::replace(&mut self.state, State::Terminated) != State::Terminated {
            self.event("exited", json!({"exitCode": status}));
            self.event("terminated", Value::Null);
        }
    }

    /// What is to be sent to the client.
    pub fn take_messages(&mut self) -> String {
        std::mem::take(&mut self.outbox)
    }

    fn initialize(&mut self, arguments: &Value) -> Value {
        self.repeats_stop = arguments["clientID"] == "hx";
        self.first_row = (arguments["linesStartAt1"] != false).into();
        self.first_column = (arguments["columnsStartAt1"] != false).into();
        json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsLogPoints": true,
            "supportsRestartRequest": true,
            "supportsFunctionBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsInstructionBreakpoints": true,
            "supportsEvaluateForHovers": true,
            "supportsSetVariable": true,
            "supportsStepBack": true,
            "supportsSteppingGranularity": true,
            "supportsDisassembleRequest": true,
            "supportsReadMemoryRequest": true,
            "supportsExceptionInfoRequest": true,
            "supportsTerminateRequest": true,
            "exceptionBreakpointFilters": [{"filter": "error", "label": "BASIC errors", "default": true}],
        })
    }

    fn launch(&mut self, arguments: &Value) -> Result<Action> {
        self.launch = arguments.clone();
        let model = match &arguments["model"] {
            Value::Number(number) => Some(number.to_string()),
            model => model.as_str().map(str::to_owned),
        };
        let program = text(arguments, "program")?.to_owned();
        Ok(Action::Launch { program, model, is_headless: arguments["headless"] == true })
    }

    /// In the console, a line that starts with a command's name is one.
    fn is_command(&self, arguments: &Value) -> bool {
        let word = arguments["expression"].as_str().and_then(|line| line.split_whitespace().next());
        let mut usage = self.debugger.runner().usage();
        arguments["context"] == "repl" && usage.any(|usage| usage.split(' ').next() == word)
    }

    fn carry_out(
        &mut self,
        command: &str,
        arguments: &Value,
        session: &mut Session,
    ) -> Result<Value> {
        self.debugger.engine().follow(session);
        match command {
            "setBreakpoints" => self.set_source_breakpoints(arguments, session),
            "setFunctionBreakpoints" => Ok(self.set_function_breakpoints(arguments, session)),
            "setInstructionBreakpoints" => Ok(self.set_instruction_breakpoints(arguments, session)),
            "dataBreakpointInfo" => self.data_breakpoint_info(arguments),
            "setDataBreakpoints" => Ok(self.set_data_breakpoints(arguments, session)),
            "setExceptionBreakpoints" => {
                let filters = arguments["filters"].as_array();
                self.debugger.engine().ignores_errors = filters.is_none_or(Vec::is_empty);
                Ok(Value::Null)
            }
            "stackTrace" => self.stack_trace(arguments, session),
            "source" => self.source(session),
            "exceptionInfo" => self.exception_info(session),
            "scopes" => Ok(variables::scopes()),
            "variables" => self.variables(arguments, session),
            "setVariable" => self.set_variable(arguments, session),
            "evaluate" => self.evaluate(arguments, session),
            "disassemble" => self.disassemble(arguments, session),
            "readMemory" => self.read_memory(arguments, session),
            "restart" => self.restart(&arguments["arguments"], session),
            "pause" => {
                self.debugger.engine().pause();
                Ok(Value::Null)
            }
            _ => self.go(command, arguments, session),
        }
    }

    fn respond(&mut self, outcome: Result<Value>) {
        let request = std::mem::take(&mut self.pending);
        let mut response = json!({
            "type": "response",
            "request_seq": request["seq"],
            "command": request["command"],
            "success": outcome.is_ok(),
        });
        let body = outcome.unwrap_or_else(|error| {
            response["message"] = format!("{error:#}").into();
            json!({})
        });
        self.send(response, body);
    }

    fn event(&mut self, name: &str, body: Value) {
        self.send(json!({"type": "event", "event": name}), body);
    }

    fn send(&mut self, mut message: Value, body: Value) {
        self.sequence += 1;
        message["seq"] = self.sequence.into();
        if !body.is_null() {
            message["body"] = body;
        }
        self.outbox += &wire::framed(&message);
    }
}

fn text<'a>(arguments: &'a Value, name: &str) -> Result<&'a str> {
    arguments[name].as_str().with_context(|| format!("`{name}` must be given, as a string"))
}

fn count(arguments: &Value, name: &str) -> Option<usize> {
    arguments[name].as_u64().and_then(|count| count.try_into().ok())
}
