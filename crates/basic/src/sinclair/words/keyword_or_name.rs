//! Tells keywords from names, which the real keyboard never had to: `ink` may be either.

use super::{KEYWORDS, Place, Scan};
use crate::code::{skip_spaces, skip_while, spelt_at, text_of, typed_at};
use crate::sinclair::keywords::{self, *};

/// A longer name is read in parts, so that `1TO1TO1...` takes no more than linear time.
const MAX_WORD: usize = 64;

/// A keyword's spelling, found at the start of a word.
struct Candidate {
    token: u8,
    /// Past the spelling.
    end: usize,
    /// Past the letters and digits that follow it at once.
    word_end: usize,
    in_capitals: bool,
}

impl Scan<'_> {
    /// A word that is a keyword only where a statement starts, and the index past it.
    pub fn opening_word(&mut self, at: usize) -> Option<(u8, usize)> {
        if self.place != Place::Statement {
            return None;
        }
        let later = OF_128.iter().filter(|_| self.is_128);
        let (token, end) = SHORT_FORMS
            .iter()
            .chain(later)
            .find_map(|&(spelling, token)| Some((token, spelt_at(self.codes, at, spelling)?)))?;
        let word = self.spelt(token, at, end, end);
        let is_apart = token == PRINT
            || !typed_at(self.codes, end).is_some_and(|it| it.is_ascii_alphanumeric());
        let runs_on = word.in_capitals
            && typed_at(self.codes, end)
                .is_some_and(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        let is_keyword = (is_apart || runs_on) && self.next_byte(end) != Some(b'=');
        is_keyword.then(|| {
            self.command_in_capitals = word.in_capitals && token != PRINT;
            (token, end)
        })
    }

    pub fn word(&mut self, at: usize) -> usize {
        let codes = self.codes;
        let length = codes[at..]
            .iter()
            .take(MAX_WORD)
            .take_while(|code| code.byte.is_ascii_alphanumeric())
            .count();
        if let Some(candidate) = self.candidate(at, at + length) {
            if self.is_assigned_here(&candidate) {
                self.assigned.push(text_of(&codes[at..candidate.word_end]));
            } else if self.is_keyword(at, &candidate) {
                if self.place == Place::Statement {
                    self.command_in_capitals = candidate.in_capitals;
                }
                return self.token(candidate.token, at, candidate.end);
            }
        }
        self.copy(at, at + length, Place::AfterName)
    }

    fn candidate(&self, at: usize, word_end: usize) -> Option<Candidate> {
        let (token, end) = KEYWORDS.at(self.codes, at)?;
        let spelling = &self.codes[at..end];
        let word_end = match spelling[spelling.len() - 1].byte {
            b'$' | b'#' => end,
            _ if end <= word_end => word_end,
            _ => skip_while(self.codes, end, |byte| byte.is_ascii_alphanumeric()),
        };
        Some(self.spelt(token, at, end, word_end))
    }

    fn spelt(&self, token: u8, at: usize, end: usize, word_end: usize) -> Candidate {
        let in_capitals = !self.codes[at..end].iter().any(|code| code.byte.is_ascii_lowercase());
        Candidate { token, end, word_end, in_capitals }
    }

    fn next_byte(&self, at: usize) -> Option<u8> {
        self.codes.get(skip_spaces(self.codes, at)).map(|code| code.byte)
    }

    /// Whether the word stands where only a variable can: `LET ink=1`, `READ ink`, `INPUT ink`.
    fn is_assigned_here(&self, word: &Candidate) -> bool {
        let next = self.next_byte(word.word_end);
        let is_name = self.codes[word.word_end - 1].byte.is_ascii_alphanumeric();
        let stands_alone = self.place == Place::Operand
            && self.brackets == 0
            && matches!(self.previous, READ | INPUT | b',' | b';' | b'\'')
            && matches!(next, None | Some(b':' | b',' | b';' | b'\''));
        let could_be_keyword =
            word.in_capitals && (self.command == INPUT || word.end == word.word_end);
        match self.command {
            LET => is_name && self.previous == LET && next == Some(b'='),
            READ | INPUT => is_name && stands_alone && !could_be_keyword,
            _ => false,
        }
    }

    fn is_keyword(&self, at: usize, word: &Candidate) -> bool {
        let text = || text_of(&self.codes[at..word.word_end]);
        let assigned = !self.names.is_empty() && self.names.contains(&text());
        if word.end < word.word_end {
            return !assigned && self.may_run_on(word);
        }
        let spelling = keywords::spelling(word.token).unwrap_or_default();
        let may_be_name = assigned || (self.command_in_capitals && !word.in_capitals);
        let is_word = spelling.bytes().all(|byte| byte.is_ascii_alphabetic());
        self.place == Place::Statement || !is_word || !may_be_name || self.fits(word, assigned)
    }

    /// Whether a keyword with no space after it is still one: `GOTO10`, `FORi`, `1to9`, `FNa(`.
    fn may_run_on(&self, word: &Candidate) -> bool {
        let rest = &self.codes[word.end..word.word_end];
        let digits = rest.iter().all(|code| code.byte.is_ascii_digit());
        let set_apart = word.in_capitals && (digits || rest[0].byte.is_ascii_lowercase());
        let joins = matches!(word.token, TO | STEP | THEN | AND | OR);
        match self.place {
            _ if matches!(word.token, FN | DEF_FN) => {
                rest.len() == 1 && matches!(self.next_byte(word.word_end), Some(b'(' | b'$'))
            }
            Place::Statement => {
                let assigns = self.next_byte(word.word_end) == Some(b'=')
                    && !matches!(word.token, LET | FOR | IF);
                word.token == REM && word.in_capitals
                    || is_command(word.token) && (set_apart || digits) && !assigns
            }
            Place::Operator => joins || set_apart,
            Place::AfterName => joins && (set_apart || digits),
            Place::Operand => set_apart && digits && (joins || self.fits_as_operand(word.token)),
        }
    }

    fn fits_as_operand(&self, token: u8) -> bool {
        let starts_item = is_command(self.previous) || b";,'(".contains(&self.previous);
        let prints = matches!(self.command, PRINT | LPRINT | INPUT);
        match token {
            AT | TAB | LINE => starts_item && prints,
            INK..=OVER => starts_item && (prints || matches!(self.command, PLOT | DRAW | CIRCLE)),
            TO => matches!(self.previous, b'(' | b','),
            _ => (FN..=BIN).contains(&token),
        }
    }

    /// Whether a word that may be a name makes sense here as a keyword.
    fn fits(&self, word: &Candidate, assigned: bool) -> bool {
        let after = skip_spaces(self.codes, word.end);
        let joins = |(token, end)| {
            matches!(token, TO | STEP | THEN | AND | OR)
                && !typed_at(self.codes, end).is_some_and(|byte| byte.is_ascii_alphabetic())
        };
        let operand_follows = match self.next_byte(word.end) {
            Some(b'+' | b'-') => !assigned,
            Some(b'"' | b'(' | b'.' | b'@' | keywords::FIRST..) => true,
            Some(byte) => {
                byte.is_ascii_alphanumeric() && !KEYWORDS.at(self.codes, after).is_some_and(joins)
            }
            None => false,
        };
        match (self.place, word.token) {
            (Place::Operand, RND | PI) => !assigned,
            (Place::Operand, BIN) => !assigned || operand_follows,
            (Place::Operand, TO) => self.fits_as_operand(TO) && (!assigned || operand_follows),
            (Place::Operand, token) => self.fits_as_operand(token) && operand_follows,
            (_, TO | STEP | THEN | AND | OR) => self.next_byte(word.end) != Some(b'='),
            (Place::AfterName, _) => matches!(self.command, SAVE | LOAD | VERIFY | IF),
            _ => true,
        }
    }
}
