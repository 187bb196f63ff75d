//! Tables of numbers, as people type them and as spreadsheets save them.

use crate::report::MAX_SHOWN;
use typein_basic::{Diagnostic, Span, sinclair_number};

pub type Number = [u8; 5];

/// After the `#`. Those of other languages are known by their form.
const SHEET_ERRORS: &str = "N/A DIV/0! VALUE! REF! NAME? NUM! NULL! ERROR! GETTING_DATA";

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// The file's name says that it is a spreadsheet's.
    pub is_sheet: bool,
    /// `None` leaves it to the file.
    pub decimal_comma: Option<bool>,
    /// What an empty cell stands for.
    pub empty: Option<Number>,
    /// Lines of headings at the top.
    pub skip: usize,
}

struct Row<'a> {
    line: &'a str,
    /// Without their quotes and the spaces round them.
    cells: Vec<&'a str>,
}

pub fn read(text: &str, settings: Settings, problems: &mut Vec<Diagnostic>) -> Vec<Vec<Number>> {
    let mut lines: Vec<&str> = text.lines().skip(settings.skip).collect();
    // Excel reads, and some programs write, a first line that names the separator.
    let named = lines.first().and_then(|line| line.strip_prefix("sep=")?.parse::<char>().ok());
    lines.drain(..usize::from(named.is_some()));
    lines.retain(|line| !is_comment(line));
    let separator = named.unwrap_or_else(|| separator(&lines, settings));
    let mut rows = rows(&lines, separator, settings);
    let is_blank = |row: &Row| row.line.trim().is_empty();
    rows.truncate(rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());
    // In a spreadsheet of one column, a blank line is an empty cell.
    if !(settings.is_sheet && rows.iter().all(|row| row.cells.len() == 1)) {
        rows.retain(|row| !is_blank(row));
    }
    if settings.empty.is_none() && trim(&mut rows, separator, settings) && settings.is_sheet {
        let message = "rows or columns that are wholly empty are left out";
        let help = "`empty=0` in the directive keeps them";
        problems.push(Diagnostic::warning("data", None, message).help(help));
    }

    let has_comma = |row: &Row| row.cells.iter().any(|cell| cell.contains(','));
    let decimal_comma =
        settings.decimal_comma.unwrap_or(separator == ';' && rows.iter().any(has_comma));
    let mut table: Vec<Vec<Number>> = Vec::new();
    for row in &rows {
        let is_word = |cell: &&str| !cell.contains(|c: char| c.is_ascii_digit());
        let is_heading = table.is_empty() && row.cells.iter().all(is_word);
        let mut numbers = Vec::new();
        for cell in &row.cells {
            let number = number(cell, decimal_comma, settings.empty);
            numbers.push(number.unwrap_or_default());
            if number.is_none() && problems.len() <= MAX_SHOWN {
                problems.push(refusal(cell, is_heading, Span::of(cell, text)));
            }
        }
        if let Some(first) = table.first().filter(|first| first.len() != numbers.len()) {
            let (own, first) = (numbers.len(), first.len());
            let message = format!("this row has {own} numbers, and the first has {first}");
            problems.push(Diagnostic::error("data", Span::of(row.line, text), message));
        }
        table.push(numbers);
    }
    table
}

/// A spreadsheet's errors start with `#` too: `#N/A`, `#DIV/0!`, `#NAME?`, in any language.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    let mut cells = rest.split([',', ';', '\t', ' ']);
    let first = cells.next().unwrap_or_default();
    let others = cells.map(|cell| cell.trim_matches('"')).filter(|cell| !cell.is_empty());
    let others: Vec<&str> = others.collect();
    let is_value = |cell: &&str| cell.starts_with('#') || sinclair_number(cell).is_some();
    let is_capitals = first.starts_with(|c: char| c.is_uppercase() || "¡¿".contains(c))
        && !first.contains(char::is_lowercase);
    let is_error =
        is_capitals && (first.contains(['/', '!', '?']) || ["NV", "NA"].contains(&first));
    let is_cell = (is_capitals || first.starts_with("##")) && !rest[first.len()..].starts_with(' ');
    let is_known = SHEET_ERRORS.split(' ').any(|known| known.eq_ignore_ascii_case(first));
    // Words after a space make a sentence, and after a separator more cells.
    let is_row = others.iter().all(is_value) || !rest[first.len()..].starts_with(' ');
    !(is_known
        || is_error && is_row
        || is_cell && !others.is_empty() && others.iter().all(is_value))
}

fn separator(lines: &[&str], settings: Settings) -> char {
    let has = |mark| lines.iter().any(|line| line.trim().contains(mark));
    // Between tabs, `1,5` may be one number, and `1, 5` or `1,5,6` cannot.
    let is_list = |cell: &str| {
        cell.split_once(',').is_some_and(|(_, rest)| {
            !rest.starts_with(|c: char| c.is_ascii_digit()) || rest.contains(',')
        })
    };
    let has_lists = lines.iter().flat_map(|line| line.split('\t')).any(is_list);
    match () {
        () if has(';') => ';',
        () if has('|') => '|',
        () if settings.decimal_comma == Some(true) && !has('\t') && !has('"') => ';',
        () if has('\t') && !has_lists => '\t',
        () => ',',
    }
}

fn rows<'a>(lines: &[&'a str], separator: char, settings: Settings) -> Vec<Row<'a>> {
    let row = |line: &&'a str| Row { line, cells: cells(line, separator) };
    let mut rows: Vec<Row> = lines.iter().map(row).collect();
    let filled = rows.iter().filter(|row| !row.line.trim().is_empty());
    let widths: Vec<usize> = filled.map(|row| row.cells.len()).collect();
    // Where the rows have unequal numbers of tabs, those only line the columns up.
    if separator == '\t' && !settings.is_sheet && widths.iter().any(|&width| width != widths[0]) {
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    }
    rows
}

/// Spaces part numbers too, but never make an empty cell.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_in_quotes = false;
    let parts = line.split(|c| {
        is_in_quotes ^= c == '"';
        c == separator && !is_in_quotes
    });
    let has_separator = line.contains(separator);
    let mut cells = Vec::new();
    for part in parts.map(str::trim) {
        match part.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => cells.push(inner.trim()),
            // `1 234,5;6` has two numbers or three.
            None if part.is_empty() || separator == ';' && has_separator => cells.push(part),
            None => cells.extend(part.split_ascii_whitespace()),
        }
    }
    cells
}

/// Drops the rows that are empty throughout, and such columns at the edges. True if there were any.
fn trim(rows: &mut Vec<Row>, separator: char, settings: Settings) -> bool {
    let count = |rows: &[Row]| rows.iter().map(|row| row.cells.len()).sum::<usize>();
    let before = count(rows);
    rows.retain(|row| row.cells.len() == 1 || row.cells.iter().any(|cell| !cell.is_empty()));
    // Tabs in a plain text may only line the columns up.
    let anywhere = separator == '\t' && !settings.is_sheet;
    let mut is_used = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        is_used[column] |= !cell.is_empty();
    }
    let (first, last) = (is_used.iter().position(|&it| it), is_used.iter().rposition(|&it| it));
    for row in rows.iter_mut() {
        let mut kept = is_used.iter().enumerate().map(|(column, &is_used)| {
            is_used || !anywhere && first < Some(column) && Some(column) < last
        });
        row.cells.retain(|_| kept.next() == Some(true));
    }
    count(rows) < before
}

fn number(text: &str, decimal_comma: bool, empty: Option<Number>) -> Option<Number> {
    match text.replace('−', "-") {
        _ if text.is_empty() => empty,
        // Beside decimal commas, a point parts thousands, or is a slip.
        text if decimal_comma && text.contains('.') => None,
        text if decimal_comma => sinclair_number(&text.replace(',', ".")),
        text => sinclair_number(&text),
    }
}

fn refusal(cell: &str, is_heading: bool, span: Span) -> Diagnostic {
    if cell.is_empty() {
        return Diagnostic::error("data", span, "this cell is empty")
            .help("fill it in, or give the directive a value for such cells, as in `empty=0`");
    }
    let message = format!("`{cell:.20}` is not a number that the Spectrum can hold");
    let error = Diagnostic::error("data", span, message);
    if cell.starts_with('#') {
        error.help("the spreadsheet has an error in this cell")
    } else if cell.contains([',', '.', ' ']) && !cell.contains(char::is_alphabetic) {
        error.help("leave out marks between thousands; `decimal=comma` reads `1,5` as 1.5")
    } else if is_heading {
        error.help("`skip=1` in the directive passes over one line of headings")
    } else {
        error
    }
}
