//! Which program a disc should start. No disc says, so this goes by what their makers usually did.

use super::{Disc, DiscFile, DiscFormat, DiscName};
use crate::CpcFileKind;

/// The lead that the best program needs over the next, for there to be no doubt.
const CLEAR_LEAD: i32 = 8;

/// In bytes, as BASIC stores it.
const MAX_LINE: usize = 300;

/// Where `|CPM` loads its first sector from.
const BOOT_SECTOR: (u8, u8) = (0, 0x41);

/// How a disc is started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiscStart {
    /// The files that `RUN` can start, the likeliest first.
    pub programs: Vec<DiscName>,
    /// `|CPM` is likelier than any of them.
    pub boots_cpm: bool,
    /// Another way is nearly as likely, or there is none at all.
    pub is_in_doubt: bool,
}

impl DiscStart {
    /// What to type. `None` if there is nothing to start.
    pub fn command(&self) -> Option<String> {
        match self.programs.first() {
            _ if self.boots_cpm => Some("|CPM".into()),
            program => program.map(|name| format!("RUN\"{name}\"")),
        }
    }
}

impl Disc {
    /// `path` is that of the image, since a disc is often named after its program.
    pub fn start(&self, path: &str) -> DiscStart {
        let files: Vec<DiscFile> = self.files().into_iter().filter(|file| file.user == 0).collect();
        let strings: Vec<Vec<String>> = files.iter().map(DiscFile::strings).collect();
        let loads = |from: usize, to: usize| {
            let name = &files[to].name;
            let is_backup = files[from].name.extension() == b"BAK";
            from != to && !is_backup && strings[from].iter().any(|text| name.answers_to(text))
        };
        let title = title(path);
        let runnable = || (0..files.len()).filter(|&at| can_run(&files[at]));
        let mut ranked: Vec<(i32, DiscName)> = runnable()
            .map(|at| {
                let others = || 0..files.len();
                // A game that goes back to its menu does not make the menu a part of it.
                let is_loaded = others().any(|other| loads(other, at) && !loads(at, other));
                let is_loader = others().any(|other| loads(at, other));
                let links = 12 * i32::from(is_loader) - 40 * i32::from(is_loaded);
                // `RUN"name` finds a hidden file ahead of the one that the catalogue shows.
                let is_found = runnable()
                    .any(|other| !files[other].hidden && comes_before(&files[at], &files[other]));
                let hidden = 45 * i32::from(files[at].hidden && !is_found);
                (score(&files[at], &title) + links - hidden, files[at].name)
            })
            .collect();
        ranked.sort_by_key(|(score, _)| -score);
        let is_cpm_file = |file: &DiscFile| matches!(file.name.extension(), b"COM" | b"EMS");
        // Formatting puts CP/M's boot sector on any system disc. Elsewhere, one was put on purpose.
        let boots_cpm = self.has_boot_sector()
            && (self.format() != Some(DiscFormat::System)
                || ranked.iter().all(|(_, name)| search_order(name).is_none())
                || files.iter().any(is_cpm_file));
        let is_in_doubt = match ranked[..] {
            [] => !boots_cpm,
            // That file is CP/M Plus itself.
            _ if boots_cpm => !files.iter().any(|file| file.name.extension() == b"EMS"),
            [_] => false,
            [(best, _), (next, _), ..] => best - next < CLEAR_LEAD,
        };
        DiscStart {
            programs: ranked.into_iter().map(|(_, name)| name).collect(),
            boots_cpm,
            is_in_doubt,
        }
    }

    fn has_boot_sector(&self) -> bool {
        let data = self.sector(BOOT_SECTOR).map_or(&[][..], |sector| sector.data());
        data.iter().any(|&byte| byte != data[0])
    }
}

/// When AMSDOS tries this file, for a name with no extension. `None` if it does not.
fn search_order(name: &DiscName) -> Option<usize> {
    [&b""[..], b"BAS", b"BIN"].iter().position(|&extension| extension == name.extension())
}

fn comes_before(file: &DiscFile, other: &DiscFile) -> bool {
    let orders = search_order(&file.name).zip(search_order(&other.name));
    file.name.stem() == other.name.stem() && orders.is_some_and(|(own, other)| own < other)
}

/// A binary file with no entry address resets the machine.
fn can_run(file: &DiscFile) -> bool {
    let is_code = file.content.kind == CpcFileKind::Binary && file.content.entry != 0;
    // Other texts have numbered lines too.
    let is_named_well = !file.is_text() || matches!(file.name.extension(), b"" | b"BAS" | b"ASC");
    // A zero ends each line, unless the program is in a cipher that only its loader knows.
    let has_zero = file.content.data.iter().take(MAX_LINE).any(|&byte| byte == 0);
    let has_lines = file.is_basic() && (file.is_text() || has_zero);
    file.name.can_be_typed() && ((has_lines && is_named_well) || is_code)
}

/// By the file's own name, kind and condition.
fn score(file: &DiscFile, title: &[u8]) -> i32 {
    let stem = file.name.stem();
    let letters = letters(stem);
    let by_custom = match stem {
        b"DISC" | b"DISK" | b"DISCO" => 50,
        b"MENU" => 40,
        b"RUN" | b"RUNME" | b"START" | b"AUTO" | b"AUTORUN" | b"BOOT" | b"GO" | b"CARGADOR" => 30,
        _ if stem.starts_with(b"LOAD") => 30,
        // These sort to the top of the catalogue.
        [b'-' | b'!', ..] => 20,
        _ => 0,
    };
    let by_title = match letters.len() {
        _ if letters == title => 24,
        3.. if title.starts_with(&letters) => 20,
        4.. if title.windows(letters.len()).any(|part| part == letters) => 12,
        4.. if title.starts_with(&letters[..4]) => 10,
        _ => 0,
    };
    let by_extension = match file.name.extension() {
        b"" => 18,
        b"BAS" => 10,
        b"BIN" => 5,
        b"BAK" => -60,
        _ => -15,
    };
    let by_kind = match (file.is_basic(), file.name.extension()) {
        // Disguised, so that it is not run.
        (true, b"BIN") => -20,
        (true, _) => 8,
        (false, _) => 0,
    };
    by_custom + by_title + by_extension + by_kind - 30 * i32::from(!file.intact)
}

/// The letters and digits of a path's last part, without its extension.
fn title(path: &str) -> Vec<u8> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    letters(name.rsplit_once('.').map_or(name, |(stem, _)| stem).as_bytes())
}

fn letters(text: &[u8]) -> Vec<u8> {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_uppercase).collect()
}
