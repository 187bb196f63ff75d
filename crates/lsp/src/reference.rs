//! The manual's entries for keywords and directives.

use std::sync::LazyLock;
use typein_basic::Dialect;

/// One row of a table in the manual.
#[derive(Debug)]
pub struct Entry {
    /// The first words of its form that are in capitals, such as `SPEED KEY`; a directive's name.
    pub words: &'static str,
    pub form: String,
    /// In Markdown.
    pub text: &'static str,
}

static SINCLAIR: LazyLock<Vec<Entry>> =
    LazyLock::new(|| keyword_entries(include_str!("../../../docs/keywords/sinclair.md")));
static LOCOMOTIVE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| keyword_entries(include_str!("../../../docs/keywords/locomotive.md")));
/// The builder describes its own; the tokenizer's are taken from the manual.
static DIRECTIVES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let builders = typein_builder::DIRECTIVES.iter().map(|it| Entry {
        words: it.name,
        form: format!("#! {} {}", it.name, it.usage),
        text: it.summary,
    });
    let tokenizers = rows(include_str!("../../../docs/listings.md")).filter_map(|(form, text)| {
        let words =
            form.strip_prefix("#! ").filter(|it| !it.ends_with("..."))?.split(' ').next()?;
        typein_basic::DIRECTIVES.contains(&words).then(|| Entry { words, form: form.into(), text })
    });
    tokenizers.chain(builders).collect()
});

/// Other ways to write a keyword.
const ALIASES: [(&str, &str); 3] = [("?", "PRINT"), ("'", "REM"), ("RANDOMISE", "RANDOMIZE")];

pub fn keywords(dialect: Dialect) -> &'static [Entry] {
    match dialect {
        Dialect::Sinclair => &SINCLAIR,
        Dialect::Locomotive => &LOCOMOTIVE,
    }
}

pub fn directives() -> &'static [Entry] {
    &DIRECTIVES
}

/// The entries for a keyword, given those just before and after it, so that `KEY` in `SPEED KEY`
/// gets the pair's.
pub fn look_up(dialect: Dialect, [before, keyword, after]: [&str; 3]) -> Vec<&'static Entry> {
    let keyword = squeeze(keyword);
    let keyword = ALIASES.iter().find(|alias| alias.0 == keyword).map_or(&*keyword, |it| it.1);
    let pairs = [squeeze(before) + keyword, keyword.to_owned() + &squeeze(after)];
    let tests: [&dyn Fn(&Entry) -> bool; 4] = [
        &|entry| pairs.iter().any(|pair| pair != keyword && *pair == squeeze(entry.words)),
        &|entry| squeeze(entry.words) == keyword,
        &|entry| {
            entry.words.match_indices(' ').any(|(end, _)| squeeze(&entry.words[..end]) == keyword)
        },
        // One token may be longer than its entry's words, as `ON ERROR GOTO 0` and `OPEN #` are.
        &|entry| squeeze(entry.words) == keyword.trim_end_matches(['0', '#']),
    ];
    let passing = |test: &dyn Fn(&Entry) -> bool| -> Vec<_> {
        keywords(dialect).iter().filter(|entry| test(entry)).collect()
    };
    tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn markdown(entries: &[&Entry]) -> String {
    let entries = entries.iter().map(|entry| code_block(&entry.form) + "\n" + entry.text);
    entries.collect::<Vec<_>>().join("\n\n")
}

/// Fenced by more backticks than it holds, so that a listing's text stays text.
pub fn code_block(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}typein-basic\n{code}\n{fence}")
}

fn squeeze(words: &str) -> String {
    words.split_whitespace().collect::<String>().to_ascii_uppercase()
}

fn rows(page: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    page.lines().filter_map(|row| row.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
}

fn keyword_entries(page: &'static str) -> Vec<Entry> {
    let entry = |(form, text): (&'static str, _)| {
        let start = form.trim_start_matches(|it: char| !it.is_ascii_uppercase());
        let is_part =
            |it: char| it.is_ascii_uppercase() || it.is_ascii_digit() || " $".contains(it);
        Entry {
            words: start.split(|it| !is_part(it)).next().unwrap_or_default().trim(),
            form: form.into(),
            text,
        }
    };
    rows(page).map(entry).collect()
}
