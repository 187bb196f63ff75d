//! The settings as TOML: common ones at the top, then a table for each machine.

use anyhow::{Context, Result, anyhow, bail};
use std::ops::Range;
use std::path::Path;
use toml_edit::{Document, Item, TableLike};
use typein_files::{Limit, Lock, read_text, shown};
use typein_machine::Family;
use typein_session::family;
use typein_session::settings::{Scope, Setting, Settings, Value};
use typein_text::did_you_mean;

struct Source<'a> {
    path: &'a Path,
    text: String,
}

pub(crate) fn read(path: &Path, settings: &mut Settings) -> Result<()> {
    let source = Source { path, text: read_text(path, Limit::TEXT)? };
    let document = source.parse()?;
    source.read_table(document.as_table(), Scope::Shared, settings)?;
    for family in family::ALL {
        if let Some(own) = document.get(family.short_name).and_then(Item::as_table_like)
            && let Err(fault) = source.read_table(own, Scope::Family(family.id), settings)
        {
            settings.add_fault(family.id, fault.to_string());
        }
    }
    Ok(())
}

pub(crate) fn keep(path: &Path, family: Option<Family>, name: &str, value: Value) -> Result<()> {
    path.parent().map_or(Ok(()), typein_files::create_folder)?;
    let _lock = Lock::acquire(path)?;
    let text = if path.exists() { read_text(path, Limit::TEXT)? } else { String::new() };
    let mut document = Source { path, text }.parse()?.into_mut();
    let item = match family.map(|family| family::info(family).short_name) {
        Some(section) => {
            let table =
                document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut();
            let table =
                table.with_context(|| format!("{}: `{section}` must be a table", shown(path)))?;
            table.entry(name).or_insert(Item::None)
        }
        None => &mut document[name],
    };
    let mut value: toml_edit::Value = match value {
        Value::Switch(on) => on.into(),
        Value::Number(number) => i64::from(number).into(),
        Value::Choice(choice) => choice.into(),
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(typein_files::write(path, document.to_string().as_bytes())?)
}

impl Source<'_> {
    fn parse(&self) -> Result<Document<String>> {
        Document::parse(self.text.clone()).map_err(|error| {
            anyhow!("{}: this is not TOML: {}", self.place(error.span()), error.message().trim())
        })
    }

    fn read_table(
        &self,
        table: &dyn TableLike,
        scope: Scope,
        settings: &mut Settings,
    ) -> Result<()> {
        let sections = family::ALL.map(|family| family.short_name);
        let family = if let Scope::Family(family) = scope { Some(family) } else { None };
        for (name, item) in table.iter() {
            if sections.contains(&name) && item.is_table_like() {
                continue;
            }
            let place = self.place(table.key(name).and_then(toml_edit::Key::span));
            let written = item.span().map_or("", |span| &self.text[span]);
            let parse = |setting: &Setting| setting.kind.parse(item.as_str().unwrap_or(written));
            // Each family has a `model`, with its own values.
            let named = settings.table(family).filter(|setting| setting.name == name);
            let Some(setting) = named.min_by_key(|setting| parse(setting).is_err()) else {
                let names = settings.table(family).map(|setting| setting.name).chain(sections);
                bail!(
                    "{place}: there is no setting `{}`{}",
                    name.escape_debug(),
                    did_you_mean(name, names)
                );
            };
            let value = parse(setting);
            let value = value.map_err(|rule| anyhow!("{place}: `{name}` {rule}, not {written}"))?;
            settings.set(scope, setting.name, value);
        }
        Ok(())
    }

    /// As `file:line`.
    fn place(&self, span: Option<Range<usize>>) -> String {
        let before = self.text.bytes().take(span.map_or(0, |span| span.start));
        format!("{}:{}", shown(self.path), before.filter(|&byte| byte == b'\n').count() + 1)
    }
}
