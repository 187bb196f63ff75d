//! Listings that a CPC wrote with `SAVE "name",A`. Each line ends in CR LF, and any other byte in
//! it is one of the machine's own codes.

use typein_basic::Dialect;

const END_OF_FILE: &[u8] = b"\r\n\x1a";
const LINE_END: &[u8] = b"\r\n";
/// How the ROM writes code 10 inside a line.
const LINE_FEED: &[u8] = b"\n\r";

/// Windows-1252's quotes, dashes, `…`, `§`, `©` and `±`.
const PUNCTUATION: &[u8] = b"\x85\x91\x92\x93\x94\x96\x97\xa0\xa7\xa9\xb1";
/// Those of them that prose never has between two letters.
const OUTSIDE_WORDS: &[u8] = b"\x91\x93\x94\xa7\xa9\xb1";
/// The same code in both.
const POUND: u8 = 0xa3;

/// The lines, if each is a number, a space and a statement.
pub fn lines(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    // On a disc, anything may follow the end, to fill the record.
    let end = bytes.windows(END_OF_FILE.len()).position(|it| it == END_OF_FILE);
    let text = &bytes[..end.unwrap_or(bytes.len())];
    let text = text.strip_suffix(b"\x1a").unwrap_or(text);
    let (mut lines, mut start, mut at) = (Vec::new(), 0, 0);
    let mut is_in_string = false;
    while start < text.len() {
        let end = at + line_length(&text[at..]);
        is_in_string ^= text[at..end].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        at = (end + LINE_END.len()).min(text.len());
        let goes_on = |rest: &[u8]| !is_numbered(rest) && !matches!(rest, [] | [b'#' | b'\r', ..]);
        if !(is_in_string && goes_on(&text[at..])) {
            lines.push(Some(&text[start..end]).filter(|line| is_numbered(line))?);
            (start, is_in_string) = (at, false);
        }
    }
    (!lines.is_empty()).then_some(lines)
}

fn line_length(text: &[u8]) -> usize {
    let mut at = 0;
    while at < text.len() && !text[at..].starts_with(LINE_END) {
        at += if text[at..].starts_with(LINE_FEED) { LINE_FEED.len() } else { 1 };
    }
    at
}

fn is_numbered(line: &[u8]) -> bool {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let statement = line[digits..].strip_prefix(b" ").map(<[u8]>::trim_ascii_start);
    digits > 0 && statement.and_then(<[u8]>::first).is_some_and(|it| !it.is_ascii_digit())
}

/// The lines, if a CPC wrote them and they have a code that ordinary decoding would change. An
/// editor on Windows writes CR LF too, so anything that only an editor would write rules it out.
pub fn lines_with_codes(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let lines = lines(bytes)?;
    let text = &bytes[..lines.iter().map(|line| line.len() + LINE_END.len()).sum::<usize>() - 2];
    if str::from_utf8(text).is_ok_and(|text| !text.is_ascii() || text.contains("\\{")) {
        return None;
    }
    let mut has_code = bytes[text.len()..].iter().any(|it| !matches!(it, 0 | 0x1a | b'\r' | b'\n'));
    // No editor that writes Windows-1252 still ends a file so.
    let has_end_mark = bytes[text.len()..].starts_with(END_OF_FILE);
    for line in &lines {
        let mut is_in_string = false;
        let remark = free_text_start(line);
        for (at, &byte) in line.iter().enumerate() {
            is_in_string ^= byte == b'"';
            match byte {
                b' '..=b'~' | POUND => {}
                b'\n' if line[at..].starts_with(LINE_FEED) => has_code = true,
                b'\r' if line[..=at].ends_with(LINE_FEED) => {}
                b'\r' | b'\n' if !is_in_string || is_numbered(&line[at + 1..]) => return None,
                _ if !is_in_string && at < remark => return None,
                b'\t' => has_code |= is_in_string,
                _ => has_code |= has_end_mark || !is_punctuation(line, at),
            }
        }
    }
    has_code.then_some(lines)
}

/// Whether a CPC saved this listing as text, with codes that an editor would not show.
#[doc(hidden)]
pub fn is_cpc_text(bytes: &[u8]) -> bool {
    lines_with_codes(bytes).is_some()
}

/// Where a remark or `DATA` may start.
fn free_text_start(line: &[u8]) -> usize {
    let starts =
        |at: &usize| [&b"REM"[..], b"'", b"DATA"].iter().any(|it| line[*at..].starts_with(it));
    (0..line.len()).find(starts).unwrap_or(line.len())
}

/// The CPC has lines and corners at these codes, which come in runs or stand apart from words.
fn is_punctuation(line: &[u8], at: usize) -> bool {
    let near = [&line[at.saturating_sub(2)..at], &line[at + 1..(at + 3).min(line.len())]].concat();
    let is_letter = |at: usize| line.get(at).is_some_and(u8::is_ascii_alphabetic);
    let is_misplaced = OUTSIDE_WORDS.contains(&line[at]) && is_letter(at - 1) && is_letter(at + 1);
    PUNCTUATION.contains(&line[at])
        && !is_misplaced
        && near.is_ascii()
        && near.iter().any(u8::is_ascii_alphanumeric)
}

/// In a listing's notation.
pub fn listing(lines: &[&[u8]]) -> String {
    let codes = |line: &[u8]| -> Vec<u8> {
        (0..line.len()).filter(|&at| !line[..=at].ends_with(LINE_FEED)).map(|at| line[at]).collect()
    };
    lines.iter().map(|line| Dialect::Locomotive.text(&codes(line)) + "\n").collect()
}

/// Plain ASCII, in which every other byte keeps its place.
pub fn masked(lines: &[&[u8]]) -> Vec<u8> {
    let mask = |&byte: &u8| if matches!(byte, b' '..=b'~') { byte } else { b'?' };
    let lines: Vec<Vec<u8>> = lines.iter().map(|line| line.iter().map(mask).collect()).collect();
    lines.join(LINE_END)
}
