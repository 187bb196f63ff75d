//! Requests about values.

use super::{Adapter, count, text};
use crate::code;
use crate::program::number;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use typein_basic::Dialect;
use typein_inspect::quoted;
use typein_session::Session;

const VARIABLES: usize = 1;
const LOOPS: usize = 2;
const REGISTERS: usize = 3;
/// The reference of the first of the adapter's `arrays`.
const ARRAYS: usize = 4;
const MAX_SUMMARY_WIDTH: usize = 200;

pub(super) fn scopes() -> Value {
    json!({"scopes": [
        {"name": "Variables", "variablesReference": VARIABLES, "expensive": false},
        {"name": "Loops", "variablesReference": LOOPS, "expensive": false},
        {"name": "Registers", "presentationHint": "registers", "variablesReference": REGISTERS, "expensive": false},
    ]})
}

impl Adapter {
    pub(super) fn variables(&mut self, arguments: &Value, session: &Session) -> Result<Value> {
        let debugger = self.debugger.clone();
        let variables = debugger.engine().view(session, |view| {
            Ok(match count(arguments, "variablesReference").unwrap_or(0) {
                VARIABLES => {
                    let all = view.inspector.view(|memory| memory.variables());
                    let shown = all.iter().map(|it| match it.name.strip_suffix("()") {
                        Some(stem) => self.array(&it.name, &it.value, stem, Vec::new()),
                        None => variable(&it.name, &quoted(&it.value, it.name.ends_with('$'))),
                    });
                    shown.collect()
                }
                LOOPS => {
                    let loops = view.loops().into_iter().map(|(place, counter)| {
                        let counter = counter.map(|(name, value)| format!("{name} = {value}"));
                        let name = format!("{place}  {}", view.listing.summary(place));
                        plain(&name, &counter.unwrap_or_default())
                    });
                    loops.collect()
                }
                REGISTERS => code::registers(view.cpu())
                    .iter()
                    .map(|(name, value)| register(name, value))
                    .collect(),
                reference => self.elements(reference, session)?,
            })
        })?;
        Ok(json!({"variables": variables}))
    }

    pub(super) fn set_variable(
        &mut self,
        arguments: &Value,
        session: &mut Session,
    ) -> Result<Value> {
        let (name, value) = (text(arguments, "name")?, text(arguments, "value")?.trim());
        let reference = count(arguments, "variablesReference");
        let mut engine = self.debugger.engine();
        if reference == Some(REGISTERS) {
            // It is shown in bare hexadecimal.
            let value = u16::from_str_radix(value, 16).or_else(|_| number(value, "a register"))?;
            engine.set_register(session, name, value)?;
            return Ok(json!({"value": format!("{value:04X}")}));
        }
        let name = self.basic_name(reference, name).context("this cannot be set")?;
        engine.assign(session, &format!("{name}={value}"))?;
        let (value, is_string) = engine.view(session, |view| view.evaluate(&name))?;
        Ok(json!({"value": quoted(&value, is_string)}))
    }

    pub(super) fn evaluate(&self, arguments: &Value, session: &Session) -> Result<Value> {
        let expression = text(arguments, "expression")?;
        let (value, is_string) =
            self.debugger.engine().view(session, |view| view.evaluate(expression))?;
        Ok(json!({"result": quoted(&value, is_string), "variablesReference": 0}))
    }

    /// What BASIC calls a child of that reference, if anything.
    pub(super) fn basic_name(&self, reference: Option<usize>, name: &str) -> Option<String> {
        let Some(reference) = reference.filter(|&it| it != VARIABLES) else {
            return Some(name.into());
        };
        let (stem, subscripts) = self.arrays.get(reference.checked_sub(ARRAYS)?)?;
        Some(element(stem, &[subscripts, &[name.parse().ok()?][..]].concat()))
    }

    fn elements(&mut self, reference: usize, session: &Session) -> Result<Vec<Value>> {
        let array = reference.checked_sub(ARRAYS).and_then(|index| self.arrays.get(index));
        let (stem, subscripts) = array.context("that reference is out of date")?.clone();
        let whole = session.variable(&element(&stem, &subscripts))?;
        let lowest = usize::from(session.basic_version().dialect() == Dialect::Sinclair);
        let children = (lowest..).zip(items(&whole)).map(|(index, value)| {
            let (name, subscripts) = (index.to_string(), [&subscripts, &[index][..]].concat());
            if value.starts_with('[') {
                return self.array(&name, value, &stem, subscripts);
            }
            let mut child = plain(&name, value);
            child["evaluateName"] = element(&stem, &subscripts).into();
            child
        });
        Ok(children.collect())
    }

    fn array(&mut self, name: &str, value: &str, stem: &str, subscripts: Vec<usize>) -> Value {
        let mut array = plain(name, &format!("{value:.MAX_SUMMARY_WIDTH$}"));
        array["variablesReference"] = (ARRAYS + self.arrays.len()).into();
        self.arrays.push((stem.to_owned(), subscripts));
        array
    }
}

fn plain(name: &str, value: &str) -> Value {
    json!({"name": name, "value": value, "variablesReference": 0})
}

fn variable(name: &str, value: &str) -> Value {
    let mut variable = plain(name, value);
    variable["evaluateName"] = name.into();
    variable
}

fn register(name: &str, value: &str) -> Value {
    let mut register = plain(name, value);
    if ["PC", "SP", "BC", "DE", "HL", "IX", "IY"].contains(&name) {
        register["memoryReference"] = format!("0x{value}").into();
    }
    register
}

fn element(stem: &str, subscripts: &[usize]) -> String {
    format!("{stem}({})", Vec::from_iter(subscripts.iter().map(usize::to_string)).join(","))
}

/// Those of an array's value, which is like `[[1, 2], [3, 4]]` or `["a", "b"]`.
fn items(array: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_separator = move |character| {
        match character {
            '"' => is_quoted = !is_quoted,
            '[' if !is_quoted => depth += 1,
            ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    };
    let inner = array.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inner.unwrap_or_default().split(is_separator).map(str::trim_start)
}
