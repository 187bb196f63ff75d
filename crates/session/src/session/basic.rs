//! The BASIC in the machine: entering lines, reading variables, errors and the profile.

use super::Session;
use crate::{Level, Notice};
use anyhow::{Context, Result};
use typein_basic::{MemoryView, Version};
use typein_inspect::{explain_error, explain_reset};
use typein_machine::Family;
use typein_text::did_you_mean;

/// More than either machine's memory could take.
const MAX_PASTED_CHARACTERS: usize = 200_000;

impl Session {
    /// Queues a line for the editor, keywords spelt out, and ENTER.
    pub fn enter_line(&mut self, line: &str) -> Result<()> {
        let codes = self.basic_version().editor_line(line)?;
        self.inputs.typist.enter_line(codes, line);
        Ok(())
    }

    /// Types text from the host: as lines of BASIC at the prompt, and key by key anywhere else.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let text = typein_files::decode_text(text.as_bytes());
        anyhow::ensure!(text.len() <= MAX_PASTED_CHARACTERS, "that is too much text to paste");
        if !self.last_frame().at_prompt {
            self.inputs.typist.type_text(&text);
            return Ok(());
        }
        let version = self.basic_version();
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let encode = |line| Ok((version.editor_line(str::trim_end_matches(line, '\n'))?, line));
        for (codes, line) in lines.map(encode).collect::<Result<Vec<_>>>()? {
            match line.strip_suffix('\n') {
                Some(line) => self.inputs.typist.enter_line(codes, line),
                None => self.inputs.typist.fill_editor(codes, line),
            }
        }
        Ok(())
    }

    pub fn variable(&self, name: &str) -> Result<String> {
        self.view_basic(|view| view.variable(name)).with_context(|| {
            let all = self.view_basic(|view| view.variables());
            let hint = did_you_mean(name, all.iter().map(|variable| variable.name.as_str()));
            format!("the program has no variable `{name}`{hint}")
        })
    }

    /// A line of `name = value` for each.
    pub fn variables(&self) -> String {
        let all = self.view_basic(|view| view.variables());
        all.iter().map(|variable| format!("{} = {}\n", variable.name, variable.value)).collect()
    }

    /// The report with which the BASIC program last failed, if it has.
    pub fn basic_error(&self) -> Option<&str> {
        self.activity.basic_error.as_ref().map(|(report, _)| report.as_str())
    }

    /// The BASIC line of that failure.
    #[doc(hidden)]
    pub fn basic_error_line(&self) -> Option<u16> {
        self.activity.basic_error.as_ref().map(|&(_, line)| line)
    }

    /// The BASIC in this model's ROM.
    #[doc(hidden)]
    pub fn basic_version(&self) -> Version {
        typein_inspect::version_of(self.model().id)
    }

    pub(super) fn has_basic_program(&self) -> bool {
        self.view_basic(|view| !view.line_numbers().is_empty())
    }

    fn view_basic<T>(&self, look: impl FnOnce(MemoryView) -> T) -> T {
        look(MemoryView::new(self.basic_version(), &self.machine().memory()))
    }

    pub(super) fn report_basic_error(&mut self, report: &str, line: u16) {
        self.activity.basic_error = Some((report.to_owned(), line));
        let source_map = self.file().and_then(|file| file.source_map());
        let sources = self.file().and_then(|file| file.debug_sources());
        // A Spectrum's report names its line.
        let has_line = self.model().family == Family::Spectrum;
        let mut text = match source_map.and_then(|map| map.place(line)) {
            Some((file, source_line)) => format!("{}:{source_line}: {report}", crate::shown(file)),
            None if has_line => report.to_owned(),
            None => format!("{report} in {line}"),
        };
        if cfg!(feature = "listings") {
            text += &explain_error(self.machine(), sources.map(AsRef::as_ref), || {
                self.last_statement()
            });
        }
        self.outbox.notices.push(Notice::new(Level::Error, text));
    }

    pub(super) fn report_reset(&mut self) {
        if cfg!(feature = "listings") {
            let sources = self.file().and_then(|file| file.debug_sources()).map(AsRef::as_ref);
            self.note(explain_reset(self.trail_to_reset(sources), sources));
        }
    }

    /// The runs and T-states of each BASIC line as CSV, if they are being counted.
    pub fn profile_csv(&self) -> Option<String> {
        let profile = self.machine().profile()?;
        let row = |line| {
            let cost = profile.cost(line);
            format!("{line},{},{}\n", cost.runs, cost.t_states)
        };
        let lines = self.view_basic(|view| view.line_numbers());
        Some("line,runs,t_states\n".to_owned() + &lines.into_iter().map(row).collect::<String>())
    }
}
