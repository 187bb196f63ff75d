//! Telling text from binary data.

/// In any of the encodings that editors save, judging by its start.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(1 << 16)];
    let wide = |unit: fn([u8; 2]) -> u16| start.as_chunks().0.iter().copied().map(unit).collect();
    let (units, is_unicode): (Vec<u16>, _) = match start {
        [0xFF, 0xFE, ..] => (wide(u16::from_le_bytes), true),
        [0xFE, 0xFF, ..] => (wide(u16::from_be_bytes), true),
        [1..=0x7F, 0, _, 0, ..] => (wide(u16::from_le_bytes), false),
        [0, 1..=0x7F, 0, _, ..] => (wide(u16::from_be_bytes), false),
        _ => {
            let is_utf_8 = str::from_utf8(start).err().is_none_or(|end| end.error_len().is_none());
            (start.iter().copied().map(u16::from).collect(), is_utf_8)
        }
    };
    // CP/M ends a text with Ctrl-Z, and fills out its last record with anything.
    let end = units.iter().position(|&unit| unit == 0x1A).unwrap_or(units.len());
    let narrow = |units: &[u16]| units.iter().map(|&unit| unit.min(0xFF) as u8).collect::<Vec<_>>();
    let text = narrow(&units[..end]);
    // Some tools fill out a whole block.
    let ends_there =
        units.len() - end <= 128 || (text.ends_with(b"\n") && has_numbered_lines(&text));
    is_saved_by_a_cpc(start)
        || looks_like_text(&if ends_there { text } else { narrow(&units) }, is_unicode)
}

/// Its strings may be full of control codes, but it starts with a number, a space and a statement,
/// and some CR LF is followed by another such line, or by the end.
fn is_saved_by_a_cpc(bytes: &[u8]) -> bool {
    let is_line = |text: &[u8]| {
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0 && matches!(text[digits..], [b' ', b'A'..=b'Z' | b'a'..=b'z' | b'\'' | b'|', ..])
    };
    let mut rests = (0..bytes.len()).filter_map(|at| bytes[at..].strip_prefix(b"\r\n"));
    is_line(bytes) && rests.any(|rest| matches!(rest, [] | [0x1A, ..]) || is_line(rest))
}

fn looks_like_text(text: &[u8], is_unicode: bool) -> bool {
    let count = |is_one: fn(&u8) -> bool| text.iter().filter(|byte| is_one(byte)).count();
    let controls = count(|byte| matches!(byte, 0..=8 | 14..=0x19 | 0x1B..=0x1F));
    let plain = count(|byte| matches!(byte, 9..14 | 0x20..0x7F));
    let strange = if is_unicode { 0 } else { text.len() - plain };
    let is_clean = controls * 100 <= text.len() && strange * 8 <= text.len();
    // Graphics and attributes are often all letters, but have no words.
    let has_words = text.len() < 256 || count(u8::is_ascii_whitespace) * 256 >= text.len();
    let may_be_text = plain > 0 && controls * 20 <= text.len() && plain * 8 >= text.len();
    may_be_text
        && (has_words && (is_clean || has_numbered_lines(text))
            || controls == 0 && has_source_lines(text))
}

/// Whether most lines start with a comment, a label or a statement. What follows may then be in any
/// alphabet, or go on for pages without a space.
fn has_source_lines(text: &[u8]) -> bool {
    let starts_well = |line: &[u8]| {
        let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let rest = line[digits..].trim_ascii_start();
        let letters = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        matches!(line, [b'#' | b'@', ..]) || letters >= 2 && rest.get(letters) == Some(&b' ')
    };
    text.iter().any(|byte| matches!(byte, b'\n' | b'\r')) && holds_for_most_lines(text, starts_well)
}

/// Whether at least half the lines start as a listing's do, with a number and then a word or a
/// remark, or as a directive. Such a text may hold any of the machine's codes.
pub(crate) fn has_numbered_lines(text: &[u8]) -> bool {
    holds_for_most_lines(text, |line| {
        let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let rest = line[digits..].trim_ascii_start();
        let is_plain = |byte: &u8| matches!(byte, b'\t' | 0x20..0x7F);
        let starts_well = rest.iter().take(3).all(is_plain) || rest.starts_with(b"'");
        (digits > 0 && starts_well) || line.starts_with(b"#! ")
    })
}

fn holds_for_most_lines(text: &[u8], test: impl Fn(&[u8]) -> bool) -> bool {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty());
    2 * lines.clone().filter(|line| test(line)).count() >= lines.count().max(1)
}
