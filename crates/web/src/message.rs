//! What passes between the page and the module.

use anyhow::{Context, Result};
use serde_json::Value;
use typein_media::ModelId;

pub struct Request<'a> {
    fields: Value,
    pub bytes: &'a [u8],
}

#[derive(Default)]
pub struct Reply {
    pub value: Value,
    pub bytes: Vec<u8>,
}

impl<'a> Request<'a> {
    pub fn parse(buffer: &'a [u8], json_length: usize) -> Result<Self> {
        let (json, bytes) = buffer.split_at_checked(json_length).context("a request is short")?;
        Ok(Self { fields: serde_json::from_slice(json)?, bytes })
    }

    pub fn text(&self, name: &str) -> Result<&str> {
        self.fields[name].as_str().with_context(|| format!("a request has no {name}"))
    }

    pub fn number<T: TryFrom<u64>>(&self, name: &str) -> Result<T> {
        let number = self.fields[name].as_u64().and_then(|number| number.try_into().ok());
        number.with_context(|| format!("a request has no {name}"))
    }

    pub fn is(&self, name: &str) -> bool {
        self.fields[name] == true
    }

    pub fn model(&self, name: &str) -> Result<ModelId> {
        ModelId::from_name(self.text(name)?).context("there is no such model")
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self { value, bytes: Vec::new() }
    }
}
