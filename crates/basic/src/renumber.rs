//! New line numbers, with the jumps to them; all other text stays as it is.

use crate::analysis::{Config, Tokenized};
use crate::diagnostic::{Diagnostic, Span};
use crate::language::Rules;
use crate::listing::Line;
use crate::problem::{Edit, LINE_NUMBER};
use crate::syntax::{LineUse, Statement, Target};

/// Each line's old and new number, in their order.
struct Numbers {
    rules: &'static Rules,
    pairs: Vec<(u16, u16)>,
}

/// The edits that number the lines from `start` by `step`, in the order of their places; none if
/// there is an error among the diagnostics. Each writes only digits and spaces.
pub fn renumber_edits(
    text: &str,
    config: &Config,
    start: u16,
    step: u16,
) -> (Option<Vec<Edit>>, Vec<Diagnostic>) {
    let tokenized = Tokenized::new(text, config);
    let (tree, problems) = tokenized.parse();
    let mut diagnostics: Vec<_> = problems.into_iter().map(|it| it.diagnostic).collect();
    let (lines, rules) = (&tokenized.listing.lines, tokenized.language().rules());
    let numbers = Numbers::new(lines, rules, start, step).map_err(|error| diagnostics.push(error));
    // A line that does not parse may hide a jump.
    diagnostics.retain(Diagnostic::is_error);
    // Renumbering is the cure for a number that is too low or too high.
    if lines.is_sorted_by(|above, below| above.number < below.number) {
        diagnostics.retain(|diagnostic| diagnostic.code != LINE_NUMBER);
    }
    diagnostics.extend(tokenized.listing.replaced.map(|span| {
        let message = "this line is replaced or deleted later, so it can have no new number";
        Diagnostic::error(LINE_NUMBER, span, message)
    }));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    let (Ok(numbers), []) = (numbers, &diagnostics[..]) else { return (None, diagnostics) };

    let in_lines =
        tree.statements().flat_map(Statement::references).filter_map(|it| match it.target {
            Target::Line(usage, line) => Some((usage, line, it.span)),
            _ => None,
        });
    let in_directives = tokenized.settings.lines().map(|it| (LineUse::Entry, Some(it.0), it.1));
    let mut edits = Vec::new();
    for (usage, line, span) in in_lines.chain(in_directives) {
        let (new, warning) = numbers.follow(usage, line, &text[span.range()], span);
        edits.extend(new.map(|new| Edit::new(span, new.to_string())));
        diagnostics.extend(warning);
    }
    edits.extend(lines.iter().zip(&numbers.pairs).map(|(line, it)| number_edit(line, it.1, text)));
    edits.sort();
    // Several bytes of one escape share its span.
    edits.dedup_by(|next, kept| next.span.before() < kept.span.after());
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    (Some(edits), diagnostics)
}

impl Numbers {
    fn new(
        lines: &[Line],
        rules: &'static Rules,
        start: u16,
        step: u16,
    ) -> Result<Self, Diagnostic> {
        let Some(gaps) = lines.len().checked_sub(1) else {
            return Err(Diagnostic::error("empty", None, "the listing has no BASIC lines"));
        };
        let (last, highest) = (usize::from(start) + gaps * usize::from(step), rules.max_line);
        if last > highest.into() {
            let machine = rules.charset.machine;
            let message =
                format!("the last line would be {last}, and the {machine}'s end at {highest}");
            return Err(
                Diagnostic::error("limit", None, message).help("give a smaller --step or --start")
            );
        }
        let new = (start..=u16::MAX).step_by(step.max(1).into());
        Ok(Self { rules, pairs: lines.iter().map(|line| line.number).zip(new).collect() })
    }

    /// What is to be written in place of a line number, if anything, and what is to be said of it.
    fn follow(
        &self,
        usage: LineUse,
        line: Option<u16>,
        written: &str,
        span: Span,
    ) -> (Option<u16>, Option<Diagnostic>) {
        let warn = |code, message: String| Some(Diagnostic::warning(code, span, message));
        let line = match line {
            Some(0) => return (None, None),
            Some(_) if written.starts_with('@') => return (None, None),
            Some(line) => line,
            None => {
                let message =
                    "this line number is computed, so it is not changed; check it by hand";
                return (None, warn("computed-jump", message.into()));
            }
        };
        let landing = self.pairs.get(self.pairs.partition_point(|&(old, _)| old < line));
        let new = match (landing, self.rules.jumps_to_next_line) {
            (Some(&(old, new)), _) if old == line => return (Some(new), None),
            (Some(&(_, new)), true) => Some(new),
            // A jump past the end must stay past it.
            (None, true) => self.pairs.last().map(|&(_, last)| line.max(last + 1)),
            (_, false) => None,
        };
        let outcome = new.map_or("it is left as it is".into(), |new| format!("it becomes {new}"));
        let warning = warn("missing-line", format!("there is no line {line}; {outcome}"));
        (new, warning.filter(|_| usage != LineUse::Mention || new.is_none()))
    }
}

/// Numbers that were lined up on the right stay so, as far as the spaces before them allow.
fn number_edit(line: &Line, new: u16, text: &str) -> Edit {
    let range = line.number_span.range();
    if range.is_empty() {
        return Edit::new(line.number_span, format!("{new} "));
    }
    let before = text[..range.start].trim_end_matches(' ');
    let start =
        if before.is_empty() || before.ends_with('\n') { before.len() } else { range.start };
    let width = if start < range.start { range.end - start } else { 0 };
    Edit::new(Span::new(start..range.end), format!("{new:width$}"))
}
