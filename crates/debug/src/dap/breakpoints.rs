//! Requests that set breakpoints. Each replaces all that the last of its kind set.

use super::{Adapter, count, text};
use crate::breakpoints::{Request, Target};
use crate::log::Log;
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::path::Path;
use typein_session::Session;

impl Adapter {
    pub(super) fn set_source_breakpoints(
        &mut self,
        arguments: &Value,
        session: &mut Session,
    ) -> Result<Value> {
        let source = &arguments["source"];
        let path =
            source["path"].as_str().filter(|_| count(source, "sourceReference").unwrap_or(0) == 0);
        let (sources, is_same_file) =
            (self.debugger.engine().program.sources.clone(), self.is_same_file);
        let is_named = |own: &Path| path.is_some_and(|path| is_same_file(own, path.as_ref()));
        let is_basic = path.is_none()
            || sources.as_ref().and_then(|it| it.listing.path()).is_some_and(is_named);
        let assemblies = sources.iter().flat_map(|sources| &sources.assemblies);
        let asm = assemblies.flat_map(|it| it.files()).find(|file| is_named(file.name.as_ref()));
        let (first_row, first_column) = (self.first_row, self.first_column);
        let request = |wanted: &Value| {
            let row = count(wanted, "line")
                .context("`line` must be given")?
                .saturating_add(1 - first_row);
            let column = count(wanted, "column").unwrap_or(0).saturating_sub(first_column);
            match asm {
                _ if is_basic => Ok(Request::Row(row, column)),
                Some(file) => Ok(Request::AsmRow(file.name.clone(), row)),
                None => bail!("this file is not part of the program"),
            }
        };
        Ok(self.replace(
            &format!("source {}", path.unwrap_or_default()),
            arguments,
            session,
            request,
        ))
    }

    /// A name is a line, a statement, a label, or a symbol of the assembler's.
    pub(super) fn set_function_breakpoints(
        &mut self,
        arguments: &Value,
        session: &mut Session,
    ) -> Value {
        let sources = self.debugger.engine().program.sources.clone();
        self.replace("functions", arguments, session, |wanted| {
            let name = text(wanted, "name")?.trim();
            let bare = name.trim_start_matches('@');
            let mut labels = sources.iter().flat_map(|sources| sources.listing.labels());
            Ok(match crate::script::statement(bare) {
                _ if labels.any(|(label, _)| label == bare) => Request::Label(bare.into()),
                Ok(statement) => statement,
                Err(_) => Request::Code(bare.into()),
            })
        })
    }

    pub(super) fn set_instruction_breakpoints(
        &mut self,
        arguments: &Value,
        session: &mut Session,
    ) -> Value {
        self.replace("instructions", arguments, session, |wanted| {
            Ok(Request::Code(super::memory::address(wanted, "instructionReference")?.to_string()))
        })
    }

    pub(super) fn data_breakpoint_info(&self, arguments: &Value) -> Result<Value> {
        Ok(
            match self.basic_name(count(arguments, "variablesReference"), text(arguments, "name")?)
            {
                Some(name) => {
                    json!({"dataId": name, "description": name, "accessTypes": ["write"], "canPersist": true})
                }
                None => {
                    json!({"dataId": null, "description": "only a BASIC variable can be watched"})
                }
            },
        )
    }

    pub(super) fn set_data_breakpoints(
        &mut self,
        arguments: &Value,
        session: &mut Session,
    ) -> Value {
        self.replace("data", arguments, session, |wanted| {
            Ok(Request::Variable(text(wanted, "dataId")?.into()))
        })
    }

    fn replace(
        &mut self,
        group: &str,
        arguments: &Value,
        session: &mut Session,
        request: impl Fn(&Value) -> Result<Request>,
    ) -> Value {
        let old = self.groups.remove(group).unwrap_or_default();
        self.debugger.engine().remove(|point| old.contains(&point.id));
        let (mut ids, mut answers) = (Vec::new(), Vec::new());
        for wanted in arguments["breakpoints"].as_array().into_iter().flatten() {
            let condition = wanted["condition"].as_str().filter(|text| !text.trim().is_empty());
            let log = wanted["logMessage"].as_str().filter(|text| !text.is_empty()).map(Log::new);
            let add = |request| {
                let condition = condition.map(str::to_owned);
                self.debugger.engine().add(session, request, condition, log).cloned()
            };
            answers.push(match request(wanted).and_then(add) {
                Ok(point) => {
                    ids.push(point.id);
                    let mut answer = json!({"id": point.id, "verified": true});
                    if let Some((row, column)) =
                        point.target().and_then(|it| self.place_of(it, session))
                    {
                        answer["line"] = row.into();
                        if !wanted["column"].is_null() {
                            answer["column"] = column.into();
                        }
                    }
                    answer
                }
                Err(error) => {
                    json!({"verified": false, "reason": "failed", "message": format!("{error:#}")})
                }
            });
        }
        self.groups.insert(group.to_owned(), ids);
        json!({"breakpoints": answers})
    }

    /// Its row and column, as the client counts them.
    fn place_of(&self, target: &Target, session: &Session) -> Option<(usize, usize)> {
        let place = self.debugger.engine().view(session, |view| {
            let listing = view.program.source().unwrap_or(&view.listing);
            Ok(match target {
                Target::Statement(place) => listing
                    .span(*place)
                    .map(|span| self.row_and_column(listing, span.range().start)),
                Target::Code { address, .. } => view
                    .program
                    .asm_line_at(address.value)
                    .map(|line| (line.row - 1 + self.first_row, self.first_column)),
                _ => None,
            })
        });
        place.ok()?
    }
}
