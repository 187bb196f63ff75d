//! Watches the screen frame by frame, for text that is left over and for long silent pauses.

use typein_machine::{Frame, TextScreen};

/// Shorter text, or a single word such as a month's name, is not taken for a message.
const MIN_LETTERS: usize = 4;

#[derive(Default)]
pub(crate) struct ScreenWatch {
    columns: usize,
    /// With a space for each cell that is not text.
    text: Vec<u8>,
    /// The frame in which each cell last changed.
    changed_at: Vec<u32>,
    /// Each cell's pixels and colours, the same in both phases of a flash.
    looks: Vec<([u8; 8], [u32; 2])>,
    /// Messages that have begun to be wiped or printed over: the last cell, the frame, the text.
    fading: Vec<(usize, u32, String)>,
    border: u32,
    now: u32,
    still_frames: u32,
    pub longest_pause: u32,
}

impl ScreenWatch {
    pub fn observe(&mut self, screen: &TextScreen, frame: Frame) {
        self.now += 1;
        if self.columns != screen.columns {
            let cells = screen.cells.len();
            (self.columns, self.text) = (screen.columns, vec![b' '; cells]);
            (self.changed_at, self.looks) = (vec![0; cells], vec![([0; 8], [0; 2]); cells]);
            self.fading.clear();
        }
        let mut changes = Vec::new();
        for (at, cell) in screen.cells.iter().enumerate() {
            let look = (cell.bitmap, [cell.ink.min(cell.paper), cell.ink.max(cell.paper)]);
            if self.looks[at] != look {
                self.looks[at] = look;
                let text = cell.character.filter(char::is_ascii_graphic);
                changes.push((at, text.map_or(b' ', |it| it as u8)));
            }
        }
        let is_excused = frame.looked_for_key || frame.read_joystick || frame.used_tape;
        let is_still = changes.is_empty() && self.border == screen.border && !is_excused;
        self.border = screen.border;
        self.still_frames = if is_still { self.still_frames + 1 } else { 0 };
        self.longest_pause = self.longest_pause.max(self.still_frames);

        // A capital that stands alone is a mark on a board.
        let is_in_word = |at| self.text[at..].iter().take(2).any(u8::is_ascii_lowercase);
        let hits_letter = |&&(at, new): &&(usize, u8)| {
            self.text[at].is_ascii_alphabetic() && self.text[at] != new && is_in_word(at)
        };
        for &(at, _) in changes.iter().filter(hits_letter) {
            let (last, message) = self.message_from(at);
            if is_long(&message) && self.fading.iter().all(|it| it.0 != last) {
                self.fading.push((last, self.now, message));
            }
        }
        for (at, new) in changes {
            (self.text[at], self.changed_at[at]) = (new, self.now);
        }
    }

    /// For a screen at rest: a message whose start has gone but not its end, or the second line
    /// of a sentence whose first has been replaced.
    pub fn left_over(&mut self) -> Option<String> {
        let fading = std::mem::take(&mut self.fading);
        let cut = fading.into_iter().find(|&(last, since, _)| self.changed_at[last] < since);
        let is_orphan = |&at: &usize| {
            self.text[at].is_ascii_lowercase()
                && self.changed_at[at - self.columns] > self.changed_at[at]
                && is_long(&self.message_from(at).1)
        };
        let mut row_starts = (self.columns..self.text.len()).step_by(self.columns.max(1));
        cut.map(|it| it.2).or_else(|| Some(self.message_from(row_starts.find(is_orphan)?).1))
    }

    /// The text from a cell up to two spaces or the row's end, and its last cell.
    fn message_from(&self, at: usize) -> (usize, String) {
        let row = String::from_utf8_lossy(&self.text[at..(at / self.columns + 1) * self.columns]);
        let message = row.split("  ").next().unwrap_or_default().trim_end();
        // A letter or two of a board's edge may stand close behind a message.
        let is_edge = |word: &str| {
            word.len() <= 2 && word.chars().all(|it| it.is_uppercase() || "_*?".contains(it))
        };
        let message =
            message.rsplit_once(' ').filter(|it| is_edge(it.1)).map_or(message, |it| it.0);
        (at + message.len() - 1, message.to_owned())
    }
}

fn is_long(message: &str) -> bool {
    message.contains(' ')
        && message.matches(|it: char| it.is_ascii_lowercase()).count() >= MIN_LETTERS
}

#[cfg(test)]
mod tests {
    use super::*;
    use typein_machine::Cell;

    /// Shows each screen, of two rows, for one frame.
    fn watch(screens: &[[&str; 2]]) -> ScreenWatch {
        let mut watch = ScreenWatch::default();
        for [top, bottom] in screens {
            let cell = |it| Cell { character: Some(it), bitmap: [it as u8; 8], ink: 1, paper: 0 };
            let cells = format!("{top:32}{bottom:32}").chars().map(cell).collect();
            watch.observe(&TextScreen { columns: 32, cells, border: 0 }, Frame::default());
        }
        watch
    }

    #[test]
    fn the_end_of_an_overprinted_message_is_left_over() {
        let blow = ["You hit with a force of 34.", ""];
        assert!(watch(&[blow, ["You chase the Bat away! 34.", ""]]).left_over().is_some());
        assert_eq!(watch(&[blow, ["You chase the Bat away!", ""]]).left_over(), None);
        assert_eq!(watch(&[blow, ["You hit with a force of 21.", ""]]).left_over(), None);
    }

    #[test]
    fn so_is_the_second_line_of_a_replaced_sentence() {
        let first = ["Endurance", "falls by 9."];
        let left_over = watch(&[first, ["He shrugs it off.", "falls by 9."]]).left_over();
        assert_eq!(left_over.as_deref(), Some("falls by 9."));
    }

    #[test]
    fn a_pause_lasts_until_the_screen_changes() {
        let [a, b] = [["a", ""], ["b", ""]];
        assert_eq!(watch(&[a, a, a, a, b, b]).longest_pause, 3);
    }
}
