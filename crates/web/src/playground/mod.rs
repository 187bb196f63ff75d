//! The requests of the playground's editor.

mod files;
mod language;

use crate::host::PageHost;
use crate::message::{Reply, Request};
use anyhow::{Context, Result};
use language::Language;
use serde_json::{Value, json};
use typein_basic::Dialect;
use typein_machine::ModelSpec;
use typein_media::ModelId;
use typein_session::family;

#[derive(Default)]
pub struct Playground {
    /// The text that was analysed last.
    language: Option<Language>,
}

impl Playground {
    /// `None` if it is the player's request.
    pub fn answer(&mut self, request: &Request, host: &PageHost) -> Result<Option<Reply>> {
        let language = self.language.as_ref().context("no text has been analysed");
        Ok(Some(match request.text("do")? {
            "models" => Value::from_iter(crate::models().map(describe)).into(),
            "analyze" => self.language.insert(Language::new(request, host)?).analysis().into(),
            "hover" => language?.hover(request.number("at")?).into(),
            "complete" => language?.complete(request.number("at")?).into(),
            "inspect" => files::inspect(request)?,
            "unzip" => files::unzip(request)?,
            "export" => files::export(request, host)?,
            _ => return Ok(None),
        }))
    }
}

fn describe(spec: &ModelSpec) -> Value {
    let family = family::info(spec.family).short_name;
    json!({ "name": spec.id.name(), "title": spec.id.title(), "family": family })
}

fn dialect_of(model: ModelId) -> Dialect {
    family::info(model.family()).dialect
}
