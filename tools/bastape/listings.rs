//! What the commands that read listings share.

use crate::terminal;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::Path;
use typein_basic::Dialect;
use typein_builder::{BuildOptions, Outcome, Report, Style};
use typein_media::ModelId;

#[derive(clap::Args)]
pub struct Reading {
    /// The BASIC that the listing is in [default: from its directive, the output's extension or its keywords]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["sinclair", "locomotive"]).try_map(|name| name.parse::<Dialect>()))]
    dialect: Option<Dialect>,
    /// The machine that the listing is for, and so its BASIC [default: from `#! model`, or the 48K or 464]
    #[arg(long, ignore_case = true, value_parser = model_parser())]
    model: Option<ModelId>,
    /// As if each line were typed in turn: lines are sorted, a later one replaces an earlier, and a bare number deletes
    #[arg(long)]
    as_typed: bool,
    /// How errors and warnings are shown
    #[arg(long, value_enum, default_value_t, alias = "message-format")]
    format: Format,
    /// Short for `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// With the source line
    #[default]
    Human,
    /// As file:line:column, for editors
    Short,
    /// One object a line, on standard output
    Json,
}

impl Reading {
    pub fn options(&self) -> BuildOptions {
        let mut options = BuildOptions::default();
        (options.dialect, options.model) = (self.dialect, self.model);
        (options.as_typed, options.keep_model) = (self.as_typed, true);
        options
    }

    pub fn style(&self) -> Style {
        match (self.json, self.format) {
            (true, _) | (_, Format::Json) => Style::Json,
            (_, Format::Short) => Style::Short,
            (_, Format::Human) => Style::Human,
        }
    }

    /// Builds a listing, and shows its diagnostics and notes.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> anyhow::Result<Outcome> {
        let outcome = typein_builder::build_file(path, options);
        outcome.notes.iter().for_each(|note| terminal::note(&format!("note: {note}")));
        show(&outcome.report, self.style())?;
        Ok(outcome)
    }
}

pub fn show(report: &Report, style: Style) -> anyhow::Result<()> {
    let rendered = report.render(style, terminal::has_colour());
    match style {
        _ if report.is_empty() => {}
        Style::Json => terminal::print_json(&rendered)?,
        Style::Short => terminal::note(&rendered),
        Style::Human => terminal::note(&format!("{rendered}\n")),
    }
    Ok(())
}

pub fn model_parser() -> impl TypedValueParser<Value = ModelId> {
    let names = PossibleValuesParser::new(ModelId::ALL.iter().map(|model| model.name()));
    names.try_map(|name| ModelId::from_name(&name).ok_or("there is no such model"))
}
