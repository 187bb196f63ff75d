//! How big the program and its lines are, and making them smaller.

use super::Analysis;
use crate::crunch::crunch;
use crate::language::{Body, Language};
use crate::listing::{Autostart, Line};
use crate::problem::Problem;
use std::collections::HashSet;

/// A block's length is 16 bits, and counts a flag and a checksum.
const MAX_ON_TAPE: usize = 65_533;

const CONTEST_LINES: usize = 10;

impl Analysis {
    pub(super) fn crunch(&mut self) {
        let (language, program) = (self.tokenized.language(), &self.program);
        let mut entries: Vec<u16> = self.tokenized.settings.lines().map(|it| it.0).collect();
        if let Some(Autostart::Line(line)) = program.autostart {
            entries.push(line);
        }
        match crunch(language, &program.lines, &entries, !program.variables.is_empty()) {
            Ok(crunched) => {
                let lines = language.split(&crunched.lines).0;
                let kept: HashSet<u16> = lines.iter().map(|line| line.number).collect();
                self.lines.retain(|(number, _)| kept.contains(number));
                (self.program.lines, self.short_names) = (crunched.lines, crunched.names);
            }
            Err((line, why)) => {
                let message = format!("the program is not crunched, because of line {line}: {why}");
                let span = self.tree.line(line).map(|line| line.span);
                self.problems.push(Problem::warning("crunch", span, message));
            }
        }
    }

    pub(super) fn check_size(&self, is_checked: bool) -> Option<Problem> {
        let language = self.tokenized.language();
        let size = self.program.lines.len() + self.program.variables.len();
        let (machine, room) = (language.machine(), language.rules().room);
        (size > if is_checked { room } else { MAX_ON_TAPE }).then(|| {
            let message =
                format!("the program takes {size} bytes, and the {machine} has room for {room}");
            Problem::error("limit", None, message)
        })
    }

    pub(super) fn size_warnings(&self) -> Vec<Problem> {
        let language = self.tokenized.language();
        let lines = self.tokenized.lines();
        let mut warnings: Vec<_> =
            lines.filter_map(|(line, body)| too_long(language, line, body)).collect();
        let (size, room) = (self.program.lines.len(), language.rules().room_when_loading);
        if size > room {
            let message =
                format!("the program takes {size} bytes, and only {room} can be loaded from tape");
            let warning = Problem::warning("limit", None, message);
            warnings.push(warning.help("the load stops with `Memory full`"));
        }
        warnings
    }

    pub(super) fn check_ten_liner(&self) -> Vec<Problem> {
        let Some(limit) = self.config.ten_liner.or(self.tokenized.settings.ten_liner) else {
            return Vec::new();
        };
        let lines: Vec<_> = self.tokenized.lines().filter(|(_, body)| !body.is_blank()).collect();
        let error = |line: &Line, message| Problem::error("ten-liner", line.mark(), message);
        let too_long = lines.iter().filter_map(|(line, body)| {
            let (number, count) =
                (line.number, line.number_width() + self.tokenized.language().keystrokes(body));
            (count > limit).then(|| {
                error(
                    line,
                    format!("line {number} has {count} characters, and the limit is {limit}"),
                )
            })
        });
        let too_many = lines.get(CONTEST_LINES).map(|(line, _)| {
            error(
                line,
                format!("there are {} lines, and the limit is {CONTEST_LINES}", lines.len()),
            )
        });
        too_long.chain(too_many).collect()
    }
}

fn too_long(language: &dyn Language, line: &Line, body: &Body) -> Option<Problem> {
    let (size, unit, limit) = language.excess(line.number_width(), body)?;
    let message =
        format!("line {} is too long to type on a real {}", line.number, language.machine());
    let help =
        format!("it has {size} {unit}, and the editor takes {limit}; it still loads from tape");
    Some(Problem::warning("long-line", line.mark(), message).help(help))
}
