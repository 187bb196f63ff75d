//! Requests about where the program is.

use super::{Adapter, count};
use crate::view::View;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::Path;
use typein_basic::Span;
use typein_inspect::{Listing, Place};
use typein_session::Session;

/// A leak of `GO SUB`s can leave thousands.
const MAX_FRAMES: usize = 1000;

impl Adapter {
    pub(super) fn stack_trace(&self, arguments: &Value, session: &Session) -> Result<Value> {
        self.debugger.engine().view(session, |view| {
            let mut frames = Vec::from_iter(view.is_in_code().then(|| self.code_frame(view)));
            let stack = view.stack().into_iter().take(MAX_FRAMES);
            frames.extend(stack.map(|place| self.basic_frame(&view.listing, place)));
            if frames.is_empty() {
                frames.push(self.code_frame(view));
            }
            frames[0]["instructionPointerReference"] =
                format!("{:#06x}", view.cpu().cpu().pc).into();
            frames.iter_mut().zip(1..).for_each(|(frame, id)| frame["id"] = json!(id));
            let (total, start) = (frames.len(), count(arguments, "startFrame").unwrap_or(0));
            let levels = count(arguments, "levels").filter(|&levels| levels > 0).unwrap_or(total);
            let frames = Vec::from_iter(frames.into_iter().skip(start).take(levels));
            Ok(json!({"stackFrames": frames, "totalFrames": total}))
        })
    }

    /// The listing of a program that has no source.
    pub(super) fn source(&self, session: &Session) -> Result<Value> {
        self.debugger.engine().view(session, |view| Ok(json!({"content": view.listing.text()})))
    }

    pub(super) fn exception_info(&self, session: &Session) -> Result<Value> {
        self.debugger.engine().view(session, |view| {
            let (report, description) = (view.reason(), view.describe_stop());
            Ok(json!({"exceptionId": report, "description": description, "breakMode": "always"}))
        })
    }

    /// As the client counts them.
    pub(super) fn row_and_column(&self, listing: &Listing, offset: usize) -> (usize, usize) {
        let before = listing.text_of(Span::new(0..offset)).rsplit('\n').next().unwrap_or_default();
        let row = listing.row(Span::new(offset..offset));
        (row - 1 + self.first_row, before.encode_utf16().count() + self.first_column)
    }

    fn basic_frame(&self, listing: &Listing, place: Place) -> Value {
        let mut frame =
            json!({"name": format!("{place}  {}", listing.summary(place)), "line": 0, "column": 0});
        if let Some(range) = listing.span(place).map(Span::range) {
            let ((row, column), end) = (
                self.row_and_column(listing, range.start),
                self.row_and_column(listing, range.end),
            );
            (frame["line"], frame["column"]) = (row.into(), column.into());
            (frame["endLine"], frame["endColumn"]) = (end.0.into(), end.1.into());
            frame["source"] = listing.path().map_or_else(|| listed_source(listing), file_source);
        }
        frame
    }

    fn code_frame(&self, view: &mut View) -> Value {
        let pc = view.cpu().cpu().pc;
        let name = view.program.name_of(pc).unwrap_or_else(|| format!("{pc:#06x}"));
        let mut frame = json!({"name": name, "line": 0, "column": 0});
        if let Some(line) =
            view.program.asm_line_at(pc).filter(|_| view.inspector.is_in_user_code())
        {
            frame["source"] = file_source(line.file.as_ref());
            (frame["line"], frame["column"]) =
                ((line.row - 1 + self.first_row).into(), self.first_column.into());
        }
        frame
    }
}

pub(super) fn file_source(path: &Path) -> Value {
    json!({"name": path.file_name().unwrap_or_default().to_string_lossy(), "path": path.to_string_lossy()})
}

/// A client keeps a source by its reference, so each program has its own.
fn listed_source(listing: &Listing) -> Value {
    let reference = typein_machine::fingerprint(listing.text().as_bytes()) >> 1 | 1;
    json!({"name": "program.bas", "origin": "listed from memory", "sourceReference": reference})
}
