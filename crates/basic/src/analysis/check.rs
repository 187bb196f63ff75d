//! Everything that can be said of a listing beyond the syntax of each line.

use super::Analysis;
use crate::diagnostic::Span;
use crate::lint;
use crate::listing::{Autostart, Line};
use crate::problem::Problem;
use crate::survey::Survey;

impl Analysis {
    pub(super) fn check(&mut self) {
        let is_checked = self.tokenized.settings.check && !self.config.no_check;
        self.problems.retain(|problem| is_checked || problem.is_fatal());
        if self.config.crunch && !self.has_errors() {
            self.crunch();
        }
        if !self.has_errors() && self.lines.is_empty() && self.tokenized.settings.tail.is_none() {
            self.problems.push(Problem::error("empty", None, "the listing has no BASIC lines"));
        } else if let Some(too_big) = self.check_size(is_checked) {
            self.problems.push(too_big);
        } else if is_checked {
            let mut warnings = self.lint();
            let broken = self.broken_lines();
            warnings.retain(|it| it.diagnostic.span.is_none_or(|span| !span.starts_in(&broken)));
            self.problems.extend(warnings);
        }
        self.problems.extend(self.check_ten_liner());
        self.problems.sort_by_key(|problem| problem.diagnostic.span);
        self.place_new_directives();
    }

    /// The lines that have an error, in the order of the text. A warning there may be its echo.
    fn broken_lines(&self) -> Vec<Span> {
        let errors = self.problems.iter().filter(|it| it.is_error());
        let mut errors: Vec<Span> = errors.filter_map(|it| it.diagnostic.span).collect();
        errors.sort();
        let has_error = |line: &Span| {
            let first = errors.partition_point(|error| *error < line.before());
            errors.get(first).is_some_and(|error| error.before() <= line.after())
        };
        let lines = self.tokenized.listing.lines.iter().map(Line::whole_span);
        let mut broken: Vec<Span> = lines.filter(has_error).collect();
        broken.sort();
        broken
    }

    /// A new directive goes below a first row that is the shell's.
    fn place_new_directives(&mut self) {
        let text = &self.tokenized.text;
        let Some(end) = text.find('\n').filter(|_| text.starts_with("#!/")) else { return };
        for fix in self.problems.iter_mut().filter_map(|problem| problem.fix.as_mut()) {
            if fix.span == Span::default() {
                fix.span = Span::new(end + 1..end + 1);
            }
        }
    }

    fn lint(&self) -> Vec<Problem> {
        let (language, settings) = (self.tokenized.language(), &self.tokenized.settings);
        let mut warnings = self.size_warnings();
        let mut survey = Survey::new(&self.tree);
        survey.entries = settings.entries.iter().map(|&(line, span)| (line, Some(span))).collect();
        let directed = settings.autostart.map(|(start, span)| (start, Some(span)));
        if let Some((Autostart::Line(line), span)) =
            self.config.autostart.map(|it| (it, None)).or(directed)
        {
            survey.entries.push((line, span));
            if language.rules().has_autostart {
                survey.start = Some(line);
            } else if self.lines.first().is_some_and(|first| first.0 != line) {
                let machine = language.machine();
                let message = format!(
                    "a {machine}'s tape cannot name a line to start at; `RUN\"\"` starts at the first"
                );
                warnings.push(Problem::warning("directive", span, message));
            }
        }
        for entry in language.saved_variables(&self.program.variables) {
            let is_array = !entry.sizes.is_empty() && !entry.name.ends_with('$');
            survey.saved.push(entry.name + if is_array { "()" } else { "" });
        }
        warnings.extend(lint::check(&survey, language.rules()));
        warnings.extend(language.lint(&survey));
        warnings
    }
}
